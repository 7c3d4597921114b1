#include "tests/server/ops/sidecar.hpp"

#include <httplib.h>

namespace stockade {
namespace {

struct Reply {
    int status = 200;
    std::string body = "{}";
};

Reply failure(int status, const std::string& message) {
    return {status, R"({"code":2,"message":")" + message + R"(","details":[]})"};
}

Reply changeList(Sidecar::Facts& facts, bool adding, const std::string& body) {
    std::smatch value;
    if (!std::regex_match(body, value, std::regex(R"re(\{"value": ?"(.+)"\})re"))) return failure(400, "bad body");
    if (adding && facts.players.size() >= facts.capacity) return failure(500, "out of range. No available capacity");
    if (adding && !facts.players.insert(value[1]).second) return failure(500, "already exists");
    if (!adding && facts.players.erase(value[1]) == 0) return failure(500, "not found");
    return {200, R"({"name":"players","capacity":")" + std::to_string(facts.capacity) + "\"}"};
}

Reply answer(Sidecar::Facts& facts, const httplib::Request& request) {
    const std::string& path = request.path;
    if (facts.failures.contains(path)) return failure(facts.failures[path], "made to fail");
    if (request.method == "GET" && path == "/gameserver") {
        if (!facts.gameServer.empty()) return {200, facts.gameServer};
        return {200, R"({"object_meta":{"name":"local","generation":"1"},"status":{"state":")" + facts.state + "\"}}"};
    }
    if (request.method != "POST") return failure(404, "Not Found");
    if (path == "/v1beta1/lists/players:addValue") return changeList(facts, true, request.body);
    if (path == "/v1beta1/lists/players:removeValue") return changeList(facts, false, request.body);
    if (path != "/ready" && path != "/health" && path != "/shutdown") return failure(404, "Not Found");
    if (request.body != "{}") return failure(400, "EOF");
    if (path == "/ready") facts.state = "Ready";
    if (path == "/shutdown") facts.state = "Shutdown";
    return {};
}

} // namespace

class Sidecar::Service {
public:
    explicit Service(std::uint16_t wanted) : port(wanted) {
        const auto handle = [this](const httplib::Request& request, httplib::Response& response) {
            std::unique_lock lock(mutex);
            ++facts.calls[request.path];
            changed.wait(lock, [this] { return !facts.hangs; });
            const Reply reply = answer(facts, request);
            response.status = reply.status;
            response.set_content(reply.body, "application/json");
        };
        http.Get(".*", handle).Post(".*", handle);
        if (wanted == 0) port = http.bind_to_any_port("127.0.0.1");
        if (port < 0 || (wanted != 0 && !http.bind_to_port("127.0.0.1", wanted))) throw std::runtime_error("no port");
        thread = std::jthread([this] { http.listen_after_bind(); });
        while (!http.is_running()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }

    int port;
    std::mutex mutex;
    std::condition_variable changed;
    Facts facts;
    httplib::Server http;
    std::jthread thread;
};

Sidecar::Sidecar(std::uint16_t port) : service_(std::make_unique<Service>(port)) {}

Sidecar::~Sidecar() {
    change([](Facts& facts) { facts.hangs = false; });
    service_->http.stop();
}

std::uint16_t Sidecar::port() const { return static_cast<std::uint16_t>(service_->port); }

Sidecar::Facts Sidecar::facts() const {
    const std::scoped_lock lock(service_->mutex);
    return service_->facts;
}

void Sidecar::change(const std::function<void(Facts&)>& change) {
    const std::scoped_lock lock(service_->mutex);
    change(service_->facts);
    service_->changed.notify_all();
}

} // namespace stockade
