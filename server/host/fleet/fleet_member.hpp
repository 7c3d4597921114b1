// A server's part in a fleet, whose records, lists and history are kept by one ledger.
//
// The ledger may be away at any moment, and either end may crash. So the server writes what it would have stored to an
// outbox in its own database, a player's gains in one transaction with the save that holds them. It delivers the outbox
// in order, and drops a letter only when the ledger has it on its disk. The ledger knows a letter that it has had
// before, so each counts exactly once.
//
// A ban made here is in force at once. What the ledger says of the lists is put in force only when nothing is owed to
// it, since it then reflects all that was done here, and cannot undo a change that is still on its way.
#pragma once

#include "server/host/fleet/ledger_link.hpp"
#include "server/host/sessions/access_control.hpp"

namespace stockade {

class FleetMember {
public:
    /// Turns `store` to its outbox, and from then on uses only `storage`. Throws BadInput if the outbox is damaged.
    FleetMember(const HostEnvironment& env, AccessControl& access, Storage& storage, Store& store);

    /// Call it on every turn of the loop, after the storage's collect().
    void update();

    /// Whether the ledger has all that has been written so far.
    [[nodiscard]] bool settled() const { return emptyAfter_ == storage_.posted(); }
    /// Whether the ledger is reached, and stored the last that it was sent.
    [[nodiscard]] bool healthy() const { return link_.ready() && !failure_; }
    /// Asks the ledger, once it has all that has been written so far.
    void ask(ledger::Question question, LedgerLink::Then then);

private:
    void readOutbox();
    void deliver(std::vector<Letter> letters);
    void endAttempt(const Storage::Failure& failure);

    const HostEnvironment& env_;
    LedgerLink& link_;
    AccessControl& access_;
    Storage& storage_;
    std::int64_t delivered_ = 0;              ///< The number of the last letter that the ledger has.
    std::optional<std::uint64_t> emptyAfter_; ///< The outbox was last found empty after so many of the storage's jobs.
    bool attempting_ = false;
    Instant attemptDue_ = Instant::min();
    Storage::Failure failure_;
    std::vector<std::pair<ledger::Question, LedgerLink::Then>> questions_;
};

/// Makes a FleetMember if the environment has a ledger.
[[nodiscard]] std::unique_ptr<FleetMember> fleetMemberFor(const HostEnvironment& env, AccessControl& access,
                                                          Storage& storage, Store& store);

} // namespace stockade
