#include "server/ops/router/port_mapping.hpp"

#include <fmt/core.h>

#include <utility>
#include <vector>

namespace stockade {
namespace {

bool isTaken(GatewayError error) { return error == GatewayError::PortTaken || error == GatewayError::PortReserved; }

RouterState notPublic(std::optional<IpAddress> outside) {
    const std::string fault =
        outside && !outside->isUnspecified()
            ? fmt::format("The router's outside address, {}, is not public: it is", toString(*outside))
            : "The router names no public address: it is offline, or";
    return {.text = fault + " behind another router or your provider's. Opening a port on it would let nobody in. "
                            "Invite friends through a hub instead."};
}

} // namespace

PortMapping::PortMapping(Endpoint listening, GatewayFinder findGateway)
    : listening_(listening), findGateway_(std::move(findGateway)) {}

RouterState PortMapping::refresh() {
    const IpAddress ip = listening_.ip;
    if (!ip.isUnspecified() && (!ip.isV4() || ip.isLoopback())) {
        return {.text = fmt::format("The router was not asked to open a port, since it cannot forward to {}, the only "
                                    "address that the server listens on.",
                                    toString(ip))};
    }
    if (held_) {
        if (RouterState state = ask(); state.address) return state;
    }
    // A router that has restarted may answer at another address or port, so any failure calls for a new search.
    if (std::unique_ptr<Gateway> found = findGateway_(ip)) {
        gateway_ = std::move(found);
        return ask();
    }
    return {.text = fmt::format("No router answered the request to open a port. Turn on UPnP in the router's settings, "
                                "forward UDP port {} to this machine there, or invite friends through a hub.",
                                listening_.port)};
}

bool PortMapping::remove() {
    const std::optional<std::uint16_t> port = std::exchange(held_, std::nullopt);
    if (!port || gateway_->targetOf(*port).value_or(target()) != target()) return true;
    return gateway_->remove(*port) == GatewayError::None;
}

RouterState PortMapping::ask() {
    const std::optional<IpAddress> outside = gateway_->outsideAddress();
    if (!outside || !outside->isPublic()) return notPublic(outside);

    // The port that we hold comes first, since friends have been told of it.
    std::vector<std::uint16_t> ports;
    if (held_) ports.push_back(*held_);
    for (int port = listening_.port; port < listening_.port + portsTried && port <= UINT16_MAX; ++port) {
        ports.push_back(static_cast<std::uint16_t>(port));
    }
    for (const std::uint16_t port : ports) {
        const GatewayError error = claim(port);
        if (isTaken(error)) continue;
        if (error != GatewayError::None) return refusal(error);
        held_ = port;
        const Endpoint address{*outside, port};
        const std::string instead =
            port == listening_.port ? "" : fmt::format(", since port {} was taken", listening_.port);
        return {address, fmt::format("The router has opened UDP port {}{}. Friends can join {}.", port, instead,
                                     toString(address))};
    }
    held_.reset();
    return refusal(GatewayError::PortTaken);
}

GatewayError PortMapping::claim(std::uint16_t port) {
    // Many routers would let us overwrite the mapping of another program on this machine.
    const std::optional<Endpoint> present = gateway_->targetOf(port);
    if (present && present != target()) return GatewayError::PortTaken;

    const auto forward = [&] {
        const GatewayError error = gateway_->forward(port, target(), lease);
        return error == GatewayError::OnlyPermanentLeases ? gateway_->forward(port, target(), {}) : error;
    };
    const GatewayError error = forward();
    if (!present || !isTaken(error)) return error;
    // Some routers take a renewal for a conflict.
    gateway_->remove(port);
    return forward();
}

Endpoint PortMapping::target() const {
    return {listening_.ip.isUnspecified() ? gateway_->insideAddress() : listening_.ip, listening_.port};
}

RouterState PortMapping::refusal(GatewayError error) const {
    std::string cause = fmt::format("it gave UPnP error {}", static_cast<int>(error));
    if (error == GatewayError::NoAnswer) cause = "it stopped answering";
    if (error == GatewayError::NotAuthorized) cause = "its settings do not allow it";
    if (error == GatewayError::PortTaken) cause = "that port and the next few are taken, or not allowed";
    return {.text = fmt::format("The router did not open UDP port {}: {}. Forward the port to {} in the router's "
                                "settings, or invite friends through a hub.",
                                listening_.port, cause, toString(target().ip))};
}

} // namespace stockade
