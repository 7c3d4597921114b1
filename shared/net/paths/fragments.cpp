#include "shared/net/paths/fragments.hpp"

#include "shared/net/channel.hpp"
#include "shared/net/paths/datagram_kind.hpp"

#include <cassert>

namespace stockade {
namespace {

constexpr std::size_t headerBytes = sizeof(DatagramKind) + 2;
static_assert(maxFragmentsPerDatagram * (minDatagramBytes - headerBytes) >= maxDatagramBytes);

} // namespace

std::vector<Bytes> fragmentsOf(ByteView datagram, std::size_t pathBytes, std::uint8_t number) {
    const std::size_t room = pathBytes - headerBytes;
    const std::size_t count = (datagram.size() + room - 1) / room;
    assert(count <= maxFragmentsPerDatagram);
    std::vector<Bytes> fragments;
    for (std::size_t index = 0; index < count; ++index) {
        const ByteView rest = datagram.subspan(index * room);
        OctetWriter out;
        out.number(static_cast<std::uint16_t>(DatagramKind::Fragment)).number(number);
        out.number(static_cast<std::uint8_t>(index << 4U | count)).bytes(rest.first(std::min(room, rest.size())));
        fragments.push_back(out.take());
    }
    return fragments;
}

std::optional<Bytes> Reassembly::add(ByteView fragment) {
    OctetReader in(fragment);
    in.bytes(sizeof(DatagramKind));
    const auto number = in.number<std::uint8_t>();
    const auto place = in.number<std::uint8_t>();
    const std::size_t index = place >> 4U;
    const std::size_t count = place & 15U;
    if (in.rest().empty() || fragment.size() > maxDatagramBytes) return std::nullopt;
    if (index >= count || count > maxFragmentsPerDatagram) return std::nullopt;

    partials_.resize(places);
    Partial& partial = partials_[number % places];
    if (partial.number != number || partial.count != count) partial = {number, count};
    partial.parts[index].assign(in.rest().begin(), in.rest().end());

    Bytes whole;
    for (const Bytes& part : std::span(partial.parts).first(count)) {
        if (part.empty()) return std::nullopt;
        whole.insert(whole.end(), part.begin(), part.end());
    }
    partial = {};
    return whole;
}

} // namespace stockade
