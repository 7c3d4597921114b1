#pragma once

#include "shared/net/bytes.hpp"

#include <array>
#include <optional>

namespace stockade {

using Digest = std::array<std::uint8_t, 32>;

/// Lets libsodium pick its fastest code. Call it before making any key.
void startSodium();

/// BLAKE2b-256.
[[nodiscard]] Digest digestOf(ByteView bytes);

/// The time that it takes does not reveal where they differ.
[[nodiscard]] bool equalInConstantTime(ByteView one, ByteView other);

/// Encrypts and authenticates, with a nonce of zeros, so a key must be used only once. The box is `boxBytes` longer.
[[nodiscard]] Bytes lockBox(ByteView plain, const Digest& key);
/// Empty for the wrong key, or a box that has been changed.
[[nodiscard]] std::optional<Bytes> openBox(ByteView box, const Digest& key);
inline constexpr std::size_t boxBytes = 16;

void fillRandomly(void* bytes, std::size_t count);

/// An integer or an array of bytes from the system's secure random generator.
template <class Plain>
[[nodiscard]] Plain secureRandom() {
    Plain value{};
    fillRandomly(&value, sizeof value);
    return value;
}

} // namespace stockade
