// Whether each thing that can be built has its use, and none is always best.
//
// A small walled village with two towers and no players stands a night's attack from the east, again and again. Each
// design adds to it the same worth of one kind of building. The attack grows until the wall is breached or a building
// falls, and the design is scored by the strength of the largest attack that it held.

#include "server/content/rules_file.hpp"
#include "server/match/match.hpp"
#include "server/sim/spawning.hpp"
#include "tests/bench/benchmarks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace stockade {
namespace {

constexpr Tile middle{14, 16};
constexpr int ring = 8;
constexpr int budget = 900;
constexpr int woodPerStone = 4; ///< A quarry worker brings in a quarter of what a lumberjack does.
constexpr int refinements = 5;

/// Monsters in proportion, and their toughness.
struct Attack {
    std::string_view name;
    std::vector<std::pair<std::string_view, int>> monsters;
    int toughness = 2;
};

/// What the budget is spent on. A design of two kinds spends what the first leaves on the second.
struct Design {
    std::string_view kind;
    int most = 1000;
};

int worthOf(const Rules& rules, const Kind& kind) {
    return kind.cost + woodPerStone * kind.stone +
           (kind.improves && kind.obstacle == Obstacle::Building ? worthOf(rules, rules[*kind.improves]) : 0);
}

/// From the middle of the east side outward, by turns north and south.
int rowAt(int place) { return middle.y + (place % 2 == 0 ? place / 2 : -(place + 1) / 2); }

/// Where the so-manyth of a kind goes.
Tile siteOf(const Kind& kind, int place) {
    const int east = middle.x + ring;
    if (kind.obstacle == Obstacle::Wall) return {east, rowAt(place)};
    if (kind.light > 0) return {east + 3, middle.y + (rowAt(place) - middle.y) * 6};
    if (kind.obstacle == Obstacle::Fixture) return {east + 1 + place / 5, rowAt(place % 5)};
    return {east - 2 - tileAt(kind.minRange) / 2 - place / 7, rowAt(place % 7)};
}

std::shared_ptr<const Level> fortWith(const Rules& rules, Design design) {
    Level level{.name = "fort", .ground = Grid(56, 33)};
    const auto put = [&](std::string_view kind, Tile tile) {
        std::erase_if(level.objects, [&](const LevelObject& object) { return object.position == centreOf(tile); });
        level.objects.push_back({std::string(kind), centreOf(tile)});
    };
    put("town_centre", middle);
    put("lair", {52, middle.y});
    // Rock on three sides leaves the horde no way but at the east wall.
    Footprint{middle - Tile{ring, ring}, 2 * ring + 1}.forEachTile([&](Tile tile) {
        if (std::abs(tile.y - middle.y) == ring || tile.x == middle.x - ring)
            level.ground.setTerrain(tile, Terrain::Rock);
        if (tile.x == middle.x + ring && std::abs(tile.y - middle.y) < ring) put("wall", tile);
    });
    int left = budget;
    int towers = 0;
    for (const Design part : {design, Design{"tower"}}) {
        const Kind& kind = rules[rules.kindNamed(part.kind).value()];
        for (int count = 0; count < part.most && 2 * left >= worthOf(rules, kind);
             ++count, left -= worthOf(rules, kind)) {
            put(kind.name, siteOf(kind, kind.obstacle == Obstacle::Building ? towers++ : count));
        }
    }
    return std::make_shared<const Level>(std::move(level));
}

bool holds(const Rulebook& book, const std::shared_ptr<const Level>& fort, const Attack& attack, double strength,
           std::uint64_t seed) {
    double pack = 0;
    for (const auto& [kind, count] : attack.monsters)
        pack += double{book.rules[*book.rules.kindNamed(kind)].health} * count;
    std::string night =
        fmt::format("survival.first_day_seconds = 0\n[nights.1]\nsurges = 1\ntoughness = {}\n[nights.1.monsters]\n",
                    attack.toughness);
    for (const Kind& kind : book.rules.kinds) {
        const auto listed =
            std::ranges::find(attack.monsters, kind.name, &decltype(attack.monsters)::value_type::first);
        const double count = listed != attack.monsters.end() ? listed->second * strength / pack / attack.toughness : 0;
        if (kind.role == Role::Monster) night += fmt::format("{} = {}\n", kind.name, std::lround(count));
    }
    Match match(
        {.level = fort, .rulebook = changedRules(book, night, "the attack"), .mode = Mode::Survival, .seed = seed});
    do {
        match.step();
        if (match.nights().front().wallsLost + match.nights().front().buildingsLost > 0) return false;
    } while (match.standing().phase == Phase::Night);
    return true;
}

/// By bisection, on a scale of doublings.
double strengthHeld(const Rulebook& book, const std::shared_ptr<const Level>& fort, const Attack& attack,
                    std::uint64_t seed) {
    double held = 50;
    double fell = 6400;
    for (int step = 0; step < refinements + 2; ++step) {
        const double strength = std::sqrt(held * fell);
        (holds(book, fort, attack, strength, seed) ? held : fell) = strength;
    }
    return held;
}

} // namespace

void benchFort(Report& report, const BalanceOptions& options) {
    const std::vector<Attack> attacks{{"swarm", {{"swarmling", 1}}},
                                      {"brutes", {{"brute", 1}}},
                                      {"spitters", {{"spitter", 1}}},
                                      {"skirmishers", {{"ranger", 1}}},
                                      {"mixed", {{"swarmling", 20}, {"brute", 1}, {"ranger", 1}, {"wisp", 1}}}};
    const std::vector<Design> designs{
        {"tower"},          {"longbow_tower"},    {"volley_tower"},      {"ballista_tower"},
        {"siege_ballista"}, {"harpoon_ballista"}, {"catapult"},          {"fire_catapult"},
        {"heavy_catapult"}, {"frost_tower", 1},   {"blizzard_tower", 1}, {"glacier_tower", 1},
        {"stone_wall", 15}, {"spikes", 10},       {"tar_pit", 10},       {"torch", 3}};
    const auto book = loadRules(options.rules);
    std::vector<std::vector<double>> scores; // By design, and then by attack.
    for (const Design design : designs) {
        const auto fort = fortWith(book->rules, design);
        scores.emplace_back();
        for (const Attack& attack : attacks) {
            double sum = 0;
            for (int seed = 0; seed < options.seeds; ++seed)
                sum += strengthHeld(*book, fort, attack, options.firstSeed + seed);
            scores.back().push_back(sum / options.seeds);
            report.add(fmt::format("fort.{}.{}_held", design.kind, attack.name), scores.back().back());
        }
    }
    // A design is useless if another does as well against everything, and best if no other beats it against anything.
    for (std::size_t design = 0; design < designs.size(); ++design) {
        const auto covers = [&](const std::vector<double>& one, const std::vector<double>& other) {
            return &one != &other && std::ranges::equal(one, other, std::greater_equal());
        };
        const auto& own = scores[design];
        const auto betters = std::ranges::count_if(scores, [&](const auto& other) { return covers(other, own); });
        const auto beaten = std::ranges::count_if(scores, [&](const auto& other) { return covers(own, other); });
        const bool useful = design == 0 ? beaten > 0 || betters == 0 : !covers(scores.front(), own);
        report.add(fmt::format("fort.{}.designs_always_better", designs[design].kind), static_cast<double>(betters));
        report.addJudged(fmt::format("fort.{}.designs_always_worse", designs[design].kind), static_cast<double>(beaten),
                         useful && beaten + 1 < std::ssize(designs));
    }
}

} // namespace stockade
