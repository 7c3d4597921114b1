#pragma once

#include "server/hub/address_counts.hpp"
#include "server/hub/hub_limits.hpp"
#include "shared/net/hub/invite_code.hpp"
#include "shared/net/paths/route.hpp"
#include "shared/net/rate_limit.hpp"

#include <unordered_map>

namespace stockade {

/// In bytes, each way: 1 Mbit/s. Play takes under a third of that, and the burst holds a download's whole window.
inline constexpr RateLimit bytesPerRelay(128 * 1024, std::chrono::microseconds(8));

/// Joins one client to one server.
struct OpenRelay {
    Route client;
    InviteCode server{};
    Instant clientHeardAt;
    bool accepted = false; ///< By the server. Nothing is forwarded until then.
    RateLimit toServer = bytesPerRelay;
    RateLimit toClient = bytesPerRelay;
};

class RelayTable {
public:
    /// Only the client keeps a relay open, so a server cannot go on sending to one that has left.
    static constexpr std::chrono::seconds lifetime{10};

    explicit RelayTable(const HubLimits& limits) : limits_(limits) {}

    /// Opens the relay, or renews it. False if there is no room.
    [[nodiscard]] bool open(RelayId id, const Route& client, InviteCode server, Instant now);
    void removeExpired(Instant now);

    [[nodiscard]] OpenRelay* find(RelayId id);
    [[nodiscard]] std::size_t size() const { return relays_.size(); }

private:
    HubLimits limits_;
    std::unordered_map<RelayId, OpenRelay> relays_;
    AddressCounts counts_;
};

} // namespace stockade
