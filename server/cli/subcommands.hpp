#pragma once

#include "server/host/settings.hpp"
#include "server/hub/hub_limits.hpp"

// Each gives the exit status, or throws: BadInput for 2, anything else for 1.
namespace stockade {

using SettingsReader = std::function<Settings()>;

/// Hosts matches until told to stop, and fails if the last save does. An attached server belongs to the program that
/// started it: it stops when standard input closes, and its standard output is a ParentChannel.
int serve(const SettingsReader& readSettings, bool attached);

/// With no address, asks the server that the settings describe.
int showStatus(const Settings& settings, const std::optional<std::string>& address, bool json);

/// Runs a hub until told to stop. Of the settings it uses the address, the port, --http and the log's format.
int runHub(const Settings& settings, const HubLimits& limits);

/// Runs a fleet's ledger until told to stop. Of the settings it uses the address, the port, the data folder, the key
/// file, the ledger's password and the log's format.
int runLedger(const Settings& settings);

/// Lists a hub's public servers.
int showServers(const std::string& hub, bool json);

/// Describes the match that a server with these settings has saved.
int showSaved(const Settings& settings, bool json);

int administer(const Settings& settings, const std::vector<std::string>& words, bool json);

struct SimulateOptions {
    int ticks = 60 * ticksPerSecond;
    int players = 0;
    std::optional<std::filesystem::path> trace;
    int traceEvery = 1;
    bool json = false;
};

int simulate(MatchChoice choice, const SimulateOptions& options);

} // namespace stockade
