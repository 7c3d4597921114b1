#pragma once

#include "shared/net/bytes.hpp"

#include <array>
#include <optional>

namespace stockade {

using Digest = std::array<std::uint8_t, 32>;

/// Lets libsodium pick its fastest code. Whatever makes a key calls it first.
void startSodium();

/// BLAKE2b-256.
[[nodiscard]] Digest digestOf(ByteView bytes);

/// Takes as long wherever they differ.
[[nodiscard]] bool areSameSecret(ByteView one, ByteView other);

/// Encrypts and authenticates, under a key that must never lock anything else. The box is `boxBytes` longer.
[[nodiscard]] Bytes lockBox(ByteView plain, const Digest& key);
/// Empty for the wrong key, or a box that has been changed.
[[nodiscard]] std::optional<Bytes> openBox(ByteView box, const Digest& key);
inline constexpr std::size_t boxBytes = 16;

void fillRandomly(void* bytes, std::size_t count);

/// An integer or an array of bytes that nobody can guess.
template <class Plain>
[[nodiscard]] Plain unguessable() {
    Plain value{};
    fillRandomly(&value, sizeof value);
    return value;
}

} // namespace stockade
