#include "server/replicate/replicator.hpp"

#include "server/match/match.hpp"
#include "server/replicate/reliable/reliable_updates.hpp"
#include "server/replicate/input/input_buffer.hpp"
#include "server/replicate/snapshots/interest.hpp"

#include <map>
#include <utility>

namespace stockade {
namespace {

/// With more clients than this, half get their snapshots on each tick. It evens the load, for a second census.
constexpr std::size_t staggerAbove = 32;
/// With more than this, the server is busy: see Allowance.
constexpr std::size_t busyAbove = 64;
constexpr int overlayPeriod = 6;

struct Audience {
    PeerId peer = PeerId::None;
    PlayerId seat = PlayerId::None;
    unsigned turn = 0; ///< Which tick of two its snapshots go on, if they are staggered.
    bool returning = false;
    bool welcomed = false;
    bool loaded = false; ///< It has sent input for this match.
    Vec2 focus;
    InputBuffer inputs;
    Viewer viewer;
    std::optional<Character> character; ///< As it was last told.
    AiOverlayRequest overlay;
    Bytes news; ///< Messages that wait to share a datagram with its next snapshot.

    // Of the snapshot being made.
    std::optional<OwnState> own;
    Outlook outlook;
};

/// A client may ask about no more than it could see.
AiOverlayRequest confined(AiOverlayRequest request) {
    request.view =
        Box::around(request.view.centre(), Box{{}, viewSize}.nearestTo((request.view.max - request.view.min) / 2));
    return request;
}

} // namespace

struct Replicator::Parts {
    Parts(const Match& played, ServerTransport& used, Venue where)
        : match(played), transport(used), venue(std::move(where)), bulletin(played), census(played.grid()),
          lastTick(played.now()) {}

    [[nodiscard]] bool takeInput(Audience& client, ByteView bytes) const;
    void gatherNews(bool stepped);
    void welcome(Audience& client);
    void follow(Audience& client) const;
    std::size_t sendNews(Audience& client);
    void sendSnapshots(bool stepped);
    void takeCensus();

