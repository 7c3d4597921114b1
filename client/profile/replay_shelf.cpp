#include "client/profile/replay_shelf.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

namespace stockade {

std::vector<RecordedMatch> ReplayShelf::matches() const {
    std::vector<RecordedMatch> matches;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder_, unreadable)) {
        const RecordedMatch match{entry.path(), entry.file_size(unreadable), entry.last_write_time(unreadable)};
        if (entry.is_regular_file(unreadable) && match.bytes > 0) matches.push_back(match);
    }
    std::ranges::sort(matches, std::greater(), &RecordedMatch::written);
    return matches;
}

std::filesystem::path ReplayShelf::makeRoom(std::string_view subject, std::time_t now) const {
    std::error_code ignored; // Whoever writes the file will say what is wrong.
    std::filesystem::create_directories(folder_, ignored);
    std::size_t kept = 1;
    for (const RecordedMatch& match : matches()) {
        const bool automatic = fnmatch("[0-9]*-*-* ??.??.?? (*).replay", match.file.filename().c_str(), 0) == 0;
        if (automatic && ++kept > mostKept) std::filesystem::remove(match.file, ignored);
    }
    // Two windows can start within a second.
    for (;; ++now) {
        std::array<char, 32> stamp{};
        std::strftime(stamp.data(), stamp.size(), "%F %H.%M.%S", std::localtime(&now));
        std::filesystem::path file = folder_ / fmt::format("{} ({}).replay", stamp.data(), subject);
        if (!std::filesystem::exists(file, ignored)) return file;
    }
}

} // namespace stockade
