#pragma once

#include "shared/world/view/departed_unit.hpp"

namespace stockade {

/// Something that just happened in the world, to be shown and sounded. The server sends none of these: CueWatcher
/// finds them by comparing one scene with the last.
struct Cue {
    enum class Type : std::uint8_t {
        Strike,     ///< A melee attack. A player's has `weapon` set.
        Shot,       ///< A ranged attack. A player's has `weapon` set.
        Chop,       ///< One stroke of chopping or other work.
        Hurt,       ///< A unit lost health, and lives.
        FirstWound, ///< Follows Hurt if the unit had full health.
        Death,
        Impact, ///< A projectile hit something, or a marked blow landed.
        WindUp,
        Roar, ///< A call for help.
        Dash,
        Downed,
        Revived,
        Delivered, ///< A villager put down their wood.
        Built,
        Damaged, ///< A building or a tree lost health, and stands.
        Repaired,
        Destroyed,
        Dusk,
        Dawn,
    };

    Type type = Type::Hurt;
    Serial serial{}; ///< The unit or structure that it happened to.
    KindId kind{};
    Vec2 position;
    float facing = 0;
    PlayerId player = PlayerId::None;
    std::optional<WeaponId> weapon;
    bool own = false; ///< It happened to the viewer's own character.
    bool boss = false;
};

} // namespace stockade
