#pragma once

#include "server/ops/http_reply.hpp"

#include <cstdint>
#include <memory>
#include <optional>

namespace httplib {
class Client;
} // namespace httplib

namespace stockade {

/// Calls a JSON service on loopback. A call blocks for a second or so at most, and gives nothing if no reply came.
class HttpClient {
public:
    explicit HttpClient(std::uint16_t port);
    HttpClient(const HttpClient&) = delete;
    HttpClient& operator=(const HttpClient&) = delete;
    ~HttpClient();

    std::optional<HttpReply> get(const std::string& path);
    std::optional<HttpReply> post(const std::string& path, const std::string& body);
    /// Cuts short the call that another thread is making.
    void interrupt();

private:
    std::unique_ptr<httplib::Client> client_;
};

} // namespace stockade
