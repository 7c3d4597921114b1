#pragma once

#include "server/replicate/snapshots/quantised_world.hpp"
#include "shared/protocol/snapshots/snapshot_codec.hpp"

namespace stockade {

/// Where one client looks.
struct Outlook {
    Outlook() = default;
    Outlook(Vec2 focus, const Grid& grid);

    std::uint32_t x = 0; ///< Of the focus, in the steps of UnitState.
    std::uint32_t y = 0;
    Patch screen;
    Patch entry; ///< Units are sent from here on, a little before they are drawn...
    Patch exit;  ///< ...until they leave this, so that one on the edge does not come and go.
};

/// What one snapshot may cost.
struct Allowance {
    std::size_t bytes = 0;
    /// Of a crowd, the units that are neither near nor dangerous go in every other snapshot at most.
    bool busy = false;
};

/// A slot's claim on room in the next snapshot.
struct Claim {
    std::uint16_t priority = 0;
    std::uint16_t size = 0; ///< 0 with nothing to send.
};

/// Memory that each viewer needs only while it writes, and so shares with the others.
struct ViewerScratch {
    std::vector<Claim> claims; ///< By slot.
    std::vector<Slot> freeSlots;
    BitWriter out;
};

/// One client's snapshots: which units it has, in which slots, and which of them to tell it about next.
class Viewer {
public:
    void acknowledge(SnapshotAck ack);

    /// Adds a sequence and updates to the header. The bytes are good until the scratch is next used. A viewer reads
    /// only rounds of the census that cover its outlook.
    [[nodiscard]] ByteView write(const Snapshot& header, const Outlook& outlook, Census& census, Allowance allowance,
                                 ViewerScratch& scratch);

    /// Units in the last snapshot's view, sent or not.
    [[nodiscard]] std::size_t viewed() const { return viewed_; }
    /// Whether the client has acknowledged a snapshot of the last two seconds.
    [[nodiscard]] bool listening() const { return !baselines_.fresh(); }

private:
    struct Tenant {
        std::uint32_t index = 0;
        std::uint32_t serial = 0;  ///< 0 while the slot is free.
        std::uint32_t changed = 0; ///< The first sequence that could carry its present state or fate.
        std::uint32_t sent = 0;    ///< The last sequence that carried it, or one before it arrived.
        Fate fate = Fate::OutOfView;
        bool announced = false;
    };

    void review(Outlook outlook, bool busy, Census& census, std::uint32_t mark, ViewerScratch& scratch);
    void admit(const Outlook& outlook, Census& census, std::uint32_t mark, ViewerScratch& scratch);
    void grant(Census& census, std::span<const Claim> claims);

    DeltaBaselines baselines_;
    std::vector<Tenant> tenants_; ///< By slot.
    Snapshot next_;
    SnapshotAck ack_; ///< The newest since the last snapshot. It waits for the next, which reads the ledger anyway.
    std::uint32_t sequence_ = 0;
    std::uint32_t lastRound_ = 0;
    float roomPerByte_ = 1; ///< The size of the claims that a byte of the last snapshot held.
    std::size_t viewed_ = 0;
};

} // namespace stockade
