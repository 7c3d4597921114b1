#include "server/replicate/reliable/reliable_updates.hpp"

#include "server/match/match.hpp"
#include "shared/protocol/encoding/run_length.hpp"
#include "shared/protocol/snapshots/snapshot.hpp"

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

// How often each thing is checked for changes, in ticks. The periods divide each other, so that updates share
// datagrams.
constexpr int standingPeriod = 5;
constexpr int damagePeriod = 15;
constexpr int rosterPeriod = 15;
constexpr int densityPeriod = 60;

constexpr std::size_t tilesPerChunk = 16384;
constexpr std::size_t structuresPerMessage = 2048;
constexpr std::size_t maxVillagerNames = 1024;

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
    const auto named = match.villagers().first(std::min(match.villagers().size(), maxVillagerNames));
    return {named.begin(), named.end()};
}

} // namespace

ReliableUpdates::ReliableUpdates(const Match& match)
    : match_(match), standing_(match.standing()), density_(match.density()), belief_(match.belief()),
      villagers_{villagersToName(match)} {
    appendMessage(rulesAndMap_, match.rules());
    appendMap(rulesAndMap_, match.grid());
    for (const StructureSighting& structure : match.structures()) {
        structureHealth_[structure.serial] = byteOfShare(structure.health);
    }
}

Bytes ReliableUpdates::fullState() {
    clientJoined_ = true;
    noteTallies(match_.roster());
    Bytes stream = rulesAndMap_;
    appendStructures(stream, match_.now(), match_.structures());
    if (standing_.phase == Phase::Over) appendMessage(stream, match_.chronicle());
    appendMessage(stream, standing_);
    appendMessage(stream, density_);
    appendMessage(stream, belief_);
    appendMessage(stream, villagers_);
    appendMessage(stream, roster_.fullState());
    return stream;
}

Bytes ReliableUpdates::collectChanges(bool paused) {
    ++ticks_;
    Bytes stream;
    appendStructureChanges(stream, paused ? std::span<const StructureSighting>{} : match_.structureChanges());
    if (due(standingPeriod) && standing_ != match_.standing()) appendStanding(stream);
    if (due(rosterPeriod) || (due(standingPeriod) && clientJoined_)) {
        clientJoined_ = false;
        std::vector<RosterEntry> roster = match_.roster();
        noteTallies(roster);
        roster_.appendChanges(stream, std::move(roster), ticks_);
    }
    if (due(densityPeriod)) {
        if (density_ != match_.density()) appendMessage(stream, density_ = match_.density());
        if (belief_ != match_.belief()) appendMessage(stream, belief_ = match_.belief());
        if (auto names = villagersToName(match_); names != villagers_.names) {
            appendMessage(stream, villagers_ = {std::move(names)});
        }
    }
    if (paused) return stream;
    for (const Announcement& announcement : match_.announcements()) {
        if (announcement.only == PlayerId::None) appendMessage(stream, announcement);
    }
    return stream;
}

/// The chronicle goes just before the standing that ends the match, so a client has it when its summary opens.
void ReliableUpdates::appendStanding(Bytes& stream) {
    const bool ending = match_.standing().phase == Phase::Over && standing_.phase != Phase::Over;
    if (ending) appendMessage(stream, match_.chronicle());
    appendMessage(stream, standing_ = match_.standing());
}

void ReliableUpdates::noteTallies(std::span<const RosterEntry> roster) {
    for (const RosterEntry& entry : roster) tallies_.at(rowOf(entry.id)) = entry.tally;
}

/// A structure that is built or destroyed changes where players can walk, so it is sent at once. Damage is batched.
void ReliableUpdates::appendStructureChanges(Bytes& stream, std::span<const StructureSighting> changed) {
    std::vector<StructureSighting> toSend;
    for (const StructureSighting& structure : changed) {
        const std::uint8_t health = byteOfShare(structure.health);
        const auto [known, built] = structureHealth_.try_emplace(structure.serial, health);
        if (built || health == 0) {
            toSend.push_back(structure);
        } else if (std::exchange(known->second, health) != health) {
            unsentDamage_[structure.serial] = structure;
        }
        if (health == 0) {
            structureHealth_.erase(known);
            unsentDamage_.erase(structure.serial);
        }
    }
    if (due(damagePeriod) && !unsentDamage_.empty()) {
        for (const auto& [serial, structure] : std::exchange(unsentDamage_, {})) toSend.push_back(structure);
    }
    appendStructures(stream, match_.now(), toSend);
}

} // namespace stockade
