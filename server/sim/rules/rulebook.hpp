#pragma once

#include "server/sim/rules/perks.hpp"
#include "server/sim/rules/survival_rules.hpp"
#include "server/sim/rules/tuning.hpp"
#include "shared/world/rules.hpp"

#include <memory>

namespace stockade {

struct Mod;
struct ModFile;

struct VillageRules {
    KindId townCentre{};
    KindId sawmill{};
    std::optional<KindId> quarry;
    std::optional<KindId> guardPost;
    std::vector<KindId> trades; ///< The first takes whoever is not assigned to another.
    float regrowSeconds = 0;    ///< From a tree's fall until another stands there.
    std::vector<std::string> names;
};

/// What every monster of a wave does, besides what its kind does.
struct MarchRules {
    float shotSeconds = 0;    ///< Between a shooter's shots at villagers and buildings.
    float notice = 0;         ///< The gap within which it turns on a villager or a building.
    float shotWallDamage = 1; ///< Multiplies the damage of a shot to a wall or a gate.
};

/// What the horde learns. Danger is the tiles of detour that it would take to keep off one tile.
struct HordeRules {
    bool learns = false;
    KindId scout{};
    int scouts = 0; ///< Each day.
    int scoutsFromNight = 1;
    float witnessRange = 0;
    float towerDanger = 0; ///< For each point of damage a second.
    float deathDanger = 0; ///< For the whole of a wave.
    float deathRadius = 0;
    float maxDanger = 0;
    float fade = 0; ///< The share that is left after a dawn.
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
    float hewSeconds = 0;   ///< For each stone.
    float struggleSeconds = 0;
    float refund = 0; ///< The share of its cost that taking down a whole building gives back.
};

/// A file of a mod that the rules make the picture or a sound of a kind, a weapon or an upgrade. Its Look::sprite or
/// icon still names one of the game's own, for a client that lacks the file.
struct MediaUse {
    enum class Owner : std::uint8_t { Kind, Weapon, Upgrade };
    /// A weapon has only a sprite and an attack sound, and an upgrade only a sprite, which is its icon.
    enum class Purpose : std::uint8_t { Sprite, AttackSound, HurtSound, DeathSound };

    Owner owner = Owner::Kind;
    std::size_t row = 0; ///< In Rules::kinds, weapons or upgrades.
    Purpose purpose = Purpose::Sprite;
    const ModFile* file = nullptr; ///< In one of Rulebook::mods. Several uses may share one.
};

/// All of a rules file.
struct Rulebook {
    Rules rules;                         ///< The part that clients are sent.
    std::vector<Tuning> tunings;         ///< By KindId.
    std::vector<CardRules> cards;        ///< By UpgradeId.
    std::vector<AbilityRules> abilities; ///< By RoleId.
    VillageRules village;
    MarchRules march;
    HordeRules horde;
    WorkRules work;
    HuntRules hunt;
    VersusRules versus;
    SurvivalRules survival;
    float monsterHealthFactor = 1; ///< From `[factors]`. The kinds' health has been multiplied by it already.
    float summarySeconds = 0;      ///< From the end of a match to the next.
    std::string text;              ///< Every key in force, as TOML, for a save to keep.

    std::vector<std::shared_ptr<const Mod>> mods; ///< Those in force, in the order given.
    std::vector<MediaUse> media;
    std::shared_ptr<const ScriptValue> modKeys; ///< The table [mods], which holds the keys of each mod's hooks.

    template <class Numbers>
    [[nodiscard]] const Numbers* tuningOf(KindId kind) const {
        return std::get_if<Numbers>(&tunings[rowOf(kind)]);
    }
    /// What a monster counts as for score and cards: its health before any factor.
    [[nodiscard]] float worthOf(KindId monster) const { return rules[monster].health / monsterHealthFactor; }
    /// The tower that a kind is or, if it is a decoy, seems to be. Null for any other kind.
    [[nodiscard]] const TowerRules* seemingTower(KindId kind) const {
        const auto* decoy = tuningOf<DecoyRules>(kind);
        return tuningOf<TowerRules>(decoy != nullptr ? decoy->looksLike : kind);
    }
};

} // namespace stockade
