// The input is all that a client of --http sends, to a real page server on loopback.
#include "server/ops/http_server.hpp"
#include "tests/loopback/tcp_socket.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    constexpr std::size_t pageBytes = 2000;
    static const HttpServer server({IpAddress::Loopback, 0},
                                   {{"/status", [] { return HttpReply{200, std::string(pageBytes, 'x')}; }}});
    const std::string reply = TcpSocket(server.address().port).ask({reinterpret_cast<const char*>(data), size});
    if (reply.size() >= 2 * pageBytes || !(reply.empty() || reply.starts_with("HTTP/1.1 "))) std::abort();
    return 0;
}
