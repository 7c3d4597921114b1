#include "shared/os/sockets/udp_socket.hpp"

#include "shared/os/sockets/socket_address.hpp"
#include "shared/os/system_error.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace stockade {
namespace {

/// Ancillary data is a row of headers, each followed by its content. Both begin on a multiple of this.
constexpr std::size_t controlAlignment = alignof(WSACMSGHDR);

constexpr std::size_t padded(std::size_t bytes) {
    return (bytes + controlAlignment - 1) / controlAlignment * controlAlignment;
}

/// An IPv4 datagram on an IPv6 socket may come with both kinds.
struct alignas(controlAlignment) ControlBuffer {
    std::array<char, 2 * sizeof(WSACMSGHDR) + padded(sizeof(in_pktinfo)) + padded(sizeof(in6_pktinfo))> bytes{};
};

WSABUF bufferOf(std::span<const std::uint8_t> bytes) {
    return {static_cast<ULONG>(bytes.size()), reinterpret_cast<char*>(const_cast<std::uint8_t*>(bytes.data()))};
}

template <class Content>
void setControl(WSAMSG& message, ControlBuffer& buffer, int level, int type, const Content& content) {
    const WSACMSGHDR header{.cmsg_len = sizeof header + sizeof content, .cmsg_level = level, .cmsg_type = type};
    std::memcpy(buffer.bytes.data(), &header, sizeof header);
    std::memcpy(buffer.bytes.data() + sizeof header, &content, sizeof content);
    message.Control = {static_cast<ULONG>(padded(header.cmsg_len)), buffer.bytes.data()};
}

template <class Content>
std::optional<Content> findControl(const WSAMSG& message, int level, int type) {
    WSACMSGHDR header{};
    for (std::size_t at = 0; at + sizeof header + sizeof(Content) <= message.Control.len;
         at += padded(std::max(header.cmsg_len, sizeof header))) {
        std::memcpy(&header, message.Control.buf + at, sizeof header);
        if (header.cmsg_level != level || header.cmsg_type != type) continue;
        Content content{};
        std::memcpy(&content, message.Control.buf + at + sizeof header, sizeof content);
        return content;
    }
    return std::nullopt;
}

IpAddress localAddressOf(const WSAMSG& message) {
    if ((message.dwFlags & (MSG_BCAST | MSG_MCAST)) != 0) return {};
    if (const auto v4 = findControl<in_pktinfo>(message, IPPROTO_IP, IP_PKTINFO)) {
        return IpAddress::v4(ntohl(v4->ipi_addr.s_addr));
    }
    const auto v6 = findControl<in6_pktinfo>(message, IPPROTO_IPV6, IPV6_PKTINFO);
    if (!v6) return {};
    IpAddress local{std::bit_cast<decltype(IpAddress::bytes)>(v6->ipi6_addr)};
    if (local.isLinkLocal() && !local.isV4()) local.scope = v6->ipi6_ifindex;
    return local.isMulticast() ? IpAddress{} : local;
}

/// No DLL exports WSARecvMsg: a socket has to be asked for it.
LPFN_WSARECVMSG findReceiveMessage(const Descriptor& socket) {
    GUID id = WSAID_WSARECVMSG;
    LPFN_WSARECVMSG function = nullptr;
    DWORD size = 0;
    if (WSAIoctl(socket.number(), SIO_GET_EXTENSION_FUNCTION_POINTER, &id, sizeof id, &function, sizeof function, &size,
                 nullptr, nullptr) != 0) {
        throw std::system_error(lastSystemError(), "cannot receive datagrams");
    }
    return function;
}

} // namespace

bool UdpSocket::send(Endpoint to, std::span<const std::uint8_t> datagram, IpAddress source) const {
    SocketAddress address = socketAddressOf(to, family_);
    WSABUF content = bufferOf(datagram);
    WSAMSG message{.name = &address.any, .namelen = address.size(), .lpBuffers = &content, .dwBufferCount = 1};
    ControlBuffer control;
    if (source.isV4()) {
        setControl(message, control, IPPROTO_IP, IP_PKTINFO,
                   in_pktinfo{std::bit_cast<in_addr>(htonl(source.v4Bits()))});
    } else if (!source.isUnspecified()) {
        setControl(message, control, IPPROTO_IPV6, IPV6_PKTINFO,
                   in6_pktinfo{std::bit_cast<in6_addr>(source.bytes), source.scope});
    }
    DWORD sent = 0;
    if (!source.isUnspecified() && WSASendMsg(socket_.number(), &message, 0, &sent, nullptr, nullptr) == 0) return true;
    // Windows refuses a source that is not on the interface which the route leaves by.
    return WSASendTo(socket_.number(), &content, 1, &sent, 0, &address.any, address.size(), nullptr, nullptr) == 0;
}

std::optional<UdpSocket::Received> UdpSocket::receive(std::span<std::uint8_t> buffer) const {
    static const LPFN_WSARECVMSG receiveMessage = findReceiveMessage(socket_);
    // Windows gives no size for a datagram that does not fit, so there is always room for the rest.
    thread_local std::array<std::uint8_t, 65536> overflow;
    std::array parts{bufferOf(buffer), bufferOf(overflow)};
    SocketAddress from{};
    ControlBuffer control;
    WSAMSG message{.name = &from.any,
                   .namelen = sizeof from,
                   .lpBuffers = parts.data(),
                   .dwBufferCount = parts.size(),
                   .Control = {sizeof control, control.bytes.data()}};
    DWORD size = 0;
    if (receiveMessage(socket_.number(), &message, &size, nullptr, nullptr) != 0) return std::nullopt;
    return Received{endpointOf(from.any), size, localAddressOf(message)};
}

void UdpSocket::wait(Instant deadline) const {
    const Instant now = Instant::clock::now();
    // Windows counts whole milliseconds. A wait that was rounded down would end at once, again and again.
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(std::max(deadline, now) - now).count();
    WSAPOLLFD readable{.fd = static_cast<SOCKET>(socket_.number()), .events = POLLRDNORM};
    WSAPoll(&readable, 1, static_cast<int>(std::min<std::int64_t>(left, INT_MAX)));
}

} // namespace stockade
