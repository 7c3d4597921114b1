#include "client/ui/hud/lessons.hpp"

#include "client/ui/hud/building/toolbox.hpp"
#include "client/ui/hud/errand_plate.hpp"
#include "shared/world/fort.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace stockade::ui {
namespace {

/// For a lesson that has only to be read.
constexpr float readingSeconds = 8;

/// What the lessons need to know of a scene, from one pass over it.
struct Situation {
    bool threatened = false;
    bool guards = false;
    bool scout = false;
    bool spitter = false;
    bool abduction = false;
    bool villagerInDanger = false;
    bool walls = false;
    bool towers = false;
    bool torches = false;
    bool traps = false;
    bool quarry = false;
    bool canImprove = false;
    float secondsLeft = 0; ///< Of the day or the night.
};

bool isTorch(const Kind& kind) { return kind.obstacle == Obstacle::Fixture && kind.light > 0; }
bool isTrap(const Kind& kind) { return kind.obstacle == Obstacle::Fixture && kind.light <= 0; }
bool isQuarry(const Kind& kind) { return kind.remoteness > 0; }

void noteUnits(const MatchView& view, Situation& now) {
    const Scene& scene = *view.scene;
    for (const UnitSighting& unit : scene.units) {
        const Kind& kind = scene.rules[unit.kind];
        const bool seen = view.world.contains(unit.position);
        // One that dozes or stands guard some way off is no reason to stop teaching the village.
        const bool placid = unit.state == State::Idle || unit.has(UnitFlag::OnGuard);
        now.threatened |=
            kind.role == Role::Monster && within(unit.position, scene.own->motion.position, placid ? 150 : 360);
        now.guards |= seen && unit.has(UnitFlag::OnGuard);
        now.scout |= unit.state == State::Probe || unit.state == State::Report;
        now.spitter |= seen && kind.name == "spitter" && unit.state == State::Shoot;
        now.abduction |= unit.state == State::Abduct;
        now.villagerInDanger |= unit.state == State::Panic;
    }
}

void noteStructures(const Scene& scene, Situation& now) {
    std::vector<bool> standing(scene.rules.kinds.size());
    for (const StructureSighting& structure : scene.structures) {
        if (rowOf(structure.kind) < standing.size()) standing[rowOf(structure.kind)] = true;
    }
    for (std::size_t row = 0; row < standing.size(); ++row) {
        const Kind& kind = scene.rules.kinds[row];
        now.canImprove |= kind.improves && rowOf(*kind.improves) < standing.size() && standing[rowOf(*kind.improves)] &&
                          scene.standing.stone >= kind.stone && scene.standing.wood >= kind.cost;
        if (!standing[row]) continue;
        now.walls |= isBarrier(kind);
        now.towers |= isTower(kind);
        now.torches |= isTorch(kind);
        now.traps |= isTrap(kind);
        now.quarry |= isQuarry(kind);
    }
}

/// The number key of the first group that holds such a tool, or for a gamepad the key that builds. Empty if none does.
template <class Wanted>
std::string keyToTool(const MatchView& view, const Toolbox& toolbox, Wanted wanted) {
    const auto tool = std::ranges::find_if(toolbox.tools, wanted);
    if (tool == toolbox.tools.end()) return {};
    if (view.gamepad) return fmt::format("{{{}}}", view.keyFor(Action::Build));
    return fmt::format("{{{}}}", toolbox.groupOf(static_cast<std::size_t>(tool - toolbox.tools.begin())) + 1);
}

/// Each is told on the day that the boss is forecast, since some tricks need building, or else when it is seen.
void addBossLessons(const MatchView& view, std::vector<Lesson>& lessons) {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 4> tricks{{
        {"warlord", "Wounded, the warlord charges. Stand before rock or stone, and step aside"},
        {"elder", "Wounded, the elder heals from trees. Fell those on its way, or set it alight"},
        {"serpent", "The serpent chases whoever shoots it. Lead it far from water"},
        {"hag", "The hag eats torches. Four side by side, under your towers, will choke her"},
    }};
    const Scene& scene = *view.scene;
    const std::vector<KindId>& coming = scene.standing.forecast.kinds;
    const auto boss =
        std::ranges::find_if(scene.units, [](const UnitSighting& unit) { return unit.has(UnitFlag::Boss); });
    for (const auto& [name, trick] : tricks) {
        const bool forecast =
            scene.standing.phase == Phase::Day && !coming.empty() && scene.rules[coming.front()].name == name;
        const bool seen = boss != scene.units.end() && scene.rules[boss->kind].name == name;
        lessons.push_back({name, forecast || seen, false, std::string(trick), readingSeconds, seen});
    }
}

void addFightingLessons(const MatchView& view, const PlayerInput& input, const Situation& now,
                        std::vector<Lesson>& lessons) {
    const Scene& scene = *view.scene;
    const auto key = [&](Action action) { return fmt::format("{{{}}}", view.keyFor(action)); };
    const bool night = scene.standing.features.nights && scene.standing.phase == Phase::Night;
    const bool threatened = now.threatened;
    const bool manning = scene.standing.features.building && mansWall(scene.grid, scene.own->motion.position);
    const auto urgent = [&](std::string_view name, bool timely, std::string text) {
        lessons.push_back({name, timely, false, std::move(text), readingSeconds, true});
    };
    urgent("pinned", scene.own->abilities.pinned, "Stalkers pin whoever is alone, from behind. Face them!");
    urgent("wisp", now.abduction, "A wisp has a villager! Strike it down, and they are free");
    urgent("guards", now.guards, "Guards see only inside their cones. Creep round behind them");
    urgent("scout", now.scout, "Hunt the scout down before it reports. A dead scout tells nothing");
    urgent("spitter", night && now.spitter && now.walls,
           "A spitter outranges a plain tower and rots your walls. Go out to it");
    lessons.insert(lessons.end(),
                   {{"move", true, input.moveX != 0 || input.moveY != 0, "Move with " + view.steeringKeys()},
                    {"strike", threatened, threatened && input.strike,
                     "Hold " + key(Action::Strike) + " to strike what is near you"},
                    {"shoot", threatened, threatened && input.shoot,
                     "Hold " + key(Action::Shoot) + " to shoot. You keep your aim as you walk"},
                    {"parapet", night && now.walls, night && manning && input.shoot,
                     "Stand right beside your wall, and you shoot over it", readingSeconds},
                    {"bell", night && now.villagerInDanger && view.hasVillagers(), scene.standing.bell,
                     key(Action::Bell) + " rings the bell, and the villagers run indoors", readingSeconds},
                    {"dash", threatened, input.dash, key(Action::Dash) + " dashes out of trouble", 10}});
}

void addAbilityLesson(const MatchView& view, const Situation& now, std::vector<Lesson>& lessons) {
    const Scene& scene = *view.scene;
    const Abilities& abilities = scene.own->abilities;
    if (!abilities.role) return;
    const bool used = abilities.abilityReadyAt > scene.now;
    const std::string text =
        fmt::format("uses your role's ability, {}, where you stand", scene.rules[*abilities.role].abilityTitle);
    lessons.push_back({"ability", now.threatened && scene.standing.phase == Phase::Night && !used, used,
                       view.prompt(Action::Ability, text), 12});
}

void addVillageLessons(const MatchView& view, const Situation& now, std::vector<Lesson>& lessons) {
    const Scene& scene = *view.scene;
    const Standing& standing = scene.standing;
    const RosterEntry& self = *view.self();
    const Toolbox toolbox(scene.rules);
    const auto key = [&](Action action) { return fmt::format("{{{}}}", view.keyFor(action)); };
    const auto keyTo = [&](bool (*wanted)(const Kind&)) {
        return keyToTool(view, toolbox,
                         [&](const BuildTool& tool) { return tool.kind && wanted(scene.rules[*tool.kind]); });
    };
    const std::string torch = keyTo(isTorch);
    const std::string trap = keyTo(isTrap);
    const std::string quarry = keyTo(isQuarry);
    const std::string improve = keyToTool(
        view, toolbox, [](const BuildTool& tool) { return tool.job == BuildTool::Job::Improve && !tool.kind; });
    const bool day = standing.features.nights && standing.phase == Phase::Day;
    const bool workday = standing.features.building && standing.phase == Phase::Day;
    const bool known =
        scene.belief != nullptr && (!scene.belief->towers.empty() || !scene.belief->danger.cells.empty());
    const bool decoys =
        std::ranges::any_of(scene.rules.kinds, [](const Kind& kind) { return kind.name == "decoy" && kind.cost > 0; });
    const bool assigned = std::ranges::any_of(standing.trades, [](const Trade& trade) { return trade.wanted > 0; });
    lessons.insert(
        lessons.end(),
        {{"goal", day, false, "Monsters come at night for the town centre. Keep it standing!", 6},
         {"build", workday, self.tally.built > 0,
          "Press " + key(Action::Build) + " and build where the skull on the map will attack"},
         {"torches", workday && now.towers && now.secondsLeft < 20 && !torch.empty(), now.torches,
          "Towers see less in the dark. " + torch + " has torches to light their ground", readingSeconds, true},
         {"errand", runningErrand(scene) != nullptr && now.secondsLeft > 30, false,
          "Follow the green arrow for today's errand, and be done by dusk", readingSeconds},
         {"learned", day && known, false,
          "The horde avoids the danger that it knows of. " + key(Action::Map) + " shows where", readingSeconds},
         {"chop", workday, self.tally.wood > 0,
          "Lumberjacks bring wood. For more, hold " + key(Action::Use) + " beside a tree", 12},
         {"repair", workday && standing.night > 1, self.tally.repaired > 0,
          "Hold " + key(Action::Use) + " beside a damaged building to repair it", 12},
         {"traps", workday && standing.night > 1 && !trap.empty(), now.traps,
          trap + " has traps. Lay them on the horde's red route", readingSeconds},
         {"improve", workday && now.canImprove && standing.night > 1, false,
          "You have stone: " + improve + " improves a tower, or a wall", readingSeconds},
         {"quarry", workday && standing.night > 2 && !quarry.empty(), now.quarry,
          "Stone comes from a quarry, " + quarry + ", against rock far from the village", readingSeconds},
         {"trades", workday && view.hasVillagers() && (standing.night > 3 || now.quarry || assigned), false,
          key(Action::Village) + " sets villagers to quarry, repair or stand guard", readingSeconds},
         {"decoys", workday && known && decoys && standing.night > 2, false,
          "Scouts take a decoy for a tower. Use one to turn the horde into your traps", readingSeconds},
         {"ready", day, self.ready, "Press " + key(Action::Ready) + " when you are ready for the night", 12}});
}

} // namespace

std::vector<Lesson> lessonsFor(const MatchView& view, const PlayerInput& input) {
    const Scene& scene = *view.scene;
    Situation now{.secondsLeft = secondsIn(scene.standing.phaseEnds.value_or(scene.now) - scene.now)};
    noteUnits(view, now);
    noteStructures(scene, now);
    std::vector<Lesson> lessons;
    addFightingLessons(view, input, now, lessons);
    addBossLessons(view, lessons);
    addAbilityLesson(view, now, lessons);
    addVillageLessons(view, now, lessons);
    const ModeFeatures features = scene.standing.features;
    lessons.push_back({"overlay", view.overlayAllowed && !features.nights && !features.rivals, false,
                       view.prompt(Action::ShowMinds, "shows what the creatures think"), readingSeconds});
    lessons.push_back(
        {"journal", !now.threatened && !view.profile.progress.creaturesMet.empty() && view.self()->tally.kills > 0,
         false, fmt::format("The journal, {{{}}}, tells how each creature thinks", view.keyFor(Action::Journal)), 7});
    return lessons;
}

} // namespace stockade::ui
