#pragma once

#include "client/profile/profile.hpp"

#include <ctime>

namespace stockade {

struct RecordedMatch {
    std::filesystem::path file;
    std::uintmax_t bytes = 0;
    std::filesystem::file_time_type written;
};

/// A profile's folder of replays.
class ReplayShelf {
public:
    static constexpr std::size_t mostKept = 20;

    explicit ReplayShelf(const Profile& profile) : folder_(profile.folder() / "replays") {}

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// The newest first.
    [[nodiscard]] std::vector<RecordedMatch> matches() const;
    /// A name for a new recording. To make room it removes the oldest of those that it named, and never a file that
    /// the player has put there or renamed.
    [[nodiscard]] std::filesystem::path makeRoom(std::string_view subject, std::time_t now) const;

private:
    std::filesystem::path folder_;
};

} // namespace stockade
