#include "client/app/local_server/server_events.hpp"

#include "client/app/local_server/command_answers.hpp"

#include <nlohmann/json.hpp>

namespace stockade {

void ServerEvents::read(std::string_view bytes) {
    partialLine_ += bytes;
    for (std::size_t end = 0; (end = partialLine_.find('\n')) != std::string::npos; partialLine_.erase(0, end + 1)) {
        apply(std::string_view(partialLine_).substr(0, end));
    }
}

void ServerEvents::apply(std::string_view line) {
    try {
        const nlohmann::json fields = nlohmann::json::parse(line);
        const auto text = [&](const char* name) { return fields.at(name).get<std::string>(); };
        const auto flag = [&](const char* name) { return fields.at(name).get<bool>(); };
        const std::string event = text("event");
        if (event == "ready") {
            const auto port = fields.at("port").get<std::uint16_t>();
            const std::string fingerprint = text("fingerprint");
            address_ = ServerAddress{.host = toString(IpAddress::Loopback), .port = port, .fingerprint = fingerprint};
        }
        if (event == "save-failed") saveFailure_ = text("cause");
        if (event == "save-ok") saveFailure_.reset();
        if (event == "hub") hub_ = {text("invite"), flag("registered"), text("problem")};
        if (event == "router") router_ = {flag("open"), text("address"), text("text")};
        if (event == "answer") recordAnswer(fields, records_);
        if (event == "fatal") fatalError_ = text("cause");
    } catch (const nlohmann::json::exception&) {
        return;
    }
}

} // namespace stockade
