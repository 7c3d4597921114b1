#include "shared/net/datagrams/datagram_socket.hpp"

namespace stockade {

void DatagramSocket::listen(Endpoint address) {
    socket_.listen(address);
    listensOnAll_ = address.ip.isUnspecified();
}

void DatagramSocket::send(const Route& to, ByteView datagram) {
    if (!socket_.send(to.remote, datagram, to.local)) return;
    traffic_.bytesOut += datagram.size();
    ++traffic_.datagramsOut;
}

std::optional<DatagramSocket::Datagram> DatagramSocket::receive(std::span<std::uint8_t> buffer) {
    const std::optional<UdpSocket::Received> received = socket_.receive(buffer);
    if (!received) return std::nullopt;
    const Route from{received->from, listensOnAll_ ? received->local : IpAddress{}};
    if (received->size == 0 || received->size > buffer.size()) return Datagram{from};
    traffic_.bytesIn += received->size;
    ++traffic_.datagramsIn;
    return Datagram{from, buffer.first(received->size)};
}

} // namespace stockade
