#pragma once

#include "shared/net/queries/status_query.hpp"

#include <memory>

namespace stockade {

/// Keeps asking servers for their status, about once a second, without ever blocking: for a list in a menu.
class ServerBrowser {
public:
    ServerBrowser();
    ServerBrowser(const ServerBrowser&) = delete;
    ServerBrowser& operator=(const ServerBrowser&) = delete;
    ~ServerBrowser();

    /// For an invite, it measures the ping if a direct route opens, and otherwise takes the hub's word.
    void watch(const ServerAddress& server);
    void forget(const ServerAddress& server);
    /// Reads this hub's list, again and again, in place of any other's.
    void watchHub(const std::optional<ServerAddress>& hub);
    /// Also asks every local network, by IPv4 broadcast and IPv6 multicast, on `firstPort` and the seven after it.
    void watchLan(std::uint16_t firstPort = defaultPort);
    void update(Instant now);

    /// Null unless it has answered in the last few seconds.
    [[nodiscard]] const FoundServer* find(const ServerAddress& server) const;
    /// The servers that have answered a broadcast in the last few seconds, in the order of their first answer.
    [[nodiscard]] std::vector<FoundServer> onLan() const;

    /// The hub's list, which grows while it is first read. A round trip is an estimate, by way of the hub.
    [[nodiscard]] const std::vector<FoundServer>& listed() const;
    [[nodiscard]] bool listComplete() const;
    /// How many readings of this hub's list have ended. Each replaces listed().
    [[nodiscard]] int listReadings() const;
    /// In words for the player. Empty unless the latest reading has failed.
    [[nodiscard]] const std::string& hubFailure() const;

private:
    class Search;
    std::unique_ptr<Search> search_;
};

} // namespace stockade
