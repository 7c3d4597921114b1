#include "tests/bench/moving_ai.hpp"

#include "shared/os/files.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

#include <sstream>

namespace stockade {
namespace {

constexpr std::size_t maxFileBytes = 64 << 20;

/// A file's lines that are not blank, each as words.
class WordLines {
public:
    explicit WordLines(const std::filesystem::path& file) : file_(file.string()), text_(readFile(file, maxFileBytes)) {
        if (text_.view().starts_with("\xEF\xBB\xBF")) text_.ignore(3);
    }

    /// Empty at the end of the file.
    std::vector<std::string> next() {
        std::vector<std::string> words;
        for (std::string line; words.empty() && std::getline(text_, line); ++line_) {
            std::istringstream stream(line);
            for (std::string word; stream >> word;) words.push_back(word);
        }
        return words;
    }

    [[noreturn]] void refuse(std::string_view why) const {
        throw BadInput(fmt::format("{}:{}: {}", file_, line_, why));
    }

    [[nodiscard]] int number(const std::string& word, int least, int most) const {
        std::istringstream stream(word);
        int value = 0;
        if (!(stream >> value) || !stream.eof() || value < least || value > most) {
            refuse(fmt::format("expected a whole number from {} to {}", least, most));
        }
        return value;
    }

private:
    std::string file_;
    std::istringstream text_;
    int line_ = 0;
};

bool isKeyword(std::string word, std::string_view keyword) {
    for (char& letter : word) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return word == keyword;
}

} // namespace

Grid readMovingAiMap(const std::filesystem::path& file) {
    WordLines lines(file);
    int width = 0;
    int height = 0;
    for (auto words = lines.next(); words.size() != 1 || !isKeyword(words[0], "map"); words = lines.next()) {
        if (words.size() != 2) lines.refuse("expected `type`, `height`, `width` or `map`");
        if (isKeyword(words[0], "width")) width = lines.number(words[1], 1, maxMapSide);
        if (isKeyword(words[0], "height")) height = lines.number(words[1], 1, maxMapSide);
    }
    if (width == 0 || height == 0) lines.refuse("`height` and `width` must come before `map`");

    Grid grid(width, height);
    for (int y = 0; y < height; ++y) {
        const auto words = lines.next();
        if (words.size() != 1 || std::ssize(words[0]) != width) {
            lines.refuse(fmt::format("expected row {} of {}, with {} tiles", y + 1, height, width));
        }
        for (int x = 0; x < width; ++x) {
            const bool passable = std::string_view(".GgSs").find(words[0][x]) != std::string_view::npos;
            if (!passable) grid.setTerrain({x, y}, Terrain::Rock);
        }
    }
    return grid;
}

std::vector<Query> readMovingAiScenario(const std::filesystem::path& file, const Grid& grid) {
    WordLines lines(file);
    auto words = lines.next();
    if (words.empty() || !isKeyword(words[0], "version")) lines.refuse("a scenario begins with `version`");

    std::vector<Query> queries;
    while (!(words = lines.next()).empty()) {
        if (words.size() < 9) lines.refuse("expected a bucket, a map, its size, a start, a goal and a length");
        // The map's name may hold spaces, so the columns are counted from the end.
        const auto tileFrom = [&](std::size_t back) {
            return Tile{lines.number(words[words.size() - back], 0, grid.width() - 1),
                        lines.number(words[words.size() - back + 1], 0, grid.height() - 1)};
        };
        queries.push_back({tileFrom(5), tileFrom(3)});
    }
    return queries;
}

double QueryRunner::length(Query query) {
    // A creature would make do with a tile beside a closed one, but a scenario does not.
    if (!map_.open(query.from) || !map_.open(query.to)) return -1;
    search_.begin({.from = centreOf(query.from), .to = centreOf(query.to)});
    return search_.advanceRoute(grid_, map_).status == PathStatus::Found ? search_.routeLength() : -1;
}

} // namespace stockade
