#include "server/cli/fleet.hpp"

#include "server/cli/password_setting.hpp"
#include "server/host/admin/terminal.hpp"
#include "shared/net/datagrams/udp_client.hpp"
#include "shared/os/paths.hpp"

#include <fmt/core.h>

#include <thread>

namespace stockade {
namespace {

using namespace std::chrono_literals;

constexpr Duration nap = 10ms;
constexpr Duration maxDeliveryWait = 5s;
/// A pod's data folder goes with it, so there is no next start to leave anything for.
constexpr Duration maxDeliveryWaitInAPod = 10min;

/// It reads the password anew for each connection, so that a change of it cuts off no server that is running.
Dialer ledgerDialer(const Settings& settings, const Identity& server) {
    DialSettings dial{*settings.ledger, server, Password(ledgerPasswordOf(settings))};
    return [&settings, dial](ByteView hello, Instant now) mutable {
        try {
            dial.password = Password(ledgerPasswordOf(settings));
        } catch (const BadInput&) { // NOLINT(bugprone-empty-catch): the last one that could be read is tried.
        }
        return udpDialer(dial)(hello, now);
    };
}

bool blamesTheSettings(CloseReason reason) {
    using enum CloseReason;
    return reason == WrongPassword || reason == NoPasswordAsked || reason == KeyChanged;
}

} // namespace

std::unique_ptr<LedgerLink> joinFleet(const Settings& settings, const Log& log, ListenSettings& listening) {
    const std::string address = toString(*settings.ledger);
    auto link =
        std::make_unique<LedgerLink>(ledgerDialer(settings, listening.identity), listening.identity.publicKey(), log);
    log.info("waiting for the ledger", {{"address", address}});

    // Agones would replace a server that kept silent meanwhile.
    Heartbeat heartbeat;
    std::optional<Agones> agones;
    if (settings.agones) {
        AgonesSettings waiting = agonesSettings(log);
        waiting.saysReady = false;
        agones.emplace(waiting, heartbeat);
    }
    while (!link->ready()) {
        if (Terminal::stopSignalled()) return nullptr;
        std::this_thread::sleep_for(nap);
        heartbeat.beat(Instant::clock::now());
        link->update(Instant::clock::now());
        if (link->failure() && blamesTheSettings(link->failure()->reason)) {
            throw BadInput(fmt::format("cannot join the ledger {}. {}", address, link->failure()->text));
        }
    }
    listening.formerIdentities = link->formerIdentities();
    listening.voucher = [&joined = *link] { return joined.voucher(); };
    return link;
}

void leaveFleet(Host& host, const HostEnvironment& env, Monitoring& monitoring) {
    const Instant deadline = env.now() + (env.settings.agones ? maxDeliveryWaitInAPod : maxDeliveryWait);
    if (!host.fleet()->healthy()) env.log.info("waiting for the ledger", {{"address", toString(*env.settings.ledger)}});
    while (!host.fleet()->settled()) {
        if (env.now() >= deadline) {
            throw std::runtime_error(fmt::format("the ledger lacks some of this server's records or bans. They are "
                                                 "kept in {}, and sent when a server next starts there",
                                                 pathText(env.settings.dataFolder)));
        }
        std::this_thread::sleep_for(nap);
        host.collectWrites();
        monitoring.observe(host);
    }
}

} // namespace stockade
