#include "client/app/local_server/local_match.hpp"

#include "client/profile/files/utf8.hpp"
#include "client/profile/saves/saved_mods.hpp"
#include "client/ui/widgets/formatting.hpp"
#include "server/store/store.hpp"
#include "shared/os/paths.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

SavedMatchInfo planned(const ui::PlayRequest& request, const SavedMatches& saves) {
    return withMods(saves.plan(request.choice, request.rules, request.seed, request.hosting), request.mods);
}

std::optional<SavedMatchInfo> matchToResume(const ui::PlayRequest& request, const SavedMatches& saves) {
    switch (request.resume) {
    case ui::Resume::Never: return std::nullopt;
    case ui::Resume::Latest: return saves.latest();
    case ui::Resume::LatestAlike: return saves.latestLike(planned(request, saves));
    case ui::Resume::Chosen: return request.chosen;
    }
    return std::nullopt;
}

/// A save holds its own map and rules, so the request keeps only the choices that "Play again" needs.
ui::PlayRequest requestToResume(ui::PlayRequest request, const SavedMatchInfo& match) {
    request.choice = {.mode = match.choice.mode,
                      .difficulty = match.choice.difficulty,
                      .allies = match.choice.allies,
                      .mutators = match.choice.mutators,
                      .challenge = match.choice.challenge};
    request.rules = match.rulesChanged != 0 && changeTime(match.rules) == match.rulesChanged ? match.rules : "";
    request.mods = unchangedModsOf(match);
    request.seed.reset();
    return request;
}

std::vector<std::string> flagsFor(const ui::PlayRequest& request, bool fresh, const std::filesystem::path& folder,
                                  const Preferences& preferences, const std::string& host) {
    std::vector<std::string> flags{"--attached"};
    const auto add = [&flags](std::string_view name, const auto& value) {
        flags.push_back(fmt::format("--{}={}", name, value));
    };
    add("data-dir", pathText(folder));
    add("name", fmt::format("{}'s village", host));
    add("port", request.hosting ? preferences.hostPort : 0);
    if (!request.hosting || preferences.hostLocally) {
        add("bind", toString(IpAddress::Loopback));
    } else {
        if (request.hub) add("hub", toString(*request.hub));
        if (request.hub && preferences.hostPublicly) flags.emplace_back("--public");
        if (preferences.hostUpnp) flags.emplace_back("--upnp");
    }
    if (fresh) flags.emplace_back("--fresh");
    add("lobby", request.hosting);
    add("map-vote", request.hosting && request.choice.challenge.empty());
    add("old-saves-mb", preferences.savesMegabytes == 0 ? Preferences::maxMegabytes : preferences.savesMegabytes);
    const MatchOptions& choice = request.choice;
    // The AI overlay would give away where rivals hide.
    const bool rivals = choice.mode && featuresOf(*choice.mode).rivals;
    if (!request.hosting || !rivals) flags.emplace_back("--allow-overlay");
    if (!choice.map.empty()) add("map", choice.map);
    if (choice.mode && fresh) add("mode", nameOf(*choice.mode));
    add("difficulty", nameOf(choice.difficulty));
    add("allies", choice.allies);
    if (choice.startNight > 1) add("start-night", choice.startNight);
    if (!request.rules.empty()) add("rules", pathText(request.rules));
    for (const std::filesystem::path& mod : request.mods) add("mod", pathText(fullModFolder(mod)));
    for (const std::string& mutator : choice.mutators) add("mutator", mutator);
    if (request.seed) add("seed", *request.seed);
    return flags;
}

} // namespace

LocalMatch::LocalMatch(const ui::PlayRequest& request, const Profile& profile, SavedMatches& saves,
                       const std::string& host)
    : saves_(saves), resumed_(matchToResume(request, saves)), match_(resumed_ ? *resumed_ : planned(request, saves)),
      server_(flagsFor(resumed_ ? requestToResume(request, match_) : request, !resumed_, saves.pathOf(match_),
                       profile.preferences, host),
              request.password, profile.ownFolder() / "server.log") {}

LocalMatch::~LocalMatch() { std::ignore = close(); }

void LocalMatch::update() {
    try {
        server_.update();
    } catch (const BadInput& fault) {
        const std::string cause = fault.what();
        const std::string folder = validUtf8(pathText(saves_.pathOf(match_))); // As the server's JSON spells it.
        const bool damagedHost = match_.hosted() && cause.starts_with(folder) && cause.find("damaged") != cause.npos;
        if (server_.address() || (match_.hosted() ? !damagedHost : !resumed_)) throw;
        match_.fault = cause;
        if (!match_.hosted()) saves_.record(match_);
        throw UnopenableMatch(cause);
    }
    const std::optional<std::string>& failure = server_.saveFailure();
    if (std::exchange(failing_, failure.has_value()) == failure.has_value()) return;
    notices_.push_back(failure ? ui::asSentence("cannot save the match: " + *failure)
                               : "The match is being saved again.");
}

void LocalMatch::record() {
    match_.playedAt = std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
    saves_.record(match_);
}

void LocalMatch::makeRoom() {
    try {
        for (const SavedMatchInfo& deleted : saves_.trim(match_)) {
            notices_.push_back(
                fmt::format("The oldest saved match, on {}, was deleted to keep within Settings, Storage.",
                            ui::titled(deleted.mapName)));
        }
    } catch (const std::system_error& failure) {
        notices_.push_back(ui::asSentence(failure.what()));
    }
}

void LocalMatch::observe(const Scene& scene, const std::string& mapName) {
    const Standing& standing = scene.standing;
    const bool over = standing.phase == Phase::Over;
    const bool changed = !seen_ || over != match_.over || standing.night != match_.night || mapName != match_.mapName;
    match_.seconds = static_cast<int>(secondsIn(scene.now - Tick{}));
    if (!changed) return;
    match_.choice.mode = standing.mode;
    match_.mapName = mapName;
    match_.night = standing.night;
    match_.over = over;
    match_.fault.clear();
    record();
    if (!std::exchange(seen_, true) && !resumed_ && !match_.hosted()) makeRoom();
}

/// Without a final save, the disk holds an earlier moment of the match, or none at all.
void LocalMatch::revertToLastSave() {
    const std::optional<SavedMatchInfo> saved = describeSaved(saves_.pathOf(match_));
    match_.over = saved && saved->over;
    if (!saved || saved->over) return;
    match_.night = saved->night;
    match_.seconds = saved->seconds;
}

std::optional<std::string> LocalMatch::close() {
    if (std::exchange(closed_, true)) return std::nullopt;
    std::optional<std::string> failure = server_.stop();
    if (seen_) {
        if (failure || server_.failed()) revertToLastSave();
        record();
        return failure;
    }
    // A new match that nobody entered is not worth continuing.
    match_.over = true;
    std::error_code ignored;
    if (!resumed_ && !match_.hosted()) remove_all(saves_.pathOf(match_), ignored);
    if (!resumed_ && match_.hosted() && server_.address()) record();
    return std::nullopt;
}

std::optional<SavedMatchInfo> describeSaved(const std::filesystem::path& folder) {
    try {
        const std::optional<Save> save = Store(folder).runningMatch();
        if (!save) return SavedMatchInfo{.over = true};
        return SavedMatchInfo{.choice = {.mode = save->mode, .difficulty = save->difficulty},
                              .mapName = save->level->name,
                              .night = save->match.night,
                              .seconds = static_cast<int>(countOf(save->match.tick) / ticksPerSecond)};
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

} // namespace stockade
