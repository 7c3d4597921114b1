#include "server/replicate/replicator.hpp"

#include "server/match/match.hpp"
#include "server/replicate/bulletin.hpp"
#include "server/replicate/input_buffer.hpp"
#include "server/replicate/viewer.hpp"

#include <map>
#include <utility>

namespace stockade {
namespace {

/// With more clients than this, half get their snapshots on each tick. It evens the load, for a second census.
constexpr std::size_t staggerAbove = 32;
constexpr int insightPeriod = 6;

struct Audience {
    PeerId peer = PeerId::None;
    PlayerId seat = PlayerId::None;
    unsigned turn = 0;   ///< Which tick of two its snapshots go on, if they are staggered.
    bool loaded = false; ///< It has sent input for this match.
    Vec2 focus;
    InputBuffer inputs;
    Viewer viewer;
    std::optional<Character> character; ///< As it was last told.
    InsightRequest overlay;

    // Of the snapshot being made.
    std::optional<OwnState> own;
    Outlook outlook;
};

/// A client may ask about no more than it could see.
InsightRequest confined(InsightRequest request) {
    request.view =
        Box::around(request.view.centre(), Box{{}, viewSize}.nearestTo((request.view.max - request.view.min) / 2));
    return request;
}

} // namespace

struct Replicator::Parts {
    Parts(Match& played, ServerTransport& used, Venue where)
        : match(played), transport(used), venue(std::move(where)), bulletin(played), census(played.grid()),
          lastTick(played.now()) {}

    void sendStream(PeerId peer, ByteView stream);
    [[nodiscard]] bool takeInput(Audience& client, ByteView bytes) const;
    void sendNews(bool stepped);
    void sendSnapshots(bool stepped);
    void follow(Audience& client);
    void takeCensus();

    Match& match;
    ServerTransport& transport;
    Venue venue;
    std::map<PeerId, Audience> clients;
    Bulletin bulletin;
    Census census;
    Tick lastTick;
    unsigned publications = 0;
    unsigned arrivals = 0;
    std::uint64_t unitsViewed = 0;

