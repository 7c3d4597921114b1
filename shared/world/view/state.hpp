#pragma once

#include <cstdint>
#include <string_view>

namespace stockade {

/// What a unit is doing. The numbers are on the wire: add to the end only.
enum class State : std::uint8_t {
    Idle,
    Roam,  ///< A stalker, near its home.
    Chase, ///< A stalker, spitter or wisp, straight after its prey.
    Attack,
    Search,
    Flee,
    Recover,
    Shoot,
    Wander, ///< A scout, brute or warlord, with no target.
    Dodge,
    Pursue, ///< A ranger, towards a lane from which to shoot.
    Aggro,  ///< A brute, that has picked a target.
    March,
    ToTree,
    Chop,
    Deliver,
    Panic,
    Walk,   ///< Players.
    Dash,   ///< Players.
    Down,   ///< A player who waits to be revived or to return.
    Away,   ///< A player whose connection is lost, whom nothing sees or hurts.
    Fly,    ///< Projectiles.
    WindUp, ///< A telegraphed attack, or the telegraph on the ground where it will land.
    Charge,
    Summon,
    Stunned,
    Probe,    ///< A scout, looking the village over.
    Report,   ///< A scout, running to a lair with what it has seen.
    Watch,    ///< A stalker that guards an errand, or a village guard at a post.
    Stalk,    ///< A stalker, toward the sound of villagers at work.
    Circle,   ///< A stalker, working round to a player's back.
    Pin,      ///< A stalker that holds a player down.
    Pinned,   ///< That player.
    Escort,   ///< A ranger, beside a brute.
    Douse,    ///< A wisp, after a torch.
    Abduct,   ///< A wisp, carrying a villager off.
    ToWork,   ///< A quarry worker, mason or guard, on the way.
    Hew,      ///< A quarry worker.
    Repair,   ///< A mason.
    Shelter,  ///< A villager, running indoors at the bell.
    Follow,   ///< A stranded villager, after a rescuer.
    Root,     ///< A boss, standing still to draw on the land.
    Dive,     ///< A boss, under water.
    Surface,  ///< A boss, coming up.
    Lured,    ///< A boss, after a bait.
    Feed,     ///< A boss, at that bait.
    Scripted, ///< A mod's creature, in a state that its script has named.
};

/// As traces and the overlay show it, such as "to_tree". A number that is no state is "unknown".
[[nodiscard]] std::string_view nameOf(State state);

} // namespace stockade
