// The input is a datagram that comes to a server, or to someone who has asked one for its status.
#include "shared/net/enet/enet_filter.hpp"
#include "shared/net/queries/query.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    const ByteView datagram(data, size);
    if (const std::optional<std::uint64_t> token = decodeQuery(datagram)) {
        if (size < queryBytes || decodeQuery(encodeQuery(*token)) != token) std::abort();
    }
    if (cookieOfConnect(datagram) && size > sizeof(ENetProtocolHeader) + sizeof(ENetProtocolConnect)) std::abort();
    if (const std::optional<QueryAnswer> answer = decodeAnswer(datagram)) {
        const Bytes again = encodeAnswer(*answer);
        if (again.size() > queryBytes || decodeAnswer(again).value().status != answer->status) std::abort();
        if (decodeAnswer(again).value().voucher != answer->voucher) std::abort();
    }
    return 0;
}
