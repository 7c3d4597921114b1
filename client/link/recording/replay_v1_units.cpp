// The units of a snapshot of protocol 1, and their baselines. "rare" marks a removal, or a change of status.
//
//   golomb count of updates; if any, 4 bits of order for each of x, y and facing, and for each update:
//     golomb slots passed over | 1 rare | rare ? 1 gone
//     gone:               2 fate
//     into an empty slot: x, y, facing, health, state, attacks, flags, serial, kind, player, each flagged against 0
//     otherwise:          golomb(order) of the zigzag of x, y and facing; then, if rare, the next four, flagged
#include "client/link/recording/replay_v1.hpp"

#include <deque>

namespace stockade::replay_v1 {
namespace {

constexpr int positionBits = 18;
constexpr int facingBits = 6;

struct SlotBaseline {
    UnitState state;
    Tick tick{};
    int velocityX = 0; ///< In 64ths of a step a tick.
    int velocityY = 0;

    [[nodiscard]] UnitState predictedAt(Tick now) const {
        const int ticks = std::min(now - tick, 255) & 255;
        UnitState predicted = state;
        predicted.x += static_cast<std::uint32_t>((velocityX * ticks + 32) >> 6);
        predicted.y += static_cast<std::uint32_t>((velocityY * ticks + 32) >> 6);
        return predicted;
    }

    [[nodiscard]] SlotBaseline after(const UnitState& next, Tick now) const {
        if (state.serial == 0 || (next.x == state.x && next.y == state.y)) return {next, now};
        const auto velocity = [&](int old, std::uint32_t from, std::uint32_t to) {
            const int latest =
                std::clamp(static_cast<std::int32_t>(to - from), -511, 511) * 64 / std::max(now - tick, 1);
            return (velocityX | velocityY) == 0 ? latest : (latest + old) / 2;
        };
        const int east = velocity(velocityX, state.x, next.x);
        const int south = velocity(velocityY, state.y, next.y);
        return {next, now, (east | south) == 0 ? 1 : east, south};
    }
};

template <class Field>
void readFlagged(BitReader& in, Field& field, int bits) {
    if (in.flag()) field = static_cast<Field>(in.bits(bits));
}

template <class Field>
void readResidual(BitReader& in, Field& field, int bits, int order) {
    field = static_cast<Field>(lowBits(field + static_cast<std::uint32_t>(unzigzag(in.golomb(order))), bits));
}

void readStatus(BitReader& in, UnitState& state) {
    readFlagged(in, state.health, 8);
    readFlagged(in, state.state, 6);
    readFlagged(in, state.attacks, 2);
    readFlagged(in, state.flags, 8);
}

void readArrival(BitReader& in, UnitState& state) {
    readFlagged(in, state.x, positionBits);
    readFlagged(in, state.y, positionBits);
    readFlagged(in, state.facing, facingBits);
    readStatus(in, state);
    readFlagged(in, state.serial, 32);
    readFlagged(in, state.kind, 8);
    readFlagged(in, state.player, 10);
}

class OldUnitsReader {
public:
    bool operator()(BitReader& in, const DeltaBaselines& head, Snapshot& snapshot, UnitChanges& /*units*/) {
        catchUpWith(head);
        if (!readUpdates(in, snapshot)) return false;
        pending_.push_back(snapshot);
        return true;
    }

private:
    void catchUpWith(const DeltaBaselines& head) {
        for (; !pending_.empty() && pending_.front().sequence <= head.basis(); pending_.pop_front()) {
            for (const UnitUpdate& update : pending_.front().updates) {
                SlotBaseline& baseline = slots_[update.slot];
                baseline =
                    update.fate == Fate::Present ? baseline.after(update.state, pending_.front().tick) : SlotBaseline{};
            }
        }
        if (head.fresh()) std::ranges::fill(slots_, SlotBaseline{});
    }

    bool readUpdates(BitReader& in, Snapshot& snapshot) {
        const std::uint32_t count = in.golomb();
        std::array<int, 3> orders{};
        for (int& order : orders) order = count > 0 ? static_cast<int>(in.bits(4)) : 0;
        for (std::uint32_t slot = 0; snapshot.updates.size() < count; ++slot) {
            slot += in.golomb();
            if (slot >= maxSlots || !in.good()) return false;
            slots_.resize(std::max(slots_.size(), slot + std::size_t{1}));
            UnitUpdate& update = snapshot.updates.emplace_back(UnitUpdate{.slot = static_cast<Slot>(slot)});
            const bool rare = in.flag();
            if (rare && in.flag()) {
                update.fate = Fate{static_cast<std::uint8_t>(in.bits(2))};
                if (update.fate == Fate::Present) return false;
            } else if (slots_[slot].state.serial == 0) {
                readArrival(in, update.state);
            } else {
                update.state = slots_[slot].predictedAt(snapshot.tick);
                readResidual(in, update.state.x, positionBits, orders[0]);
                readResidual(in, update.state.y, positionBits, orders[1]);
                readResidual(in, update.state.facing, facingBits, orders[2]);
                if (rare) readStatus(in, update.state);
            }
        }
        return true;
    }

    std::vector<SlotBaseline> slots_;
    std::deque<Snapshot> pending_;
};

} // namespace

UnitsDecoder unitsDecoder() { return OldUnitsReader(); }

} // namespace stockade::replay_v1
