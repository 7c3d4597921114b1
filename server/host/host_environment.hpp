#pragma once

#include "server/host/output/log.hpp"
#include "server/host/settings.hpp"
#include "server/store/store.hpp"
#include "shared/net/server_transport.hpp"

namespace stockade {

class LedgerLink;

/// The world outside the host. A test passes a simulated network and clocks that it moves by hand.
struct HostEnvironment {
    const Settings& settings;
    ServerTransport& transport;
    const Log& log;
    std::function<Instant()> now;
    std::function<Date()> date;

    /// Null unless the server is part of a fleet. It must be ready when the host is made.
    LedgerLink* ledger = nullptr;

    /// Where the router lets the internet reach this server, while --upnp holds a port open.
    std::optional<Endpoint> forwarded;

    // For whoever keeps watch on the server.
    std::function<void(std::string_view phase, Duration time)> phaseTimed = [](std::string_view, Duration) {};
    std::function<void(CloseReason)> refused = [](CloseReason) {};
    std::function<void()> matchEnded = [] {};
    std::function<void(const std::optional<std::string>& failure)> saveEnded = [](const auto&) {};

    /// Throws BadInput if the settings, read anew, would keep a restart from succeeding.
    std::function<void()> checkRestart = [] {};
};

} // namespace stockade
