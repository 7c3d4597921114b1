// The campaign: a list of stages, each a map, a seed and a rules file.
//
// A stage must count however it is played: alone, as a host, as a guest, or resumed from a save. So nothing on this
// computer says which stage a match is. A stage's rules have a quest of its name, and rules reach every client and are
// kept in every save.
#pragma once

#include "client/profile/progress/progress.hpp"
#include "shared/world/rules.hpp"

#include <filesystem>

namespace stockade {

struct CampaignStage {
    std::string name;
    std::string title;
    std::string land;
    std::string map; ///< For the server's --map.
    int seed = 0;
    int nights = 0;
    std::filesystem::path rules;
    std::string boss;     ///< The kind that ends it, if one does.
    std::string mutator;  ///< It is played with this one, if any, and winning opens it.
    int masteryNight = 0; ///< Surviving this night, in any match, opens the mutator too. 0 if none does.
    std::string twist;    ///< What sets it apart, in a line.
    std::string before;
    std::string after;
    Tile place; ///< A cell of the campaign's country.
};

struct Campaign {
    static constexpr std::size_t maxStages = 64;
    static constexpr std::size_t maxFileBytes = 1 << 20;

    std::vector<CampaignStage> stages;
    MapOverview country;

    /// The stage that a match with these rules is, or null.
    [[nodiscard]] const CampaignStage* stageOf(const Rules& rules) const;
    /// Null after the last. `stage` must be one of `stages`, as below.
    [[nodiscard]] const CampaignStage* after(const CampaignStage& stage) const;
    /// From 1.
    [[nodiscard]] int numberOf(const CampaignStage& stage) const;
    /// A stage is open if it is the first, or if it or the one before has been won.
    [[nodiscard]] bool isOpen(const CampaignStage& stage, const PlayerProgress& progress) const;
    /// The first that has not been won. Null once all have.
    [[nodiscard]] const CampaignStage* next(const PlayerProgress& progress) const;
    /// The stage that would open a mutator. Null if the player has opened it, or if it needs no opening.
    [[nodiscard]] const CampaignStage* lockOn(std::string_view mutator, const PlayerProgress& progress) const;
};

/// Reads campaign.toml in the folder. Throws BadInput, naming the file and the line.
[[nodiscard]] Campaign loadCampaign(const std::filesystem::path& folder);

} // namespace stockade
