// Replication: the half of the server's tick that follows Match::step.
//
//   quantised world -> for each client: reliable updates; interest -> priority -> delta encode -> send
//
// Things that change seldom travel as reliable messages. Units travel in unreliable snapshots, one datagram each,
// and 30 a second if the client's link and the server's load allow. Snapshots are made on all of the match's threads.
// Only the tick's own thread uses the transport, before that and after it.
#include "server/replicate/replicator.hpp"

#include "server/match/match.hpp"
#include "server/replicate/input/client_inputs.hpp"
#include "server/replicate/media/media_sender.hpp"
#include "server/replicate/peer_map.hpp"
#include "server/replicate/rate/congestion_control.hpp"
#include "server/replicate/rate/pacer.hpp"
#include "server/replicate/reliable/reliable_stream.hpp"
#include "server/replicate/reliable/reliable_updates.hpp"
#include "server/replicate/snapshots/snapshot_stream.hpp"
#include "server/sim/worker_pool.hpp"
#include "shared/net/rate_limit.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace stockade {
namespace {

/// With more clients than this, each tick serves an equal share of them. That evens the load, at the cost of quantising
/// the world on every tick.
constexpr std::size_t staggerAbove = 32;
/// From one client's phase to the next. It is near the golden section of 60, so any run of clients is evenly spread.
constexpr unsigned phaseStride = 37;
/// With more clients than this, the far units of a crowd are sent less often. See PriorityAccumulator.
constexpr std::size_t busyAbove = 64;
constexpr int overlayPeriod = 6; ///< Ticks.
/// About what the input buffer and interpolation add to a round trip.
constexpr std::chrono::milliseconds usualClientDelay{100};
/// The rate of a client with no limit. No traffic comes near it.
constexpr int unlimitedKbitPerSecond = 1'000'000;
constexpr double bytesPerKbit = 125;

struct Client {
    PeerId peer = PeerId::None;
    PlayerId seat = PlayerId::None;
    int phase = 0; ///< Added to the beat, when snapshots are staggered.
    bool returning = false;
    bool welcomed = false;
    bool loaded = false; ///< It has sent an input packet for this match, so it is ready for snapshots.
    bool owed = false;   ///< Its snapshot is due, and has not been made.
    Vec2 focus;          ///< Its character's position, or where a spectator looks.
    InterestArea area;
    std::optional<OwnState> own;
    std::optional<Character> lastCharacter; ///< The last Character message that it was sent.
    AiOverlayRequest overlay;

    CongestionControl congestion;
    Pacer pacer;
    ReliableStream reliable;
    SnapshotStream snapshots;
    MediaSender media;
};

/// One client's snapshot of this tick, on its way through the steps.
struct SnapshotJob {
    Client* client = nullptr;
    Snapshot header;
    std::size_t datagram = 0;      ///< The peer's payload budget.
    std::size_t reliableBytes = 0; ///< That share its datagram.
    std::size_t room = 0;
    SnapshotStream::Made made;
    Bytes bytes;
};

} // namespace

struct Replicator::Parts {
    std::size_t sendUpdates();

    void queueReliableUpdates();
    void welcome(Client& client);
    void readCharacter(Client& client);
    void announceReturn(Client& client, OwnCharacter& own);
    [[nodiscard]] std::span<SnapshotJob> beginSnapshots();
    [[nodiscard]] int beatOf(const Client& client) const;
    void postponeBeyondRation();
    void beginSnapshot(Client& client, SnapshotJob& job);
    [[nodiscard]] const QuantisedWorld& quantiseWorld(std::span<const SnapshotJob> due);
    void makeSnapshots(std::span<SnapshotJob> due, const QuantisedWorld& world);
    void sendSnapshot(const SnapshotJob& job);
    [[nodiscard]] std::size_t sendMedia(Client& client, std::size_t datagram);
    [[nodiscard]] Snapshot headerFor(const Client& client) const;

    const Match& match;
    const ClientInputs& inputs;
    ServerTransport& transport;
    ReplicationSettings settings;

