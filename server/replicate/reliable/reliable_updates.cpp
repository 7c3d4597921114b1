#include "server/replicate/reliable/reliable_updates.hpp"

#include "server/match/match.hpp"
#include "shared/protocol/encoding/run_length.hpp"
#include "shared/protocol/snapshots/snapshot.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace stockade {
namespace {

// In ticks. They share multiples, so that news shares datagrams.
constexpr int standingPeriod = 5;
constexpr int damagePeriod = 15;
constexpr int rosterPeriod = 15;
constexpr int tallyPeriod = 60;
constexpr int densityPeriod = 60;

constexpr std::size_t tilesPerChunk = 16384;
constexpr std::size_t structuresPerMessage = 2048;
constexpr std::size_t mostVillagerNames = 1024;

void appendMap(Bytes& stream, const Grid& grid) {
    Bytes tiles;
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x) tiles.push_back(static_cast<std::uint8_t>(grid.terrain({x, y})));
        if (tiles.size() < tilesPerChunk && y + 1 < grid.height()) continue;
        appendMessage(stream, MapChunk{packRuns(tiles)});
        tiles.clear();
    }
}

void appendStructures(Bytes& stream, Tick tick, std::span<const StructureSighting> structures) {
    while (!structures.empty()) {
        const auto some = structures.first(std::min(structures.size(), structuresPerMessage));
        appendMessage(stream, StructureChanges{tick, {some.begin(), some.end()}});
        structures = structures.subspan(some.size());
    }
}

std::vector<VillagerName> villagersToName(const Match& match) {
    const auto named = match.villagers().first(std::min(match.villagers().size(), mostVillagerNames));
    return {named.begin(), named.end()};
}

/// What other players act on, unlike a position or a score.
bool statusDiffers(const RosterEntry& a, const RosterEntry& b) {
    return a.away != b.away || a.down != b.down || a.ready != b.ready || a.strike != b.strike || a.shoot != b.shoot;
}

} // namespace

void appendMessage(Bytes& stream, const ServerMessage& message) {
    const Bytes bytes = encodeFromServer(message);
    stream.insert(stream.end(), bytes.begin(), bytes.end());
}

Bulletin::Bulletin(const Match& match)
    : match_(match), standing_(match.standing()), density_(match.density()), villagers_{villagersToName(match)} {
    appendMessage(rulesAndMap_, match.rules());
    appendMap(rulesAndMap_, match.grid());
    for (const StructureSighting& structure : match.structures()) {
        structureHealth_[structure.serial] = byteOfShare(structure.health);
    }
}

void Bulletin::appendBackIssues(Bytes& stream) {
    newcomer_ = true;
    noteTallies(match_.roster());
    stream.insert(stream.end(), rulesAndMap_.begin(), rulesAndMap_.end());
    appendStructures(stream, match_.now(), match_.structures());
    appendMessage(stream, standing_);
    appendMessage(stream, density_);
    appendMessage(stream, villagers_);
    RosterChanges seated;
    std::copy_if(roster_.begin(), roster_.end(), std::back_inserter(seated.changed),
                 [](const RosterEntry& entry) { return entry.id != PlayerId::None; });
    appendMessage(stream, seated);
}

Bytes Bulletin::nextIssue(bool stepped) {
    ++issues_;
    Bytes issue;
    reportStructures(issue, stepped ? match_.structureChanges() : std::span<const StructureSighting>{});
    if (due(standingPeriod) && standing_ != match_.standing()) appendMessage(issue, standing_ = match_.standing());
    if (due(rosterPeriod) || (due(standingPeriod) && newcomer_)) reportRoster(issue);
    if (due(densityPeriod)) {
        if (density_ != match_.density()) appendMessage(issue, density_ = match_.density());
        if (auto names = villagersToName(match_); names != villagers_.names) {
            appendMessage(issue, villagers_ = {std::move(names)});
        }
    }
    if (!stepped) return issue;
    for (const Announcement& announcement : match_.announcements()) {
        if (announcement.only == PlayerId::None) appendMessage(issue, announcement);
    }
    return issue;
}

