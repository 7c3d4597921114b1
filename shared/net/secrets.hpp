#pragma once

#include "shared/net/bytes.hpp"

#include <array>

namespace stockade {

using Digest = std::array<std::uint8_t, 32>;

/// Lets libsodium pick its fastest code. Whatever makes a key calls it first.
void startSodium();

/// BLAKE2b-256.
[[nodiscard]] Digest digestOf(ByteView bytes);

void fillRandomly(void* bytes, std::size_t count);

/// An integer or an array of bytes that nobody can guess.
template <class Plain>
[[nodiscard]] Plain unguessable() {
    Plain value{};
    fillRandomly(&value, sizeof value);
    return value;
}

} // namespace stockade
