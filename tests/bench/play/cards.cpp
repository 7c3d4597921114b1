// Whether each weapon, card and role has its use, and none is always best.
//
// Pilots meet each of a few staged attacks with and without the thing on trial, on the same seeds. It is useful if,
// against some attack, they destroy more with it, by a margin and by twice the standard error. It is always best if no
// other of its sort beats it against any attack.

#include "server/content/rules_file.hpp"
#include "server/sim/rules/rulebook.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/play/paired_trials.hpp"
#include "tests/bench/play/staged_attack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace stockade {
namespace {

constexpr double margin = 0.03;

struct TrialGround {
    enum class Layout : std::uint8_t {
        Open,
        Fortified, ///< A wall, three towers, and a little wood for repairs.
        Boulders,  ///< Dozing spitters among rocks, to be sought out one by one.
    };

    StagedAttack attack;
    Layout layout = Layout::Open;
    std::string_view rules;
};

/// One thing on trial.
struct Entrant {
    std::string name;
    std::string sort;    ///< Those of one sort are compared.
    std::string without; ///< Rules.
    std::string with;
    int players = 1;
};

/// The health destroyed, by stage and then by seed.
using Scores = std::vector<std::vector<double>>;

const std::vector<TrialGround>& stages() {
    using Layout = TrialGround::Layout;
    // In the open the town centre outlasts the night, so that every fight is as long.
    constexpr std::string_view open =
        "waves.linger_seconds = 60\nkinds.town_centre.health = 1000000\nfactors.monster_health = 3\n";
    static const std::vector<TrialGround> all{
        {{"swarm", {{"swarmling", 260}}, 6}, Layout::Open, open},
        {{"brutes", {{"brute", 20}}, 9},
         Layout::Open,
         "waves.linger_seconds = 60\nkinds.town_centre.health = 1000000\nkinds.brute.speed = 90\n"},
        {{"shooters", {{"ranger", 16}, {"spitter", 30}, {"scout", 10}}, 3}, Layout::Open, open},
        {{"siege", {{"swarmling", 40}, {"brute", 16}}, 16},
         Layout::Fortified,
         "waves.linger_seconds = 120\nfactors.monster_health = 1.5\n"},
        {{"strays", {{"brute", 1}}, 1},
         Layout::Boulders,
         "waves.linger_seconds = 25\nwaves.rout_share = 0\nkinds.brute.speed = 1\nkinds.spitter.health = 4\n"}};
    return all;
}

std::shared_ptr<const Level> levelOf(TrialGround::Layout layout) {
    Level level = stagedVillage(layout == TrialGround::Layout::Fortified);
    if (layout == TrialGround::Layout::Fortified) {
        for (const int row : {-2, 0, 2})
            putOnTile(level, "tower", StagedAttack::middle + Tile{StagedAttack::ring - 3, row});
    }
    // Each lies in a nook that opens to the east, and so cannot be shot from afar.
    for (int nook = 0; layout == TrialGround::Layout::Boulders && nook < 30; ++nook) {
        const Tile bed{25 + 4 * (nook / 5), 3 + 6 * (nook % 5)};
        for (const Tile side : {Tile{-1, -1}, Tile{-1, 0}, Tile{-1, 1}, Tile{0, -1}, Tile{0, 1}})
            level.ground.setTerrain(bed + side, Terrain::Rock);
        putOnTile(level, "spitter", bed);
    }
    return std::make_shared<const Level>(std::move(level));
}

Scores play(const Rulebook& book, const std::string& changes, int players, const BalanceOptions& options) {
    Scores scores;
    for (const TrialGround& stage : stages()) {
        const int wood = stage.layout == TrialGround::Layout::Fortified ? 30 : 0;
        const auto rules = changedRules(
            book, fmt::format("survival.starting_wood = {}\n{}{}", wood, stage.rules, changes), "the trial");
        MatchSetup setup{.level = levelOf(stage.layout),
                         .rulebook = rulesFor(*rules, stage.attack),
                         .mode = Mode::Survival,
                         .computerPlayers = players};
        scores.emplace_back();
        for (setup.seed = options.firstSeed; setup.seed < options.firstSeed + options.seeds; ++setup.seed)
            scores.back().push_back(healthDestroyed(setup));
    }
    return scores;
}

/// Rules that give the role of a seat that kit and that ability.
std::string seatWith(const Rules& rules, std::size_t seat, std::span<const UpgradeId> kit, const PlayerRole& timing,
                     const AbilityRules& ability) {
    std::string names;
    for (const UpgradeId card : kit) names += fmt::format("'{}',", rules[card].name);
    return fmt::format("[roles.{}]\nkit = [{}]\nability = {{ area = '{}', cooldown = {}, seconds = {}, heal = {}, ward "
                       "= {}, mark = {}, mend = {}, tower_haste = {}, knock_back = {} }}\n",
                       rules.roles.at(seat).name, names, rules[timing.abilityMark].name, timing.abilityCooldown,
                       ability.seconds, ability.heal, ability.ward, ability.mark, ability.mend, ability.towerHaste,
                       ability.knockBack);
}

/// A weapon is tried against the first ones, and any other card with an axe and a longbow. One that needs a partner
/// has a weapon that is one. One that hastens the dash has trample, and one that hastens an ability has the hunter's.
Entrant cardOnTrial(const Rulebook& book, UpgradeId id) {
    const Rules& rules = book.rules;
    const Upgrade& card = rules[id];
    const CardRules& perks = book.cards[rowOf(id)];
    std::vector<UpgradeId> kit;
    if (!card.weapon) kit = {rules.upgradeNamed("axe").value(), rules.upgradeNamed("longbow").value()};
    const auto partner =
        std::ranges::find_if(card.partners, [&](UpgradeId other) { return rules[other].weapon.has_value(); });
    if (perks.needsPartner && partner != card.partners.end()) kit.push_back(*partner);
    if (card.dash > 0) kit.push_back(rules.upgradeNamed("trample").value());
    const RoleId hunter = rules.roleNamed("hunter").value();
    const AbilityRules ability = perks.perks[Perk::AbilityHaste] > 0 ? book.abilities[rowOf(hunter)] : AbilityRules();
    Entrant entrant{card.name, "card", seatWith(rules, 0, kit, rules[hunter], ability)};
    if (card.weapon) entrant.sort = rules[*card.weapon].hand == Hand::Strike ? "striking_weapon" : "shooting_weapon";
    kit.push_back(id);
    entrant.with = seatWith(rules, 0, kit, rules[hunter], ability);
    return entrant;
}

/// A role plays beside a friend who has none.
Entrant roleOnTrial(const Rulebook& book, std::size_t row) {
    const Rules& rules = book.rules;
    const PlayerRole& role = rules.roles[row];
    const auto plain = [&](std::size_t seat) { return seatWith(rules, seat, {}, rules.roles.front(), {}); };
    return {role.name, "role", plain(0) + plain(1), seatWith(rules, 0, role.kit, role, book.abilities[row]) + plain(1),
            2};
}

std::vector<Entrant> entrantsOf(const Rulebook& book, std::span<const std::string> only) {
    std::vector<Entrant> entrants;
    entrants.reserve(book.rules.upgrades.size() + book.rules.roles.size());
    for (std::size_t row = 0; row < book.rules.upgrades.size(); ++row)
        entrants.push_back(cardOnTrial(book, static_cast<UpgradeId>(row)));
    for (std::size_t row = 0; row < book.rules.roles.size(); ++row) entrants.push_back(roleOnTrial(book, row));
    std::erase_if(entrants,
                  [&](const Entrant& entrant) { return !only.empty() && std::ranges::count(only, entrant.name) == 0; });
    return entrants;
}

double sumOf(std::span<const double> values) { return std::reduce(values.begin(), values.end()); }

} // namespace