void Bulletin::noteTallies(std::span<const RosterEntry> seated) {
    for (const RosterEntry& entry : seated) tallies_.at(rowOf(entry.id)) = entry.tally;
}

/// What is built or falls changes where one can walk, and goes at once. Damage is gathered.
void Bulletin::reportStructures(Bytes& issue, std::span<const StructureSighting> news) {
    std::vector<StructureSighting> changes;
    for (const StructureSighting& structure : news) {
        const std::uint8_t health = byteOfShare(structure.health);
        const auto [known, built] = structureHealth_.try_emplace(structure.serial, health);
        if (built || health == 0) {
            changes.push_back(structure);
        } else if (std::exchange(known->second, health) != health) {
            damaged_[structure.serial] = structure;
        }
        if (health == 0) {
            structureHealth_.erase(known);
            damaged_.erase(structure.serial);
        }
    }
    if (due(damagePeriod) && !damaged_.empty()) {
        for (const auto& [serial, structure] : std::exchange(damaged_, {})) changes.push_back(structure);
    }
    appendStructures(issue, match_.now(), changes);
}

/// Comings and goings are all told. Of the other changes, those of status go first, and then the longest untold.
void Bulletin::reportRoster(Bytes& issue) {
    newcomer_ = false;
    std::vector<RosterEntry> seated = match_.roster();
    noteTallies(seated);
    std::vector<RosterEntry> now(roster_.size());
    for (RosterEntry& entry : seated) {
        now.resize(std::max(now.size(), rowOf(entry.id) + 1));
        now[rowOf(entry.id)] = std::move(entry);
    }
    roster_.resize(now.size());
    rosterIssued_.resize(now.size());

    RosterChanges changes;
    std::vector<std::size_t> told;
    std::vector<std::tuple<bool, std::int64_t, std::size_t>> queue;
    for (std::size_t seat = 0; seat < now.size(); ++seat) {
        RosterEntry& known = roster_[seat];
        if (now[seat].id == PlayerId::None) {
            if (known.id != PlayerId::None) changes.left.push_back(std::exchange(known, {}).id);
        } else if (now[seat].id != known.id || now[seat].name != known.name) {
            told.push_back(seat);
        } else if (statusDiffers(now[seat], known)) {
            queue.emplace_back(false, rosterIssued_[seat], seat);
        } else if (now[seat].tally != known.tally && issues_ - rosterIssued_[seat] >= tallyPeriod) {
            queue.emplace_back(true, rosterIssued_[seat], seat);
        }
    }
    std::sort(queue.begin(), queue.end());
    queue.resize(std::min(queue.size(), mostRosterChanges));
    for (const auto& [minor, issued, seat] : queue) told.push_back(seat);
    for (const std::size_t seat : told) {
        changes.changed.push_back(roster_[seat] = now[seat]);
        rosterIssued_[seat] = issues_;
    }
    if (!changes.left.empty() || !changes.changed.empty()) appendMessage(issue, changes);
    reportPlaces(issue, now);
}

void Bulletin::reportPlaces(Bytes& issue, std::span<const RosterEntry> bySeat) {
    RosterPlaces moved;
    for (std::size_t looked = 0; looked < bySeat.size() && moved.places.size() < mostPlaces; ++looked) {
        lastPlaced_ = (lastPlaced_ + 1) % bySeat.size();
        const RosterEntry& now = bySeat[lastPlaced_];
        RosterEntry& known = roster_[lastPlaced_];
        if (within(now.position, known.position, PlayerPlace::grain) && now.health == known.health) continue;
        moved.places.push_back({now.id, known.position = now.position, known.health = now.health});
    }
    if (!moved.places.empty()) appendMessage(issue, moved);
}

} // namespace stockade
