#include "server/cli/fleet.hpp"

#include "server/cli/password_setting.hpp"
#include "server/cli/watched_password.hpp"
#include "server/host/admin/terminal.hpp"
#include "shared/net/datagrams/udp_client.hpp"
#include "shared/os/paths.hpp"

#include <fmt/core.h>

#include <thread>
#include <utility>

namespace stockade {
namespace {

using namespace std::chrono_literals;

constexpr Duration nap = 10ms;
constexpr Duration maxDeliveryWait = 5s;
/// A pod's data folder goes with it, so there is no next start to leave anything for.
constexpr Duration maxDeliveryWaitInAPod = 10min;

/// Less than the link's pause between dials, so that the dial after a refusal has what the file then holds.
constexpr auto passwordInterval = 500ms;

/// It follows the password's file, so that a change of it cuts off no server that is running.
Dialer ledgerDialer(const Settings& settings, std::shared_ptr<const ServerAddress> ledger, const Identity& server) {
    const auto readAgain = [settings] {
        checkRereadable(settings.ledgerPasswordFile);
        return Password(ledgerPasswordOf(settings));
    };
    const auto password =
        std::make_shared<WatchedPassword>(Password(ledgerPasswordOf(settings)), readAgain, passwordInterval);
    return [ledger = std::move(ledger), server, password](ByteView hello, Instant now) {
        // Anyone who has the password can get a voucher.
        const DialSettings dial{
            .server = *ledger, .identity = server, .password = password->latest(), .takesVouchers = false};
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
    const auto ledger = std::make_shared<ServerAddress>(*settings.ledger);
    auto link = std::make_unique<LedgerLink>(ledgerDialer(settings, ledger, listening.identity),
                                             listening.identity.publicKey(), log);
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
    // Vouchers are public, so to send this server's again proves nothing. Only the handshake does.
    ledger->fingerprint = fingerprintOf(link->voucher().fleet);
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
