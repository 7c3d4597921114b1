#pragma once

#include "client/bot/bot_client.hpp"
#include "shared/pilot/pilot.hpp"

namespace stockade {

/// A real client with a pilot where the keyboard would be.
class Bot final : public BotClient {
public:
    Bot(LinkSettings settings, std::uint64_t seed, Instant now);

    void update(Instant now) override;
    void forgetRoundTrips() override { link_.forgetRoundTrips(); }

    [[nodiscard]] LinkState state() const override { return link_.state(); }
    [[nodiscard]] const LinkFailure& failure() const override { return link_.failure(); }
    [[nodiscard]] const LinkTotals& totals() const override { return link_.totals(); }
    [[nodiscard]] LinkGauges gauges() const override { return link_.gauges(); }
    [[nodiscard]] const Link& link() const { return link_; }

private:
    Link link_;
    std::uint64_t seed_;
    Pilot pilot_;
};

} // namespace stockade
