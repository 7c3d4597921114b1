#pragma once

#include "shared/world/ids.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

// The numbers of survival; assets/rules/default.toml gives their values and explains each.
namespace stockade {

/// So many monsters of one kind.
struct Band {
    KindId kind{};
    int count = 0;
};

/// What comes on one night, for one player on normal.
struct NightRules {
    std::string title;
    int lairs = 1;
    int surges = 1;
    std::vector<Band> bands;
    bool themed = false; ///< The bands' strength is a budget, to be spent on a theme.
    float toughness = 1; ///< Times the health of the bands' kinds.
    std::optional<KindId> boss;
    float bossHealth = 1; ///< Times its kind's.
    bool byLand = false;  ///< On a map that names a land, that land's boss leads it.
};

/// The boss that is at home in a land, and what is told of the nights that it leads.
struct LandRules {
    /// An empty text leaves the night's own.
    struct Night {
        int number = 0;
        std::string title;
        std::string story;
    };

    std::string name;
    KindId boss{};
    std::vector<Night> nights;
};

/// What a night's budget can be spent on.
struct ThemeRules {
    /// Which lair each surge but the last comes from.
    enum class Approach : std::uint8_t { Weakest, Unguarded, Feint, All };

    /// Monsters that are bought together, and the share of the budget that goes on them.
    struct Pack {
        std::vector<Band> bands;
        float share = 0;
    };

    std::string title;
    Approach approach = Approach::All;
    int fromNight = 1;
    float size = 1; ///< A factor on the budget.
    std::vector<Pack> packs;
};

/// Stress runs from 0 to 1.
struct DirectorRules {
    float woundStress = 0;
    float downStress = 0;
    float lossStress = 0;
    float centreStress = 0;
    float easing = 0; ///< A second.
    float peak = 0;
    float calm = 0;
    float peakSeconds = 0;
    float reliefSeconds = 0;
    float maxHeldSeconds = 0;
};

struct ErrandRules {
    float distance = 0;
    KindId guard{};
    int guards = 0;
    float guardToughness = 1;
    KindId alarm{};
    int alarmMonsters = 0; ///< For each night so far.
    float burnSeconds = 0;
    float burntShare = 0;
    float takeSeconds = 0;
    KindId stranded{};
    int strandedVillagers = 0;
};

/// Each is a factor.
struct DifficultyRules {
    float monsters = 1;
    float damage = 1;
    float wood = 1;
};

struct WaveRules {
    float surgeSeconds = 0;
    float lullSeconds = 0;
    float lingerSeconds = 0; ///< From the end of the last surge to dawn, at the latest.
    float bossLingerSeconds = 0;
    float routShare = 0; ///< With only this share of a wave left, dawn comes after routSeconds.
    float routSeconds = 0;
    float swarmShare = 1;      ///< The most of a themed night's strength that swarmlings may be.
    float perPlayer = 0;       ///< The share that each player after the first adds.
    float healthPerPlayer = 0; ///< The same for the square of its monsters' health, on a themed night.
    int maxMonsters = 0;
    float endlessGrowth = 1; ///< A factor for each night past the last.
    int endlessBossEvery = 1;
};

struct SurvivalRules {
    float firstDaySeconds = 0;
    float daySeconds = 0;
    float readySeconds = 0;
    float playerReturnSeconds = 0;
    float hearthRange = 0; ///< From the town centre's edge.
    float hearthHealing = 0;
    float arrivalSeconds = 0; ///< Between the villagers that one house brings.
    int startingWood = 0;
    int startingStone = 0;
    int dawnWood = 0;
    int skippedNightWood = 0;
    float skippedNightSeconds = 0;
    int offers = 0;
    WaveRules waves;
    std::optional<DirectorRules> director; ///< The rules of an old save have none of these three.
    std::optional<ErrandRules> errands;
    std::vector<ThemeRules> themes;
    std::vector<NightRules> nights;
    std::vector<LandRules> lands;
    std::array<DifficultyRules, 3> difficulties; ///< By Difficulty.
};

} // namespace stockade
