#pragma once

#include "server/sim/rules/survival_rules.hpp"
#include "server/sim/rules/tuning.hpp"
#include "shared/world/rules.hpp"

namespace stockade {

struct VillageRules {
    KindId townCentre{};
    KindId sawmill{};
    float regrowSeconds = 0; ///< From a tree's fall until another stands there.
    std::vector<std::string> names;
};

/// What every monster of a wave does, besides what its kind does.
struct MarchRules {
    float shotSeconds = 0; ///< Between a shooter's shots at villagers and buildings.
    float notice = 0;      ///< The gap within which it turns on a villager or a building.
    float breachCost = 0;  ///< Tiles of detour that it prefers to breaking one point of a wall's health.
};

struct HuntRules {
    float monsterReturnSeconds = 0;
    float monsterReturnDistance = 0; ///< From every player.
    float playerReturnSeconds = 0;
};

struct VersusRules {
    int scoreLimit = 0;
    float seconds = 0;
    int picksWhenDowned = 0;
};

/// What players do with their hands.
struct WorkRules {
    float chopSeconds = 0;   ///< For each piece of wood.
    float repairSeconds = 0; ///< For each stroke, which costs one wood.
    float repairHealth = 0;  ///< For each stroke.
    float reviveSeconds = 0;
    float reviveHealth = 0; ///< A share of the whole.
    float refund = 0;       ///< The share of its cost that taking down a whole building gives back.
};

/// All of a rules file.
struct Rulebook {
    Rules rules;                 ///< The part that clients are sent.
    std::vector<Tuning> tunings; ///< By KindId.
    VillageRules village;
    MarchRules march;
    WorkRules work;
    HuntRules hunt;
    VersusRules versus;
    SurvivalRules survival;
    float summarySeconds = 0; ///< From the end of a match to the next.
    std::string text;         ///< Every key in force, as TOML, for a save to keep.
};

} // namespace stockade
