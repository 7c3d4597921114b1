#include "server/ops/http.hpp"

#include <httplib.h>
#include <poll.h>

#include <semaphore>
#include <system_error>

namespace stockade {
namespace {

/// One request and its reply. The library's own stream reads lines of any length, for as long as bytes trickle in.
class BoundedExchange final : public httplib::Stream {
public:
    BoundedExchange(int socket, const std::atomic<int>& listening) : socket_(socket), listening_(listening) {}

    bool is_readable() const override { return waitFor(POLLIN); }
    bool is_writable() const override { return waitFor(POLLOUT); }
    void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    int socket() const override { return socket_; }

    ssize_t read(char* bytes, std::size_t count) override {
        if (taken_ == received_) {
            if (received_ == request_.size() || !is_readable()) return -1;
            const ssize_t more = recv(socket_, &request_[received_], request_.size() - received_, MSG_DONTWAIT);
            if (more <= 0) return -1;
            received_ += more;
        }
        count = std::min(count, received_ - taken_);
        std::copy_n(&request_[taken_], count, bytes);
        taken_ += count;
        return static_cast<ssize_t>(count);
    }

    ssize_t write(const char* bytes, std::size_t count) override {
        return is_writable() ? send(socket_, bytes, count, MSG_DONTWAIT | MSG_NOSIGNAL) : -1;
    }

private:
    bool waitFor(short event) const {
        constexpr int sliceMs = 50; // How long a silent client can delay the server's stop.
        pollfd watched{.fd = socket_, .events = event};
        while (listening_ != INVALID_SOCKET && Instant::clock::now() < deadline_) {
            if (poll(&watched, 1, sliceMs) > 0) return true;
        }
        return false;
    }

    int socket_;
    const std::atomic<int>& listening_;
    Instant deadline_ = Instant::clock::now() + PageServer::maxExchangeTime;
    std::array<char, PageServer::maxRequestBytes> request_{};
    std::size_t received_ = 0;
    std::size_t taken_ = 0;
};

/// Holds up the accepting thread while every worker is busy. The library's own queue has no bound.
class BoundedPool final : public httplib::ThreadPool {
public:
    BoundedPool() : ThreadPool(PageServer::maxConnections) {}

    void enqueue(std::function<void()> job) override {
        idle_.acquire();
        ThreadPool::enqueue([this, job = std::move(job)] {
            job();
            idle_.release();
        });
    }

private:
    std::counting_semaphore<> idle_{PageServer::maxConnections};
};

std::optional<HttpReply> replyOf(const httplib::Result& result) {
    if (!result) return std::nullopt;
    return HttpReply{result->status, result->body, result->get_header_value("Content-Type")};
}

} // namespace

class PageServer::Listener final : httplib::Server {
public:
    explicit Listener(Pages pages) : pages_(std::move(pages)) {
        new_task_queue = [] { return new BoundedPool; };
        // The default is SO_REUSEPORT, with which a second server would silently share the port.
        set_socket_options([](int socket) {
            const int yes = 1;
            setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
        });
        // Answering before routing means that no body is ever read, or unpacked.
        set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
            answer(request, response);
            return HandlerResponse::Handled;
        });
    }

    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener() override { stop(); }

    /// Gives the port.
    std::uint16_t start(Endpoint address) {
        const std::string host = toString(address.ip);
        const int port = address.port == 0 ? bind_to_any_port(host) : address.port;
        if (port < 0 || (address.port != 0 && !bind_to_port(host, port))) {
            const std::error_code cause(errno, std::generic_category());
            throw std::system_error(cause,
                                    "cannot serve HTTP on TCP port " + std::to_string(address.port) + " of " + host);
        }
        ::listen(svr_sock_, SOMAXCONN); // The library's backlog is 5.
        thread_ = std::jthread([this] { listen_after_bind(); });
        while (!is_running()) std::this_thread::sleep_for(std::chrono::milliseconds(1)); // Or stop() would do nothing.
        return static_cast<std::uint16_t>(port);
    }

private:
    bool process_and_close_socket(int socket) override {
        BoundedExchange exchange(socket, svr_sock_);
        bool closed = false;
        // A long list of ranges would multiply the reply.
        const bool served = process_request(exchange, true, closed, [](httplib::Request& it) { it.ranges.clear(); });
        close(socket);
        return served;
    }

    void answer(const httplib::Request& request, httplib::Response& response) const {
        HttpReply reply{404, "No such page. There are:\n"};
        const auto page = pages_.find(request.path);
        if (page == pages_.end()) {
            for (const auto& each : pages_) reply.body += each.first + '\n';
        } else if (request.method == "GET" || request.method == "HEAD") {
            reply = page->second();
        } else {
            reply = {405, "This page can only be read.\n"};
            response.set_header("Allow", "GET, HEAD");
        }
        response.status = reply.status;
        response.set_header("Cache-Control", "no-store");
        response.set_header("X-Content-Type-Options", "nosniff");
        response.set_content(reply.body, reply.type);
    }

    Pages pages_;
    std::jthread thread_;
};

PageServer::PageServer(Endpoint address, Pages pages)
    : listener_(std::make_unique<Listener>(std::move(pages))), address_{address.ip, listener_->start(address)} {}

PageServer::~PageServer() = default;

struct JsonCaller::Connection : httplib::Client {
    using Client::Client;
};

JsonCaller::JsonCaller(std::uint16_t port)
    : connection_(std::make_unique<Connection>(toString(IpAddress::Loopback), port)) {
    connection_->set_connection_timeout(1);
    connection_->set_read_timeout(1);
    connection_->set_write_timeout(1);
}

JsonCaller::~JsonCaller() = default;

std::optional<HttpReply> JsonCaller::get(const std::string& path) { return replyOf(connection_->Get(path)); }

std::optional<HttpReply> JsonCaller::post(const std::string& path, const std::string& body) {
    return replyOf(connection_->Post(path, body, "application/json"));
}

void JsonCaller::interrupt() { connection_->stop(); }

} // namespace stockade
