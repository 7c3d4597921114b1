// Whether each thing that can be built has its use, and none is always best.
//
// A small walled village with no players faces a night's attack from the east that is too strong for it. Each design
// gives it the same worth of buildings: one kind, or a few of a kind that only supports, and plain towers with the
// rest. It is scored by how much of the attack's health it destroys before the town centre falls or dawn comes.

#include "server/content/rules_file.hpp"
#include "server/match/match.hpp"
#include "server/sim/state/world.hpp"
#include "tests/bench/benchmarks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace stockade {
namespace {

constexpr Tile middle{14, 16};
constexpr int ring = 8;
constexpr int budget = 1600;
constexpr int woodPerStone = 4; ///< A quarry worker brings in a quarter of what a lumberjack does.

struct Attack {
    std::string_view name;
    std::map<std::string_view, int> monsters;
    int toughness = 3;
};

/// So many of a kind at the most, and plain towers with what they leave of the budget.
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
    if (kind.obstacle == Obstacle::Fixture) return {east + 1, rowAt(place)};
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

std::shared_ptr<const Rulebook> rulesFor(const Rulebook& book, const Attack& attack) {
    std::string night =
        fmt::format("survival.first_day_seconds = 0\n[nights.1]\nsurges = 1\ntoughness = {}\n[nights.1.monsters]\n",
                    attack.toughness);
    for (const Kind& kind : book.rules.kinds) {
        if (kind.role == Role::Monster)
            night += fmt::format("{} = {}\n", kind.name,
                                 attack.monsters.contains(kind.name) ? attack.monsters.at(kind.name) : 0);
    }
    return changedRules(book, night, "the attack");
}

double healthDestroyed(const MatchSetup& setup) {
    const float toughness = setup.rulebook->survival.nights.front().toughness;
    Match match(setup);
    double destroyed = 0;
    for (match.step(); match.standing().phase == Phase::Night; match.step()) {
        destroyed = 0;
        const std::vector<int>& spawned = match.nights().front().spawned;
        for (std::size_t row = 0; row < spawned.size(); ++row)
            destroyed += double{match.rules().kinds[row].health} * toughness * spawned[row];
        for (const Unit& unit : match.world().units) destroyed -= unit.health;
    }
    return destroyed;
}

} // namespace

void benchFort(Report& report, const BalanceOptions& options) {
    const std::vector<Attack> attacks{{"swarm", {{"swarmling", 1500}}, 6},
                                      {"brutes", {{"brute", 80}}},
                                      {"giants", {{"brute", 16}}, 9},
                                      {"spitters", {{"spitter", 30}}},
                                      {"rangers", {{"ranger", 200}}, 8},
                                      {"wisps", {{"wisp", 100}}},
                                      {"mixed", {{"swarmling", 700}, {"brute", 40}, {"ranger", 20}, {"wisp", 6}}}};
    const std::vector<Design> designs{
        {"tower"},          {"longbow_tower"},    {"volley_tower"},      {"ballista_tower"},
        {"siege_ballista"}, {"harpoon_ballista"}, {"catapult"},          {"fire_catapult"},
        {"heavy_catapult"}, {"frost_tower", 2},   {"blizzard_tower", 2}, {"glacier_tower", 2},
        {"stone_wall", 15}, {"spikes", 12},       {"tar_pit", 12},       {"torch", 3}};
    const auto book = loadRules(options.rules);
    std::vector<std::vector<double>> scores(designs.size()); // By design, and then by attack.
    for (const Attack& attack : attacks) {
        MatchSetup setup{.rulebook = rulesFor(*book, attack), .mode = Mode::Survival};
        for (std::size_t design = 0; design < designs.size(); ++design) {
            setup.level = fortWith(book->rules, designs[design]);
            double sum = 0;
            for (setup.seed = options.firstSeed; setup.seed < options.firstSeed + options.seeds; ++setup.seed)
                sum += healthDestroyed(setup);
            scores[design].push_back(sum / options.seeds);
            report.add(fmt::format("fort.{}.{}_health_destroyed", designs[design].kind, attack.name),
                       scores[design].back());
        }
    }
    // A design is useless if plain towers do as well against every attack, and always best if it does that to all
    // others.
    for (std::size_t design = 0; design < designs.size(); ++design) {
        const std::vector<double>& own = scores[design];
        const auto covers = [](const auto& one, const auto& other) {
            return &one != &other && std::ranges::equal(one, other, std::greater_equal());
        };
        const auto beaten = std::ranges::count_if(scores, [&](const auto& other) { return covers(own, other); });
        const auto gains =
            std::inner_product(own.begin(), own.end(), scores.front().begin(), 0, std::plus(), std::greater());
        if (design > 0)
            report.addJudged(fmt::format("fort.{}.attacks_better_than_towers", designs[design].kind), gains, gains > 0);
        report.addJudged(fmt::format("fort.{}.designs_always_worse", designs[design].kind), static_cast<double>(beaten),
                         beaten + 1 < std::ssize(designs));
    }
}

} // namespace stockade
