#include "server/cli/fleet.hpp"
#include "server/cli/forwarding.hpp"
#include "server/cli/hub_reporter.hpp"
#include "server/cli/monitoring.hpp"
#include "server/cli/parent_channel.hpp"
#include "server/cli/password_setting.hpp"
#include "server/cli/setting_table.hpp"
#include "server/cli/subcommands.hpp"
#include "server/cli/unsent_outbox.hpp"
#include "server/host/admin/admin_socket.hpp"
#include "server/host/admin/terminal.hpp"
#include "server/host/host.hpp"
#include "server/host/saving/data_folder.hpp"
#include "shared/net/datagrams/udp_server.hpp"
#include "shared/os/paths.hpp"
#include "shared/os/version.hpp"

#include <utility>

namespace stockade {
namespace {

using namespace std::chrono_literals;

/// How long a signal or a command may wait on an empty server.
constexpr Duration idleNap = 100ms;
/// For the clients to hear that the server is stopping.
constexpr Duration farewell = 500ms;

Date today() { return floor<std::chrono::seconds>(std::chrono::system_clock::now()); }

void checkHubSettings(const Settings& settings) {
    settings.match.origins.blame("public", [&] {
        if (settings.listed && !settings.hub) throw BadInput("a public server needs a hub to list it: add --hub HOST");
    });
}

/// Makes the data folder and the key if need be.
ListenSettings listenSettings(const Settings& settings) {
    const SettingOrigins& origins = settings.match.origins;
    const IpAddress ip = origins.blame("bind", [&] { return resolveBindAddress(settings.bind); });
    std::string password = passwordOf(settings);
    checkHubSettings(settings);
    origins.blame("data-dir", [&] { prepareDataFolder(settings.dataFolder); });
    const std::filesystem::path keyFile = settings.keyFile.value_or(settings.dataFolder / "server.key");
    return {.address = {ip, settings.port},
            .identity = origins.blame("key-file", [&] { return Identity::loadOrCreate(keyFile); }),
            .password = std::move(password),
            .maxPeers = settings.maxPlayers + settings.maxSpectators,
            .hub = settings.hub,
            .listed = settings.listed};
}

/// The process: what outlasts an admin's `restart`.
class Service {
public:
    explicit Service(const SettingsReader& readSettings) : readSettings_(readSettings) {}

    /// Hosts until told to stop or to restart. Gives the settings to restart with.
    std::optional<Settings> run(const Settings& settings);
    [[nodiscard]] ParentChannel& parent() { return parent_; }

private:
    std::optional<Settings> loop(Host& host, const HostEnvironment& env, AdminSocket& socket, Monitoring& monitoring,
                                 Forwarding& forwarding);
    void obeyTyped(Host& host, bool attached);
    /// Throws BadInput for whatever can be found wrong while this server still runs.
    [[nodiscard]] Settings settingsForRestart(const HostEnvironment& env) const;

