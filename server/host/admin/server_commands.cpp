#include "server/host/admin/commands.hpp"
#include "server/host/admin/span.hpp"
#include "shared/os/sockets/interfaces.hpp"

#include <fmt/core.h>

namespace stockade::admin {
namespace {

constexpr std::chrono::weeks longestWait{52};

bool cancels(const Command& command) { return command.words.size() > 1 && canonicalName(command.words[1]) == "cancel"; }

/// `key` names the answer.
void end(const AdminContext& host, const Command& command, Ending ending, std::string_view key) {
    if (cancels(command)) {
        if (!host.control.cancelEnding()) return command.fail("no stop or restart is planned");
        return command.answer({.fields = {{key, false}}});
    }
    if (command.words.size() > 1) {
        const std::chrono::seconds wait = parseSpan(command.words[1]);
        if (wait > longestWait) throw BadInput("the longest wait is 52w");
        host.control.endAfter(wait, ending);
        return command.answer({.fields = {{key, true}, {"at", toString(host.env.date() + wait)}}});
    }
    host.control.endAfter({}, ending);
    if (!host.autosave.unsaved()) return command.answer({.fields = {{key, true}}});
    host.autosave.save(command.onceStored({{key, true}}, ending == Ending::Stop ? "; stopping all the same" : ""));
}

} // namespace

void invite(const AdminContext& host, const Command& command) {
    const Endpoint bound = host.env.transport.address();
    std::vector<std::string> addresses;
    if (host.env.forwarded) addresses.push_back(toString(*host.env.forwarded));
    for (const IpAddress ip : bound.ip.isUnspecified() ? reachableAddresses() : std::vector{bound.ip}) {
        if (ip.isV4() || !bound.ip.isV4()) addresses.push_back(toString(Endpoint{ip, bound.port}));
    }
    const HubStatus* hub = host.env.transport.hubStatus();
    Fields fields{hub != nullptr ? Field{"invite", hub->invite} : Field{"invite", nullptr}, {"addresses", addresses}};
    if (hub != nullptr) fields.emplace_back("registered", hub->registered);
    if (hub != nullptr && !hub->problem.empty()) fields.emplace_back("problem", hub->problem);
    command.answer({.fields = fields});
}

void pause(const AdminContext& host, const Command& command) {
    host.control.setPaused(true);
    command.answer({.fields = {{"paused", true}}});
}

void resume(const AdminContext& host, const Command& command) {
    host.control.setPaused(false);
    command.answer({.fields = {{"paused", false}}});
}

void restart(const AdminContext& host, const Command& command) {
    // It would tell Agones that it is ready again, with a match allocated to it.
    if (host.env.settings.agones) return command.fail("under Agones the fleet replaces a server; use stop");
    if (!cancels(command)) host.env.checkRestart();
    end(host, command, Ending::Restart, "restarting");
}

void stop(const AdminContext& host, const Command& command) { end(host, command, Ending::Stop, "stopping"); }

} // namespace stockade::admin
