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
};

struct Shot {
    Gun gun;
    Vec2 direction;
};

/// Marks the ground where a blow will land.
struct Telegraph {
    KindId mark{};
    Vec2 point;
    int fuse = 0;
    float damage = 0;
    float wrecking = 0; ///< Multiplies the damage to buildings.
};

struct Summon {
    KindId kind{};
    int count = 0;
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

struct Unload {};

struct GoIndoors {};

using CreatureAction = std::variant<Blow, Shot, Telegraph, Summon, Wield, Heal, Chop, Unload, GoIndoors>;

struct ActionIntent {
    UnitHandle doer;
    CreatureAction act;
};

void carryOut(World& world, const ActionIntent& intent);

} // namespace stockade
