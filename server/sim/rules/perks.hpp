// What cards and roles do besides raising a player's numbers. docs/rules.md explains each.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace stockade {

enum class Perk : std::uint8_t {
    // What a hit carries.
    Ignite,
    Chill,
    KnockBack,
    Pierce,
    Splash,
    // Shares of damage that are added when something holds.
    AgainstSlowed,
    AgainstBurning,
    AgainstGiants,
    FromBehind,
    FromAfar,
    WhenHurt,
    WhenStill,
    OnWall,
    Afield,
    AfterDash,
    // What follows a hit or a kill.
    FinishBelow,
    Leech,
    Thorns,
    Wildfire,
    Burst,
    Bounty,
    // The dash.
    DashDamage,
    DashBurn,
    DashWard,
    // For those near by, and the rest.
    TowerHaste,
    Mending,
    Lantern,
    Banner,
    AbilityHaste,
    SecondLife,
};
inline constexpr std::size_t perkCount = static_cast<std::size_t>(Perk::SecondLife) + 1;

/// An amount of each perk. Those of a player's cards add up.
class Perks {
public:
    [[nodiscard]] float operator[](Perk perk) const { return amounts_[static_cast<std::size_t>(perk)]; }
    [[nodiscard]] bool any() const { return any_; }

    void add(Perk perk, float amount) {
        amounts_[static_cast<std::size_t>(perk)] += amount;
        any_ = any_ || amount > 0;
    }
    void add(const Perks& more) {
        for (std::size_t perk = 0; perk < perkCount; ++perk) add(static_cast<Perk>(perk), more.amounts_[perk]);
    }

private:
    std::array<float, perkCount> amounts_{};
    bool any_ = false;
};

/// What the server alone knows of a card.
struct CardRules {
    Perks perks;
    bool needsPartner = false; ///< It is offered only to a player who holds a card that it combines with.
    bool needsVillage = false; ///< It is offered only where there is one.
};

/// What a role's ability does within its radius.
struct AbilityRules {
    float seconds = 0;    ///< For which `ward`, `mark` and `towerHaste` last.
    float heal = 0;       ///< A share of each friend's health. It also revives the downed, and frees the pinned.
    float ward = 0;       ///< The share of damage that friends and buildings are spared.
    float mark = 0;       ///< The share that is added to the damage that monsters take.
    float mend = 0;       ///< The health that each building regains.
    float towerHaste = 0; ///< The share that is added to towers' rate of fire.
    float knockBack = 0;
};

} // namespace stockade
