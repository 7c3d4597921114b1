#pragma once

#include "server/ops/http_reply.hpp"
#include "shared/os/sockets/ip_address.hpp"

#include <chrono>
#include <functional>
#include <map>
#include <memory>

namespace stockade {

/// Answers GET and HEAD for a few fixed paths, on a thread of its own. Each connection carries one request.
class HttpServer {
public:
    /// A request with a longer head is refused. No body is ever read.
    static constexpr std::size_t maxRequestBytes = 8 * 1024;
    /// A connection is closed after this long, whatever it is doing.
    static constexpr std::chrono::seconds maxExchangeTime{2};
    /// Further connections wait in the kernel, where they cost the server no descriptor.
    static constexpr int maxConnections = 8;

    /// The function that makes the page at each path.
    using Pages = std::map<std::string, std::function<HttpReply()>>;

    /// Port 0 takes any free one. Throws std::system_error, naming the address, if it cannot listen there.
    HttpServer(Endpoint address, Pages pages);
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;
    ~HttpServer();

    [[nodiscard]] Endpoint address() const { return address_; }

private:
    class Daemon;
    Endpoint address_;
    std::unique_ptr<Daemon> daemon_;
};

} // namespace stockade
