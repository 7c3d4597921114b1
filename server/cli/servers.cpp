#include "server/cli/subcommands.hpp"
#include "shared/net/queries/status_query.hpp"

namespace stockade {

int showServers(const std::string& hub, bool json) {
    Rows rows;
    for (const FoundServer& server : queryHub(parseHubAddress(hub))) {
        const ServerStatus& status = server.status;
        rows.push_back({{"name", status.name},
                        {"map", status.map},
                        {"mode", status.mode},
                        {"players", status.players},
                        {"max_players", status.maxPlayers},
                        {"night", status.night},
                        {"needs_password", status.needsPassword},
                        {"invite", toString(server.address)}});
    }
    printResult({{"servers", rows}}, json);
    return 0;
}

} // namespace stockade
