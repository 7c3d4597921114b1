#include "server/ops/http_server.hpp"

#include "server/ops/connection_deadlines.hpp"
#include "shared/os/sockets/tcp_listener.hpp"

#include <fmt/core.h>
#include <microhttpd.h>

#include <system_error>
#include <utility>

namespace stockade {
namespace {

/// A probe written by hand may name no Host, which the library otherwise refuses from its version 1.0. Tolerance cannot
/// let a second request hide in a first, since a connection is closed after one.
constexpr int tolerant = -1;

HttpReply replyTo(const HttpServer::Pages& pages, std::string_view method, const std::string& path) {
    const auto page = pages.find(path);
    if (page == pages.end()) {
        HttpReply reply{MHD_HTTP_NOT_FOUND, "No such page. There are:\n"};
        for (const auto& each : pages) reply.body += each.first + '\n';
        return reply;
    }
    if (method != "GET" && method != "HEAD") return {MHD_HTTP_METHOD_NOT_ALLOWED, "This page can only be read.\n"};
    return page->second();
}

MHD_Result queueReply(MHD_Connection* connection, HttpReply reply) {
    const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> response(
        MHD_create_response_from_buffer(reply.body.size(), reply.body.data(), MHD_RESPMEM_MUST_COPY),
        MHD_destroy_response);
    if (!response) return MHD_NO;
    MHD_add_response_header(response.get(), "Content-Type", reply.type.c_str());
    MHD_add_response_header(response.get(), "Cache-Control", "no-store");
    MHD_add_response_header(response.get(), "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response.get(), "Connection", "close");
    if (reply.status == MHD_HTTP_METHOD_NOT_ALLOWED) MHD_add_response_header(response.get(), "Allow", "GET, HEAD");
    return MHD_queue_response(connection, reply.status, response.get());
}

} // namespace

class HttpServer::Daemon {
public:
    Daemon(Descriptor listener, Pages pages)
        : pages_(std::move(pages)),
          daemon_(MHD_start_daemon(MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, 0, nullptr, nullptr, onRequest, this,
                                   MHD_OPTION_LISTEN_SOCKET, static_cast<MHD_socket>(listener.release()),
                                   MHD_OPTION_CONNECTION_LIMIT, unsigned{maxConnections}, MHD_OPTION_NOTIFY_CONNECTION,
                                   onConnection, this, MHD_OPTION_STRICT_FOR_CLIENT, tolerant, MHD_OPTION_END),
                  MHD_stop_daemon) {
        if (!daemon_) throw std::runtime_error("cannot start the HTTP server");
    }

private:
    /// Called once the request's head has come. Replying at once means that the library reads no body.
    static MHD_Result onRequest(void* self, MHD_Connection* connection, const char* path, const char* method,
                                const char* /*version*/, const char* /*body*/, std::size_t* /*bodySize*/,
                                void** /*state*/) noexcept {
        const auto* head = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE);
        if (head->header_size > maxRequestBytes) {
            return queueReply(connection, {MHD_HTTP_REQUEST_HEADER_FIELDS_TOO_LARGE, "The request is too long.\n"});
        }
        try {
            return queueReply(connection, replyTo(static_cast<Daemon*>(self)->pages_, method, path));
        } catch (const std::exception&) {
            return MHD_NO; // The connection is closed, and the game goes on.
        }
    }

    static void onConnection(void* self, MHD_Connection* connection, void** /*state*/,
                             MHD_ConnectionNotificationCode change) noexcept {
        ConnectionDeadlines& deadlines = static_cast<Daemon*>(self)->deadlines_;
        const auto socket =
            static_cast<int>(MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
        if (change == MHD_CONNECTION_NOTIFY_STARTED) {
            deadlines.opened(socket);
        } else {
            deadlines.closing(socket);
        }
    }

    Pages pages_;
    ConnectionDeadlines deadlines_{maxExchangeTime};
    std::unique_ptr<MHD_Daemon, void (*)(MHD_Daemon*)> daemon_; ///< Last, since its thread uses the rest.
};

HttpServer::HttpServer(Endpoint address, Pages pages) {
    TcpListener listener;
    try {
        listener = listenOnTcp(address);
    } catch (const std::system_error& failure) {
        throw std::system_error(
            failure.code(), fmt::format("cannot serve HTTP on TCP port {} of {}", address.port, toString(address.ip)));
    }
    address_ = listener.address;
    daemon_ = std::make_unique<Daemon>(std::move(listener.socket), std::move(pages));
}

HttpServer::~HttpServer() = default;

} // namespace stockade
