// An input packet, in bits.
//
//   8 epoch | 16 newest snapshot | 64 snapshots taken | 1 has view: 17 x, 17 y | 32 first number | 7 count
//   for each input: 1 differs from the one before (the first, from all zeros):
//                       8 move x, 8 move y, 10 aim, and 1 each of aiming, classic, strike, shoot, dash, use
//                   if it strikes or shoots, 16 render stamp
#include "shared/protocol/input_packet.hpp"

#include "shared/protocol/encoding/bits.hpp"

namespace stockade {
namespace {

constexpr int stampsPerTick = 16;
constexpr int viewBits = 17;
constexpr std::array buttons{&PlayerInput::aiming, &PlayerInput::classic, &PlayerInput::strike,
                             &PlayerInput::shoot,  &PlayerInput::dash,    &PlayerInput::use};

void writePixel(BitWriter& out, float pixels) {
    out.bits(static_cast<std::uint32_t>(std::clamp(pixels, 0.0F, float{(1 << viewBits) - 1})), viewBits);
}

void writeControls(BitWriter& out, const PlayerInput& input) {
    out.bits(static_cast<std::uint8_t>(input.moveX), 8);
    out.bits(static_cast<std::uint8_t>(input.moveY), 8);
    out.bits(input.aim, 10);
    for (const auto button : buttons) out.flag(input.*button);
}

PlayerInput readControls(BitReader& in) {
    PlayerInput input;
    input.moveX = static_cast<std::int8_t>(in.bits(8));
    input.moveY = static_cast<std::int8_t>(in.bits(8));
    input.aim = static_cast<std::uint16_t>(in.bits(10));
    for (const auto button : buttons) input.*button = in.flag();
    return input;
}

} // namespace

RenderStamp stampOf(double renderTick) {
    return RenderStamp{static_cast<std::uint16_t>(std::llround(renderTick * stampsPerTick))};
}

float ticksSince(RenderStamp stamp, Tick now) {
    const int stamps = wrappedDifference(countOf(now) * stampsPerTick, static_cast<std::uint32_t>(stamp), 16);
    return static_cast<float>(stamps) / stampsPerTick;
}

Bytes encodeInput(const InputPacket& packet) {
    BitWriter out;
    out.bits(static_cast<std::uint32_t>(packet.epoch), 8);
    out.bits(packet.ack.newest, 16);
    out.bits(static_cast<std::uint32_t>(packet.ack.taken), 32);
    out.bits(static_cast<std::uint32_t>(packet.ack.taken >> 32U), 32);
    out.flag(packet.view.has_value());
    if (packet.view) {
        writePixel(out, packet.view->x);
        writePixel(out, packet.view->y);
    }
    out.bits(packet.first, 32);
    const auto inputs = std::span(packet.inputs).first(std::min(packet.inputs.size(), mostInputsInFlight));
    out.bits(static_cast<std::uint32_t>(inputs.size()), 7);
    PlayerInput last;
    for (const auto& [input, drawn] : inputs) {
        out.flag(input != last);
        if (input != last) writeControls(out, input);
        if (input.strike || input.shoot) out.bits(static_cast<std::uint32_t>(drawn), 16);
        last = input;
    }
    return {out.bytes().begin(), out.bytes().end()};
}

std::optional<InputPacket> decodeInput(ByteView bytes) {
    BitReader in(bytes);
    InputPacket packet;
    packet.epoch = Epoch{static_cast<std::uint8_t>(in.bits(8))};
    packet.ack.newest = static_cast<std::uint16_t>(in.bits(16));
    packet.ack.taken = in.bits(32);
    packet.ack.taken |= std::uint64_t{in.bits(32)} << 32U;
    if (in.flag()) packet.view = Vec2{static_cast<float>(in.bits(viewBits)), static_cast<float>(in.bits(viewBits))};
    packet.first = in.bits(32);
    const std::size_t count = in.bits(7);
    if (count > mostInputsInFlight) return std::nullopt;
    packet.inputs.resize(count);
    PlayerInput last;
    for (auto& [input, drawn] : packet.inputs) {
        if (in.flag()) last = readControls(in);
        input = last;
        if (input.strike || input.shoot) drawn = RenderStamp{static_cast<std::uint16_t>(in.bits(16))};
    }
    if (!in.good()) return std::nullopt;
    return packet;
}

} // namespace stockade
