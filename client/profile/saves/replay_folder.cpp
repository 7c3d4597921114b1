#include "client/profile/saves/replay_folder.hpp"

#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>

namespace stockade {
namespace {

bool namedByGame(const RecordedMatch& match) {
    static const std::regex name(R"(\d.*-.*-.* ..\...\... \(.*\)\.replay)");
    return std::regex_match(pathText(match.file.filename()), name);
}

} // namespace

std::vector<RecordedMatch> ReplayFolder::matches() const {
    std::vector<RecordedMatch> matches;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder_, unreadable)) {
        const RecordedMatch match{entry.path(), entry.file_size(unreadable), entry.last_write_time(unreadable)};
        if (entry.is_regular_file(unreadable) && match.bytes > 0) matches.push_back(match);
    }
    std::ranges::sort(matches, std::greater(), &RecordedMatch::written);
    return matches;
}

std::uintmax_t ReplayFolder::bytes() const {
    std::uintmax_t bytes = 0;
    for (const RecordedMatch& match : matches()) bytes += namedByGame(match) ? match.bytes : 0;
    return bytes;
}

std::filesystem::path ReplayFolder::makeRoom(std::string_view subject, std::time_t now) const {
    makePrivateFolder(folder_);
    std::error_code ignored; // Whoever writes the file will say what is wrong.
    std::uintmax_t bytes = 0;
    for (const RecordedMatch& match : matches()) {
        if (!namedByGame(match)) continue;
        const bool newest = bytes == 0;
        bytes += match.bytes;
        if (!newest && !fitsIn(bytes, megabytes_)) std::filesystem::remove(match.file, ignored);
    }
    // Two windows can start within a second.
    for (;; ++now) {
        std::array<char, 32> stamp{};
        std::strftime(stamp.data(), stamp.size(), "%Y-%m-%d %H.%M.%S", std::localtime(&now));
        std::filesystem::path file = folder_ / fmt::format("{} ({}).replay", stamp.data(), subject);
        if (!std::filesystem::exists(file, ignored)) return file;
    }
}

} // namespace stockade
