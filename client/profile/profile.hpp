#pragma once

#include "client/profile/progress/progress.hpp"
#include "client/profile/settings/key_labels.hpp"
#include "client/profile/settings/preferences.hpp"
#include "shared/os/descriptor.hpp"

#include <filesystem>

namespace stockade {

/// One player's settings, progress and folders. The first window on a profile owns it. Later ones are guests: they
/// start from its settings and progress, keep no change to either, and have a data folder and identity of their own.
class Profile {
public:
    static constexpr std::size_t maxNameBytes = 64;
    static constexpr std::size_t maxFileBytes = 64 << 20;

    /// Throws BadInput if the name cannot be a folder's, and std::system_error if the data folder cannot be written.
    /// `layout` is for parsePreferences().
    Profile(const std::string& name, const std::filesystem::path& configRoot, const std::filesystem::path& dataRoot,
            const KeyboardLayout& layout = {});

    Preferences preferences;
    PlayerProgress progress;

    [[nodiscard]] bool guest() const { return ownFolder_ != folder_; }
    /// The folder that all of the profile's windows share, for pinned server keys and replays.
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    /// The folder that this window has to itself, for its identity and the data of the servers that it starts.
    [[nodiscard]] const std::filesystem::path& ownFolder() const { return ownFolder_; }

    /// Writes the files that have changed, or that could not be written before. False if one still cannot be. A file
    /// that holds what a rewrite would lose, such as a bad value or a comment, is first kept under another name.
    bool save();
    /// What could not be read or written since the last call, in words for the player.
    [[nodiscard]] std::vector<std::string> takeComplaints();

private:
    template <class Content>
    struct StoredFile {
        std::filesystem::path path;
        Content stored;        ///< The content when the file was last read or written.
        std::string text;      ///< The file's text when it was read.
        bool damaged = false;  ///< Some or all of it could not be read.
        bool handMade = false; ///< It has comments, which a rewrite would lose.
        bool failing = false;  ///< The last write failed, and the player has been told.
    };

    template <class Content, class Parse>
    void load(StoredFile<Content>& file, Content& content, Parse parse);
    template <class Content>
    bool store(StoredFile<Content>& file, const Content& content);
    bool claim(const std::filesystem::path& folder);

    std::filesystem::path folder_;
    std::filesystem::path ownFolder_;
    Descriptor lock_;
    StoredFile<Preferences> settingsFile_;
    StoredFile<PlayerProgress> progressFile_;
    std::vector<std::string> complaints_;
};

/// The path followed by `ending`, and then by a number if that name is taken.
[[nodiscard]] std::filesystem::path unusedName(const std::filesystem::path& path, std::string_view ending);

} // namespace stockade
