#pragma once

#include "shared/net/address.hpp"
#include "shared/net/hub/hub_messages.hpp"
#include "shared/net/queries/status_query.hpp"
#include "shared/os/sockets/name_lookup.hpp"

namespace stockade {

/// Reads a hub's list of public servers once, page by page, without ever blocking.
class HubList {
public:
    static constexpr std::size_t maxEntries = 100'000;

    HubList(ServerAddress hub, SendDatagram send, Instant now);

    /// Asks for the next page, if that is due.
    void update(Instant now);
    /// Takes a datagram that may be the hub's.
    void receive(const Route& from, ByteView datagram, Instant now);

    /// Those that have arrived so far.
    [[nodiscard]] const std::vector<FoundServer>& servers() const { return servers_; }
    [[nodiscard]] bool complete() const { return complete_; }
    /// In words for the player. Empty unless it has given up.
    [[nodiscard]] const std::string& failure() const { return failure_; }

private:
    void takePage(const hub::Page& page, Instant now);

    ServerAddress address_;
    SendDatagram send_;
    HostLookup lookup_;
    hub::Token token_;
    hub::Cookie cookie_ = 0;
    std::optional<Endpoint> hub_; ///< Of its addresses, the first that answered.
    InviteCode next_{};

    Instant lookupDeadline_;
    std::optional<Instant> deadline_; ///< For the next page.
    Instant due_ = Instant::min();
    Instant sentAt_;
    std::vector<FoundServer> servers_;
    bool complete_ = false;
    std::string failure_;
};

} // namespace stockade
