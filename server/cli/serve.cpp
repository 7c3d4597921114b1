#include "server/cli/monitoring.hpp"
#include "server/cli/setting_table.hpp"
#include "server/cli/subcommands.hpp"
#include "server/host/admin/admin_socket.hpp"
#include "server/host/saving/data_folder.hpp"
#include "server/host/host.hpp"
#include "server/host/admin/terminal.hpp"
#include "shared/net/udp_server.hpp"
#include "shared/os/files.hpp"
#include "shared/os/version.hpp"
#include "shared/world/bad_input.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t mostPasswordFileBytes = 4096;
/// How long a signal or a command may wait on an empty server.
constexpr Duration idleNap = 100ms;
/// For the clients to hear that the server is stopping.
constexpr Duration farewell = 500ms;

Date today() { return floor<std::chrono::seconds>(std::chrono::system_clock::now()); }

std::string passwordOf(const Settings& settings) {
    if (!settings.passwordFile) return settings.password;
    std::string text = readFile(*settings.passwordFile, mostPasswordFileBytes);
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    text = text.substr(0, text.find_first_of("\r\n"));
    // Otherwise a secret that failed to mount would leave the server open to all.
    if (!text.empty()) return text;
    throw BadInput(fmt::format("{}: the first line holds no password", settings.passwordFile->string()));
}

ListenSettings listenSettings(const Settings& settings) {
    return {.address = {resolveBindAddress(settings.bind), settings.port},
            .identity = Identity::loadOrCreate(settings.keyFile.value_or(settings.dataFolder / "server.key")),
            .password = passwordOf(settings),
            .maxPeers = settings.maxPlayers + settings.maxSpectators};
}

void obeyTyped(Host& host, Terminal& terminal, bool attached) {
    const auto print = [attached](const Reply& reply) {
        if (attached) return;
        std::fputs(asReport(reply.fields).c_str(), stdout);
        std::fflush(stdout);
    };
    for (const std::string& line : terminal.lines()) {
        const Command command{splitWords(line), print};
        if (!command.words.empty()) host.obey(command);
    }
}

} // namespace

int serve(const Settings& settings) {
    Terminal terminal;
    const Log log(stderr, settings.logFormat);
    for (const std::string& name : unknownVariables()) log.warn("unknown variable", {{"name", name}});

    // All that can be refused comes before the first change to the database.
    Rotation rotation(settings, log);
    prepareDataFolder(settings.dataFolder);
    const ListenSettings listening = listenSettings(settings);
    const std::unique_ptr<ServerTransport> transport = listenOnUdp(listening);
    const Descriptor claim = claimDataFolder(settings.dataFolder);
    Store store(settings.dataFolder);
    AdminSocket adminSocket(settings.dataFolder);
    HostEnvironment env{settings, *transport, log, Instant::clock::now, today};
    Monitoring monitoring(env);
    Host host(env, std::move(rotation), std::move(store));
    monitoring.observe(host);

    const std::string fingerprint = fingerprintOf(listening.identity.publicKey());
    log.info("listening", {{"address", toString(transport->address().ip)},
                           {"port", transport->address().port},
                           {"fingerprint", fingerprint},
                           {"version", version()},
                           {"data_dir", std::filesystem::absolute(settings.dataFolder).string()}});
    if (settings.attached) {
        fmt::print("ready {} {}\n", transport->address().port, fingerprint);
        std::fflush(stdout);
    }

    while (!host.wantsStop() && !Terminal::stopSignalled() && !(settings.attached && terminal.inputClosed())) {
        transport->wait(host.nextTick().value_or(env.now() + idleNap), {});
        obeyTyped(host, terminal, settings.attached);
        for (const Command& command : adminSocket.exchange(env.now())) host.obey(command);
        host.turn();
        monitoring.observe(host);
    }
    host.close();
    transport->linger(env.now() + farewell);
    log.info("stopped");
    return 0;
}

} // namespace stockade
