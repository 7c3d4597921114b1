#pragma once

#include "client/link/link.hpp"
#include "shared/pilot/pilot.hpp"

namespace stockade {

/// A real client with a pilot where the keyboard would be.
class Bot {
public:
    Bot(LinkSettings settings, std::uint64_t seed, Instant now);

    void update(Instant now);
    void forgetRoundTrips() { link_.forgetRoundTrips(); }

    [[nodiscard]] const Link& link() const { return link_; }
    [[nodiscard]] bool joined() const { return link_.totals().snapshots > 0; }

private:
    Link link_;
    std::uint64_t seed_;
    Pilot pilot_;
};

} // namespace stockade
