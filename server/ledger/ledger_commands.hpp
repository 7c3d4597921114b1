#pragma once

#include "server/host/admin/command.hpp"
#include "server/ledger/ledger.hpp"

namespace stockade {

/// Carries out an admin's command on a ledger, or tells its sender what is wrong with it. It answers at once.
void obeyLedgerAdmin(Ledger& ledger, const Command& command, Date now);

} // namespace stockade
