#include "client/profile/saves/saved_matches.hpp"

#include "client/profile/files/profile_files.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "shared/world/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

constexpr std::string_view infoFile = "match.toml";
constexpr std::string_view databaseFile = "stockade.db";
constexpr std::string_view keyFile = "server.key";

std::string soloFolder(int number) { return fmt::format("solo-{}", number); }

bool isSoloFolder(std::string_view name) {
    constexpr std::string_view prefix = "solo-";
    return name.starts_with(prefix) && name.find_first_of("0123456789") == prefix.size();
}

std::uintmax_t bytesUnder(const std::filesystem::path& folder) {
    std::uintmax_t bytes = 0;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
        const std::uintmax_t size = entry.file_size(unreadable);
        if (!unreadable) bytes += size;
    }
    return bytes;
}

std::optional<SavedMatchInfo> readInfo(const std::filesystem::path& file) {
    try {
        Parsed<SavedMatchInfo> info = parseSavedMatchInfo(readTextFile(file, Profile::maxFileBytes), pathText(file));
        return info.faults.empty() ? std::optional(std::move(info.content)) : std::nullopt;
    } catch (const BadInput&) {
        return std::nullopt;
    }
}

/// A canonical spelling of a file's path or a shipped map's name, so that two can be compared.
std::string fullName(const std::filesystem::path& nameOrFile) {
    std::error_code missing;
    if (!is_regular_file(nameOrFile, missing)) return canonicalName(pathText(nameOrFile));
    return pathText(absolute(nameOrFile).lexically_normal());
}

} // namespace

std::int64_t changeTime(const std::filesystem::path& file) {
    std::error_code missing;
    if (!is_regular_file(file, missing)) return 0;
    const auto changed = std::chrono::file_clock::to_sys(last_write_time(file, missing));
    return std::max<std::int64_t>(1, changed.time_since_epoch() / std::chrono::milliseconds(1));
}

SavedMatches::SavedMatches(Profile& profile, const Describe& describe) : profile_(profile) {
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(profile.ownFolder(), unreadable)) {
        const std::string folder = pathText(entry.path().filename());
        const bool named = folder == SavedMatchInfo::hostedFolder || isSoloFolder(folder);
        if (!named || !exists(entry.path() / databaseFile, unreadable)) continue;
        if (std::optional<SavedMatchInfo> match = readInfo(entry.path() / infoFile)) {
            match->folder = folder;
            match->bytes = bytesUnder(entry.path());
            matches_.push_back(std::move(*match));
        } else {
            adopt(folder, describe);
        }
    }
    std::ranges::stable_sort(matches_, std::greater(), &SavedMatchInfo::playedAt);
    if (const auto unfinished = std::exchange(profile.progress.unfinished, std::nullopt)) adoptUnfinished(*unfinished);
}

void SavedMatches::adopt(const std::string& folder, const Describe& describe) {
    const std::filesystem::path path = profile_.ownFolder() / folder;
    const std::int64_t playedAt = changeTime(path / databaseFile);
    const std::optional<SavedMatchInfo> described = describe(path);
    SavedMatchInfo match = described.value_or(SavedMatchInfo{});
    match.folder = folder;
    match.playedAt = playedAt;
    if (described) return record(std::move(match));
    // An unreadable match is still listed, and the server will say what is wrong. No match.toml is written, so the next
    // start tries again.
    match.bytes = bytesUnder(path);
    matches_.push_back(std::move(match));
}

/// Version 1 had two folders, and named in progress.toml the one to continue, even if the other was played later.
void SavedMatches::adoptUnfinished(const UnfinishedMatch& unfinished) {
    const auto found = std::ranges::find(matches_, soloFolder(unfinished.slot), &SavedMatchInfo::folder);
    if (found == matches_.end() || !found->choice.map.empty()) return;
    SavedMatchInfo match = *found;
    match.choice = plan(unfinished.choice, {}, {}, false).choice;
    match.mapChanged = changeTime(match.choice.map);
    match.playedAt = matches_.front().playedAt + 1;
    if (match.mapName.empty()) {
        match.mapName = pathText(std::filesystem::path(unfinished.choice.map).stem());
        match.night = unfinished.night;
    }
    record(std::move(match));
}

std::filesystem::path SavedMatches::pathOf(const SavedMatchInfo& match) const {
    return profile_.ownFolder() / match.folder;
}

std::vector<SavedMatchInfo> SavedMatches::unfinished() const {
    std::vector<SavedMatchInfo> matches = matches_;
    std::erase_if(matches, [](const SavedMatchInfo& match) { return match.over || match.hosted(); });
    return matches;
}

