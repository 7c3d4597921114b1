// Once there are keys, each payload on Control is a sealed frame:  type:1 | body
// A Close's body:  reason:1 | length:2 | detail in UTF-8
#pragma once

#include "shared/net/bytes.hpp"
#include "shared/net/closing.hpp"

namespace stockade {

/// A frame of any other type is ignored.
enum class FrameType : std::uint8_t { Message = 0, Proof = 1, Welcome = 2, Close = 3 };

struct CloseFrame {
    CloseReason reason = CloseReason::Refused;
    std::string detail;
};

[[nodiscard]] Bytes encodeCloseFrame(CloseReason reason, std::string_view detail);
/// Never fails: a malformed body reads as Refused. The detail is safe to show.
[[nodiscard]] CloseFrame decodeCloseFrame(ByteView body);

} // namespace stockade
