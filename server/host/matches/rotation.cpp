#include "server/host/matches/rotation.hpp"

#include "server/content/mapgen/land.hpp"
#include "server/sim/rules/rulebook.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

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

/// A line for each layer. A single rules file is its full path alone, as saves have always had it.
std::string spellingOf(std::span<const RuleLayer> layers) {
    std::string lines;
    for (const RuleLayer& layer : layers) {
        if (!lines.empty()) lines += '\n';
        const bool isFile = layer.type == RuleLayer::Type::File;
        lines += isFile ? pathText(std::filesystem::absolute(layer.name).lexically_normal()) : layer.name;
    }
    return lines;
}

bool haveSameFiles(const ModList& some, const ModList& others) {
    return std::ranges::equal(some, others, {}, &Mod::files, &Mod::files);
}

} // namespace

MatchSettings matchSettingsOf(const Settings& settings) {
    MatchSettings asked{.mode = settings.match.mode};
    const std::vector<RuleLayer>& layers = settings.match.layers;
    for (const std::string& map : settings.rotation) asked.maps.push_back(mapSource(map, layers));
    if (settings.match.map) asked.maps.push_back(mapSource(*settings.match.map, layers));
    asked.rulesFile = spellingOf(layers);
    return asked;
}

Rotation::Rotation(const Settings& settings, const Log& log)
    : settings_(settings), log_(log), asked_(matchSettingsOf(settings)) {
    try {
        tryEveryMap();
    } catch (const BadInput& fault) {
        std::error_code unreadable;
        if (settings.fresh || !exists(settings.dataFolder / Store::fileName, unreadable)) throw;
        fault_ = fault;
    }
}

void Rotation::tryEveryMap() {
    const bool opensInTurn = !settings_.match.map && !settings_.rotation.empty();
    for (std::size_t turn = opensInTurn ? 1 : 0; turn < settings_.rotation.size(); ++turn) {
        std::ignore = newMatch(planMatch(choiceInTurn(settings_.match, turn)));
    }
    opening_ = newMatch(planMatch(opensInTurn ? choiceInTurn(settings_.match, 0) : settings_.match));
}

MatchChoice Rotation::choiceInTurn(MatchChoice choice, std::size_t turn) const {
    choice.map = settings_.rotation[turn % settings_.rotation.size()];
    auto& origins = choice.origins.byFlag;
    origins.erase("map");
    if (origins.contains("rotation")) origins["map"] = origins.at("rotation");
    return choice;
}

ReadyMatch Rotation::first(Store& store) {
    const std::optional<Save> save = settings_.fresh ? std::nullopt : store.runningMatch();
    const std::string_view unasked =
        settings_.agones && settings_.ledger ? "a new server of an Agones fleet resumes no match" : "--fresh was given";
    const std::string_view objection = save ? objectionTo(*save) : unasked;
    if (objection.empty()) return resume(*save);
    if (fault_) throw BadInput(*fault_);
    if (std::ranges::any_of(store.saves(), &SaveHeading::running)) {
        log_.info("starting anew", {{"because", objection}, {"note", "the saved match is kept; see `admin saves`"}});
        try {
            store.shelveMatch();
        } catch (const SQLite::Exception& error) {
            log_.error("storage failed", {{"what", "the old match"}, {"cause", error.what()}});
        }
    }
    continueFrom(opening_->plan.map);
    return *std::exchange(opening_, std::nullopt);
}

std::string_view Rotation::objectionTo(const Save& save) const {
    const bool mapsChanged = !save.settings || save.settings->maps != asked_.maps;
    const bool modeChanged = !save.settings || save.settings->mode != asked_.mode;
    const bool mapFits = asked_.maps.empty() || std::ranges::count(asked_.maps, save.map) > 0;
    if (mapsChanged && !mapFits) return "the save is of another map";
    if (modeChanged && asked_.mode.value_or(save.mode) != save.mode) return "the save is of another mode";
    return {};
}

ReadyMatch Rotation::resume(const Save& save) {
    if (fault_) {
        // A file that has gone since the save is no reason to keep everyone out. A setting newly mistyped is refused.
        if (save.settings && *save.settings != asked_ && asked_ != MatchSettings{}) throw BadInput(*fault_);
        log_.error("next match unreadable", {{"cause", fault_->what()}, {"note", "the saved match needs no file"}});
    } else {
        noteDifferences(save);
    }
    opening_.reset();
    // The count of matches goes on from the saved one, so that a restart does not bring back the same maps and waves.
    if (settings_.match.seed && save.seed > *settings_.match.seed) matches_ = save.seed - *settings_.match.seed;
    try {
        return restored(save);
    } catch (const BadInput& fault) {
        throw BadInput(fmt::format("cannot resume the saved match: {}; --fresh sets it aside", fault.what()));
    }
}

void Rotation::noteDifferences(const Save& save) const {
    const MatchPlan& asked = opening_->plan;
    const auto note = [&](bool differs, std::string_view what) {
        if (!differs) return;
        log_.warn("save differs", {{"in", what}, {"note", "the resumed match keeps its own; --fresh starts anew"}});
    };
    const bool sameFile = asked.map == save.map && !mapgen::namesGeneratedMap(save.map);
    note(sameFile && !drawnAlike(*asked.setup.level, *save.level), "map");
    note(asked.setup.rulebook->text != save.rules, "rules");
    note(!haveSameFiles(asked.setup.rulebook->mods, save.mods), "mods");
    note(settings_.match.difficulty && asked.setup.difficulty != save.difficulty, "difficulty");
}

void Rotation::continueFrom(const std::string& map) {
    const auto inTurn = std::span(asked_.maps).first(settings_.rotation.size());
    const auto place = std::ranges::find(inTurn, map);
    if (place != inTurn.end()) turn_ = place - inTurn.begin() + 1;
}

MatchChoice Rotation::nextChoice() {
    MatchChoice choice = settings_.match;
    if (choice.seed) *choice.seed += ++matches_;
    return choice;
}

ReadyMatch Rotation::after(const MatchPlan& last, const std::optional<std::string>& voted) {
    MatchChoice choice = nextChoice();
    choice.difficulty = choice.difficulty.value_or(last.setup.difficulty);
    if (settings_.rotation.empty()) {
        choice.map = last.map;
        choice.origins.byFlag.erase("map");
        choice.mode = last.setup.mode;
    } else {
        choice = choiceInTurn(std::move(choice), turn_++);
    }
    if (voted) {
        choice.map = voted;
        continueFrom(*voted);
    }
    try {
        return newMatch(planMatch(choice));
    } catch (const std::exception& fault) {
        log_.error("playing the last map again", {{"cause", fault.what()}});
        MatchPlan again = last;
        ++again.setup.seed;
        again.setup.computerPlayers = choice.allies;
        return newMatch(std::move(again));
    }
}

ReadyMatch Rotation::on(const std::string& map, std::optional<Mode> mode) {
    MatchChoice choice = nextChoice();
    choice.map = map;
    for (const char* typedNow : {"map", "mode"}) choice.origins.byFlag.erase(typedNow);
    if (mode) choice.mode = mode;
    ReadyMatch ready = newMatch(planMatch(choice));
    continueFrom(ready.plan.map);
    return ready;
}

ReadyMatch Rotation::restored(const Save& save) {
    ReadyMatch ready = resumedMatch(settings_.match, save);
    continueFrom(ready.plan.map);
    return ready;
}

} // namespace stockade
