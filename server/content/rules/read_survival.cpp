#include "server/content/rules/read_survival.hpp"

#include "server/content/rules/read_bosses.hpp"
#include "server/content/rules/read_tuning.hpp"
#include "shared/world/standing.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr int maxWood = 100'000;
constexpr int maxMonsters = 200'000;

WaveRules readWaves(RuleTable table) {
    const WaveRules waves{.surgeSeconds = table.number("surge_seconds", 1, 1000),
                          .lullSeconds = table.seconds("lull_seconds"),
                          .lingerSeconds = table.seconds("linger_seconds"),
                          .bossLingerSeconds = table.seconds("boss_linger_seconds"),
                          .routShare = table.number("rout_share", 0, 1),
                          .routSeconds = table.seconds("rout_seconds"),
                          .swarmShare = table.number("swarm_share", 0, 1, 1),
                          .perPlayer = table.number("per_player", 0, 10),
                          .healthPerPlayer = table.number("health_per_player", 0, 100, 0),
                          .maxMonsters = table.whole("most_monsters", 1, maxMonsters),
                          .endlessGrowth = table.number("endless_growth", 1, 10),
                          .endlessBossEvery = table.whole("endless_boss_every", 1, 100)};
    table.finish();
    return waves;
}

NightRules readNight(RuleTable& table, const Rules& rules) {
    NightRules night{.title = table.text("title", ""),
                     .lairs = table.whole("lairs", 1, 16, 1),
                     .surges = table.whole("surges", 1, 20, 1),
                     .bands = readBands(table.table("monsters"), rules),
                     .themed = table.flag("themed"),
                     .toughness = table.number("toughness", 1, 1000, 1),
                     .bossHealth = table.number("boss_health", 0.01F, 1000, 1),
                     .byLand = table.flag("by_land")};
    if (!table.text("boss", "").empty()) night.boss = readKindName(table, "boss", rules, Role::Monster);
    return night;
}

void readNights(RuleTable& root, Rulebook& book) {
    std::vector<RuleTable> tables = root.tables("nights");
    if (tables.empty()) root.refuse("nights", "must hold at least one night");
    for (std::size_t number = 1; number <= tables.size(); ++number) {
        const auto table = std::ranges::find(tables, std::to_string(number), &RuleTable::name);
        if (table == tables.end()) {
            root.refuse("nights", "must be numbered from 1 without a gap, but [nights." + std::to_string(number) +
                                      "] is missing");
        }
        book.survival.nights.push_back(readNight(*table, book.rules));
        book.rules.story.push_back(table->text("story", ""));
        table->finish();
    }
}

DifficultyRules readDifficulty(RuleTable table) {
    const DifficultyRules difficulty{table.number("monsters", 0.01F, 100), table.number("damage", 0, 100),
                                     table.number("wood", 0, 10)};
    table.finish();
    return difficulty;
}

Quest readQuest(RuleTable& table) {
    const std::vector<std::string> counts{"score", "kills",    "deaths",  "damage", "wood",
                                          "built", "repaired", "revives", "nights"};
    Quest quest{.name = table.name(),
                .title = table.text("title", titleFrom(table.name())),
                .about = table.text("about", ""),
                .counts = counts[table.choice("counts", counts)],
                .goal = table.whole("goal", 1, 1'000'000)};
    table.finish();
    return quest;
}

} // namespace

std::vector<Band> readBands(RuleTable table, const Rules& rules) {
    std::vector<Band> bands;
    for (std::size_t row = 0; row < rules.kinds.size(); ++row) {
        if (rules.kinds[row].role != Role::Monster) continue;
        const int count = table.whole(rules.kinds[row].name, 0, maxMonsters, 0);
        if (count > 0) bands.push_back({static_cast<KindId>(row), count});
    }
    table.finish();
    return bands;
}

void readSurvival(RuleTable& root, Rulebook& book) {
    RuleTable table = root.table("survival");
    book.survival = {.firstDaySeconds = table.seconds("first_day_seconds"),
                     .daySeconds = table.seconds("day_seconds"),
                     .readySeconds = table.seconds("ready_seconds"),
                     .playerReturnSeconds = table.seconds("player_return_seconds"),
                     .hearthRange = table.distance("hearth_range"),
                     .hearthHealing = table.amount("hearth_healing"),
                     .arrivalSeconds = table.seconds("arrival_seconds"),
                     .startingWood = table.whole("starting_wood", 0, maxWood),
                     .startingStone = table.whole("starting_stone", 0, maxWood, 0),
                     .dawnWood = table.whole("dawn_wood", 0, maxWood),
                     .skippedNightWood = table.whole("skipped_night_wood", 0, maxWood),
                     .skippedNightSeconds = table.seconds("skipped_night_seconds"),
                     .offers = table.whole("offers", 1, 3),
                     .waves = readWaves(root.table("waves"))};
    readLands(root, book);
    readNights(root, book);
    const int nights = static_cast<int>(book.survival.nights.size());
    const auto lastNight = static_cast<std::size_t>(table.whole("last_night", 1, nights, nights));
    book.survival.nights.resize(lastNight);
    book.rules.story.resize(lastNight);
    table.finish();

    RuleTable difficulties = root.table("difficulty");
    for (const Difficulty level : {Difficulty::Easy, Difficulty::Normal, Difficulty::Hard}) {
        book.survival.difficulties[rowOf(level)] = readDifficulty(difficulties.table(nameOf(level)));
    }
    difficulties.finish();

    Rules& rules = book.rules;
    for (RuleTable& quest : root.tables("quests")) rules.quests.push_back(readQuest(quest));
}

} // namespace stockade