void benchCards(Report& report, const BalanceOptions& options) {
    const auto book = loadRules(options.rules);
    const std::vector<Entrant> entrants = entrantsOf(*book, options.cards);
    std::map<std::string, Scores> baselines;
    std::vector<std::vector<double>> gains; // By entrant, and then by stage.
    for (const Entrant& entrant : entrants) {
        Scores& without = baselines[entrant.without];
        if (without.empty()) without = play(*book, entrant.without, entrant.players, options);
        const Scores with = play(*book, entrant.with, entrant.players, options);
        int uses = 0;
        gains.emplace_back();
        for (std::size_t stage = 0; stage < with.size(); ++stage) {
            const double gain = gains.back().emplace_back(sumOf(with[stage]) / sumOf(without[stage]) - 1);
            uses += gain >= margin && pairedShift(without[stage], with[stage]) >= 2 ? 1 : 0;
            report.add(fmt::format("cards.{}.{}_gain", entrant.name, stages()[stage].attack.name), gain);
        }
        report.addJudged(fmt::format("cards.{}.attacks_that_it_helps_against", entrant.name), uses, uses > 0);
    }
    for (std::size_t one = 0; one < entrants.size(); ++one) {
        int rivals = 0;
        int sometimesBetter = 0;
        for (std::size_t other = 0; other < entrants.size(); ++other) {
            if (other == one || entrants[other].sort != entrants[one].sort) continue;
            ++rivals;
            sometimesBetter += std::ranges::equal(gains[one], gains[other], std::greater_equal()) ? 0 : 1;
        }
        report.addJudged(fmt::format("cards.{}.rivals_that_are_sometimes_better", entrants[one].name), sometimesBetter,
                         rivals == 0 || sometimesBetter > 0);
    }
}

} // namespace stockade
