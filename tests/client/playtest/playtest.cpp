#include "tests/client/playtest/playtest.hpp"

#include <algorithm>

namespace stockade {
namespace {

template <class T>
void append(std::vector<T>& all, const std::vector<T>& more) {
    all.insert(all.end(), more.begin(), more.end());
}

void drawFrame(Tester& tester, Instant now) {
    tester.nextFrame += tester.framePeriod;
    tester.link.update(now, tester.held);
    const FeedEvents fresh = tester.link.takeEvents();
    tester.events.newMatch |= fresh.newMatch;
    append(tester.events.departed, fresh.departed);
    append(tester.events.announcements, fresh.announcements);
    append(tester.events.chat, fresh.chat);
    append(tester.events.pings, fresh.pings);
    if (const auto scene = tester.link.scene(); scene && tester.eachFrame) tester.eachFrame(*scene);
}

} // namespace

const UnitSighting* drawn(const Scene& scene, Serial serial) {
    const auto unit = std::ranges::find(scene.units, serial, &UnitSighting::serial);
    return unit == scene.units.end() ? nullptr : &*unit;
}

Playtest::Playtest(const Drawing& rows, const LinkConditions& conditions, const ArenaOptions& options)
    : network(conditions, options.seed), transport_(network.listen()) {
    startMatch(rows, options);
}

PeerId Playtest::peerOf(int player) const {
    for (const auto& [peer, guest] : guests_) {
        if (guest.identity == simulatedIdentity(player)) return peer;
    }
    return PeerId::None;
}

Tester& Playtest::dial(int player, const Hello& hello, const std::filesystem::path& record) {
    return testers_.emplace_back(LinkSettings{network.dialer(player), hello, record, mediaCache}, now_);
}

Tester& Playtest::join(int player, const Hello& hello, const std::filesystem::path& record) {
    Tester& tester = dial(player, hello, record);
    if (!runUntil([&] { return tester.link.state() == LinkState::Playing; }, 20)) {
        throw std::runtime_error("could not join: " + tester.link.failure().text);
    }
    return tester;
}

void Playtest::quit(Tester& tester) {
    testers_.remove_if([&](const Tester& one) { return &one == &tester; });
}

void Playtest::startMatch(const Drawing& rows, const ArenaOptions& options) {
    if (clients_) clients_->replicator.flushReliableUpdates();
    clients_.reset();
    arena_ = std::make_unique<Arena>(rows, options);
    clients_ = std::make_unique<MatchClients>(
        arena_->match, *transport_, ReplicationSettings{Epoch{++matches_}, "Home", "drawn", true, maxKbitPerSecond});
    seats_.clear();
    for (auto& [peer, guest] : guests_) bringIn(peer, guest);
}

void Playtest::run(float seconds) {
    runUntil([] { return false; }, seconds);
}

bool Playtest::runUntil(const std::function<bool()>& condition, float seconds) {
    for (const Instant end = now_ + ticksIn(seconds) * tickSpan; now_ < end; advance()) {
        if (condition()) return true;
    }
    return false;
}

/// Moves the clock to the next tick or frame, and runs it.
void Playtest::advance() {
    now_ = nextTick_;
    for (const Tester& tester : testers_) now_ = std::min(now_, tester.nextFrame);
    if (now_ == nextTick_) tick();
    for (Tester& tester : testers_) {
        if (now_ == tester.nextFrame) drawFrame(tester, now_);
    }
}

void Playtest::tick() {
    nextTick_ += tickPeriod;
    for (PeerEvent& event : transport_->receive(now_)) std::visit([this](auto& one) { take(one); }, event);
    if (!paused) {
        if (beforeStep) beforeStep();
        arena_->step(clients_->inputs.addDue(arena_->match.now()));
    }
    lastSnapshots_ = clients_->replicator.sendUpdates(now_, ration);
    transport_->flush(now_);
}

void Playtest::take(const PeerJoined& arrival) {
    const auto stale =
        std::ranges::find(guests_, arrival.identity, [](const auto& one) { return one.second.identity; });
    if (stale != guests_.end()) {
        transport_->close(stale->first, CloseReason::Replaced, {});
        take(PeerLeft{stale->first});
    }
    Guest& guest =
        guests_[arrival.peer] = {arrival.identity, std::get<Hello>(decodeFromClient(arrival.hello).value().at(0))};
    bringIn(arrival.peer, guest);
}

void Playtest::bringIn(PeerId peer, Guest& guest) {
    const bool returning = seats_.contains(guest.identity);
    if (!guest.hello.spectate) {
        if (!returning) seats_[guest.identity] = joinNow(arena_->match, guest.hello.name);
        guest.seat = seats_[guest.identity];
        arena_->command(guest.seat, SetAway{false});
    }
    clients_->add(peer, guest.seat, returning);
}

void Playtest::take(PeerMessage& message) {
    if (!guests_.contains(message.peer)) return;
    if (tamper) tamper(message);
    const auto requests = clients_->receive(message);
    if (!requests) {
        transport_->close(message.peer, CloseReason::Malformed, {});
        return take(PeerLeft{message.peer});
    }
    const Guest& sender = guests_.at(message.peer);
    for (const ClientMessage& request : *requests) {
        if (const auto* order = std::get_if<Order>(&request)) arena_->command(sender.seat, *order);
        const auto* say = std::get_if<Say>(&request);
        if (say == nullptr) continue;
        const Bytes line = encodeFromServer(ChatLine{sender.seat, sender.hello.name, say->text});
        for (const auto& [peer, guest] : guests_) transport_->send(peer, Channel::Control, line);
    }
}

void Playtest::take(const PeerLeft& left) {
    const auto gone = guests_.extract(left.peer);
    if (!gone) return;
    clients_->remove(left.peer);
    arena_->command(gone.mapped().seat, SetAway{true});
}

} // namespace stockade
