#include "client/app/local_server/local_match.hpp"

#include "client/ui/widgets/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace stockade {
namespace {

KeptMatch planned(const ui::PlayWish& wish, const MatchShelf& shelf) {
    return shelf.plan(wish.choice, wish.rules, wish.seed, wish.hosting);
}

std::optional<KeptMatch> matchToResume(const ui::PlayWish& wish, const MatchShelf& shelf) {
    switch (wish.resume) {
    case ui::Resume::Never: return std::nullopt;
    case ui::Resume::Latest: return shelf.latest();
    case ui::Resume::LatestAlike: return shelf.latestLike(planned(wish, shelf));
    case ui::Resume::Chosen: return wish.chosen;
    }
    return std::nullopt;
}

/// A save has its own map and rules, so a resumed match is given only what "Play again" needs.
ui::PlayWish wishToResume(ui::PlayWish wish, const KeptMatch& match) {
    wish.choice = {.mode = match.choice.mode, .difficulty = match.choice.difficulty, .allies = match.choice.allies};
    wish.rules = match.rulesChanged != 0 && changeTime(match.rules) == match.rulesChanged ? match.rules : "";
    wish.seed.reset();
    return wish;
}

std::vector<std::string> flagsFor(const ui::PlayWish& wish, bool fresh, const std::filesystem::path& folder,
                                  const Preferences& preferences, const std::string& host) {
    std::vector<std::string> flags{"--attached"};
    const auto add = [&flags](std::string_view name, const auto& value) {
        flags.push_back(fmt::format("--{}={}", name, value));
    };
    add("data-dir", folder.string());
    add("name", fmt::format("{}'s village", host));
    add("port", wish.hosting ? preferences.hostPort : 0);
    if (!wish.hosting || preferences.hostLocally) add("bind", toString(IpAddress::Loopback));
    if (fresh) flags.emplace_back("--fresh");
    add("old-saves-mb", preferences.savesMegabytes == 0 ? Preferences::mostMegabytes : preferences.savesMegabytes);
    const MatchOptions& choice = wish.choice;
    // Between friends it is there to be learnt from, but between rivals it would show where they hide.
    if (!wish.hosting || choice.mode != Mode::Versus) flags.emplace_back("--allow-overlay");
    if (!choice.map.empty()) add("map", choice.map);
    if (choice.mode && fresh) add("mode", nameOf(*choice.mode));
    add("difficulty", nameOf(choice.difficulty));
    add("allies", choice.allies);
    if (choice.startNight > 1) add("start-night", choice.startNight);
    if (!wish.rules.empty()) add("rules", wish.rules.string());
    if (wish.seed) add("seed", *wish.seed);
    return flags;
}

} // namespace

OwnMatch::OwnMatch(const ui::PlayWish& wish, const Profile& profile, MatchShelf& shelf, const std::string& host)
    : shelf_(shelf), resumed_(matchToResume(wish, shelf)), match_(resumed_ ? *resumed_ : planned(wish, shelf)),
      server_(flagsFor(resumed_ ? wishToResume(wish, match_) : wish, !resumed_, shelf.pathOf(match_),
                       profile.preferences, host),
              wish.password, profile.ownFolder() / "server.log") {}

OwnMatch::~OwnMatch() { std::ignore = close(); }

void OwnMatch::update() {
    try {
        server_.update();
    } catch (const BadInput& fault) {
        const std::string cause = fault.what();
        const bool damagedHost =
            match_.hosted() && cause.starts_with(shelf_.pathOf(match_).string()) && cause.find("damaged") != cause.npos;
        if (server_.address() || (match_.hosted() ? !damagedHost : !resumed_)) throw;
        match_.fault = cause;
        if (!match_.hosted()) shelf_.note(match_);
        throw UnopenableMatch(cause);
    }
    const std::optional<std::string>& failure = server_.saveFailure();
    if (std::exchange(failing_, failure.has_value()) == failure.has_value()) return;
    news_.push_back(failure ? ui::asSentence("cannot save the match: " + *failure) : "The match is being saved again.");
}

void OwnMatch::note() {
    match_.playedAt = std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
    shelf_.note(match_);
}

void OwnMatch::makeRoom() {
    try {
        for (const KeptMatch& deleted : shelf_.trim(match_)) {
            news_.push_back(fmt::format("The oldest saved match, on {}, was deleted to keep within Settings, Storage.",
                                        ui::titled(deleted.mapName)));
        }
    } catch (const std::system_error& failure) {
        news_.push_back(ui::asSentence(failure.what()));
    }
}

void OwnMatch::observe(const Scene& scene, const std::string& mapName) {
    const Standing& standing = scene.standing;
    const bool over = standing.phase == Phase::Over;
    const bool changed = !seen_ || over != match_.over || standing.night != match_.night;
    match_.seconds = static_cast<int>(secondsIn(scene.now - Tick{}));
    if (!changed) return;
    match_.choice.mode = standing.mode;
    match_.mapName = mapName;
    match_.night = standing.night;
    match_.over = over;
    match_.fault.clear();
    note();
    if (!std::exchange(seen_, true) && !resumed_ && !match_.hosted()) makeRoom();
}

std::optional<std::string> OwnMatch::close() {
    if (std::exchange(closed_, true)) return std::nullopt;
    std::optional<std::string> failure = server_.stop();
    if (seen_) {
        // The last save that did succeed may be from before the end.
        match_.over = match_.over && !failure;
        note();
        return failure;
    }
    // A new match that nobody entered is not worth continuing.
    match_.over = true;
    std::error_code ignored;
    if (!resumed_ && !match_.hosted()) remove_all(shelf_.pathOf(match_), ignored);
    if (!resumed_ && match_.hosted() && server_.address()) note();
    return std::nullopt;
}

std::optional<KeptMatch> describeSaved(const std::filesystem::path& folder) {
    try {
        ServerProcess server({"saved", "--json", "--data-dir=" + folder.string()});
        server.finish();
        const nlohmann::json saved = nlohmann::json::parse(server.takeOutput());
        if (!saved.at("saved")) return KeptMatch{.over = true};
        const std::optional<Difficulty> difficulty = difficultyNamed(saved.at("difficulty").get<std::string>());
        return KeptMatch{.choice = {.mode = modeNamed(saved.at("mode").get<std::string>()),
                                    .difficulty = difficulty.value_or(Difficulty::Normal)},
                         .mapName = saved.at("map"),
                         .night = saved.at("night"),
                         .seconds = saved.at("tick").get<int>() / ticksPerSecond};
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

} // namespace stockade