    PeerMap<Client> clients;
    ReliableUpdates reliableUpdates{match};
    QuantisedWorld quantisedWorld{match.grid()};
    MediaCatalogue media;
    /// For all clients together, of whom the first to have connected is served first.
    RateLimit mediaChunks{256, std::chrono::microseconds(250)};
    Tick lastTick = match.now();
    Instant now;
    Bytes bulletin;
    std::optional<Vec2> returnPlace; ///< Found at most once a tick.
    bool paused = false;
    unsigned ticks = 0; ///< Calls of sendUpdates(), which go on while the match is paused.
    SnapshotRation ration;
    int beat = 0; ///< Gains the rate on each tick. A snapshot is due each time that it wraps.
    unsigned clientsAdded = 0;
    std::uint64_t unitsViewed = 0;

    // Kept between ticks only to reuse their memory.
    std::vector<Client*> owed;
    std::vector<SnapshotJob> jobs;
    std::vector<std::pair<std::uint64_t, SnapshotJob*>> mapOrder;
    std::vector<QuantisedRect> dueAreas;
    std::vector<SnapshotScratch> scratch{match.workers().threads()}; ///< By thread.
};

std::size_t Replicator::Parts::sendUpdates() {
    queueReliableUpdates();
    const std::span<SnapshotJob> due = beginSnapshots();
    makeSnapshots(due, quantiseWorld(due));
    for (const SnapshotJob& job : due) sendSnapshot(job);
    return due.size();
}

void Replicator::Parts::makeSnapshots(std::span<SnapshotJob> due, const QuantisedWorld& world) {
    const bool busy = clients.size() > busyAbove;
    // Neighbours go one after another, and find the units that they share still in the cache.
    mapOrder.clear();
    for (SnapshotJob& job : due) mapOrder.emplace_back(job.client->area.placeInMapOrder(), &job);
    std::ranges::sort(mapOrder);
    match.workers().forEachOnThreads(due.size(), [&](std::size_t number, std::size_t thread) {
        SnapshotJob& job = *mapOrder[number].second;
        job.made = job.client->snapshots.make(job.header, world, job.client->area, job.room, busy, scratch[thread]);
        job.bytes.assign(job.made.bytes.begin(), job.made.bytes.end());
    });
}

void Replicator::Parts::sendSnapshot(const SnapshotJob& job) {
    Client& client = *job.client;
    transport.send(client.peer, Channel::Unreliable, job.bytes);
    client.pacer.spendOnSnapshot(job.bytes.size(), job.made.whole);
    const std::size_t chunks = client.media.done() ? 0 : sendMedia(client, job.datagram);
    client.congestion.noteSent(job.made.sequence, now,
                               job.reliableBytes + job.bytes.size() + wireOverheadBytes + chunks,
                               client.pacer.limited());
    unitsViewed += client.snapshots.unitsInView();
}

/// Spends what the snapshot has left of the client's credit. Gives the cost.
std::size_t Replicator::Parts::sendMedia(Client& client, std::size_t datagram) {
    const auto nextChunk = [&](std::size_t maxBytes) {
        return !client.media.done() && mediaChunks.take(now) ? client.media.nextChunk(media, maxBytes) : Bytes();
    };
    const std::size_t cost =
        client.reliable.sendSpare(transport, client.peer, client.pacer.reliableShare(datagram), nextChunk);
    client.pacer.spend(cost);
    return cost;
}

void Replicator::Parts::queueReliableUpdates() {
    const Bytes changes = reliableUpdates.collectChanges(paused);
    const auto announcements = paused ? std::span<const Announcement>{} : match.announcements();
    for (Client& client : clients.values()) {
        if (!client.welcomed) {
            welcome(client);
            continue;
        }
        client.reliable.queue(changes);
        // Each overlay replaces the last, so one is skipped if the link has no room for it.
        const bool overlayDue = ticks % overlayPeriod == 0 && client.overlay.any() && !client.reliable.behind();
        if (overlayDue && client.snapshots.acknowledged()) {
            client.reliable.queue(match.aiOverlay(client.overlay));
        }
        if (client.seat == PlayerId::None) continue;
        for (const Announcement& announcement : announcements) {
            if (announcement.only == client.seat) client.reliable.queue(announcement);
        }
    }
}

