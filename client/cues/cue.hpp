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
        Hew,        ///< One stroke at a quarry.
        Launch,     ///< A projectile left `tower`, whose centre is `position`.
        Hurt,       ///< A unit lost health, and lives.
        FirstWound, ///< Follows Hurt if the unit had full health.
        Death,
        Impact,  ///< A projectile hit something, or a marked blow landed.
        Ability, ///< A player's ability took effect. The kind is that of its area.
        WindUp,
        Roar,   ///< A call for help.
        Root,   ///< A boss began to draw on the land.
        Splash, ///< A boss dived, or came up.
        Feed,   ///< A boss began to feed.
        Dash,
        Downed,
        Revived,
        Pinned,
        Abducted,  ///< A wisp took hold of a villager.
        Mired,     ///< A monster was slowed by tar, and not by frost.
        Delivered, ///< A villager put down their load.
        Built,
        Improved, ///< It took the place of the structure that it improves, which gives no cue of its own.
        Damaged,  ///< A building or a tree lost health, and stands.
        Repaired,
        Destroyed,
        Doused, ///< A torch went out.
        Kindled,
        Alarm,     ///< The guards of the errand have seen someone.
        ErrandWon, ///< At the errand's `place`.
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
    std::optional<StructureSighting> tower; ///< What shot the projectile of a Launch or an Impact.
};

} // namespace stockade
