#include "server/cli/subcommands.hpp"
#include "shared/net/queries/status_query.hpp"

namespace stockade {
namespace {

ServerAddress ownAddress(const Settings& settings) {
    const IpAddress bound = settings.match.origins.blame("bind", [&] { return resolveBindAddress(settings.bind); });
    return {.host = toString(bound.isUnspecified() ? IpAddress::Loopback : bound), .port = settings.port};
}

} // namespace

int showStatus(const Settings& settings, const std::optional<std::string>& address, bool json) {
    const FoundServer found = queryStatus(address ? parseServerAddress(*address) : ownAddress(settings));
    const ServerStatus& status = found.status;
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
                 {"fingerprint", fingerprintOf(status.key)},
                 found.fleet ? Field("fleet", fingerprintOf(*found.fleet)) : Field("fleet", nullptr)},
                json);
    return 0;
}

} // namespace stockade
