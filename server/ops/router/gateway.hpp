#pragma once

#include "shared/os/sockets/ip_address.hpp"

#include <chrono>
#include <functional>
#include <memory>

namespace stockade {

/// The error codes of UPnP's WANIPConnection service that we act on. A router may give any other number.
enum class GatewayError : std::int16_t {
    NoAnswer = -1,
    None = 0,
    NotAuthorized = 606,
    PortTaken = 718,
    OnlyPermanentLeases = 725,
    PortReserved = 729,
};

/// A home router's table of forwarded UDP ports. Every call blocks while the router answers.
class Gateway {
public:
    virtual ~Gateway() = default;

    /// This machine's address, as the router sees it.
    [[nodiscard]] virtual IpAddress insideAddress() const = 0;
    /// Empty if the router names none.
    [[nodiscard]] virtual std::optional<IpAddress> outsideAddress() = 0;
    /// Where an outside port leads. Empty if nowhere, or if the router will not say.
    [[nodiscard]] virtual std::optional<Endpoint> targetOf(std::uint16_t port) = 0;
    /// A lease of 0 never ends.
    virtual GatewayError forward(std::uint16_t port, Endpoint target, std::chrono::seconds lease) = 0;
    virtual GatewayError remove(std::uint16_t port) = 0;
};

/// Searches the LAN that an IPv4 address of this machine is on, or the best LAN if it is unspecified. Null if no
/// router answers.
using GatewayFinder = std::function<std::unique_ptr<Gateway>(IpAddress local)>;

} // namespace stockade
