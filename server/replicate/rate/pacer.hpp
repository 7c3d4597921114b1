// Pacing: how one client's rate is spent.
//
// A token bucket fills at the rate, and pays for snapshots and reliable updates. While it can pay for all that there is
// to send, it changes nothing. When it cannot, snapshots first shrink, and the priorities choose what stays in them.
// A small snapshot is mostly headers, so below a certain size they come less often instead, down to 10 a second.
// Reliable updates get what a full snapshot would leave, and at least a third, so neither can starve the other.
#pragma once

#include "shared/net/channel.hpp"

namespace stockade {

/// What a datagram costs beyond its message: the transport's bytes, and the headers of UDP and IPv6.
inline constexpr std::size_t wireOverheadBytes = datagramOverheadBytes + 48;

class Pacer {
public:
    /// Call it once a tick. `rate` is in bytes a second.
    void refill(Instant now, double rate);
    /// Call it once a tick, and if it is true, send a snapshot. They go `onBeat`, unless one has had to wait.
    [[nodiscard]] bool snapshotDue(bool onBeat);

    /// The bytes, with all headers, that may be sent now.
    [[nodiscard]] std::size_t credit() const { return credit_ > 0 ? static_cast<std::size_t>(credit_) : 0; }
    /// How many of them reliable updates may take before a snapshot. `datagram` is the peer's payload budget.
    [[nodiscard]] std::size_t reliableShare(std::size_t datagram) const;
    /// The largest snapshot that the credit pays for, or else the smallest that is any use.
    [[nodiscard]] std::size_t snapshotRoom() const;
    /// Whether the rate is what holds the traffic back.
    [[nodiscard]] bool limited() const { return credit_ < maxCredit_ / 2; }

    void spend(std::size_t bytes) { credit_ -= static_cast<double>(bytes); }
    /// `whole` says that nothing was left out of it for lack of room.
    void spendOnSnapshot(std::size_t bytes, bool whole);

private:
    double credit_ = 0;
    double maxCredit_ = 0;
    Instant refilledAt_ = Instant::min();
    std::size_t wanted_ = 0; ///< The credit that the next snapshot waits for.
    int ticksWaited_ = 1;
    bool heldBack_ = false;
};

} // namespace stockade
