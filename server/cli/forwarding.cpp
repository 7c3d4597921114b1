#include "server/cli/forwarding.hpp"

#include "server/ops/router/upnp_gateway.hpp"

namespace stockade {

Forwarding::Forwarding(HostEnvironment& env, ParentChannel& parent) : env_(env), parent_(parent) {
    if (env.settings.upnp) forwarder_.emplace(env.transport.address(), findUpnpGateway);
}

void Forwarding::update() {
    const std::optional<RouterState> state = forwarder_ ? forwarder_->takeChange() : std::nullopt;
    if (!state) return;
    env_.forwarded = state->address;
    const std::string address = state->address ? toString(*state->address) : "";
    if (state->address) {
        env_.log.info("router port open", {{"address", address}, {"text", state->text}});
    } else {
        env_.log.warn("router port not open", {{"text", state->text}});
    }
    if (env_.settings.attached) parent_.router(address, state->text);
}

void Forwarding::stop() {
    if (!forwarder_) return;
    const PortForwarder::Removal removal = forwarder_->stop();
    if (removal == PortForwarder::Removal::NothingHeld) return;
    const bool removed = removal == PortForwarder::Removal::Removed;
    const std::string text = removed ? "The router has closed the port."
                                     : "The router did not confirm that it has closed the port. Most close it by "
                                       "themselves within " +
                                           std::to_string(PortMapping::lease.count()) + " minutes.";
    if (removed) {
        env_.log.info("router port closed");
    } else {
        env_.log.warn("router port left open", {{"text", text}});
    }
    if (env_.settings.attached) parent_.router("", text);
}

} // namespace stockade
