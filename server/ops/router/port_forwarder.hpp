#pragma once

#include "server/ops/router/port_mapping.hpp"
#include "shared/os/clock.hpp"

namespace stockade {

/// Keeps a PortMapping up on a thread of its own, so that the tick never waits for the router.
class PortForwarder {
public:
    enum class Removal : std::uint8_t { NothingHeld, Removed, Failed };

    /// `interval` is between renewals, and between tries after a failure.
    PortForwarder(Endpoint listening, GatewayFinder findGateway, Duration interval = std::chrono::minutes(1));
    PortForwarder(const PortForwarder&) = delete;
    PortForwarder& operator=(const PortForwarder&) = delete;
    ~PortForwarder();

    /// The state, if it has changed since the last call.
    [[nodiscard]] std::optional<RouterState> takeChange();
    /// Ends the renewals and removes the mapping. It waits for at most `limit`, and not at all if no port is held or
    /// being asked for.
    Removal stop(Duration limit = std::chrono::seconds(2));

private:
    struct Shared;
    std::shared_ptr<Shared>
        shared_; ///< With the thread, which may outlive this: a call to a router cannot be cut short.
};

} // namespace stockade
