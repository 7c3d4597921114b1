#include "client/link/confirmed/confirmed_state.hpp"

#include "client/link/confirmed/message_validation.hpp"

#include <utility>

namespace stockade {
namespace {

std::vector<RosterEntry>::iterator rosterPlace(std::vector<RosterEntry>& roster, PlayerId player) {
    return std::lower_bound(roster.begin(), roster.end(), player,
                            [](const RosterEntry& entry, PlayerId id) { return entry.id < id; });
}

RosterEntry* rosterEntry(std::vector<RosterEntry>& roster, PlayerId player) {
    if (rowOf(player) < roster.size() && roster[rowOf(player)].id == player) return &roster[rowOf(player)];
    const auto place = rosterPlace(roster, player);
    return place != roster.end() && place->id == player ? &*place : nullptr;
}

} // namespace

/// Puts each message where it belongs, and says whether it came at a time when it could.
class Mirror::Filer {
public:
    explicit Filer(Mirror& mirror) : mirror_(mirror), match_(mirror.match_) {}

    bool operator()(Welcome& welcome) {
        ++mirror_.welcomes_;
        match_ = {.welcome = welcome,
                  .map = KnownMap(welcome.width, welcome.height),
                  .own = {.id = welcome.seat},
                  .snapshots = SnapshotReader(welcome.epoch)};
        return true;
    }

    bool operator()(const Loaded& /*loaded*/) {
        match_.map.showUpTo(Tick{~0U}, match_.rules);
        match_.loaded = match_.map.whole();
        return match_.loaded;
    }

    bool operator()(StructureChanges& news) {
        if (match_.map.whole()) match_.map.take(std::move(news), match_.rules);
        return match_.map.whole();
    }

    bool operator()(RosterChanges& changes) {
        std::vector<RosterEntry>& roster = match_.roster;
        for (const PlayerId player : changes.left) {
            if (rosterEntry(roster, player) != nullptr) roster.erase(rosterPlace(roster, player));
        }
        for (RosterEntry& entry : changes.changed) {
            if (RosterEntry* known = rosterEntry(roster, entry.id)) {
                *known = std::move(entry);
            } else {
                const auto place = rosterPlace(roster, entry.id);
                roster.insert(place, std::move(entry));
            }
        }
        return true;
    }

    bool operator()(const RosterPlaces& roster) {
        for (const PlayerPlace& place : roster.places) {
            RosterEntry* entry = rosterEntry(match_.roster, place.id);
            if (entry == nullptr) continue;
            entry->position = place.position;
            entry->health = place.health;
        }
        return true;
    }

    bool operator()(Character& character) {
        match_.own.serial = character.serial;
        match_.own.abilities = character.abilities;
        match_.own.offers = std::move(character.offers);
        match_.own.upgrades = std::move(character.upgrades);
        return keep(match_.tally, character.tally);
    }

    bool operator()(const MapChunk& chunk) { return match_.map.take(chunk); }
    bool operator()(Rules& rules) { return !match_.loaded && keep(match_.rules, rules); }
    bool operator()(Standing& standing) { return keep(match_.standing, standing); }
    bool operator()(VillagerNames& villagers) { return keep(match_.villagers, villagers.names); }
    bool operator()(Density& density) { return keep(match_.density, density); }
    bool operator()(AiOverlay& aiOverlay) { return keep(match_.aiOverlay, aiOverlay); }
    bool operator()(Announcement& announcement) { return add(mirror_.events_.announcements, announcement); }
    bool operator()(ChatLine& line) { return add(mirror_.events_.chat, line); }
    bool operator()(MapPing& ping) { return add(mirror_.events_.pings, ping); }

private:
    static constexpr std::size_t mostEvents = 256; ///< Of each sort, between two frames.

    template <class T>
    static bool keep(T& place, T& news) {
        place = std::move(news);
        return true;
    }

    template <class T>
    static bool add(std::vector<T>& events, T& event) {
        if (events.size() < mostEvents) events.push_back(std::move(event));
        return true;
    }

    Mirror& mirror_;
    MirroredMatch& match_;
};

bool Mirror::takeMessages(ByteView bytes) {
    auto messages = decodeFromServer(bytes);
    if (!messages) return false;
    Filer filer(*this);
    return std::all_of(messages->begin(), messages->end(),
                       [&](ServerMessage& message) { return vet(message) && std::visit(filer, message); });
}

Mirror::Verdict Mirror::takeSnapshot(ByteView bytes) {
    if (!match_.loaded) return Verdict::Ignored;
    const SnapshotReader::Verdict verdict = match_.snapshots.read(bytes);
    if (verdict == SnapshotReader::Verdict::Stale) return Verdict::Ignored;
    if (verdict == SnapshotReader::Verdict::Malformed) return Verdict::Malformed;

    const Snapshot& snapshot = match_.snapshots.taken();
    unitsChanged_ = match_.tracks.take(snapshot, verdict == SnapshotReader::Verdict::Restarted);
    if (snapshot.own) applyOwnState(*snapshot.own, match_.own);
    match_.newest = snapshot.tick;
    match_.paused = snapshot.paused;
    match_.heard = true;
    return Verdict::Taken;
}

void Mirror::draw(double local, PlayerId predicted) {
    if (!match_.drawable && !match_.heard) return;
    events_.newMatch |= !std::exchange(match_.drawable, true);
    match_.clock.advance(local, match_.newest, std::exchange(match_.heard, false), match_.paused);
    match_.map.showUpTo(match_.clock.wholeTick(), match_.rules);
    match_.tracks.draw(match_.clock.renderTick(), predicted, match_.drawn, events_.departed);
    for (const UnitSighting& unit : match_.drawn.units) {
        if (unit.player != PlayerId::None && match_.rules[unit.kind].role == Role::Player) {
            place(unit.player, unit.position);
        }
    }
    if (RosterEntry* own = rosterEntry(match_.roster, match_.own.id)) own->tally = match_.tally;
}

Vec2 Mirror::ownPosition() const {
    for (const UnitSighting& unit : match_.drawn.units) {
        if (unit.serial == match_.own.serial) return unit.position;
    }
    return match_.own.motion.position;
}

void Mirror::place(PlayerId player, Vec2 position) {
    if (RosterEntry* entry = rosterEntry(match_.roster, player)) entry->position = position;
}

std::optional<Scene> Mirror::scene() const {
    if (!match_.drawable) return std::nullopt;
    return Scene{.now = match_.clock.wholeTick(),
                 .rules = match_.rules,
                 .grid = match_.map.shown(),
                 .standing = match_.standing,
                 .density = match_.density,
                 .structures = match_.map.structures(),
                 .units = match_.drawn.units,
                 .roster = match_.roster,
                 .villagers = match_.villagers,
                 .own = match_.own.id != PlayerId::None ? &match_.own : nullptr};
}

} // namespace stockade
