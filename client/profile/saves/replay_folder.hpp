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
class ReplayFolder {
public:
    explicit ReplayFolder(const Profile& profile)
        : folder_(profile.folder() / "replays"), megabytes_(profile.preferences.replaysMegabytes) {}

    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// The newest first.
    [[nodiscard]] std::vector<RecordedMatch> matches() const;
    /// The size of the recordings that the game named. A file that the player has added or renamed is neither counted
    /// nor deleted.
    [[nodiscard]] std::uintmax_t bytes() const;
    /// A name for a new recording. First deletes the oldest until the rest fit the size in the settings, but never the
    /// newest.
    [[nodiscard]] std::filesystem::path makeRoom(std::string_view subject, std::time_t now) const;

private:
    std::filesystem::path folder_;
    int megabytes_;
};

} // namespace stockade
