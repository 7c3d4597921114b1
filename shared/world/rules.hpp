#pragma once

#include "shared/world/ids.hpp"
#include "shared/world/map/grid.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The part of the rules file that clients are sent. How creatures think and what waves hold stay on the server.
// Distances are pixels, times seconds and angles degrees.
namespace stockade {

enum class Role : std::uint8_t { Player, Monster, Villager, Dummy, Building, Tree, Projectile };

struct Look {
    std::string sprite;
    std::uint32_t tint = 0xFFFFFF; ///< 0xRRGGBB, multiplied into the sprite.
    float scale = 1;
};

/// A creature, building or projectile.
struct Kind {
    std::string name;  ///< As maps and traces write it.
    std::string title; ///< As players read it.
    std::string about; ///< For the bestiary or the build menu.
    Role role = Role::Monster;
    Look look;
    float health = 1;
    float radius = 12;
    float speed = 0;
    bool flies = false;
    int side = 1;                       ///< The width of a structure's square footprint, in tiles.
    Obstacle obstacle = Obstacle::None; ///< What a structure is to the grid.
    int cost = 0;                       ///< Wood. Players cannot build what costs none.
    int stone = 0;                      ///< What it costs in stone besides.
    std::optional<KindId> improves;     ///< It is built only in place of a structure of that kind.
    float remoteness = 0;               ///< Above 0, it is built only beside rock, so far from the town centre.
    float range = 0;                    ///< How far a tower shoots, a decoy seems to, or a creature's cone reaches.
    float minRange = 0;                 ///< A tower cannot shoot at what is nearer.
    float cone = 0;                     ///< The angle that a creature sees, if it does not see all round.
    float light = 0;                    ///< The radius in which a structure lets towers see by night.
};

enum class Hand : std::uint8_t { Strike, Shoot };

struct Weapon {
    std::string name;
    std::string title;
    std::string about;
    Look look; ///< In the hand and on its card. A shot looks like its projectile.
    Hand hand = Hand::Strike;
    float cooldown = 1;
    float damage = 1;
    float reach = 50; ///< How far a blow reaches, between centres, or a shot flies.
    float arc = 360;  ///< The angle that a blow covers, centred on the facing.
    int targets = 1;  ///< The nearest so many that a blow hits, or how many a shot pierces before it stops.
    float knockBack = 0;
    KindId projectile{}; ///< Which gives a shot its speed, size and look.
    int shots = 1;
    float spread = 0; ///< Between the outermost shots.
    float splash = 0; ///< Radius round each hit.
    float slow = 0;   ///< The share of its speed that a victim loses.
    float slowSeconds = 0;
    float burn = 0; ///< Damage a second.
    float burnSeconds = 0;
};

/// The direction of one of a weapon's shots.
[[nodiscard]] float shotAngle(const Weapon& weapon, float facing, int shot);

/// A card that a player can pick at dawn: a weapon for one hand, bonuses, or perks, which only the server knows. A
/// bonus of 0.2 is +20%, and bonuses add up.
struct Upgrade {
    std::string name;
    std::string title;
    std::string about;
    std::string icon;
    std::optional<WeaponId> weapon;
    int fromNight = 1; ///< The first night after which it is offered.
    int most = 1;      ///< Times that one player can pick it.
    float health = 0;
    float speed = 0;
    float damage = 0;
    float haste = 0;                 ///< Attacks a second.
    float dash = 0;                  ///< Dashes a second.
    float work = 0;                  ///< Chopping, repairing and reviving.
    float regeneration = 0;          ///< Health a second.
    std::vector<UpgradeId> partners; ///< The cards that it combines with. Each of them lists this one too.
};

/// What a player is to the team.
struct PlayerRole {
    std::string name;
    std::string title;
    std::string about;
    std::string icon;
    std::vector<UpgradeId> kit; ///< The cards that it starts with. They are no picks.
    std::string abilityTitle;
    std::string abilityAbout;
    float abilityCooldown = 1;
    KindId abilityMark{}; ///< A projectile that shows the ability on the ground. Its radius is the ability's.
};

/// A change to the rules that trades difficulty for score.
struct Mutator {
    std::string name;
    std::string title;
    std::string about;
    float score = 1; ///< A factor.
};

/// A line of the journal, done when a count reaches its goal.
struct Quest {
    std::string name;
    std::string title;
    std::string about;
    std::string counts; ///< A field of Tally, such as "kills"; or "nights", the nights survived.
    int goal = 1;
};

struct PlayerRules {
    KindId kind{};
    WeaponId strike{};
    WeaponId shoot{};
    float turnRate = 450; ///< With classic steering.
    float dashSpeed = 480;
    float dashSeconds = 0.2F;
    float dashCooldown = 1.5F;
    float useReach = 56;    ///< For chopping, repairing and reviving: from the player's centre to the thing's edge.
    float buildReach = 192; ///< To the centre of the footprint.
};

struct Rules {
    std::vector<Kind> kinds;
    std::vector<Weapon> weapons;
    std::vector<Upgrade> upgrades;
    std::vector<Quest> quests;
    std::vector<std::string> story; ///< A few lines for each night, from the first.
    PlayerRules player;
    std::optional<KindId> townCentre; ///< The building that survival is about.
    float darkSight = 1;              ///< The share of its range at which a tower sees what is not lit, by night.
    float breachCost = 0;             ///< Tiles of detour that the horde prefers to breaking one point of a wall.
    std::vector<PlayerRole> roles;
    std::vector<Mutator> mutators; ///< Those in force, in the order that they were laid on.

    /// An id that is not in its table gives a harmless placeholder, since ids come off the wire.
    [[nodiscard]] const Kind& operator[](KindId id) const {
        return rowOf(id) < kinds.size() ? kinds[rowOf(id)] : unknownKind();
    }
    [[nodiscard]] const Weapon& operator[](WeaponId id) const;
    [[nodiscard]] const Upgrade& operator[](UpgradeId id) const;
    [[nodiscard]] const PlayerRole& operator[](RoleId id) const;

    [[nodiscard]] std::optional<KindId> kindNamed(std::string_view name) const;
    [[nodiscard]] std::optional<WeaponId> weaponNamed(std::string_view name) const;
    [[nodiscard]] std::optional<UpgradeId> upgradeNamed(std::string_view name) const;
    [[nodiscard]] std::optional<RoleId> roleNamed(std::string_view name) const;

    /// The product of the mutators' factors.
    [[nodiscard]] float scoreFactor() const;

private:
    static const Kind& unknownKind();
};

/// Lower case and trimmed, with spaces and hyphens as underscores: "Town Centre" is "town_centre".
[[nodiscard]] std::string canonicalName(std::string_view name);

} // namespace stockade