    std::vector<Audience*> due;
    std::vector<Patch> patches;
    std::vector<UnitSighting> sightings;
    ViewerScratch scratch;
};

void Replicator::Parts::sendStream(PeerId peer, ByteView stream) {
    for (std::size_t at = 0; at < stream.size(); at += maxMessageBytes) {
        transport.send(peer, Channel::Bulk, stream.subspan(at, std::min(maxMessageBytes, stream.size() - at)));
    }
}

bool Replicator::Parts::takeInput(Audience& client, ByteView bytes) const {
    const auto packet = decodeInput(bytes);
    if (!packet) return false;
    if (packet->epoch != venue.epoch) return true;
    client.loaded = true;
    client.viewer.acknowledge(packet->ack);
    if (client.seat != PlayerId::None) return client.inputs.take(*packet);
    client.focus = packet->view.value_or(client.focus);
    return true;
}

void Replicator::Parts::sendNews(bool stepped) {
    const Bytes issue = bulletin.nextIssue(stepped);
    for (auto& [peer, client] : clients) {
        sendStream(peer, issue);
        if (client.overlay.any() && client.viewer.listening() && publications % insightPeriod == 0) {
            sendStream(peer, encodeFromServer(match.insight(client.overlay)));
        }
    }
    if (!stepped) return;
    for (const Announcement& announcement : match.announcements()) {
        if (announcement.only == PlayerId::None) continue;
        for (const auto& [peer, client] : clients) {
            if (client.seat == announcement.only) sendStream(peer, encodeFromServer(announcement));
        }
    }
}

/// Looks up a player's character, and sends its slow part if that has changed.
void Replicator::Parts::follow(Audience& client) {
    if (client.seat == PlayerId::None) return;
    OwnCharacter own = match.character(client.seat);
    client.focus = own.motion.position;
    client.own = ownStateOf(own);
    Character character{own.serial, own.abilities, std::move(own.offers), std::move(own.upgrades),
                        bulletin.tallyOf(client.seat)};
    if (character == client.character) return;
    sendStream(client.peer, encodeFromServer(character));
    client.character = std::move(character);
}

void Replicator::Parts::takeCensus() {
    patches.clear();
    for (const Audience* client : due) patches.push_back(client->outlook.exit);
    Patch all = patches.front();
    for (const Patch patch : patches) all = all.joined(patch);
    const Vec2 wanted = all.box().max - all.box().min;
    const Vec2 map = match.grid().bounds().max;
    sightings.clear();
    // Asking by area costs more for each unit, and pays only when it leaves most of them out.
    if (4 * wanted.x * wanted.y < map.x * map.y) {
        match.sight(all.box().grown(1), sightings);
    } else {
        match.sight(sightings);
    }
    census.take(sightings, patches);
}

void Replicator::Parts::sendSnapshots(bool stepped) {
    due.clear();
    for (auto& [peer, client] : clients) {
        const unsigned turn = clients.size() > staggerAbove ? client.turn : 0;
        if (!client.loaded || publications % ticksPerSnapshot != turn) continue;
        follow(client);
        client.outlook = Outlook(client.focus, match.grid());
        due.push_back(&client);
    }
    if (due.empty()) return;
    takeCensus();
    for (Audience* client : due) {
        const Snapshot header{.epoch = venue.epoch,
                              .tick = match.now(),
                              .paused = !stepped,
                              .input = client->inputs.receipt(),
                              .own = client->own};
        const std::size_t budget = transport.payloadBudget(client->peer);
        transport.send(client->peer, Channel::Unreliable,
                       client->viewer.write(header, client->outlook, census, budget, scratch));
        unitsViewed += client->viewer.viewed();
    }
}

Replicator::Replicator(Match& match, ServerTransport& transport, Venue venue)
    : parts_(std::make_unique<Parts>(match, transport, std::move(venue))) {}

Replicator::~Replicator() = default;

void Replicator::add(PeerId peer, PlayerId seat) {
    const Venue& venue = parts_->venue;
    const Grid& grid = parts_->match.grid();
    Audience& client = parts_->clients[peer] = {
        .peer = peer, .seat = seat, .turn = parts_->arrivals++ % ticksPerSnapshot, .focus = grid.bounds().centre()};
    parts_->sendStream(peer, encodeFromServer(Welcome{.epoch = venue.epoch,
                                                      .seat = seat,
                                                      .serverName = venue.serverName,
                                                      .mapName = venue.mapName,
                                                      .width = grid.width(),
                                                      .height = grid.height(),
                                                      .overlayAllowed = venue.overlayAllowed}));
    parts_->sendStream(peer, parts_->bulletin.backIssues());
    parts_->follow(client);
    parts_->sendStream(peer, encodeFromServer(Loaded{}));
}

void Replicator::remove(PeerId peer) { parts_->clients.erase(peer); }

std::optional<std::vector<ClientMessage>> Replicator::receive(const PeerMessage& message) {
    std::vector<ClientMessage> rest;
    const auto found = parts_->clients.find(message.peer);
    if (found == parts_->clients.end()) return rest;
    Audience& client = found->second;
    if (message.channel == Channel::Unreliable) {
        return parts_->takeInput(client, message.bytes) ? std::optional(rest) : std::nullopt;
    }
    auto decoded = decodeFromClient(message.bytes);
    if (!decoded) return std::nullopt;
    for (ClientMessage& request : *decoded) {
        if (const auto* overlay = std::get_if<InsightRequest>(&request)) {
            if (parts_->venue.overlayAllowed) client.overlay = confined(*overlay);
        } else if (!std::holds_alternative<Hello>(request)) {
            rest.push_back(std::move(request));
        }
    }
    return rest;
}

void Replicator::control() {
    Match& match = parts_->match;
    for (auto& [peer, client] : parts_->clients) {
        for (const auto& [input, drawn] : client.inputs.due()) {
            const float rewind = input.strike || input.shoot ? ticksSince(drawn, match.now()) : 0;
            match.control(client.seat, input, std::clamp(rewind, 0.0F, float{maxRewindTicks}));
        }
    }
}

void Replicator::publish() {
    const bool stepped = std::exchange(parts_->lastTick, parts_->match.now()) != parts_->match.now();
    ++parts_->publications;
    if (stepped) parts_->census.note(parts_->match.departures());
    parts_->sendNews(stepped);
    parts_->sendSnapshots(stepped);
}

std::uint64_t Replicator::unitsViewed() const { return parts_->unitsViewed; }

} // namespace stockade
