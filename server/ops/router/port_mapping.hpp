// A port that the home router forwards to this server.
//
// The mapping is asked for with a short lease and renewed often, so a server that is killed leaves no hole for long,
// and a router that restarts or changes its address is noticed soon. If the server's own port is taken on the router,
// the next few are tried. A port that leads anywhere else is never overwritten or removed.
#pragma once

#include "server/ops/router/gateway.hpp"

namespace stockade {

struct RouterState {
    std::optional<Endpoint> address; ///< Where the internet reaches the server. Empty if the port is not open.
    std::string text;                ///< What happened and what to do about it, for the person who hosts.

    bool operator==(const RouterState&) const = default;
};

/// Its calls block while the router answers.
class PortMapping {
public:
    static constexpr std::chrono::minutes lease{10};
    static constexpr int portsTried = 8;

    /// `listening` is the server's own address and port.
    PortMapping(Endpoint listening, GatewayFinder findGateway);

    /// Opens the port, or renews it. Call it again well within the lease.
    RouterState refresh();
    /// Gives the port back, if one is held. False if the router did not take it.
    bool remove();
    [[nodiscard]] bool holdsPort() const { return held_.has_value(); }

private:
    RouterState ask();
    GatewayError claim(std::uint16_t port);
    [[nodiscard]] Endpoint target() const;
    [[nodiscard]] RouterState refusal(GatewayError error) const;

    Endpoint listening_;
    GatewayFinder findGateway_;
    std::unique_ptr<Gateway> gateway_;
    std::optional<std::uint16_t> held_; ///< The outside port that the router last gave us.
};

} // namespace stockade