    const SettingsReader& readSettings_;
    Terminal terminal_;
    BackgroundWriter output_{stdout};
    ParentChannel parent_{output_};
};

std::optional<Settings> Service::run(const Settings& settings) {
    const Log log(stderr, settings.logFormat);
    for (const std::string& name : unknownVariables()) log.warn("unknown variable", {{"name", name}});

    // All that can be refused comes before the saved match is touched.
    Rotation rotation(settings, log);
    ListenSettings listening = listenSettings(settings);
    const Descriptor claim = claimDataFolder(settings.dataFolder);
    Store store(settings.dataFolder);
    if (!settings.ledger) warnOfUnsentOutbox(store, log);
    listening.formerIdentities = store.formerIdentities();
    const std::unique_ptr<LedgerLink> ledger = settings.ledger ? joinFleet(settings, log, listening) : nullptr;
    if (settings.ledger && !ledger) return std::nullopt;
    const std::unique_ptr<ServerTransport> transport = listenOnUdp(listening);
    AdminSocket adminSocket(settings.dataFolder);
    HostEnvironment env{settings, *transport, log, Instant::clock::now, today, ledger.get()};
    env.checkRestart = [&] { std::ignore = settingsForRestart(env); };
    if (settings.attached) env.saveEnded = [this](const auto& failure) { parent_.saveEnded(failure); };
    Monitoring monitoring(env);
    Host host(env, std::move(rotation), std::move(store));
    monitoring.observe(host);

    const std::string fingerprint = fingerprintOf(listening.identity.publicKey());
    log.info("listening", {{"address", toString(transport->address().ip)},
                           {"port", transport->address().port},
                           {"fingerprint", fingerprint},
                           {"version", version()},
                           {"data_dir", pathText(std::filesystem::absolute(settings.dataFolder))}});
    if (settings.attached) parent_.ready(transport->address().port, fingerprint);
    Forwarding forwarding(env, parent_);

    std::optional<Settings> next = loop(host, env, adminSocket, monitoring, forwarding);
    const Storage::Failure failure = host.close();
    transport->linger(env.now() + farewell);
    forwarding.stop();
    if (ledger && !next) leaveFleet(host, env, monitoring);
    if (failure) throw std::runtime_error("cannot save the match: " + *failure);
    log.info(next ? "restarting" : "stopped");
    return next;
}

std::optional<Settings> Service::loop(Host& host, const HostEnvironment& env, AdminSocket& socket,
                                      Monitoring& monitoring, Forwarding& forwarding) {
    const bool attached = env.settings.attached;
    HubReporter hubReporter(env, parent_);
    while (host.ending() != Ending::Stop && !Terminal::stopSignalled() && !(attached && terminal_.inputClosed())) {
        env.transport.wait(host.nextTick().value_or(env.now() + idleNap));
        obeyTyped(host, attached);
        for (const Command& command : socket.exchange(env.now())) host.obey(command);
        host.runOnce();
        monitoring.observe(host);
        forwarding.update();
        hubReporter.update();
        if (host.ending() != Ending::Restart) continue;
        try {
            if (const Storage::Failure failure = host.saveAll()) throw std::runtime_error(*failure);
            return settingsForRestart(env);
        } catch (const std::runtime_error& fault) {
            env.log.error("not restarting", {{"cause", fault.what()}});
            host.keepRunning();
        }
    }
    return std::nullopt;
}

void Service::obeyTyped(Host& host, bool attached) {
    const auto print = [this, attached](const Reply& reply) {
        if (!attached) output_.write(asReport(reply.fields));
    };
    for (const std::string& line : terminal_.lines()) {
        Command command{splitWords(line), print};
        if (attached && !command.words.empty() && command.words.front() == "ask") {
            command.words.erase(command.words.begin());
            command.answer = [this](const Reply& reply) {
                parent_.answer(reply.verdict == Verdict::Done, reply.fields);
            };
        }
        if (!command.words.empty()) host.obey(command);
    }
}

Settings Service::settingsForRestart(const HostEnvironment& env) const {
    Settings next = readSettings_();
    checkRereadable(next.passwordFile);
    if (next.ledger) checkRereadable(next.ledgerPasswordFile);
    std::ignore = passwordOf(next);
    checkHubSettings(next);
    if (next.ledger) std::ignore = ledgerPasswordOf(next);
    if (next.ledger && env.ledger != nullptr && !env.ledger->ready()) {
        throw BadInput("the ledger is not reached, and the server would not start without it");
    }
    // With no save to fall back on, a rotation refuses every fault of its files.
    next.fresh = true;
    if (matchSettingsOf(next) != matchSettingsOf(env.settings)) std::ignore = Rotation(next, env.log);
    next.fresh = false;
    if (next.port == 0) next.port = env.transport.address().port;
    return next;
}

} // namespace

int serve(const SettingsReader& readSettings, bool attached) {
    Service service(readSettings);
    try {
        std::optional<Settings> settings = readSettings();
        // The folder may have been another server's, whose match was allocated to other players.
        if (settings->agones && settings->ledger) settings->fresh = true;
        while (settings) settings = service.run(*settings);
    } catch (const std::exception& error) {
        if (attached) service.parent().fatal(error.what());
        throw;
    }
    return 0;
}

} // namespace stockade
