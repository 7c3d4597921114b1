#include "client/app/local_server/local_server.hpp"

#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <utility>

namespace stockade {

LocalServer::LocalServer(std::vector<std::string> flags, const std::string& password, const std::filesystem::path& log)
    : logFile_(log), log_(log), process_(std::move(flags), password) {}

void LocalServer::read() {
    log_.append(process_.takeErrors());
    events_.read(process_.takeOutput());
}

std::string LocalServer::causeOfExit() const {
    return events_.fatalError().value_or(fmt::format("the server has stopped; its log is {}", pathText(logFile_)));
}

void LocalServer::update() {
    const std::optional<int> status = process_.exitStatus();
    read();
    if (!status) return;
    failed_ = true;
    if (status == 2) throw BadInput(causeOfExit());
    throw std::runtime_error(causeOfExit());
}

std::optional<std::string> LocalServer::stop() {
    const int status = process_.finish();
    read();
    // A server that never listened had no match to save.
    if (failed_ || status == 0 || !address()) return std::nullopt;
    return causeOfExit();
}

void LocalServer::setPaused(bool paused) {
    if (std::exchange(paused_, paused) != paused) process_.tell(paused ? "pause" : "resume");
}

void LocalServer::startNextMatch() { process_.tell("map"); }

void LocalServer::ask(const std::vector<std::string>& words) {
    std::ostringstream stream;
    for (const std::string& word : words) stream << ' ' << std::quoted(word);
    std::string line = "ask" + stream.str();
    std::ranges::replace(line, '\n', ' ');
    process_.tell(line);
}

} // namespace stockade
