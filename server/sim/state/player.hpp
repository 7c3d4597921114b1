#pragma once

#include "server/sim/rules/perks.hpp"
#include "server/sim/state/unit.hpp"
#include "shared/world/players/player_movement.hpp"
#include "shared/world/standing.hpp"

namespace stockade {

/// A seat in the match. Its character is a Unit, which lives as long as the seat does.
struct Player {
    PlayerId id = PlayerId::None;
    std::string name;
    bool computer = false;
    bool away = false;
    bool ready = false;
    UnitHandle unit;
    PlayerMotion motion;
    Abilities abilities;
    PlayerInput input; ///< The latest that was run.
    std::optional<Tick> downUntil;
    UnitHandle pinnedBy;
    Tick pinnedAt{};    ///< Or when they were last freed.
    float revival = 0;  ///< How far a friend has got with reviving them, or they with throwing off a stalker, 0 to 1.
    Tick helped{};      ///< When a friend last worked at reviving this player.
    float stroke = 0;   ///< How far through a chop or a repair, 0 to 1.
    float workRate = 1; ///< A factor on chopping, repairing and reviving, from upgrades.
    float regeneration = 0;
    Perks perks;
    std::optional<Tick> dashedAt; ///< The last tick of the latest dash.
    int lifeSpentOnNight = 0;     ///< When a second life was last used.
    bool choseRole = false;
    std::vector<UpgradeId> upgrades; ///< Those picked. The role's kit is not among them.
    std::vector<UpgradeId> offers;
    int picksDue = 0;
    Tally tally;
    float uncountedDamage = 0; ///< The fraction that the tally's whole number leaves out.
    float uncountedScore = 0;
    float uncountedWood = 0; ///< The same for a bounty.
};

} // namespace stockade
