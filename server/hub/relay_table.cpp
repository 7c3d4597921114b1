#include "server/hub/relay_table.hpp"

namespace stockade {

bool RelayTable::open(RelayId id, const Route& client, InviteCode server, Instant now) {
    if (OpenRelay* known = find(id)) {
        known->clientHeardAt = now;
        return true;
    }
    if (std::ssize(relays_) >= limits_.relays || counts_.of(client.remote.ip) >= limits_.perAddress) return false;
    counts_.add(client.remote.ip);
    relays_.emplace(id, OpenRelay{client, server, now});
    return true;
}

void RelayTable::removeExpired(Instant now) {
    std::erase_if(relays_, [&](const auto& entry) {
        const OpenRelay& relay = entry.second;
        const bool expired = now - relay.clientHeardAt >= lifetime;
        if (expired) counts_.remove(relay.client.remote.ip);
        return expired;
    });
}

OpenRelay* RelayTable::find(RelayId id) {
    const auto relay = relays_.find(id);
    return relay == relays_.end() ? nullptr : &relay->second;
}

} // namespace stockade