std::optional<SavedMatchInfo> SavedMatches::latest() const {
    for (const SavedMatchInfo& match : unfinished()) {
        if (match.fault.empty()) return match;
    }
    return std::nullopt;
}

std::optional<SavedMatchInfo> SavedMatches::latestLike(const SavedMatchInfo& planned) const {
    const MatchOptions& wanted = planned.choice;
    for (const SavedMatchInfo& match : unfinished()) {
        const MatchOptions& choice = match.choice;
        const bool sameMap = wanted.map.empty() || (wanted.map == choice.map && planned.mapChanged == match.mapChanged);
        const bool sameRules = planned.rules == match.rules && planned.rulesChanged == match.rulesChanged &&
                               wanted.mutators == choice.mutators;
        const bool sameMods = planned.mods == match.mods && planned.modsChanged == match.modsChanged;
        if (match.fault.empty() && sameMap && sameRules && sameMods && (!wanted.mode || wanted.mode == choice.mode) &&
            wanted.difficulty == choice.difficulty && wanted.allies == choice.allies && planned.seed == match.seed) {
            return match;
        }
    }
    return std::nullopt;
}

std::optional<SavedMatchInfo> SavedMatches::hosted() const {
    const auto match = std::ranges::find_if(matches_, &SavedMatchInfo::hosted);
    return match == matches_.end() || match->over ? std::nullopt : std::optional(*match);
}

std::uintmax_t SavedMatches::soloBytes() const {
    std::uintmax_t bytes = 0;
    for (const SavedMatchInfo& match : matches_) bytes += match.hosted() ? 0 : match.bytes;
    return bytes;
}

SavedMatchInfo SavedMatches::plan(const MatchOptions& choice, const std::filesystem::path& rules,
                                  std::optional<std::uint64_t> seed, bool hosting) const {
    SavedMatchInfo match{.folder = std::string(SavedMatchInfo::hostedFolder),
                         .choice = choice,
                         .rules = fullName(rules),
                         .seed = seed ? std::to_string(*seed) : "",
                         .mapChanged = changeTime(choice.map),
                         .rulesChanged = changeTime(rules)};
    match.choice.map = fullName(choice.map);
    for (int number = 0; !hosting && (match.hosted() || exists(symlink_status(pathOf(match)))); ++number) {
        match.folder = soloFolder(number);
    }
    return match;
}

void SavedMatches::record(SavedMatchInfo match) {
    try {
        writeFile(pathOf(match) / infoFile, toToml(match), Readers::Owner);
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch)
        // The save does not depend on match.toml, and the server reports a failing disk when it saves.
    }
    match.bytes = bytesUnder(pathOf(match));
    std::erase_if(matches_, [&](const SavedMatchInfo& known) { return known.folder == match.folder; });
    matches_.insert(matches_.begin(), std::move(match));
    std::ranges::stable_sort(matches_, std::greater(), &SavedMatchInfo::playedAt);
}

void SavedMatches::remove(const SavedMatchInfo& match) {
    remove_all(pathOf(match));
    std::erase_if(matches_, [folder = match.folder](const SavedMatchInfo& known) { return known.folder == folder; });
}

std::vector<SavedMatchInfo> SavedMatches::trim(const SavedMatchInfo& playing) {
    std::vector<SavedMatchInfo> spare(matches_.rbegin(), matches_.rend());
    std::erase_if(spare, [&](const SavedMatchInfo& match) {
        return match.hosted() || match.folder == playing.folder || !match.fault.empty();
    });
    std::ranges::stable_partition(spare, &SavedMatchInfo::over);
    std::vector<SavedMatchInfo> deleted;
    for (const SavedMatchInfo& match : spare) {
        if (fitsIn(soloBytes(), profile_.preferences.savesMegabytes)) break;
        remove(match);
        if (!match.over) deleted.push_back(match);
    }
    return deleted;
}

void SavedMatches::setHostedAside(bool keepKey) {
    const std::filesystem::path folder = profile_.ownFolder() / SavedMatchInfo::hostedFolder;
    const std::filesystem::path kept = unusedName(folder, ".damaged");
    std::filesystem::rename(folder, kept);
    std::erase_if(matches_, std::mem_fn(&SavedMatchInfo::hosted));
    makePrivateFolder(folder);
    if (keepKey && exists(kept / keyFile)) copy_file(kept / keyFile, folder / keyFile);
}

} // namespace stockade
