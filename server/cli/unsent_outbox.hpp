#pragma once

#include "server/host/output/log.hpp"
#include "server/store/store.hpp"

namespace stockade {

/// For a process that sends to no ledger. Warns if its data folder still owes something to one.
void warnOfUnsentOutbox(Store& store, const Log& log);

} // namespace stockade
