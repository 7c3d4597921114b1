#pragma once

#include "client/render/sprites/atlas.hpp"
#include "client/render/sprites/paint.hpp"
#include "shared/world/rules.hpp"

#include <array>
#include <deque>

namespace stockade {

/// One drawing of a kind: its still sprite, and the sprites derived from it.
struct SpriteVariant {
    const Sprite* still = nullptr;
    std::array<const Sprite*, 2> steps{}; ///< The two walking frames. Both are `still` if it has no legs.
    const Sprite* glow = nullptr;         ///< The parts that shine in the dark, if any.
    const Sprite* team = nullptr;         ///< The parts in a player's colour, if any.
    const Sprite* outline = nullptr;      ///< A rim round the body, if it has team parts.
};

/// The pieces of a wall, which join its neighbours.
struct WallPieces {
    const Sprite& top;
    const Sprite& north;
    const Sprite& west;
    const Sprite& east;
    const Sprite& south;
};

/// All the sprites of one kind. The optional ones are set if the atlas has them.
struct SpriteSet {
    std::vector<SpriteVariant> variants;  ///< At least one.
    std::optional<SpriteVariant> back;    ///< Seen from behind.
    std::optional<SpriteVariant> wounded; ///< Without its armour.
    std::optional<SpriteVariant> loosed;  ///< An engine or a trap, just after it has been set off.
    std::optional<SpriteVariant> out;     ///< A torch without its flame.
    std::optional<SpriteVariant> dived;   ///< What shows of it above the water.
    std::optional<WallPieces> wall;
    std::optional<std::array<SpriteVariant, 4>> gate; ///< Shut and open; then the same in a wall that runs north.
    const Sprite* smoke = nullptr;                    ///< A puff at its chimney.
    const Sprite* flame = nullptr;                    ///< Marks where a torch burns.
    const Sprite* tool = nullptr;                     ///< What a villager works with, if not a hatchet.
    const Sprite* bow = nullptr;                      ///< What a villager shoots with.
    const Sprite* load = nullptr;                     ///< What a villager carries, if not logs.
    const Sprite* falling = nullptr;                  ///< What drops from the sky onto its mark.
    const Sprite* burst = nullptr;                    ///< What springs from the ground where it lands.
    bool spins = false;                               ///< Whether it spins in flight.
    bool flat = false;                                ///< Whether it lies on the ground, under all that stands.
    bool puddles = false;                             ///< Whether it leaves a puddle where it lands.
    float splash = 0;           ///< How wide a shot, or a tower's shots, are drawn bursting. Clients are not sent that.
    std::optional<Paint> light; ///< The light that it casts at night.
    Paint remains;              ///< The colour of the bits that fly when it is hit.
};

/// The sprite set of each kind, cached so that names are not looked up for every unit.
class SpriteSets {
public:
    explicit SpriteSets(const Atlas& atlas);

    /// Call it each frame, since the server's rules can change.
    void update(const Rules& rules);
    [[nodiscard]] const SpriteSet& operator[](KindId kind) const {
        return rowOf(kind) < byKind_.size() ? *byKind_[rowOf(kind)] : unknown_;
    }
    /// The figure of a player in a role. Null if the atlas has none.
    [[nodiscard]] const SpriteSet* dressedAs(RoleId role) const {
        return rowOf(role) < byRole_.size() ? byRole_[rowOf(role)] : nullptr;
    }
    /// Whether the rules say which structures give light. Those of old replays do not.
    [[nodiscard]] bool rulesGiveLight() const { return rulesGiveLight_; }
    /// A weapon that has no drawing of its own looks like the sword or the bow.
    [[nodiscard]] const Sprite& held(const Weapon& weapon) const;

private:
    // These three are in mod_sprites.cpp.
    void applyMods(const Rules& rules);
    void applyModTo(const Kind& kind, const SpriteSet*& sprites);
    /// Null if the mods have no such picture.
    const Sprite* placeMod(const std::string& name, Box box);

    const Atlas& atlas_;
    SpriteSet unknown_;
    std::map<std::string, SpriteSet> bySprite_;
    std::vector<const SpriteSet*> byKind_;
    std::vector<const SpriteSet*> byRole_;
    bool rulesGiveLight_ = false;
    std::map<std::string, Sprite> modSprites_; ///< None is ever erased, since particles point at them.
    std::deque<SpriteSet> modSets_;
    std::map<std::string, const Sprite*> modWeapons_; ///< By the weapon's name.
};

/// The sprites that belong to no kind.
struct Props {
    const Atlas& atlas;
    const Sprite& alarm = atlas["alarm"];
    const Sprite& bell = atlas["icon.bell"];
    const Sprite& blockShadow = atlas["block_shadow"];
    const Sprite& butterfly = atlas["butterfly"];
    const Sprite& camp = atlas["camp"];
    const Sprite& captive = atlas["lumberjack"];
    const Sprite& chip = atlas["chip"];
    const Sprite& disc = atlas["disc"];
    const Sprite& eye = atlas["icon.eye"];
    const Sprite& firebrand = atlas["held.firebrand"];
    const Sprite& fissure = atlas["fissure"];
    const Sprite& flame = atlas["flame"];
    const Sprite& frost = atlas["frost"];
    const Sprite& halo = atlas["halo"];
    const Sprite& hatchet = atlas["hatchet"];
    const Sprite& lair = atlas["lair"];
    const Sprite& lairBurnt = atlas["lair.burnt"];
    const Sprite& lairEmbers = atlas["lair.burnt.glow"];
    const Sprite& lairGlow = atlas["lair.glow"];
    const Sprite& logs = atlas["logs"];
    const Sprite& pickaxe = atlas["quarrier.tool"];
    const Sprite& ping = atlas["icon.ping"];
    const Sprite& plate = atlas["plate"];
    const Sprite& pointer = atlas["pointer"];
    const Sprite& puff = atlas["puff"];
    const Sprite& relic = atlas["relic"];
    const Sprite& ring = atlas["ring"];
    const Sprite& rubble = atlas["rubble"];
    const Sprite& shadow = atlas["shadow"];
    const Sprite& shrine = atlas["shrine"];
    const Sprite& solid = atlas["solid"];
    const Sprite& spark = atlas["spark"];
    const Sprite& splat = atlas["splat"];
    const Sprite& stump = atlas["stump"];
    const Sprite& sconce = atlas["sconce"];
    const Sprite& target = atlas["target"];
    const Sprite& tendril = atlas["roots.burst"];
    const Sprite& ward = atlas["ward"];
};

} // namespace stockade
