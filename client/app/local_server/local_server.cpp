#include "client/app/local_server/local_server.hpp"

#include "shared/world/bad_input.hpp"

#include <fmt/core.h>

#include <sstream>
#include <utility>

namespace stockade {
namespace {

constexpr std::size_t mostErrorBytes = 64 << 10;

} // namespace

LocalServer::LocalServer(std::vector<std::string> flags, const std::string& password, const std::filesystem::path& log)
    : logFile_(log), log_(log), process_(std::move(flags), password) {}

void LocalServer::hear(const std::string& line) {
    std::istringstream words(line);
    std::string topic;
    words >> topic >> std::ws;
    if (topic == "ready") {
        ServerAddress& address = address_.emplace(ServerAddress{.host = toString(IpAddress::Loopback)});
        words >> address.port >> address.fingerprint;
    }
    if (topic == "save-failed") std::getline(words, saveFailure_.emplace());
    if (topic == "save-ok") saveFailure_.reset();
}

void LocalServer::read() {
    const std::string errors = process_.takeErrors();
    log_.append(errors);
    errors_ += errors;
    if (errors_.size() > mostErrorBytes) errors_.erase(0, errors_.size() - mostErrorBytes);
    output_ += process_.takeOutput();
    for (std::size_t end = 0; (end = output_.find('\n')) != std::string::npos; output_.erase(0, end + 1)) {
        hear(output_.substr(0, end));
    }
}

std::string LocalServer::causeOfExit() const {
    constexpr std::string_view prefix = "\nstockade-server: ";
    const std::size_t last = errors_.rfind(prefix);
    if (last == std::string::npos) return fmt::format("the server has stopped; its log is {}", logFile_.string());
    const std::string words = errors_.substr(last + prefix.size());
    return words.substr(0, words.find_last_not_of('\n') + 1);
}

void LocalServer::update() {
    const std::optional<int> status = process_.exitStatus();
    read();
    if (!status) return;
    ended_ = true;
    if (status == 2) throw BadInput(causeOfExit());
    throw std::runtime_error(causeOfExit());
}

std::optional<std::string> LocalServer::stop() {
    const int status = process_.finish();
    read();
    // One that never listened had no match to lose.
    if (std::exchange(ended_, true) || status == 0 || !address_) return std::nullopt;
    return causeOfExit();
}

void LocalServer::setPaused(bool paused) {
    if (std::exchange(paused_, paused) != paused) process_.tell(paused ? "pause" : "resume");
}

void LocalServer::startNextMatch() { process_.tell("map"); }

} // namespace stockade
