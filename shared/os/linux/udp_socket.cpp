#include "shared/os/sockets/udp_socket.hpp"

#include "shared/os/sockets/socket_address.hpp"

#include <poll.h>

#include <algorithm>
#include <bit>
#include <cstring>

namespace stockade {
namespace {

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

} // namespace stockade
