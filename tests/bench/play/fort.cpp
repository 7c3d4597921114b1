// Whether each thing that can be built has its use, and none is always best.
//
// A small walled village with no players faces a night's attack from the east that is too strong for it. Each design
// gives it the same worth of buildings: one kind, or a few of a kind that only supports, and plain towers with the
// rest. It is scored by how much of the attack's health it destroys before the town centre falls or dawn comes.

#include "server/content/rules_file.hpp"
#include "server/sim/rules/rulebook.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/play/staged_attack.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace stockade {
namespace {

constexpr Tile middle = StagedAttack::middle;
constexpr int budget = 1600;
constexpr int woodPerStone = 4; ///< A quarry worker brings in a quarter of what a lumberjack does.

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
    const int east = middle.x + StagedAttack::ring;
    if (kind.obstacle == Obstacle::Wall) return {east, rowAt(place)};
    if (kind.light > 0) return {east + 3, middle.y + (rowAt(place) - middle.y) * 6};
    if (kind.obstacle == Obstacle::Fixture) return {east + 1, rowAt(place)};
    return {east - 2 - tileAt(kind.minRange) / 2 - place / 7, rowAt(place % 7)};
}

std::shared_ptr<const Level> fortWith(const Rules& rules, Design design) {
    Level level = stagedVillage(true);
    int left = budget;
    int towers = 0;
    for (const Design part : {design, Design{"tower"}}) {
        const Kind& kind = rules[rules.kindNamed(part.kind).value()];
        for (int count = 0; count < part.most && 2 * left >= worthOf(rules, kind);
             ++count, left -= worthOf(rules, kind)) {
            putOnTile(level, kind.name, siteOf(kind, kind.obstacle == Obstacle::Building ? towers++ : count));
        }
    }
    return std::make_shared<const Level>(std::move(level));
}

} // namespace

void benchFort(Report& report, const BalanceOptions& options) {
    const std::vector<StagedAttack> attacks{
        {"swarm", {{"swarmling", 1500}}, 8},
        {"brutes", {{"brute", 80}}, 6},
        {"giants", {{"brute", 16}}, 16},
        {"spitters", {{"spitter", 30}}},
        {"rangers", {{"ranger", 200}}, 14},
        {"wisps", {{"wisp", 100}}},
        {"mixed", {{"swarmling", 700}, {"brute", 40}, {"ranger", 20}, {"wisp", 6}}, 5}};
    const std::vector<Design> designs{
        {"tower"},          {"longbow_tower"},    {"volley_tower"},      {"ballista_tower"},
        {"siege_ballista"}, {"harpoon_ballista"}, {"catapult"},          {"fire_catapult"},
        {"heavy_catapult"}, {"frost_tower", 2},   {"blizzard_tower", 2}, {"glacier_tower", 2},
        {"stone_wall", 15}, {"spikes", 12},       {"tar_pit", 12},       {"torch", 3}};
    const auto book = loadRules(options.rules);
    std::vector<std::vector<double>> scores(designs.size()); // By design, and then by attack.
    for (const StagedAttack& attack : attacks) {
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
