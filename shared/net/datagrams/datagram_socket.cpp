#include "shared/net/datagrams/datagram_socket.hpp"

#include "shared/net/datagrams/background_sender.hpp"
#include "shared/net/paths/datagram_kind.hpp"

#include <utility>

namespace stockade {

DatagramSocket::DatagramSocket() = default;

DatagramSocket::~DatagramSocket() = default;

void DatagramSocket::listen(Endpoint address) {
    socket_.listen(address);
    listensOnAll_ = address.ip.isUnspecified();
}

void DatagramSocket::send(const Route& to, ByteView datagram) {
    if (to.relayed()) {
        OctetWriter out;
        out.number(static_cast<std::uint16_t>(DatagramKind::Relayed)).number(static_cast<std::uint64_t>(to.relay));
        return send({to.remote, to.local}, out.bytes(datagram).take());
    }
    if (batching_) {
        background_->add(to.remote, datagram, to.local);
    } else if (!socket_.send(to.remote, datagram, to.local)) {
        return;
    }
    traffic_.bytesOut += datagram.size();
    ++traffic_.datagramsOut;
}

void DatagramSocket::beginBatch() {
    if (!background_) background_ = std::make_unique<BackgroundSender>(socket_);
    batching_ = true;
}

void DatagramSocket::endBatch() {
    if (std::exchange(batching_, false)) background_->endBatch();
}

std::optional<DatagramSocket::Datagram> DatagramSocket::receive(std::span<std::uint8_t> buffer) {
    const std::optional<UdpSocket::Received> received = socket_.receive(buffer);
    if (!received) return std::nullopt;
    Route from{received->from, listensOnAll_ ? received->local : IpAddress{}};
    if (received->size == 0 || received->size > buffer.size()) return Datagram{from};
    traffic_.bytesIn += received->size;
    ++traffic_.datagramsIn;
    OctetReader in(buffer.first(received->size));
    if (isOfKind(in.rest(), DatagramKind::Relayed)) {
        in.bytes(sizeof(DatagramKind));
        from.relay = RelayId{in.number<std::uint64_t>()};
        if (!from.relayed()) return Datagram{from};
    }
    return Datagram{from, in.rest()};
}

void DatagramSocket::receiveAll(const std::function<void(const Route& from, ByteView datagram)>& handle) {
    std::array<std::uint8_t, maxReadBytes> buffer;
    for (int reads = 0; reads < maxReadsAtOnce; ++reads) {
        const std::optional<Datagram> datagram = receive(buffer);
        if (!datagram) return;
        handle(datagram->from, datagram->bytes);
    }
}

} // namespace stockade
