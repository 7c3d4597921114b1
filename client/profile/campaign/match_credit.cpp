#include "client/profile/campaign/match_credit.hpp"

#include <algorithm>

namespace stockade {

std::optional<DailySeed> dayOfMatch(const Scene& scene, const Chronicle& chronicle) {
    const Standing& standing = scene.standing;
    if (!standing.features.nights || standing.difficulty != Difficulty::Normal || chronicle.firstNight != 1)
        return std::nullopt;
    std::optional<DailySeed> daily = dayOfSeed(chronicle.seed);
    if (!daily || daily->land != chronicle.land) return std::nullopt;
    const bool alike = std::ranges::is_permutation(daily->mutators, scene.rules.mutators, {}, {}, &Mutator::name);
    return alike ? daily : std::nullopt;
}

void MatchCredit::observe(const Scene& scene, const Chronicle& chronicle) {
    const Standing& standing = scene.standing;
    if (standing.phase != Phase::Over) tookPart_ = scene.own != nullptr;
    if (standing.phase != Phase::Over || !tookPart_ || scene.own == nullptr || !standing.features.nights) return;
    // The last points may come a little after the end, so each scene of the summary is looked at.
    const auto self = std::ranges::find(scene.roster, scene.own->id, &RosterEntry::id);
    const int score = self == scene.roster.end() ? 0 : std::max(self->tally.score, 0);
    const bool won = standing.outcome == Outcome::Won;

    if (const CampaignStage* stage = campaign_.stageOf(scene.rules)) {
        if (!won || chronicle.firstNight != 1) return;
        StageRecord& record = progress_.stages[stage->name];
        record = {std::max(record.hardest, standing.difficulty), std::max(record.score, score)};
    } else if (const std::optional<DailySeed> daily = dayOfMatch(scene, chronicle)) {
        DayRecord& record = progress_.days[daily->seed];
        if (score >= record.score) record = {score, std::max(standing.night - (won ? 0 : 1), 0)};
    }
}

} // namespace stockade
