#include "shared/net/paths/path_frames.hpp"

#include "shared/net/field_codec.hpp"
#include "shared/net/paths/datagram_kind.hpp"

namespace stockade {
namespace {

constexpr std::size_t headerBytes = sizeof(DatagramKind) + sizeof(ConnectionId);
static_assert(path::challengeBytes == headerBytes + sealBytes + 1 + sizeof(path::Challenge));

Digest pathKeyFrom(ByteView sessionKey) {
    return digestOf(OctetWriter().bytes(octetsOf("stockade path")).bytes(sessionKey).take());
}

} // namespace

namespace path {

void visitFields(auto& field, Ping& frame) { field(frame.padding); }
void visitFields(auto& field, Challenge& frame) { field(frame.cookie); }
void visitFields(auto& field, Response& frame) { field(frame.cookie); }
void visitFields(auto& /*field*/, Unheard& /*frame*/) {}
void visitFields(auto& field, SizeProbe& frame) { field(frame.bytes); }
void visitFields(auto& field, SizeAck& frame) { field(frame.bytes); }
void visitFields(auto& /*field*/, SizeQuery& /*frame*/) {}
void visitFields(auto& field, SizeReport& frame) { field(frame.bytes); }

} // namespace path

std::optional<ConnectionId> connectionOfPathFrame(ByteView datagram) {
    if (!isOfKind(datagram, DatagramKind::PathFrame) || datagram.size() < headerBytes) return std::nullopt;
    return ConnectionId{OctetReader(datagram.subspan(sizeof(DatagramKind))).number<std::uint64_t>()};
}

PathCipher::PathCipher(const Agreement& agreement)
    : connection_{OctetReader(agreement.transcript).number<std::uint64_t>()},
      cipher_({pathKeyFrom(agreement.keys.receiving), pathKeyFrom(agreement.keys.sending)}) {}

Bytes PathCipher::seal(const path::Frame& frame) {
    WireWriter fields;
    fields(frame);
    Bytes plain = fields.take();
    if (const auto* probe = std::get_if<path::SizeProbe>(&frame)) plain.resize(probe->bytes - headerBytes - sealBytes);

    WireWriter header;
    header(DatagramKind::PathFrame, connection_);
    Bytes datagram = header.take();
    datagram.resize(headerBytes + plain.size() + sealBytes);
    cipher_.seal(Channel::Unreliable, plain, std::span(datagram).subspan(headerBytes));
    return datagram;
}

std::optional<PathCipher::Opened> PathCipher::open(ByteView datagram) {
    if (connectionOfPathFrame(datagram) != connection_) return std::nullopt;
    const std::uint64_t expectedBefore = cipher_.expected(Channel::Unreliable);
    const std::optional<Bytes> plain = cipher_.open(Channel::Unreliable, datagram.subspan(headerBytes));
    if (!plain) return std::nullopt;
    Opened opened{.newest = cipher_.expected(Channel::Unreliable) > expectedBefore};
    WireReader fields(*plain);
    fields(opened.frame);
    return fields.ok() ? std::optional(opened) : std::nullopt;
}

} // namespace stockade
