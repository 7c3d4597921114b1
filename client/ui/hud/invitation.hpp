#pragma once

#include "shared/net/hub/hub_status.hpp"

#include <optional>
#include <vector>

namespace stockade::ui {

/// What came of asking the router to forward the port.
struct RouterReport {
    bool open = false;
    std::string address; ///< IP:PORT from outside, or empty.
    std::string text;    ///< In whole sentences. Empty while it is still being asked.
};

/// How others can reach a match that this window hosts.
struct Invitation {
    std::vector<std::string> addresses; ///< This computer's, the best first. Never empty.
    int port = 0;
    std::string fingerprint;
    bool localOnly = false;
    bool listed = false;                ///< The hub was asked to list it.
    std::optional<HubStatus> hub;       ///< Nothing without a hub.
    std::optional<RouterReport> router; ///< Nothing unless the router was asked.
};

} // namespace stockade::ui
