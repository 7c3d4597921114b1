#pragma once

#include "server/hub/address_counts.hpp"
#include "server/hub/hub_limits.hpp"
#include "shared/net/hub/hub_messages.hpp"
#include "shared/os/clock.hpp"

#include <set>
#include <unordered_map>

namespace stockade {

struct RegisteredServer {
    Route route;
    hub::Token token = 0;
    PublicKey key{};
    Listing listing;
    std::vector<Endpoint> addresses; ///< Its own, by its word.
    Instant renewedAt;
};

/// The servers that a hub knows, by invite code.
class ServerRegistry {
public:
    /// A server renews every 10 s, and tries many times before this is up.
    static constexpr std::chrono::seconds lifetime{30};

    explicit ServerRegistry(const HubLimits& limits) : limits_(limits) {}

    /// Adds or renews a server that has proved its address and its key. Gives the reason if it cannot.
    [[nodiscard]] std::optional<hub::Refused::Reason> put(InviteCode code, RegisteredServer server, bool listed);
    void remove(InviteCode code);
    void removeExpired(Instant now);

    [[nodiscard]] const RegisteredServer* find(InviteCode code) const;
    /// The listed servers from that code on, as many as fit in one datagram.
    [[nodiscard]] hub::Page page(InviteCode from) const;

    [[nodiscard]] std::size_t size() const { return servers_.size(); }
    [[nodiscard]] std::size_t listed() const { return listed_.size(); }

private:
    HubLimits limits_;
    std::unordered_map<InviteCode, RegisteredServer> servers_;
    std::set<InviteCode> listed_;
    AddressCounts counts_;
};

} // namespace stockade
