#pragma once

#include "shared/net/server_transport.hpp"

namespace stockade {

/// A server's transport with no network behind it: what is sent piles up, and nothing arrives.
class Outbox final : public ServerTransport {
public:
    std::vector<PeerMessage> sent;

    void send(PeerId peer, Channel channel, ByteView bytes) override {
        checkMessageSize(channel, bytes.size(), payloadBudget(peer));
        sent.push_back({peer, channel, {bytes.begin(), bytes.end()}});
    }
    [[nodiscard]] std::size_t payloadBudget(PeerId /*peer*/) const override { return maxUnreliableBytes; }

    void wait(Instant /*deadline*/) override {}
    [[nodiscard]] std::vector<PeerEvent> receive(Instant /*now*/) override { return {}; }
    void flush(Instant /*now*/) override {}
    void close(PeerId /*peer*/, CloseReason /*reason*/, std::string_view /*detail*/) override {}
    void linger(Instant /*deadline*/) override {}
    void setStatus(const ServerStatus& /*status*/) override {}
    [[nodiscard]] std::size_t bulkBacklog(PeerId /*peer*/) const override { return 0; }
    [[nodiscard]] LinkQuality quality(PeerId /*peer*/) const override { return {}; }
    [[nodiscard]] LinkTraffic traffic() const override { return {}; }
    [[nodiscard]] Endpoint address() const override { return {}; }
};

} // namespace stockade
