#include "shared/net/paths/path_monitor.hpp"

#include <utility>

namespace stockade {

PathMonitor::PathMonitor(const Agreement& agreement, Path& path, SendDatagram send)
    : cipher_(agreement), path_(path), send_(std::move(send)) {
    restart();
}

void PathMonitor::update(Instant now, Duration roundTrip) {
    mtu_.noteSent(std::exchange(path_.largestSent, 0));
    if (const std::optional<path::Frame> frame = mtu_.poll(now, roundTrip)) send(path_.route, *frame);
    path_.maxBytes = mtu_.bytes();
}

std::optional<PathCipher::Opened> PathMonitor::receive(ByteView datagram) {
    const std::optional<PathCipher::Opened> opened = cipher_.open(datagram);
    if (!opened) return std::nullopt;
    const path::Frame& frame = opened->frame;
    if (const auto* probe = std::get_if<path::SizeProbe>(&frame)) send(path_.route, path::SizeAck{probe->bytes});
    if (const auto* ack = std::get_if<path::SizeAck>(&frame)) mtu_.take(*ack);
    if (std::holds_alternative<path::SizeQuery>(frame)) {
        send(path_.route, path::SizeReport{static_cast<std::uint16_t>(std::exchange(path_.largestReceived, 0))});
    }
    if (const auto* report = std::get_if<path::SizeReport>(&frame)) mtu_.take(*report);
    path_.maxBytes = mtu_.bytes();
    return opened;
}

void PathMonitor::restart() {
    mtu_ = {};
    path_.maxBytes = mtu_.bytes();
}

} // namespace stockade
