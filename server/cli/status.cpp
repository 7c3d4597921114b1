#include "server/cli/subcommands.hpp"
#include "shared/net/queries/status_query.hpp"

namespace stockade {

int showStatus(const Settings& settings, const std::optional<std::string>& address, bool json) {
    const bool boundToAll = settings.bind.empty() || parseIpAddress(settings.bind) == IpAddress::Any;
    const ServerAddress own{.host = boundToAll ? toString(IpAddress::Loopback) : settings.bind, .port = settings.port};
    const ServerStatus status = queryStatus(address ? parseServerAddress(*address) : own).status;
    printResult({{"name", status.name},
                 {"version", status.version},
                 {"map", status.map},
                 {"mode", status.mode},
                 {"players", status.players},
                 {"max_players", status.maxPlayers},
                 {"tick", status.tick},
                 {"late_ticks", status.lateTicks},
                 {"night", status.night},
                 {"wood", status.wood},
                 {"creatures", status.creatures},
                 {"paused", status.paused},
                 {"needs_password", status.needsPassword},
                 {"fingerprint", fingerprintOf(status.key)}},
                json);
    return 0;
}

} // namespace stockade
