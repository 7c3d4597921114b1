// Fragmentation of ENet's datagrams, for a path that cannot carry them whole.
//
// ENet cuts a reliable message to its MTU once, and resends those same parts for ever, so it cannot follow a path that
// shrinks. It therefore always works at the full size, and a datagram that is too large for the path is split here.
// Snapshots are made to fit the path, and so are seldom split.
//
//   FF FE | datagram's number:1 | index:4 bits | count:4 bits | bytes
#pragma once

#include "shared/net/bytes.hpp"

#include <array>
#include <optional>

namespace stockade {

/// Enough for the largest datagram on the smallest path.
inline constexpr std::size_t maxFragmentsPerDatagram = 3;

/// Each fragment has at most `pathBytes`.
[[nodiscard]] std::vector<Bytes> fragmentsOf(ByteView datagram, std::size_t pathBytes, std::uint8_t number);

class Reassembly {
public:
    /// Gives the datagram once its last missing fragment has come.
    [[nodiscard]] std::optional<Bytes> add(ByteView fragment);

private:
    struct Partial {
        std::uint8_t number = 0;
        std::size_t count = 0;
        std::array<Bytes, maxFragmentsPerDatagram> parts;
    };

    /// A datagram takes the place of an unfinished one that is this many before it, so memory is bounded.
    static constexpr std::size_t places = 32;
    std::vector<Partial> partials_; ///< Empty until a fragment comes.
};

} // namespace stockade
