#pragma once

#include "shared/net/address.hpp"
#include "shared/net/channel.hpp"
#include "shared/net/closing.hpp"
#include "shared/net/hub/hub_status.hpp"
#include "shared/net/queries/server_status.hpp"

#include <variant>

namespace stockade {

/// One connection. Never reused, so a player who rejoins is a new peer with the same identity.
enum class PeerId : std::uint32_t { None = 0 };

/// The peer has proved its identity and the password. Whether it may stay (full, banned) is for the caller to say.
struct PeerJoined {
    PeerId peer = PeerId::None;
    std::string identity; ///< The fingerprint that this server knows the player by.
    Endpoint address;     ///< The player's own, even through a relay.
    Bytes hello;
};

struct PeerMessage {
    PeerId peer = PeerId::None;
    Channel channel = Channel::Control;
    Bytes bytes;
};

/// The peer has proved a new address, and its connection goes on from there.
struct PeerMoved {
    PeerId peer = PeerId::None;
    Endpoint address;
};

struct PeerLeft {
    PeerId peer = PeerId::None;
    CloseReason reason = CloseReason::Left; ///< Left, Lost, TooFast or TooSlow.
};

/// Someone was turned away during the handshake. For logs and metrics.
struct PeerRefused {
    Endpoint address;
    CloseReason reason = CloseReason::Refused;
};

using PeerEvent = std::variant<PeerJoined, PeerMessage, PeerMoved, PeerLeft, PeerRefused>;

/// The server's end: authenticated peers that exchange messages of bytes. Naming a peer that is gone does nothing.
class ServerTransport {
public:
    virtual ~ServerTransport() = default;

    /// Sleeps until the deadline, or until there is reason to call receive().
    virtual void wait(Instant deadline) = 0;
    /// All that has happened since the last call, in order. Never blocks.
    [[nodiscard]] virtual std::vector<PeerEvent> receive(Instant now) = 0;

    /// Queues a message until flush(). Throws std::length_error past the largest message of its channel.
    virtual void send(PeerId peer, Channel channel, ByteView bytes) = 0;
    virtual void flush(Instant now) = 0;
    /// The client is told why, after what was sent on Control. No PeerLeft follows.
    virtual void close(PeerId peer, CloseReason reason, std::string_view detail) = 0;
    /// Blocks until every closed peer has acknowledged its Close, or the deadline. For shutting down.
    virtual void linger(Instant deadline) = 0;

    /// Sets the answer to status queries.
    virtual void setStatus(const ServerStatus& status) = 0;

    /// The largest unreliable message for this peer, so that it takes one datagram. It may change at any receive().
    [[nodiscard]] virtual std::size_t payloadBudget(PeerId peer) const = 0;
    /// The bytes on Bulk that the peer has not acknowledged, by which a sender can pace itself.
    [[nodiscard]] virtual std::size_t bulkBacklog(PeerId peer) const = 0;
    [[nodiscard]] virtual LinkQuality quality(PeerId peer) const = 0;
    [[nodiscard]] virtual LinkTraffic traffic() const = 0;
    /// Null for a server that has no hub.
    [[nodiscard]] virtual const HubStatus* hubStatus() const { return nullptr; }
    /// With the real port, if port 0 was asked for.
    [[nodiscard]] virtual Endpoint address() const = 0;
};

} // namespace stockade