void Replicator::Parts::welcome(Client& client) {
    client.welcomed = true;
    client.reliable.queue(Welcome{.epoch = settings.epoch,
                                  .seat = client.seat,
                                  .serverName = settings.serverName,
                                  .mapName = settings.mapName,
                                  .width = match.grid().width(),
                                  .height = match.grid().height(),
                                  .overlayAllowed = settings.overlayAllowed,
                                  .returning = client.returning});
    client.reliable.queue(reliableUpdates.fullState());
    client.reliable.queue(bulletin);
    if (!media.manifest().files.empty()) client.reliable.queue(media.manifest());
    readCharacter(client);
    client.reliable.queue(Loaded{});
}

/// Keeps the fast-changing part of a player's character for their next snapshot, and queues the rest if it has changed.
void Replicator::Parts::readCharacter(Client& client) {
    if (client.seat == PlayerId::None) return;
    OwnCharacter own = match.character(client.seat);
    client.focus = own.motion.position;
    if (aboutToReturn(own, match.now())) announceReturn(client, own);
    client.own = ownStateOf(own);
    Character character{own.serial, own.abilities, std::move(own.offers), std::move(own.upgrades),
                        reliableUpdates.tallyOf(client.seat)};
    if (character == client.lastCharacter) return;
    client.reliable.queue(character);
    client.lastCharacter = std::move(character);
}

/// A client shows its return a round trip before the snapshot that confirms it, and must by then know who is there.
void Replicator::Parts::announceReturn(Client& client, OwnCharacter& own) {
    if (!returnPlace) returnPlace = match.returnPlace();
    own.motion.position = *returnPlace;
    const std::chrono::duration<float> lead = transport.quality(client.peer).roundTrip + usualClientDelay;
    if (secondsIn(*own.downUntil - match.now()) <= lead.count()) client.focus = *returnPlace;
}

/// Gives a job for each client that gets a snapshot on this tick. One that is still loading gets only its reliable
/// updates.
std::span<SnapshotJob> Replicator::Parts::beginSnapshots() {
    owed.clear();
    for (Client& client : clients.values()) {
        const bool onBeat = beatOf(client) < ration.perSecond;
        client.pacer.refill(now, client.congestion.rate());
        if (client.loaded) {
            client.owed = client.pacer.snapshotDue(onBeat) || client.owed;
            if (client.owed) owed.push_back(&client);
        } else {
            if (onBeat) readCharacter(client);
            client.pacer.spend(client.reliable.send(transport, client.peer, client.pacer.credit()));
        }
    }
    postponeBeyondRation();
    jobs.resize(clients.size());
    // In a loop of its own, the cache misses of several peers overlap.
    for (std::size_t row = 0; row < owed.size(); ++row) jobs[row].datagram = transport.payloadBudget(owed[row]->peer);
    for (std::size_t row = 0; row < owed.size(); ++row) beginSnapshot(*owed[row], jobs[row]);
    return std::span(jobs).first(owed.size());
}

/// How far the client is from one beat to the next, out of ticksPerSecond.
int Replicator::Parts::beatOf(const Client& client) const {
    return (beat + (clients.size() > staggerAbove ? client.phase : 0)) % ticksPerSecond;
}

/// Earliest deadline first. Nobody is left until their next beat, so all still get the whole rate.
void Replicator::Parts::postponeBeyondRation() {
    if (owed.size() <= ration.thisTick) return;
    std::ranges::stable_sort(owed, std::greater(), [this](const Client* client) { return beatOf(*client); });
    while (owed.size() > ration.thisTick && beatOf(*owed.back()) + ration.perSecond < ticksPerSecond) owed.pop_back();
}

void Replicator::Parts::beginSnapshot(Client& client, SnapshotJob& job) {
    client.owed = false;
    readCharacter(client);
    client.area = InterestArea(client.focus, match.grid());
    const std::size_t datagram = job.datagram;
    job.client = &client;
    job.header = headerFor(client);
    job.reliableBytes = client.reliable.send(transport, client.peer, client.pacer.reliableShare(datagram));
    client.pacer.spend(job.reliableBytes);
    // Reliable updates take up to half of the datagram, so that a crowded view stays at one datagram and a steady rate.
    job.room = std::min(datagram - std::min(job.reliableBytes, datagram / 2), client.pacer.snapshotRoom());
}

