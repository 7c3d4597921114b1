// An input packet, in bits.
//
//   8 epoch | 16 newest snapshot | 64 snapshots taken | 1 has view: 17 x, 17 y | 32 first number | 7 count
//   for each input: 1 differs from the one before (the first, from all zeros):
//                       the changes in move x, move y and aim | 1 buttons differ: aiming, classic, strike, shoot, dash,
//                       use
//                   if it strikes or shoots, the change in the render stamp, less a tick for each input since the last
//   1 has arrival stamp: 16
//
// A change is the Golomb code of its zigzag. Each input is sent many times over, so this is most of a client's traffic.
#include "shared/protocol/input_packet.hpp"

#include "shared/protocol/encoding/bits.hpp"

namespace stockade {
namespace {

constexpr int stampsPerTick = 16;
constexpr int viewBits = 17;
constexpr int moveBits = 8;
constexpr int aimBits = 10;
constexpr int stampBits = 16;
constexpr std::array buttons{&PlayerInput::aiming, &PlayerInput::classic, &PlayerInput::strike,
                             &PlayerInput::shoot,  &PlayerInput::dash,    &PlayerInput::use};

void writePixel(BitWriter& out, float pixels) {
    out.bits(static_cast<std::uint32_t>(std::clamp(pixels, 0.0F, float{(1 << viewBits) - 1})), viewBits);
}

void writeChange(BitWriter& out, std::uint32_t value, std::uint32_t from, int bits) {
    out.golomb(zigzag(wrappedDifference(value, from, bits)));
}

std::uint32_t readChange(BitReader& in, std::uint32_t from, int bits) {
    return lowBits(from + static_cast<std::uint32_t>(unzigzag(in.golomb())), bits);
}

void writeControls(BitWriter& out, const PlayerInput& input, const PlayerInput& last) {
    for (const auto axis : {&PlayerInput::moveX, &PlayerInput::moveY}) {
        writeChange(out, static_cast<std::uint8_t>(input.*axis), static_cast<std::uint8_t>(last.*axis), moveBits);
    }
    writeChange(out, input.aim, last.aim, aimBits);
    const bool differ = std::ranges::any_of(buttons, [&](auto button) { return input.*button != last.*button; });
    out.flag(differ);
    if (!differ) return;
    for (const auto button : buttons) out.flag(input.*button);
}

/// Changes `input` from the last one to the next.
void readControls(BitReader& in, PlayerInput& input) {
    for (const auto axis : {&PlayerInput::moveX, &PlayerInput::moveY}) {
        input.*axis = static_cast<std::int8_t>(readChange(in, static_cast<std::uint8_t>(input.*axis), moveBits));
    }
    input.aim = static_cast<std::uint16_t>(readChange(in, input.aim, aimBits));
    if (!in.flag()) return;
    for (const auto button : buttons) input.*button = in.flag();
}

} // namespace

RenderStamp stampOf(double renderTick) {
    return RenderStamp{static_cast<std::uint16_t>(std::llround(renderTick * stampsPerTick))};
}

float ticksSince(RenderStamp stamp, Tick now) {
    const int stamps = wrappedDifference(countOf(now) * stampsPerTick, static_cast<std::uint32_t>(stamp), stampBits);
    return static_cast<float>(stamps) / stampsPerTick;
}

ArrivalStamp arrivalStampOf(Duration sinceAnyMoment) {
    return ArrivalStamp{static_cast<std::uint16_t>(sinceAnyMoment / std::chrono::milliseconds(1))};
}

Duration timeBetween(ArrivalStamp earlier, ArrivalStamp later) {
    return std::chrono::milliseconds(
        wrappedDifference(static_cast<std::uint32_t>(later), static_cast<std::uint32_t>(earlier), stampBits));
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
    const auto inputs = std::span(packet.inputs).first(std::min(packet.inputs.size(), maxInputsInFlight));
    out.bits(static_cast<std::uint32_t>(inputs.size()), 7);
    PlayerInput last;
    std::uint32_t stamp = 0;
    for (const auto& [input, drawn] : inputs) {
        out.flag(input != last);
        if (input != last) writeControls(out, input, last);
        if (input.strike || input.shoot) {
            writeChange(out, static_cast<std::uint32_t>(drawn), stamp, stampBits);
            stamp = static_cast<std::uint32_t>(drawn);
        }
        last = input;
        stamp += stampsPerTick;
    }
    out.flagged(packet.arrival.has_value(), static_cast<std::uint32_t>(packet.arrival.value_or(ArrivalStamp{})),
                stampBits);
    return {out.bytes().begin(), out.bytes().end()};
}

Bytes encodeInputWithin(InputPacket& packet, std::size_t maxBytes) {
    for (;; packet.inputs.resize(packet.inputs.size() * 7 / 8)) {
        Bytes bytes = encodeInput(packet);
        if (bytes.size() <= maxBytes || packet.inputs.empty()) return bytes;
    }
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
    if (count > maxInputsInFlight) return std::nullopt;
    packet.inputs.resize(count);
    PlayerInput last;
    std::uint32_t stamp = 0;
    for (auto& [input, drawn] : packet.inputs) {
        if (in.flag()) readControls(in, last);
        input = last;
        if (input.strike || input.shoot) {
            stamp = readChange(in, stamp, stampBits);
            drawn = RenderStamp{static_cast<std::uint16_t>(stamp)};
        }
        stamp += stampsPerTick;
    }
    if (in.flag()) packet.arrival = ArrivalStamp{static_cast<std::uint16_t>(in.bits(stampBits))};
    if (!in.good()) return std::nullopt;
    return packet;
}

} // namespace stockade
