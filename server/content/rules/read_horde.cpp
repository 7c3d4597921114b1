#include "server/content/rules/read_horde.hpp"

#include "server/content/rules/read_survival.hpp"
#include "server/content/rules/read_tuning.hpp"

namespace stockade {
namespace {

HordeRules readMemory(RuleTable table, const Rules& rules) {
    const HordeRules horde{.learns = table.flag("learns"),
                           .scout = readKindName(table, "scout", rules, Role::Monster),
                           .scouts = table.whole("scouts", 0, 20),
                           .scoutsFromNight = table.whole("scouts_from_night", 1, 1000),
                           .witnessRange = table.distance("witness_range"),
                           .towerDanger = table.number("tower_danger", 0, 100),
                           .deathDanger = table.number("death_danger", 0, 1000),
                           .deathRadius = table.number("death_radius", 0, 512),
                           .maxDanger = table.number("most_danger", 0, 31),
                           .fade = table.number("fade", 0, 1)};
    table.finish();
    return horde;
}

DirectorRules readDirector(RuleTable table) {
    const DirectorRules director{.woundStress = table.number("wound_stress", 0, 100),
                                 .downStress = table.number("down_stress", 0, 1),
                                 .lossStress = table.number("loss_stress", 0, 1),
                                 .centreStress = table.number("centre_stress", 0, 100),
                                 .easing = table.number("easing", 0, 100),
                                 .peak = table.number("peak", 0, 1),
                                 .calm = table.number("calm", 0, 1),
                                 .peakSeconds = table.seconds("peak_seconds"),
                                 .reliefSeconds = table.seconds("relief_seconds"),
                                 .maxHeldSeconds = table.seconds("most_held_seconds")};
    table.finish();
    return director;
}

std::optional<ErrandRules> readErrands(RuleTable table, const Rules& rules) {
    const bool offered = table.flag("offered");
    const ErrandRules errands{.distance = table.distance("distance"),
                              .guard = readKindName(table, "guard", rules, Role::Monster),
                              .guards = table.whole("guards", 0, 16),
                              .guardToughness = table.number("guard_toughness", 0.01F, 1000),
                              .alarm = readKindName(table, "alarm", rules, Role::Monster),
                              .alarmMonsters = table.whole("alarm_monsters", 0, 100),
                              .burnSeconds = table.number("burn_seconds", 0.05F, 1000),
                              .burntShare = table.number("burnt_share", 0, 1),
                              .takeSeconds = table.number("take_seconds", 0.05F, 1000),
                              .stranded = readKindName(table, "stranded", rules, Role::Villager),
                              .strandedVillagers = table.whole("stranded_villagers", 1, 16)};
    table.finish();
    return offered ? std::optional(errands) : std::nullopt;
}

struct NamedPack {
    std::string name;
    std::vector<Band> bands;
};

ThemeRules readTheme(RuleTable& table, std::span<const NamedPack> packs) {
    ThemeRules theme{.title = table.text("title", titleFrom(table.name())),
                     .approach = static_cast<ThemeRules::Approach>(
                         table.choice("approach", {"weakest", "unguarded", "feint", "all"})),
                     .fromNight = table.whole("from_night", 1, 1000, 1),
                     .size = table.number("size", 0.01F, 100, 1)};
    RuleTable shares = table.table("packs");
    for (const NamedPack& pack : packs) {
        const float share = shares.number(pack.name, 0, 1000, 0);
        if (share > 0 && !pack.bands.empty()) theme.packs.push_back({pack.bands, share});
    }
    shares.finish();
    table.finish();
    return theme;
}

} // namespace

void readHorde(RuleTable& root, Rulebook& book) {
    if (!root.has("horde")) return;
    SurvivalRules& survival = book.survival;
    book.horde = readMemory(root.table("horde"), book.rules);
    survival.director = readDirector(root.table("director"));
    survival.errands = readErrands(root.table("errands"), book.rules);
    std::vector<NamedPack> packs;
    for (const RuleTable& pack : root.tables("packs")) packs.push_back({pack.name(), readBands(pack, book.rules)});
    for (RuleTable& theme : root.tables("themes")) survival.themes.push_back(readTheme(theme, packs));
}

void keepListedNights(RuleNode& rules, const RuleNode& changes) {
    const RuleNode* nights = changes.child("nights");
    if (nights == nullptr) return;
    for (const RuleNode& night : nights->children) {
        if (night.child("monsters") == nullptr || night.child("themed") != nullptr) continue;
        if (RuleNode* themed = rules.child("nights")->child(night.key)->child("themed")) themed->value = false;
    }
}

} // namespace stockade
