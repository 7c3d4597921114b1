#include "server/hub/hub.hpp"

#include "server/cli/subcommands.hpp"
#include "server/host/admin/terminal.hpp"
#include "server/ops/hub_monitor.hpp"
#include "shared/net/datagrams/datagram_socket.hpp"
#include "shared/os/version.hpp"

namespace stockade {

int runHub(const Settings& settings, const HubLimits& limits) {
    constexpr std::chrono::milliseconds housekeepingInterval{250};
    const Terminal terminal;
    const Log log(stderr, settings.logFormat);
    const SettingOrigins& origins = settings.match.origins;
    DatagramSocket socket;
    socket.listen({origins.blame("bind", [&] { return resolveBindAddress(settings.bind); }),
                   origins.byFlag.contains("port") ? settings.port : defaultHubPort});
    Hub hub(limits, socket.sender());
    std::optional<HubMonitor> monitor;
    if (settings.http) log.info("serving http", {{"address", toString(monitor.emplace(*settings.http).address())}});
    log.info("listening",
             {{"address", toString(socket.address().ip)}, {"port", socket.address().port}, {"version", version()}});

    for (Instant due = Instant::clock::now();;) {
        socket.wait(due);
        const Instant now = Instant::clock::now();
        socket.receiveAll([&](const Route& from, ByteView datagram) { hub.receive(from, datagram, now); });
        if (now < due) continue;
        if (Terminal::stopSignalled()) break;
        due = now + housekeepingInterval;
        hub.removeExpired(now);
        if (monitor) monitor->report(hub.figures(), socket.traffic(), now);
    }
    log.info("stopped");
    return 0;
}

} // namespace stockade
