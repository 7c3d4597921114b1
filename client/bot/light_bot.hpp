// A light bot, for load tests.
//
// A full bot costs more to run than the server spends on it, so a thousand of them would leave the server no processor.
// A light one reads only the head of each snapshot and the few messages about itself. It has no map and sees no units,
// so it walks and attacks blindly. The server cannot tell the difference: it gets the same acknowledgements and as many
// inputs as from any player, and sends as much.
#pragma once

#include "client/bot/bot_client.hpp"
#include "client/link/live/connection.hpp"
#include "client/link/live/input_sampler.hpp"
#include "client/link/live/link_meter.hpp"
#include "client/link/prediction/pending_inputs.hpp"
#include "shared/math/random.hpp"

namespace stockade {

class LightBot final : public BotClient {
public:
    LightBot(LinkSettings settings, std::uint64_t seed, Instant now);

    void update(Instant now) override;
    void forgetRoundTrips() override { meter_.forgetRoundTrips(); }

    [[nodiscard]] LinkState state() const override;
    [[nodiscard]] const LinkFailure& failure() const override { return connection_.failure(); }
    /// Those that need the units or a prediction stay empty.
    [[nodiscard]] const LinkTotals& totals() const override { return meter_.totals(); }
    [[nodiscard]] LinkGauges gauges() const override { return meter_.gauges(); }

private:
    [[nodiscard]] bool loaded() const { return match_.loaded && lossesAtWelcome_ == connection_.losses(); }
    /// These give false for what is malformed.
    [[nodiscard]] bool receiveMessages(ByteView bytes);
    [[nodiscard]] bool receiveSnapshot(ByteView bytes);
    void beginMatch(const Welcome& welcome);
    void play(double elapsed);
    [[nodiscard]] PlayerInput nextInput();

    Connection connection_;
    ConfirmedMatch match_; ///< Only the welcome and the own character are kept.
    InputSampler sampler_;
    PendingInputs pending_;
    LinkMeter meter_;

    Random random_;
    PlayerInput held_;
    int ticksUntilTurn_ = 0;

    Instant start_;
    Instant now_;
    std::optional<Instant> lastSnapshotAt_; ///< In this match.
    int lossesAtWelcome_ = -1;              ///< Connection::losses() when the last Welcome came.
};

} // namespace stockade
