#include "server/host/matches/rotation.hpp"

#include "server/sim/rulebook.hpp"
#include "shared/world/bad_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace stockade {
namespace {

bool drawnAlike(const Level& one, const Level& other) {
    const Grid& ground = one.ground;
    if (ground.width() != other.ground.width() || ground.height() != other.ground.height()) return false;
    for (int y = 0; y < ground.height(); ++y) {
        for (int x = 0; x < ground.width(); ++x) {
            if (ground.terrain({x, y}) != other.ground.terrain({x, y})) return false;
        }
    }
    return one.objects == other.objects;
}

} // namespace

Rotation::Rotation(const Settings& settings, const Log& log) : settings_(settings), log_(log) {
    MatchChoice choice = settings.match;
    for (const std::string& map : settings.rotation) {
        choice.map = map;
        std::ignore = newMatch(planMatch(choice));
    }
    choice.map = settings.match.map;
    if (!choice.map && !settings.rotation.empty()) choice.map = settings.rotation.front();
    opening_ = newMatch(planMatch(choice));
}

ReadyMatch Rotation::first(Store& store) {
    const std::optional<Save> save = settings_.fresh ? std::nullopt : store.runningMatch();
    const std::string_view objection = save ? objectionTo(*save) : "--fresh was given";
    if (objection.empty()) {
        try {
            ReadyMatch resumed = resumedMatch(settings_.match, *save);
            noteDifferences(resumed.plan);
            opening_ = std::move(resumed);
        } catch (const BadInput& fault) {
            throw BadInput(fmt::format("cannot resume the saved match: {}; --fresh sets it aside", fault.what()));
        }
    } else if (std::ranges::any_of(store.saves(), &SaveHeading::running)) {
        log_.info("starting anew", {{"because", objection}, {"note", "the saved match is kept; see `admin saves`"}});
        try {
            store.shelveMatch();
        } catch (const SqlError& error) {
            log_.error("storage failed", {{"what", "the old match"}, {"cause", error.what()}});
        }
    }
    continueFrom(opening_->plan.map);
    return *std::exchange(opening_, std::nullopt);
}

std::string_view Rotation::objectionTo(const Save& save) const {
    std::vector<std::string> named = settings_.rotation;
    if (settings_.match.map) named.push_back(*settings_.match.map);
    if (!named.empty() && std::ranges::count(named, save.map, mapSource) == 0) return "the save is of another map";
    if (settings_.match.mode.value_or(save.mode) != save.mode) return "the save is of another mode";
    return {};
}

void Rotation::noteDifferences(const MatchPlan& saved) const {
    const MatchPlan& asked = opening_->plan;
    const auto note = [&](bool differs, std::string_view what) {
        if (!differs) return;
        log_.warn("save differs", {{"in", what}, {"note", "the resumed match keeps its own; --fresh starts anew"}});
    };
    note(asked.map == saved.map && !drawnAlike(*asked.setup.level, *saved.setup.level), "map");
    note(asked.setup.rulebook->text != saved.setup.rulebook->text, "rules");
    note(settings_.match.difficulty && asked.setup.difficulty != saved.setup.difficulty, "difficulty");
}

void Rotation::continueFrom(const std::string& map) {
    const auto place = std::ranges::find(settings_.rotation, map, mapSource);
    if (place != settings_.rotation.end()) turn_ = place - settings_.rotation.begin() + 1;
}

MatchChoice Rotation::nextChoice() {
    MatchChoice choice = settings_.match;
    if (choice.seed) *choice.seed += ++matches_;
    return choice;
}

ReadyMatch Rotation::after(const MatchPlan& last) {
    MatchChoice choice = nextChoice();
    choice.difficulty = choice.difficulty.value_or(last.setup.difficulty);
    if (settings_.rotation.empty()) {
        choice.map = last.map;
        choice.mode = last.setup.mode;
    } else {
        choice.map = settings_.rotation[turn_++ % settings_.rotation.size()];
    }
    try {
        return newMatch(planMatch(choice));
    } catch (const BadInput& fault) {
        log_.error("playing the last map again", {{"cause", fault.what()}});
        MatchPlan again = last;
        ++again.setup.seed;
        return newMatch(std::move(again));
    }
}

ReadyMatch Rotation::on(const std::string& map, std::optional<Mode> mode) {
    MatchChoice choice = nextChoice();
    choice.map = map;
    if (mode) choice.mode = mode;
    ReadyMatch ready = newMatch(planMatch(choice));
    continueFrom(ready.plan.map);
    return ready;
}

} // namespace stockade
