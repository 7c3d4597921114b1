#pragma once

#include "client/profile/preferences.hpp"
#include "client/profile/progress.hpp"

#include <cstdio>
#include <filesystem>
#include <memory>

namespace stockade {

/// One player's settings, progress and folders. The first window on a profile owns it. Later ones are guests: they
/// start from its settings and progress, keep no change to either, and have a data folder and identity of their own.
class Profile {
public:
    static constexpr std::size_t mostNameBytes = 64;
    static constexpr std::size_t mostFileBytes = 4 << 20;

    /// Throws BadInput if the name cannot be a folder's, and std::system_error if the data folder cannot be written.
    Profile(const std::string& name, const std::filesystem::path& configRoot, const std::filesystem::path& dataRoot,
            const Bindings& keyboardDefaults = {});

    const Bindings defaultKeys; ///< For this keyboard's layout.
    Preferences preferences;
    PlayerProgress progress;

    [[nodiscard]] bool guest() const { return ownFolder_ != folder_; }
    /// For what all of the profile's windows share: pinned server keys and replays.
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// For what this window must have to itself: its identity, and the data of the servers that it starts.
    [[nodiscard]] const std::filesystem::path& ownFolder() const { return ownFolder_; }

    /// Writes the files that have changed. A damaged one is first renamed, never overwritten.
    void save();
    /// What could not be read or written since the last call, in words for the player.
    [[nodiscard]] std::vector<std::string> takeComplaints();

private:
    struct StoredFile {
        std::filesystem::path path;
        std::string text; ///< What was in effect when it was last read or written.
        bool damaged = false;
    };

    template <class Take>
    void load(StoredFile& file, Take take);
    void store(StoredFile& file, std::string text);
    bool claim(const std::filesystem::path& folder);

    std::filesystem::path folder_;
    std::filesystem::path ownFolder_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> lock_{nullptr, std::fclose};
    StoredFile settingsFile_;
    StoredFile progressFile_;
    std::vector<std::string> complaints_;
};

} // namespace stockade
