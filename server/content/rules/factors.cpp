#include "server/content/rules/factors.hpp"

namespace stockade {

void compoundFactors(RuleNode& changes, const RuleNode& rules) {
    RuleNode* added = changes.child("factors");
    const RuleNode* earlier = rules.child("factors");
    if (added == nullptr || earlier == nullptr) return;
    for (RuleNode& factor : added->children) {
        auto* value = std::get_if<double>(&factor.value);
        const RuleNode* before = earlier->child(factor.key);
        if (value != nullptr && before != nullptr) *value *= std::get<double>(before->value);
    }
}

void applyFactors(RuleTable& root, Rulebook& book) {
    if (!root.has("factors")) return;
    RuleTable table = root.table("factors");
    const auto factor = [&](std::string_view key) { return table.number(key, 0.1F, 4, 1); };
    const float monsterSpeed = factor("monster_speed");
    const float monsterHealth = factor("monster_health");
    const float buildingHealth = factor("building_health");
    const float playerHealth = factor("player_health");
    const float waveSize = factor("wave_size");
    const float wood = factor("wood");
    const float dayLength = factor("day_length");
    table.finish();

    for (Kind& kind : book.rules.kinds) {
        if (kind.role == Role::Monster) kind.speed *= monsterSpeed;
        if (kind.role == Role::Monster) kind.health *= monsterHealth;
        if (kind.role == Role::Building) kind.health *= buildingHealth;
        if (kind.role == Role::Player) kind.health *= playerHealth;
    }
    book.monsterHealthFactor = monsterHealth;
    for (Tuning& tuning : book.tunings) {
        auto* stalker = std::get_if<StalkerRules>(&tuning);
        if (stalker == nullptr) continue;
        stalker->rushSpeed *= monsterSpeed;
        stalker->boltSpeed *= monsterSpeed;
    }
    for (DifficultyRules& difficulty : book.survival.difficulties) {
        difficulty.monsters *= waveSize;
        difficulty.wood *= wood;
    }
    book.survival.firstDaySeconds *= dayLength;
    book.survival.daySeconds *= dayLength;
}

} // namespace stockade
