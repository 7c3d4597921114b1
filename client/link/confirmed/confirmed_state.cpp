#include "client/link/confirmed/confirmed_state.hpp"

#include "client/link/confirmed/message_validation.hpp"

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

/// Of each sort of event, at most this many wait to be taken.
constexpr std::size_t maxEvents = 256;

std::vector<RosterEntry>::iterator placeInRoster(std::vector<RosterEntry>& roster, PlayerId player) {
    return std::ranges::lower_bound(roster, player, {}, &RosterEntry::id);
}

template <class T>
bool replace(T& stored, T& received) {
    stored = std::move(received);
    return true;
}

template <class T>
bool addEvent(std::vector<T>& events, T& event) {
    if (events.size() < maxEvents) events.push_back(std::move(event));
    return true;
}

} // namespace

RosterEntry* findInRoster(std::vector<RosterEntry>& roster, PlayerId player) {
    // Seats are filled from the lowest, so an id is usually its own index.
    if (rowOf(player) < roster.size() && roster[rowOf(player)].id == player) return &roster[rowOf(player)];
    const auto place = placeInRoster(roster, player);
    return place != roster.end() && place->id == player ? &*place : nullptr;
}

/// One overload for each ServerMessage. Each applies its message, or gives false if it is out of place.
class ConfirmedState::MessageHandler {
public:
    MessageHandler(ConfirmedState& state, FeedEvents& events) : state_(state), match_(state.match_), events_(events) {}

    bool operator()(const Welcome& welcome) {
        ++state_.welcomes_;
        match_ = {.welcome = welcome,
                  .map = ConfirmedMap(welcome.width, welcome.height),
                  .own = {.id = welcome.seat},
                  .snapshots = SnapshotReader(welcome.epoch, state_.units_)};
        return true;
    }

    bool operator()(const Loaded& /*loaded*/) {
        match_.loaded = match_.map.complete();
        return match_.loaded;
    }

    bool operator()(StructureChanges& message) {
        if (!match_.map.complete()) return false;
        match_.map.apply(message, match_.rules);
        match_.newStructureChanges.push_back(std::move(message));
        return true;
    }

    bool operator()(RosterChanges& changes) {
        std::vector<RosterEntry>& roster = match_.roster;
        for (const PlayerId player : changes.left) {
            if (findInRoster(roster, player) != nullptr) roster.erase(placeInRoster(roster, player));
        }
        for (RosterEntry& entry : changes.changed) {
            if (RosterEntry* known = findInRoster(roster, entry.id)) {
                *known = std::move(entry);
            } else {
                const auto place = placeInRoster(roster, entry.id);
                roster.insert(place, std::move(entry));
            }
        }
        ++match_.rosterVersion;
        return true;
    }

    bool operator()(const RosterPlaces& roster) {
        for (const PlayerPlace& place : roster.places) {
            RosterEntry* entry = findInRoster(match_.roster, place.id);
            if (entry == nullptr) continue;
            entry->position = place.position;
            entry->health = place.health;
        }
        ++match_.rosterVersion;
        return true;
    }

    bool operator()(Character& character) {
        match_.own.serial = character.serial;
        match_.own.abilities = character.abilities;
        match_.own.offers = std::move(character.offers);
        match_.own.upgrades = std::move(character.upgrades);
        return replace(match_.ownTally, character.tally);
    }

    bool operator()(AiOverlay& aiOverlay) {
        ++state_.aiOverlays_;
        return replace(match_.aiOverlay, aiOverlay);
    }

    bool operator()(MediaManifest& manifest) {
        ++state_.mediaManifests_;
        match_.newMediaChunks.clear();
        return replace(match_.media, manifest);
    }

    bool operator()(MediaChunk& chunk) {
        match_.newMediaChunks.push_back(std::move(chunk));
        return true;
    }

    bool operator()(const MapChunk& chunk) { return match_.map.apply(chunk); }
    bool operator()(Rules& rules) { return !match_.loaded && replace(match_.rules, rules); }
    bool operator()(Standing& standing) { return replace(match_.standing, standing); }
    bool operator()(VillagerNames& villagers) { return replace(match_.villagers, villagers.names); }
    bool operator()(LobbyState& lobby) { return replace(match_.lobby, lobby); }
    bool operator()(Density& density) { return replace(match_.density, density); }
    bool operator()(HordeBelief& belief) { return replace(match_.belief, belief); }
    bool operator()(Chronicle& chronicle) { return replace(match_.chronicle, chronicle); }
    bool operator()(Announcement& announcement) { return addEvent(events_.announcements, announcement); }
    bool operator()(ChatLine& line) { return addEvent(events_.chat, line); }
    bool operator()(MapPing& ping) { return addEvent(events_.pings, ping); }

private:
    ConfirmedState& state_;
    ConfirmedMatch& match_;
    FeedEvents& events_;
};

bool ConfirmedState::applyMessages(ByteView bytes, FeedEvents& events) {
    match_.newStructureChanges.clear();
    match_.newMediaChunks.clear();
    auto messages = decodeFromServer(bytes);
    if (!messages) return false;
    MessageHandler handler(*this, events);
    return std::all_of(messages->begin(), messages->end(),
                       [&](ServerMessage& message) { return validate(message) && std::visit(handler, message); });
}

ConfirmedState::Verdict ConfirmedState::applySnapshot(ByteView bytes) {
    if (!match_.loaded) return Verdict::Stale;
    const Verdict verdict = match_.snapshots.read(bytes);
    if (verdict == Verdict::Stale || verdict == Verdict::Malformed) return verdict;

    const Snapshot& snapshot = match_.snapshots.taken();
    match_.tick = snapshot.tick;
    match_.paused = snapshot.paused;
    if (snapshot.own) applyOwnState(*snapshot.own, match_.own);
    for (const UnitUpdate& update : snapshot.updates) {
        const bool owned = update.fate == Fate::Present && update.state.ownedBy(match_.welcome.seat);
        if (owned && State{update.state.state} != State::Fly) match_.ownUnit = update.state;
    }
    return verdict;
}

} // namespace stockade
