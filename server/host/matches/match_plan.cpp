#include "server/host/matches/match_plan.hpp"

#include "server/content/layered_rules.hpp"
#include "server/content/map_file.hpp"
#include "server/content/map_survey.hpp"
#include "server/content/mapgen/land.hpp"
#include "shared/os/paths.hpp"
#include "shared/os/process/scheduling.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <random>
#include <ranges>

namespace stockade {
namespace {

Mode usualMode(const Level& level) {
    const auto has = [&](std::string_view kind) {
        return std::ranges::any_of(level.objects, [&](const LevelObject& object) { return object.kind == kind; });
    };
    return level.mode.value_or(has("town_centre") && has("lair") ? Mode::Survival : Mode::Hunt);
}

/// A fault names its own file. The setting is named too, if there is no doubt which it is.
std::shared_ptr<const Rulebook> rulesFor(const MatchChoice& choice) {
    constexpr std::array<std::string_view, 3> flags{"rules", "mod", "mutator"}; // In the order of RuleLayer::Type.
    const auto& layers = choice.layers;
    const bool ofOneType =
        !layers.empty() && std::ranges::count(layers, layers[0].type, &RuleLayer::type) == std::ssize(layers);
    return choice.origins.blame(ofOneType ? flags.at(rowOf(layers[0].type)) : "", [&] { return loadLayers(layers); });
}

/// A mod may name a mode and a map, for where the host names none.
MatchChoice withDefaultsOf(const ModList& mods, MatchChoice choice) {
    for (const auto& mod : std::views::reverse(mods)) {
        if (!choice.mode) choice.mode = mod->mode;
        if (!choice.map && !mod->map.empty()) choice.map = mod->map;
    }
    return choice;
}

} // namespace

std::string mapSource(const std::string& nameOrPath, std::span<const RuleLayer> layers) {
    const bool hasMods = std::ranges::count(layers, RuleLayer::Type::Mod, &RuleLayer::type) > 0;
    if (hasMods && nameOrPath.find_first_of("/\\.:") == std::string::npos) return canonicalName(nameOrPath);
    if (mapgen::namesGeneratedMap(nameOrPath)) return canonicalName(nameOrPath);
    for (const std::string& name : shippedMaps()) {
        if (canonicalName(name) == canonicalName(nameOrPath)) return name;
    }
    return pathText(std::filesystem::absolute(nameOrPath).lexically_normal());
}

MatchPlan planMatch(const MatchChoice& asked) {
    const auto rulebook = rulesFor(asked);
    const MatchChoice choice = withDefaultsOf(rulebook->mods, asked);
    const std::string map = choice.map.value_or(std::string(defaultMap(choice.mode.value_or(Mode::Survival))));
    const std::uint64_t seed = choice.seed ? *choice.seed : std::random_device{}();
    LoadedMap loaded =
        choice.origins.blame("map", [&] { return loadMap(mapAmong(rulebook->mods, map), rulebook->rules, seed); });
    const Mode mode = choice.mode.value_or(usualMode(loaded.level));
    std::vector<std::string> warnings = mapWarnings(loaded, rulebook->rules, choice.mode);
    return {.map = mapSource(map, choice.layers),
            .setup = {.level = std::make_shared<Level>(std::move(loaded.level)),
                      .rulebook = rulebook,
                      .mode = mode,
                      .difficulty = choice.difficulty.value_or(Difficulty::Normal),
                      .seed = seed,
                      .spawns = choice.spawns,
                      .computerPlayers = choice.allies,
                      .startNight = choice.startNight,
                      .threads = choice.threads,
                      .prepareThread = scheduleAsBatchThread},
            .warnings = std::move(warnings),
            .origins = choice.origins};
}

MatchPlan planResumed(const MatchChoice& choice, const Save& save) {
    return {.map = save.map,
            .setup = {.level = save.level,
                      .rulebook = parseSavedRules(save.rules, save.mods),
                      .mode = save.mode,
                      .difficulty = save.difficulty,
                      .seed = save.seed,
                      .threads = choice.threads,
                      .prepareThread = scheduleAsBatchThread}};
}

Match makeMatch(const MatchPlan& plan) {
    const auto make = [&](const MatchSetup& setup) {
        try {
            return Match(setup);
        } catch (const BadInput& fault) {
            throw BadInput(fmt::format("cannot play {} on {}: {}", nameOf(setup.mode), plan.map, fault.what()));
        }
    };
    const std::string_view mapOrMode = plan.origins.byFlag.contains("map") ? "map" : "mode";
    if (plan.setup.spawns.empty()) return plan.origins.blame(mapOrMode, [&] { return make(plan.setup); });
    try {
        return plan.origins.blame("spawn", [&] { return make(plan.setup); });
    } catch (const BadInput&) {
        // The spawns are at fault only if the match can be made without them.
        MatchPlan plain = plan;
        plain.setup.spawns.clear();
        std::ignore = makeMatch(plain);
        throw;
    }
}

} // namespace stockade
