#include "server/replicate/rate/pacer.hpp"

#include "shared/protocol/snapshots/snapshot.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr int maxTicksPerSnapshot = 6;
/// The bucket holds a little more than the longest wait for a snapshot brings in.
constexpr std::chrono::milliseconds bucketSpan{120};
/// A crowd's snapshot waits until there is credit for this many bytes, with all headers.
constexpr std::size_t worthwhileBytes = 600;
/// Enough for the longest header, the player's character and a few units.
constexpr std::size_t minRoom = 96;

} // namespace

void Pacer::refill(Instant now, double rate) {
    const auto bytesIn = [rate](Duration span) { return rate * std::chrono::duration<double>(span).count(); };
    maxCredit_ = bytesIn(bucketSpan);
    credit_ = std::min(credit_ + bytesIn(now - std::clamp(refilledAt_, now - bucketSpan, now)), maxCredit_);
    refilledAt_ = now;
}

bool Pacer::snapshotDue(bool onBeat) {
    if (++ticksWaited_ < ticksPerSnapshot || !(onBeat || heldBack_)) return false;
    heldBack_ = credit() < (ticksWaited_ < maxTicksPerSnapshot ? wanted_ : 1);
    if (!heldBack_) ticksWaited_ = 0;
    return !heldBack_;
}

std::size_t Pacer::reliableShare(std::size_t datagram) const {
    return std::max(credit() - std::min(credit(), datagram + wireOverheadBytes), credit() / 3);
}

std::size_t Pacer::snapshotRoom() const { return std::max(credit(), minRoom + wireOverheadBytes) - wireOverheadBytes; }

void Pacer::spendOnSnapshot(std::size_t bytes, bool whole) {
    spend(bytes + wireOverheadBytes);
    wanted_ = whole ? std::min(bytes + wireOverheadBytes, worthwhileBytes) : worthwhileBytes;
}

} // namespace stockade
