#include "client/profile/progress/journal_progress.hpp"

#include <algorithm>

namespace stockade {
namespace {

/// A creature within this many pixels of the player counts as met.
constexpr float meetingRange = 320;
constexpr std::size_t maxNameBytes = 128;

/// Names come from the server's rules, and must not make the profile's file too large to read back.
bool fitToKeep(const std::string& name) { return name.size() <= maxNameBytes; }

int countFor(const Quest& quest, const Tally& tally, int nights) {
    const std::initializer_list<std::pair<std::string_view, int>> counts{
        {"score", tally.score},       {"kills", tally.kills},     {"deaths", tally.deaths},
        {"damage", tally.damage},     {"wood", tally.wood},       {"built", tally.built},
        {"repaired", tally.repaired}, {"revives", tally.revives}, {"nights", nights}};
    for (const auto& [name, count] : counts) {
        if (name == quest.counts) return count;
    }
    return 0;
}

} // namespace

bool JournalProgress::watchNights(const Standing& standing) {
    const bool dawned = standing.phase == Phase::Day && standing.night == fighting_ + 1;
    const bool cleared = fighting_ > 0 && (dawned || standing.outcome == Outcome::Won);
    if (standing.night < cleared_) cleared_ = 0;
    if (cleared) cleared_ = fighting_;
    fighting_ = standing.features.nights && standing.phase == Phase::Night ? standing.night : 0;
    progress_.nightsCleared = std::max(progress_.nightsCleared, cleared_);
    return cleared;
}

JournalUpdate JournalProgress::observe(const Scene& scene) {
    if (scene.own == nullptr) return {};
    JournalUpdate update{.nightCleared = watchNights(scene.standing)};
    for (const UnitSighting& unit : scene.units) {
        const Kind& kind = scene.rules[unit.kind];
        if ((kind.role != Role::Monster && kind.role != Role::Villager) || !fitToKeep(kind.name)) continue;
        if (!within(unit.position, scene.own->motion.position, meetingRange)) continue;
        if (progress_.creaturesMet.size() >= PlayerProgress::maxNames) break;
        if (progress_.creaturesMet.insert(kind.name).second) update.creaturesMet.push_back(&kind);
    }
    const auto self = std::ranges::find(scene.roster, scene.own->id, &RosterEntry::id);
    if (self == scene.roster.end()) return update;
    for (const Quest& quest : scene.rules.quests) {
        if (!fitToKeep(quest.name)) continue;
        if (progress_.quests.size() >= PlayerProgress::maxNames && !progress_.quests.contains(quest.name)) continue;
        int& best = progress_.quests[quest.name];
        const int count = countFor(quest, self->tally, cleared_);
        if (best < quest.goal && count >= quest.goal) update.questsDone.push_back(&quest);
        best = std::max(best, count);
    }
    return update;
}

} // namespace stockade
