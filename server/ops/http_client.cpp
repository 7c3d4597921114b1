#include "server/ops/http_client.hpp"

#include "shared/os/sockets/ip_address.hpp"

#include <httplib.h>

namespace stockade {
namespace {

std::optional<HttpReply> replyOf(const httplib::Result& result) {
    if (!result) return std::nullopt;
    return HttpReply{result->status, result->body, result->get_header_value("Content-Type")};
}

} // namespace

HttpClient::HttpClient(std::uint16_t port)
    : client_(std::make_unique<httplib::Client>(toString(IpAddress::Loopback), port)) {
    client_->set_connection_timeout(1);
    client_->set_read_timeout(1);
    client_->set_write_timeout(1);
}

HttpClient::~HttpClient() = default;

std::optional<HttpReply> HttpClient::get(const std::string& path) { return replyOf(client_->Get(path)); }

std::optional<HttpReply> HttpClient::post(const std::string& path, const std::string& body) {
    return replyOf(client_->Post(path, body, "application/json"));
}

void HttpClient::interrupt() { client_->stop(); }

} // namespace stockade
