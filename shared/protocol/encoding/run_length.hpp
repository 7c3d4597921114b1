#pragma once

#include "shared/net/bytes.hpp"

#include <optional>

// Run-length coding, as PackBits: a byte n under 128 is followed by n + 1 bytes to copy, and any other by one byte to
// repeat n - 125 times.
namespace stockade {

[[nodiscard]] Bytes packRuns(ByteView plain);

/// Gives nothing if the runs are cut short, or unpack to more than `maxBytes`.
[[nodiscard]] std::optional<Bytes> unpackRuns(ByteView runs, std::size_t maxBytes);

} // namespace stockade