const QuantisedWorld& Replicator::Parts::quantiseWorld(std::span<const SnapshotJob> due) {
    if (!paused) quantisedWorld.noteDepartures(match.departures());
    dueAreas.clear();
    for (const SnapshotJob& job : due) dueAreas.push_back(job.client->area.exit);
    if (!due.empty()) quantisedWorld.capture(match, dueAreas, ration.lean);
    return quantisedWorld;
}

Snapshot Replicator::Parts::headerFor(const Client& client) const {
    assert(client.own.has_value() == (client.seat != PlayerId::None));
    return {.epoch = settings.epoch,
            .tick = match.now(),
            .paused = paused,
            .input = inputs.ackFor(client.peer),
            .own = client.own};
}

Replicator::Replicator(const Match& match, const ClientInputs& inputs, ServerTransport& transport,
                       ReplicationSettings settings)
    : parts_(new Parts{match, inputs, transport, std::move(settings)}) {}

Replicator::~Replicator() = default;

void Replicator::add(PeerId peer, PlayerId seat, bool returning) {
    const int limit = parts_->settings.maxKbitPerSecond;
    parts_->clients.assign(
        peer, Client{.peer = peer,
                     .seat = seat,
                     .phase = static_cast<int>(parts_->clientsAdded++ * phaseStride % ticksPerSecond),
                     .returning = returning,
                     .focus = parts_->match.grid().bounds().centre(),
                     .congestion = CongestionControl(bytesPerKbit * (limit > 0 ? limit : unlimitedKbitPerSecond))});
}

void Replicator::remove(PeerId peer) { parts_->clients.erase(peer); }

void Replicator::acknowledge(PeerId peer, const InputPacket& packet) {
    Client& client = parts_->clients.at(peer);
    client.loaded = true;
    client.snapshots.acknowledge(packet.ack);
    if (packet.arrival) client.congestion.acknowledge(packet.ack, *packet.arrival);
    if (packet.view && client.seat == PlayerId::None) client.focus = *packet.view;
}

void Replicator::requestAiOverlay(PeerId peer, const AiOverlayRequest& request) {
    if (!parts_->settings.overlayAllowed) return;
    AiOverlayRequest& overlay = parts_->clients.at(peer).overlay;
    overlay = request;
    // The area is limited, since the client chooses it and the server pays for it.
    const Vec2 halfSize = Box{{}, viewSize}.nearestTo((request.view.max - request.view.min) / 2);
    overlay.view = Box::around(request.view.centre(), halfSize);
}

void Replicator::setBulletin(Bytes messages) {
    parts_->bulletin = std::move(messages);
    for (Client& client : parts_->clients.values()) {
        if (client.welcomed) client.reliable.queue(parts_->bulletin);
    }
}

void Replicator::offerMedia(const Rulebook& book, const std::vector<std::shared_ptr<const Mod>>& mods) {
    MediaCatalogue offered(book, mods);
    if (offered.manifest() == parts_->media.manifest()) return;
    parts_->media = std::move(offered);
    for (Client& client : parts_->clients.values()) {
        client.media = {};
        if (client.welcomed) client.reliable.queue(parts_->media.manifest());
    }
}

void Replicator::requestMedia(PeerId peer, const MediaRequest& request) {
    parts_->clients.at(peer).media.request(parts_->media, request);
}

std::size_t Replicator::sendUpdates(Instant now, SnapshotRation ration) {
    const Tick tick = parts_->match.now();
    parts_->paused = std::exchange(parts_->lastTick, tick) == tick;
    parts_->now = now;
    parts_->returnPlace.reset();
    ++parts_->ticks;
    parts_->ration = ration;
    parts_->beat = (parts_->beat + ration.perSecond) % ticksPerSecond;
    return parts_->sendUpdates();
}

void Replicator::flushReliableUpdates() {
    for (Client& client : parts_->clients.values()) client.reliable.flush(parts_->transport, client.peer);
}

std::uint64_t Replicator::unitsViewed() const { return parts_->unitsViewed; }

} // namespace stockade
