#pragma once

#include "server/cli/parent_channel.hpp"
#include "server/host/host_environment.hpp"
#include "server/ops/router/port_forwarder.hpp"

namespace stockade {

/// Carries out --upnp, if it was given: tells the log, the parent and `admin invite` what the router has done.
class Forwarding {
public:
    Forwarding(HostEnvironment& env, ParentChannel& parent);

    /// Call it on every turn of the loop.
    void update();
    /// Gives the port back, and logs the outcome.
    void stop();

private:
    HostEnvironment& env_;
    ParentChannel& parent_;
    std::optional<PortForwarder> forwarder_;
};

} // namespace stockade
