#pragma once

#include "shared/net/bytes.hpp"
#include "shared/net/channel.hpp"
#include "shared/net/closing.hpp"

#include <functional>
#include <memory>

namespace stockade {

enum class LinkProgress : std::uint8_t {
    Searching,   ///< Waiting for the server to answer, or to stop being busy.
    Handshaking, ///< The server has answered.
    Connected,   ///< The server may still close it at once, as Full or Banned.
    Closed,      ///< It never reopens; failure() says why.
};

struct ReceivedMessage {
    Channel channel = Channel::Control;
    Bytes bytes;
};

/// The client's end of one connection. Destroying it tells the server that the player has left.
class ClientTransport {
public:
    virtual ~ClientTransport() = default;

    /// Moves the connection on, and gives what has arrived. Call it every frame. Never waits for the network.
    [[nodiscard]] virtual std::vector<ReceivedMessage> receive(Instant now) = 0;
    /// Queues a message until flush(); does nothing unless Connected. Throws std::length_error past the largest message
    /// of its channel.
    virtual void send(Channel channel, ByteView bytes) = 0;
    virtual void flush(Instant now) = 0;

    [[nodiscard]] virtual LinkProgress progress() const = 0;
    [[nodiscard]] virtual const LinkFailure& failure() const = 0;
    [[nodiscard]] virtual std::size_t payloadBudget() const = 0;
    [[nodiscard]] virtual LinkQuality quality() const = 0;
    [[nodiscard]] virtual LinkTraffic traffic() const = 0;
};

/// Starts a connection to one server as one identity; to rejoin is to call it again. The server gets `hello`, of at
/// most maxHelloBytes, with its PeerJoined.
using Dialer = std::function<std::unique_ptr<ClientTransport>(ByteView hello, Instant now)>;

} // namespace stockade
