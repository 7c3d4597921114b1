#pragma once

#include "client/link/interpolation/interpolation.hpp"
#include "client/link/link_figures.hpp"

#include <deque>

namespace stockade {

/// Measures a link: its totals from when it first plays, and its gauges.
class LinkMeter {
public:
    /// Call it at the first snapshot of a match or of a rejoin, before noteSnapshot().
    void noteEntry(const ConfirmedMatch& match, bool rejoined);
    void noteSnapshot(Instant now, const ConfirmedMatch& match, std::size_t bytes, std::size_t unitsChanged,
                      float correctionPx);
    /// The inputs up to number `last` have been sent, or have run. They count from 1 in each match.
    void noteInputsSent(Instant now, std::uint32_t last);
    void noteInputsRun(Instant now, std::uint32_t last);
    void noteFrame(const ConfirmedMatch& match, const Interpolation& interpolation, Vec2 focus);
    /// Call it at every update of the link, with or without a frame.
    void noteTime(Instant now, LinkTraffic traffic, LinkQuality quality);
    void forgetRoundTrips() { totals_.roundTripMs = {}; }

    [[nodiscard]] const LinkTotals& totals() const { return totals_; }
    [[nodiscard]] const LinkGauges& gauges() const { return gauges_; }

private:
    void noteWait(Instant now);

    struct Reading {
        Instant time;
        LinkTraffic traffic;
    };
    struct PlayedCharacter {
        PlayerId seat = PlayerId::None;
        int damage = 0; ///< The damage in its tally that the totals already count.
    };

    LinkTotals totals_;
    LinkGauges gauges_;
    std::optional<PlayedCharacter> played_;
    std::optional<Reading> first_; ///< Taken when play began.
    Reading lastRate_;             ///< Taken when the gauges' rates were last worked out.
    std::optional<Instant> lastSnapshotAt_;
    std::uint32_t inputsRun_ = 0;
    std::deque<Instant> inputsSentAt_; ///< When each input after those was first sent.
};

} // namespace stockade
