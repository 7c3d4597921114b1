#include "server/cli/password_setting.hpp"
#include "server/cli/subcommands.hpp"
#include "server/cli/unsent_outbox.hpp"
#include "server/host/admin/admin_socket.hpp"
#include "server/host/admin/terminal.hpp"
#include "server/host/saving/data_folder.hpp"
#include "server/ledger/ledger_commands.hpp"
#include "shared/net/datagrams/udp_server.hpp"
#include "shared/os/paths.hpp"
#include "shared/os/version.hpp"

#include <utility>

namespace stockade {

int runLedger(const Settings& settings) {
    constexpr std::chrono::milliseconds nap{100};
    constexpr std::chrono::milliseconds farewell{500};
    const Terminal terminal;
    const Log log(stderr, settings.logFormat);
    const SettingOrigins& origins = settings.match.origins;
    const Endpoint address{origins.blame("bind", [&] { return resolveBindAddress(settings.bind); }),
                           origins.byFlag.contains("port") ? settings.port : ledger::usualPort};
    const std::string password = ledgerPasswordOf(settings);
    origins.blame("data-dir", [&] { prepareDataFolder(settings.dataFolder); });
    const Descriptor claim = claimDataFolder(settings.dataFolder);
    const std::filesystem::path keyFile = settings.keyFile.value_or(settings.dataFolder / "server.key");
    const Identity fleet = origins.blame("key-file", [&] { return Identity::loadOrCreate(keyFile); });
    Store store(settings.dataFolder);
    warnOfUnsentOutbox(store, log);

    const std::unique_ptr<ServerTransport> transport = listenOnUdp({address, fleet, password, Ledger::maxServers});
    transport->setStatus({.name = "Ledger", .version = version(), .full = true});
    AdminSocket adminSocket(settings.dataFolder);
    Ledger ledger(*transport, fleet, std::move(store), log);
    log.info("listening", {{"address", toString(transport->address().ip)},
                           {"port", transport->address().port},
                           {"fingerprint", fingerprintOf(fleet.publicKey())},
                           {"version", version()},
                           {"data_dir", pathText(std::filesystem::absolute(settings.dataFolder))}});

    while (!Terminal::stopSignalled()) {
        transport->wait(Instant::clock::now() + nap);
        const Date date = floor<std::chrono::seconds>(std::chrono::system_clock::now());
        for (const Command& command : adminSocket.exchange(Instant::clock::now()))
            obeyLedgerAdmin(ledger, command, date);
        ledger.runOnce(Instant::clock::now(), date);
    }
    ledger.close();
    transport->linger(Instant::clock::now() + farewell);
    log.info("stopped");
    return 0;
}

} // namespace stockade
