#pragma once

#include <string>

namespace stockade {

/// How a server stands with its hub.
struct HubStatus {
    std::string invite; ///< CODE@HUB. It is known before the hub has answered, and works only while `registered`.
    bool registered = false;
    std::string problem; ///< For the host, in whole sentences. Empty while registered, and during the first tries.

    bool operator==(const HubStatus&) const = default;
};

} // namespace stockade
