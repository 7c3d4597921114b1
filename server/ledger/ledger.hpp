// A fleet's ledger: the one process that has the fleet's key and its database.
//
// SQLite cannot be shared between machines, so the servers of a fleet send their writes here, and this sends every
// change of the lists on to all of them. It also vouches for the key of each server that knows its password.
//
// A delivery is acknowledged only once it is on the disk, and after the changes that follow from it have been sent. So
// a server that has all its acknowledgements also has lists that reflect all it has done.
#pragma once

#include "server/host/fleet/ledger_messages.hpp"
#include "server/host/output/log.hpp"
#include "server/ledger/server_feed.hpp"
#include "shared/net/rate_limit.hpp"
#include "shared/net/server_transport.hpp"

#include <map>

namespace stockade {

class Ledger {
public:
    static constexpr int maxServers = 1000;
    /// How long the ledger may be away before the servers that still run take no more players.
    static constexpr std::chrono::days voucherLife{7};

    struct Member {
        PublicKey key{};
        Endpoint address;
        Date vouchedAt;
        ledger::Reader reader;
        ServerFeed feed;
    };

    Ledger(ServerTransport& transport, const Identity& fleet, Store store, const Log& log);

    /// Deals with all that has arrived. It waits for the disk.
    void runOnce(Instant now, Date date);
    /// Stores an admin's change, and tells every server. Throws SQLite::Exception.
    void change(const AccessChange& change, Date date);
    /// Tells the servers that it is stopping.
    void close();

    [[nodiscard]] Store& store() { return store_; }
    [[nodiscard]] const std::map<PeerId, Member>& members() const { return members_; }

private:
    struct Request {
        PeerId from;
        ledger::Message message;
    };

    void admit(const PeerJoined& arrival, Date date);
    /// All that a server is sent after its voucher.
    [[nodiscard]] ServerFeed::Pieces wholeLists(Date date);
    void listen(const PeerMessage& piece, std::vector<Request>& requests);
    /// Stores every delivery in one transaction, since each costs a wait for the disk.
    [[nodiscard]] std::optional<std::string> storeDeliveries(std::span<const Request> requests, Date date);
    /// Tells every server how the targets of these changes now stand.
    void announce(std::vector<AccessChange> changes);
    void vouch(PeerId peer, Date date);
    void send(PeerId peer, const ledger::Message& message);
    /// Moves every feed on, and drops the servers that have fallen too far behind.
    void pourFeeds();
    void forget(PeerId peer, CloseReason reason);

    ServerTransport& transport_;
    Identity fleet_;
    Store store_;
    const Log& log_;
    std::map<PeerId, Member> members_;
    ServerFeed::Pieces wholeLists_; ///< Kept until they change, since after a restart every server comes at once.
    RateLimit loggedFaults_{20, std::chrono::seconds(1)}; ///< Limited, since any stranger can cause a refusal.
};

} // namespace stockade
