#pragma once

#include "server/cli/monitoring.hpp"
#include "shared/net/datagrams/udp_server.hpp"

// The two times when a server of a fleet waits for its ledger: before it opens its port, and after it has closed it.
namespace stockade {

/// Waits for the ledger's voucher and lists, and completes `listening` from them. The settings and the link must
/// outlive the transport. Null if the server is told to stop first. Throws BadInput if the ledger is not the one meant,
/// or has another password.
[[nodiscard]] std::unique_ptr<LedgerLink> joinFleet(const Settings& settings, const Log& log,
                                                    ListenSettings& listening);

/// Waits until the ledger has all that a closed host has written. Throws std::runtime_error if that takes too long.
void leaveFleet(Host& host, const HostEnvironment& env, Monitoring& monitoring);

} // namespace stockade
