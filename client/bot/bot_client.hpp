#pragma once

#include "client/link/link.hpp"

namespace stockade {

/// What a BotGroup needs of a bot, full or light.
class BotClient {
public:
    virtual ~BotClient() = default;

    virtual void update(Instant now) = 0;
    virtual void forgetRoundTrips() = 0;

    [[nodiscard]] virtual LinkState state() const = 0;
    [[nodiscard]] virtual const LinkFailure& failure() const = 0;
    [[nodiscard]] virtual const LinkTotals& totals() const = 0;
    [[nodiscard]] virtual LinkGauges gauges() const = 0;
    [[nodiscard]] bool joined() const { return totals().snapshots > 0; }
};

} // namespace stockade
