#pragma once

#include "shared/net/address.hpp"
#include "shared/net/instant.hpp"

#include <functional>
#include <map>
#include <memory>

namespace stockade {

struct HttpReply {
    int status = 200;
    std::string body;
    std::string type = "text/plain; charset=utf-8";
};

/// Answers GET and HEAD for a few fixed paths, on threads of its own.
class PageServer {
public:
    /// Of a whole request. Past either limit the connection is closed.
    static constexpr std::size_t maxRequestBytes = 8 * 1024;
    static constexpr std::chrono::seconds maxExchangeTime{2};
    /// Further ones wait in the kernel, where they cost the server no descriptor.
    static constexpr int maxConnections = 8;

    /// By path. Several may be called at once.
    using Pages = std::map<std::string, std::function<HttpReply()>>;

    /// Port 0 takes any free one. Throws std::system_error, naming the address, if it cannot listen there.
    PageServer(Endpoint address, Pages pages);
    PageServer(const PageServer&) = delete;
    PageServer& operator=(const PageServer&) = delete;
    ~PageServer();

    [[nodiscard]] Endpoint address() const { return address_; }

private:
    class Listener;
    std::unique_ptr<Listener> listener_;
    Endpoint address_;
};

/// Calls a JSON service on loopback. A call blocks for a second or so at most, and gives nothing if no reply came.
class JsonCaller {
public:
    explicit JsonCaller(std::uint16_t port);
    JsonCaller(const JsonCaller&) = delete;
    JsonCaller& operator=(const JsonCaller&) = delete;
    ~JsonCaller();

    std::optional<HttpReply> get(const std::string& path);
    std::optional<HttpReply> post(const std::string& path, const std::string& body);
    /// Cuts short the call that another thread is making.
    void interrupt();

private:
    struct Connection;
    std::unique_ptr<Connection> connection_;
};

} // namespace stockade