    const Match& match;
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

void Replicator::Parts::gatherNews(bool stepped) {
    const Bytes issue = bulletin.nextIssue(stepped);
    for (auto& [peer, client] : clients) {
        client.news.insert(client.news.end(), issue.begin(), issue.end());
        if (client.overlay.any() && client.viewer.listening() && publications % overlayPeriod == 0) {
            appendMessage(client.news, match.aiOverlay(client.overlay));
        }
    }
    if (!stepped) return;
    for (const Announcement& announcement : match.announcements()) {
        if (announcement.only == PlayerId::None) continue;
        for (auto& [peer, client] : clients) {
            if (client.seat == announcement.only) appendMessage(client.news, announcement);
        }
    }
}

/// Looks up a player's character, and adds its slow part to the news if that has changed.
void Replicator::Parts::follow(Audience& client) const {
    if (client.seat == PlayerId::None) return;
    OwnCharacter own = match.character(client.seat);
    client.focus = own.motion.position;
    client.own = ownStateOf(own);
    Character character{own.serial, own.abilities, std::move(own.offers), std::move(own.upgrades),
                        bulletin.tallyOf(client.seat)};
    if (character == client.character) return;
    appendMessage(client.news, character);
    client.character = std::move(character);
}

/// Gives how much of a datagram that takes.
std::size_t Replicator::Parts::sendNews(Audience& client) {
    const Bytes news = std::exchange(client.news, {});
    for (std::size_t at = 0; at < news.size(); at += maxMessageBytes) {
        transport.send(client.peer, Channel::Bulk,
                       ByteView(news).subspan(at, std::min(maxMessageBytes, news.size() - at)));
    }
    return news.empty() ? 0 : news.size() + datagramOverheadBytes;
}

void Replicator::Parts::welcome(Audience& client) {
    client.welcomed = true;
    client.news.clear();
    appendMessage(client.news, Welcome{.epoch = venue.epoch,
                                       .seat = client.seat,
                                       .serverName = venue.serverName,
                                       .mapName = venue.mapName,
                                       .width = match.grid().width(),
                                       .height = match.grid().height(),
                                       .overlayAllowed = venue.overlayAllowed,
                                       .returning = client.returning});
    bulletin.appendBackIssues(client.news);
    follow(client);
    appendMessage(client.news, Loaded{});
    sendNews(client);
}

void Replicator::Parts::takeCensus() {
    patches.clear();
    for (const Audience* client : due) patches.push_back(client->outlook.exit);
    const std::vector<Patch> clusters = clustersOf(patches);
    const auto areaOf = [](Box box) { return (box.max.x - box.min.x) * (box.max.y - box.min.y); };
    float wanted = 0;
    for (const Patch cluster : clusters) wanted += areaOf(cluster.box());
    census.begin(patches);
    sightings.clear();
    // Asking by area costs several times as much for each unit, and pays only when it leaves nearly all out.
    if (10 * wanted < areaOf(match.grid().bounds())) {
        for (const Patch cluster : clusters) match.collectSightings(cluster.box().grown(1), sightings);
    } else {
        match.collectSightings([this](Vec2 position) { return census.wants(position); }, sightings);
    }
    census.take(sightings);
}

void Replicator::Parts::sendSnapshots(bool stepped) {
    due.clear();
    for (auto& [peer, client] : clients) {
        const unsigned turn = clients.size() > staggerAbove ? client.turn : 0;
        if (publications % ticksPerSnapshot != turn) continue;
        follow(client);
        if (!client.loaded) {
            sendNews(client);
            continue;
        }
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
        // News comes out of the snapshot's room, so that a crowded view stays at one datagram and a steady rate.
        const std::size_t whole = transport.payloadBudget(client->peer);
        const Allowance allowance{whole - std::min(sendNews(*client), whole / 2), clients.size() > busyAbove};
        transport.send(client->peer, Channel::Unreliable,
                       client->viewer.write(header, client->outlook, census, allowance, scratch));
        unitsViewed += client->viewer.viewed();
    }
}

Replicator::Replicator(const Match& match, ServerTransport& transport, Venue venue)
    : parts_(std::make_unique<Parts>(match, transport, std::move(venue))) {}

Replicator::~Replicator() = default;

void Replicator::add(PeerId peer, PlayerId seat, bool returning) {
    parts_->clients[peer] = {.peer = peer,
                             .seat = seat,
                             .turn = parts_->arrivals++ % ticksPerSnapshot,
                             .returning = returning,
                             .focus = parts_->match.grid().bounds().centre()};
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
        if (const auto* overlay = std::get_if<AiOverlayRequest>(&request)) {
            if (parts_->venue.overlayAllowed) client.overlay = confined(*overlay);
        } else if (!std::holds_alternative<Hello>(request)) {
            rest.push_back(std::move(request));
        }
    }
    return rest;
}

TickInput Replicator::addInputs(TickInput input) {
    for (auto& [peer, client] : parts_->clients) {
        for (const auto& [keys, drawn] : client.inputs.due()) {
            const float rewind = keys.strike || keys.shoot ? ticksSince(drawn, parts_->match.now()) : 0;
            input.inputs.push_back({client.seat, keys, rewind});
        }
    }
    return input;
}

void Replicator::sendUpdates() {
    const bool stepped = std::exchange(parts_->lastTick, parts_->match.now()) != parts_->match.now();
    ++parts_->publications;
    if (stepped) parts_->census.note(parts_->match.departures());
    parts_->gatherNews(stepped);
    for (auto& [peer, client] : parts_->clients) {
        if (!client.welcomed) parts_->welcome(client);
    }
    parts_->sendSnapshots(stepped);
}

std::uint64_t Replicator::unitsViewed() const { return parts_->unitsViewed; }

} // namespace stockade
