#include "shared/net/secure/frame.hpp"

#include "shared/net/octets.hpp"
#include "shared/text/player_text.hpp"

namespace stockade {
namespace {

constexpr TextLimit detailLimit{.characters = 400, .bytes = 1000};

} // namespace

Bytes encodeCloseFrame(CloseReason reason, std::string_view detail) {
    OctetWriter out;
    out.number(static_cast<std::uint8_t>(reason));
    return out.counted<std::uint16_t>(octetsOf(cleanText(detail, detailLimit))).take();
}

CloseFrame decodeCloseFrame(ByteView body) {
    OctetReader in(body);
    const CloseReason reason{in.number<std::uint8_t>()};
    return {.reason = reason <= CloseReason::NotAllowed ? reason : CloseReason::Refused,
            .detail = cleanText(in.text<std::uint16_t>(), detailLimit)};
}

} // namespace stockade
