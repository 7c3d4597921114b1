#include "server/cli/unsent_outbox.hpp"

#include "shared/world/errors/bad_input.hpp"

namespace stockade {

void warnOfUnsentOutbox(Store& store, const Log& log) {
    try {
        if (store.outbox(0, 1).empty()) return;
        log.warn("outbox not sent", {{"note", "this data folder has records, bans or history that a fleet's ledger may "
                                              "lack. They are kept until a server starts here with --ledger"}});
    } catch (const BadInput& damage) {
        log.warn("outbox not sent", {{"cause", damage.what()}});
    }
}

} // namespace stockade
