// What the two ends of a connection say about the path between them. These frames travel outside ENet, each in a
// datagram of its own, because each must take one particular route or have one particular size.
//
//   FF FD | connection id:8 | sealed(type:1 | body)
#pragma once

#include "shared/net/secure/handshake.hpp"

#include <variant>

namespace stockade {

/// Names a connection whatever its route. Both ends take it from the handshake's transcript.
enum class ConnectionId : std::uint64_t {};

namespace path {

/// From the client: challenge me on the route that this takes.
struct Ping {
    std::uint64_t padding = 0; ///< Makes it as long as the answer.
};
/// From the server. Only someone who receives on that route learns the cookie.
struct Challenge {
    std::uint64_t cookie = 0;
};
/// From the client, on the same route: use this route from now on.
struct Response {
    std::uint64_t cookie = 0;
};
/// From the server: nothing of yours has come for a while.
struct Unheard {};

/// Padded so that its datagram has this size.
struct SizeProbe {
    std::uint16_t bytes = 0;
};
struct SizeAck {
    std::uint16_t bytes = 0;
};
/// What is the largest datagram that you have had since I last asked?
struct SizeQuery {};
struct SizeReport {
    std::uint16_t bytes = 0;
};

/// The order gives the numbers on the wire, so add only at the end.
using Frame = std::variant<Ping, Challenge, Response, Unheard, SizeProbe, SizeAck, SizeQuery, SizeReport>;

/// The size of a datagram that holds a Ping, a Challenge or a Response.
inline constexpr std::size_t challengeBytes = 37;

} // namespace path

/// Empty unless the datagram has the form of a path frame.
[[nodiscard]] std::optional<ConnectionId> connectionOfPathFrame(ByteView datagram);

/// Seals and opens one connection's path frames, under keys of their own.
class PathCipher {
public:
    struct Opened {
        path::Frame frame;
        bool newest = false; ///< No frame that was sent after it has arrived yet.
    };

    explicit PathCipher(const Agreement& agreement);

    [[nodiscard]] ConnectionId connection() const { return connection_; }
    [[nodiscard]] Bytes seal(const path::Frame& frame);
    /// Empty for a datagram that is forged, damaged or replayed.
    [[nodiscard]] std::optional<Opened> open(ByteView datagram);

private:
    ConnectionId connection_;
    Cipher cipher_;
};

} // namespace stockade
