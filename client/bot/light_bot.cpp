#include "client/bot/light_bot.hpp"

#include "shared/math/angle.hpp"
#include "shared/text/player_text.hpp"

#include <utility>

namespace stockade {
namespace {

/// It keeps a course for up to this long, which takes it about a screen away.
constexpr int maxCourseTicks = ticksIn(6);
/// About how far behind the newest snapshot a real client draws, and so how far its attacks are rewound.
constexpr double interpolationTicks = 4;

} // namespace

LightBot::LightBot(LinkSettings settings, std::uint64_t seed, Instant now)
    : connection_(std::move(settings.dialer), {cleanName(settings.hello.name)}, now), random_(seed), start_(now),
      now_(now) {}

void LightBot::update(Instant now) {
    const double elapsed = ticksInFrame(now - now_);
    // It has no frames to draw, so in play it wakes only to send.
    if (lastSnapshotAt_ && loaded() && !sampler_.packetDueAfter(elapsed)) return;
    now_ = now;
    for (const auto& [channel, bytes] : connection_.receive(now)) {
        const bool wellFormed = channel == Channel::Unreliable ? receiveSnapshot(bytes) : receiveMessages(bytes);
        if (!wellFormed) return connection_.abandon();
    }
    if (loaded() && !connection_.failed()) play(elapsed);
    connection_.flush(now);
    meter_.noteTime(now, connection_.traffic(), connection_.quality());
}

LinkState LightBot::state() const {
    if (connection_.failed()) return LinkState::Failed;
    if (loaded() && lastSnapshotAt_) return LinkState::Playing;
    return connection_.rejoining() ? LinkState::Rejoining : LinkState::Connecting;
}

bool LightBot::receiveMessages(ByteView bytes) {
    const auto messages = decodeFromServer(bytes, serverMessageTypes<Welcome, Loaded, Character, LobbyState>());
    if (!messages) return false;
    for (const ServerMessage& message : *messages) {
        if (const auto* welcome = std::get_if<Welcome>(&message)) beginMatch(*welcome);
        if (const auto* character = std::get_if<Character>(&message)) match_.ownTally = character->tally;
        if (const auto* lobby = std::get_if<LobbyState>(&message)) match_.lobby.open = lobby->open;
        if (!std::holds_alternative<Loaded>(message)) continue;
        match_.loaded = true;
        if (match_.lobby.open) connection_.send(Channel::Control, encodeFromClient(LobbyReady{.bot = true}));
    }
    return true;
}

void LightBot::beginMatch(const Welcome& welcome) {
    match_ = {.welcome = welcome, .own = {.id = welcome.seat}, .snapshots = SnapshotReader(welcome.epoch, {})};
    pending_ = {};
    lastSnapshotAt_.reset();
    lossesAtWelcome_ = connection_.losses();
}

bool LightBot::receiveSnapshot(ByteView bytes) {
    using Verdict = SnapshotReader::Verdict;
    const Verdict verdict = loaded() ? match_.snapshots.read(bytes) : Verdict::Stale;
    if (verdict == Verdict::Stale || verdict == Verdict::Malformed) return verdict == Verdict::Stale;
    pending_.acknowledge(match_.snapshots.taken().input);
    sampler_.adjustPace(match_.snapshots.taken());
    if (!std::exchange(lastSnapshotAt_, now_)) {
        meter_.noteEntry(match_, connection_.rejoining());
        connection_.markPlaying();
    }
    meter_.noteSnapshot(now_, match_, bytes.size(), 0, 0);
    meter_.noteInputsRun(now_, pending_.inputsRun());
    return true;
}

void LightBot::play(double elapsed) {
    const Snapshot& newest = match_.snapshots.taken();
    sampler_.addFrame({}, elapsed);
    while (lastSnapshotAt_ && !newest.paused && !pending_.full() && sampler_.nextTick()) {
        const double sinceSnapshot = ticksInFrame(now_ - *lastSnapshotAt_);
        pending_.add({nextInput(), stampOf(countOf(newest.tick) + sinceSnapshot - interpolationTicks)});
    }
    if (!lastSnapshotAt_ || newest.paused || pending_.full()) sampler_.discard();
    if (!sampler_.packetDue(elapsed)) return;

    InputPacket packet{.epoch = match_.welcome.epoch, .ack = match_.snapshots.ack()};
    pending_.addTo(packet);
    if (lastSnapshotAt_) packet.arrival = arrivalStampOf(*lastSnapshotAt_ - start_);
    connection_.send(Channel::Unreliable, encodeInputWithin(packet, connection_.payloadBudget()));
    if (!packet.inputs.empty()) meter_.noteInputsSent(now_, packet.last());
}

PlayerInput LightBot::nextInput() {
    if (ticksUntilTurn_-- > 0) return held_;
    ticksUntilTurn_ = random_.below(maxCourseTicks);
    const float course = random_.between(0, 360);
    held_ = {.strike = true, .shoot = true};
    held_.setMove(directionOf(course));
    held_.setAim(course);
    return held_;
}

} // namespace stockade
