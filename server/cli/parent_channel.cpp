#include "server/cli/parent_channel.hpp"

#include <utility>

namespace stockade {

void ParentChannel::ready(std::uint16_t port, const std::string& fingerprint) {
    send({{"event", "ready"}, {"port", port}, {"fingerprint", fingerprint}});
}

void ParentChannel::saveEnded(const std::optional<std::string>& failure) {
    if (std::exchange(savesFailing_, failure.has_value()) == failure.has_value()) return;
    send(failure ? Fields{{"event", "save-failed"}, {"cause", *failure}} : Fields{{"event", "save-ok"}});
}

void ParentChannel::router(const std::string& address, const std::string& text) {
    send({{"event", "router"}, {"open", !address.empty()}, {"address", address}, {"text", text}});
}

void ParentChannel::hub(const HubStatus& status) {
    send({{"event", "hub"}, {"invite", status.invite}, {"registered", status.registered}, {"problem", status.problem}});
}

void ParentChannel::answer(bool ok, const Fields& fields) {
    send({{"event", "answer"}, {"ok", ok}, {"fields", fields}});
}

void ParentChannel::fatal(const std::string& cause) { send({{"event", "fatal"}, {"cause", cause}}); }

void ParentChannel::send(const Fields& fields) { output_.write(asJson(fields) + '\n'); }

} // namespace stockade
