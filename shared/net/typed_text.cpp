#include "shared/net/typed_text.hpp"

#include "shared/world/bad_input.hpp"

#include <fmt/core.h>

#include <sstream>

namespace stockade {

std::string trimmedLowerCase(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    const std::size_t first = text.find_first_not_of(space);
    if (first == std::string_view::npos) return {};
    std::string result(text.substr(first, text.find_last_not_of(space) + 1 - first));
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

std::vector<NumberedLine> linesUnderHeading(std::string_view text, std::string_view kind, std::string_view origin) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());

    std::vector<NumberedLine> lines;
    std::istringstream file{std::string(text)};
    std::string content;
    for (int number = 1; std::getline(file, content); ++number) {
        NumberedLine line{.number = number};
        std::istringstream words(trimmedLowerCase(content));
        for (std::string word; words >> word && !word.starts_with('#');) line.words.push_back(word);
        if (!line.words.empty()) lines.push_back(std::move(line));
    }

    const std::vector<std::string> heading = lines.empty() ? std::vector<std::string>{} : lines.front().words;
    if (heading.size() != 3 || heading[0] != "stockade" || heading[1] != kind) {
        throw BadInput(fmt::format("{0}: not a {1} file, which begins with \"stockade {1} 1\"", origin, kind));
    }
    if (heading[2] != "1") throw BadInput(fmt::format("{}: written by a newer version of Stockade", origin));
    lines.erase(lines.begin());
    return lines;
}

} // namespace stockade
