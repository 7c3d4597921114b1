#pragma once

#include "server/sim/state/world.hpp"

#include <variant>

// What a behaviour can intend besides moving its own unit. Intents are gathered while all units think, and then
// carried out one by one, so each must expect that its target may have gone.
namespace stockade {

/// Something that a creature can attack.
using Target = std::variant<std::monostate, UnitHandle, StructureHandle>;

struct Blow {
    Target target;
    Harm harm;
    float wallDamage = 1; ///< In a wave, multiplies the damage to a wall or a gate.
};

struct Shot {
    Gun gun;
    Vec2 direction;
    Mover mover = Mover::Sight; ///< Which tiles stop it.
};

/// Marks the ground where a blow will land.
struct Telegraph {
    KindId mark{};
    Vec2 point;
    int fuse = 0;
    float damage = 0;
    float wrecking = 0; ///< Multiplies the damage to buildings.
    float corrodeSeconds = 0;
};

struct Summon {
    KindId kind{};
    int count = 0;
    std::optional<float> health;
};

struct Wield {
    WeaponId weapon{};
};

struct Heal {
    float amount = 0;
};

struct Chop {
    StructureHandle tree;
};

struct Hew {};

struct Mend {
    StructureHandle structure;
};

struct Unload {};

struct GoIndoors {};

struct Pin {
    PlayerId player = PlayerId::None;
};

struct Douse {
    StructureHandle torch;
};

struct Seize {
    UnitHandle villager;
};

struct CarryOff {};

/// A scout notes what it can see.
struct Spy {
    float sight = 0;
};

/// A scout tells what it has noted, and goes into the lair.
struct ReportBack {};

/// A guard has found a player at today's errand.
struct RaiseAlarm {};

/// A tree falls at once, and gives no wood.
struct Wither {
    StructureHandle tree;
};

/// A swimmer leaves the ground: it passes every tile, and the water puts out any fire on it.
struct Submerge {};

struct ComeAshore {};

/// A boss has fallen for its trick. Everyone is told, and it takes more damage for a while.
struct BeOutwitted {
    const char* how = ""; ///< A literal, to follow its name.
    TimedFactor damage;
};

using CreatureAction =
    std::variant<Blow, Shot, Telegraph, Summon, Wield, Heal, Chop, Hew, Mend, Unload, GoIndoors, Pin, Douse, Seize,
                 CarryOff, Spy, ReportBack, RaiseAlarm, Wither, Submerge, ComeAshore, BeOutwitted>;

struct ActionIntent {
    UnitHandle doer;
    CreatureAction act;
};

void carryOut(World& world, const ActionIntent& intent);

} // namespace stockade
