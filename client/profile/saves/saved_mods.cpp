#include "client/profile/saves/saved_mods.hpp"

#include "client/profile/files/utf8.hpp"
#include "client/profile/saves/saved_matches.hpp"
#include "shared/os/paths.hpp"

#include <algorithm>

namespace stockade {
namespace {

/// More than a mod may hold. It bounds the search of a folder that is no mod.
constexpr int maxEntries = 4096;

/// Of the newest file in the folder or in those just below it. 0 if there is none.
std::int64_t folderChangeTime(const std::filesystem::path& folder) {
    std::int64_t newest = 0;
    std::error_code error;
    std::filesystem::recursive_directory_iterator entry(folder, error);
    for (int count = 0; entry != end(entry) && count < maxEntries; entry.increment(error), ++count) {
        if (entry.depth() > 0 || pathText(entry->path().filename()).starts_with('.')) entry.disable_recursion_pending();
        newest = std::max(newest, changeTime(entry->path()));
    }
    return newest;
}

/// 0 if one of them has gone.
std::int64_t modsChangeTime(const std::vector<std::filesystem::path>& folders) {
    std::int64_t newest = 0;
    for (const std::filesystem::path& folder : folders) {
        const std::int64_t changed = folderChangeTime(folder);
        if (changed == 0) return 0;
        newest = std::max(newest, changed);
    }
    return newest;
}

} // namespace

std::filesystem::path fullModFolder(const std::filesystem::path& folder) {
    std::error_code error;
    return (absolute(folder, error) / "").lexically_normal().parent_path();
}

SavedMatchInfo withMods(SavedMatchInfo match, const std::vector<std::filesystem::path>& folders) {
    for (const std::filesystem::path& folder : folders)
        match.mods.push_back(validUtf8(pathText(fullModFolder(folder))));
    match.modsChanged = modsChangeTime(folders);
    return match;
}

std::vector<std::filesystem::path> unchangedModsOf(const SavedMatchInfo& match) {
    std::vector<std::filesystem::path> folders(match.mods.begin(), match.mods.end());
    if (match.modsChanged == 0 || modsChangeTime(folders) != match.modsChanged) folders.clear();
    return folders;
}

} // namespace stockade
