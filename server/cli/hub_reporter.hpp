#pragma once

#include "server/cli/parent_channel.hpp"
#include "server/host/host_environment.hpp"

namespace stockade {

/// Tells the log and the parent how the server stands with its hub, whenever that changes.
class HubReporter {
public:
    HubReporter(const HostEnvironment& env, ParentChannel& parent) : env_(env), parent_(parent) {}

    /// Call it on every turn of the loop.
    void update();

private:
    const HostEnvironment& env_;
    ParentChannel& parent_;
    std::optional<HubStatus> reported_;
};

} // namespace stockade
