// A script says what a faulty end sends, for the fuzzers. It is a run of steps:  kind:1 | number:1 | length:2 | bytes
#pragma once

#include "shared/net/octets.hpp"
#include "tests/loopback/loopback.hpp"

namespace stockade {

enum class ScriptStep : std::uint8_t {
    Datagram,     ///< The bytes, as they are.
    EnetCommands, ///< The bytes, after the header that makes ENet take them as this connection's.
    Unsealed,     ///< A payload on the channel of that number.
    Message,      ///< Sealed, on the channel of that number.
    Frame,        ///< Sealed, of the type of that number.
    Wait,         ///< For that many tenths of a second.
};

/// Plays the next step, unless the connection has not come far enough for it. Gives the time that is to pass.
[[nodiscard]] Duration playStep(OctetReader& script, HandmadeEnd& end, Endpoint other);

} // namespace stockade
