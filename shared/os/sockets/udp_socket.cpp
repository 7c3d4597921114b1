#include "shared/os/sockets/udp_socket.hpp"

#include "shared/os/sockets/socket_address.hpp"
#include "shared/os/system_error.hpp"

#include <fmt/core.h>
#include <poll.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace stockade {
namespace {

constexpr int clientBufferBytes = 256 * 1024;
/// One tick's datagrams from or to a thousand clients must fit.
constexpr int serverBufferBytes = 4 * 1024 * 1024;

/// Room for a datagram's ancillary data. An IPv4 datagram on an IPv6 socket comes with both kinds.
struct alignas(cmsghdr) ControlBuffer {
    std::array<char, CMSG_SPACE(sizeof(in_pktinfo)) + CMSG_SPACE(sizeof(in6_pktinfo))> bytes{};
};

template <class Content>
void setControl(msghdr& message, ControlBuffer& buffer, int level, int type, const Content& content) {
    message.msg_control = &buffer;
    message.msg_controllen = CMSG_SPACE(sizeof content);
    const cmsghdr header{.cmsg_len = CMSG_LEN(sizeof content), .cmsg_level = level, .cmsg_type = type};
    std::memcpy(buffer.bytes.data(), &header, sizeof header);
    std::memcpy(buffer.bytes.data() + CMSG_LEN(0), &content, sizeof content);
}

template <class Content>
std::optional<Content> findControl(msghdr& message, int level, int type) {
    for (cmsghdr* header = CMSG_FIRSTHDR(&message); header != nullptr; header = CMSG_NXTHDR(&message, header)) {
        if (header->cmsg_level != level || header->cmsg_type != type) continue;
        Content content{};
        std::memcpy(&content, CMSG_DATA(header), sizeof content);
        return content;
    }
    return std::nullopt;
}

IpAddress localAddressOf(msghdr& message) {
    if (const auto v4 = findControl<in_pktinfo>(message, IPPROTO_IP, IP_PKTINFO)) {
        return IpAddress::v4(ntohl(v4->ipi_spec_dst.s_addr));
    }
    const auto v6 = findControl<in6_pktinfo>(message, IPPROTO_IPV6, IPV6_PKTINFO);
    if (!v6) return {};
    IpAddress local{std::bit_cast<decltype(IpAddress::bytes)>(v6->ipi6_addr)};
    if (local.isLinkLocal()) local.scope = v6->ipi6_ifindex;
    return local.isMulticast() ? IpAddress{} : local;
}

} // namespace

UdpSocket::UdpSocket() {
    Descriptor socket = openSocket(SOCK_DGRAM, IpAddress::Any);
    if (!socket) throw std::system_error(lastSystemError(), "cannot open a UDP socket");
    adopt(std::move(socket), clientBufferBytes);
}

void UdpSocket::listen(Endpoint address) {
    Descriptor socket = openSocket(SOCK_DGRAM, address.ip);
    const bool opened = static_cast<bool>(socket);
    if (opened) adopt(std::move(socket), serverBufferBytes);
    if (opened && bindSocket(socket_, address)) return;
    const std::error_code cause = lastSystemError();
    const std::string where = address.ip == IpAddress::Any ? "" : " of " + toString(address.ip);
    throw std::system_error(cause, fmt::format("cannot listen on UDP port {}{}", address.port, where));
}

void UdpSocket::adopt(Descriptor socket, int bufferBytes) {
    socket_ = std::move(socket);
    family_ = familyOf(socket_);
    setSocketOption(socket_, SO_BROADCAST, 1);
    setSocketOption(socket_, SO_RCVBUF, bufferBytes);
    setSocketOption(socket_, SO_SNDBUF, bufferBytes);
    setSocketOption(socket_, IP_PKTINFO, 1, IPPROTO_IP);
    if (family_ == AF_INET6) setSocketOption(socket_, IPV6_RECVPKTINFO, 1, IPPROTO_IPV6);
}

bool UdpSocket::send(Endpoint to, std::span<const std::uint8_t> datagram, IpAddress source) const {
    SocketAddress address = socketAddressOf(to, family_);
    iovec content{const_cast<std::uint8_t*>(datagram.data()), datagram.size()};
    msghdr message{.msg_name = &address, .msg_namelen = address.size(), .msg_iov = &content, .msg_iovlen = 1};
    ControlBuffer control;
    if (source.isV4()) {
        setControl(message, control, IPPROTO_IP, IP_PKTINFO, in_pktinfo{.ipi_spec_dst = {htonl(source.v4Bits())}});
    } else if (!source.isUnspecified()) {
        setControl(message, control, IPPROTO_IPV6, IPV6_PKTINFO,
                   in6_pktinfo{std::bit_cast<in6_addr>(source.bytes), source.scope});
    }
    return sendmsg(socket_.number(), &message, 0) >= 0;
}

std::optional<UdpSocket::Received> UdpSocket::receive(std::span<std::uint8_t> buffer) const {
    SocketAddress from{};
    iovec content{buffer.data(), buffer.size()};
    ControlBuffer control;
    msghdr message{.msg_name = &from,
                   .msg_namelen = sizeof from,
                   .msg_iov = &content,
                   .msg_iovlen = 1,
                   .msg_control = &control,
                   .msg_controllen = sizeof control};
    const ssize_t size = recvmsg(socket_.number(), &message, MSG_TRUNC);
    if (size < 0) return std::nullopt;
    return Received{endpointOf(from.any), static_cast<std::size_t>(size), localAddressOf(message)};
}

void UdpSocket::wait(Instant deadline) const {
    const Instant now = Instant::clock::now();
    const std::chrono::nanoseconds left = std::max(deadline, now) - now;
    const timespec timeout{.tv_sec = left.count() / std::nano::den, .tv_nsec = left.count() % std::nano::den};
    pollfd readable{.fd = socket_.number(), .events = POLLIN};
    ppoll(&readable, 1, &timeout, nullptr);
}

Endpoint UdpSocket::address() const { return boundEndpointOf(socket_); }

int UdpSocket::receiveBufferBytes() const {
    int bytes = 0;
    socklen_t length = sizeof bytes;
    getsockopt(socket_.number(), SOL_SOCKET, SO_RCVBUF, &bytes, &length);
    return bytes;
}

} // namespace stockade
