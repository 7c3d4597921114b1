#pragma once

#include "client/link/confirmed/confirmed_state.hpp"

namespace stockade {

/// Measures a link: its totals from when it first plays, and its gauges.
class Meter {
public:
    /// After the mirror has taken a snapshot of so many bytes.
    void noteSnapshot(const Mirror& mirror, std::size_t bytes, float correctionPx);
    /// After the mirror has drawn a frame of a live match, and before the predicted units are added.
    void noteFrame(const MirroredMatch& match, Vec2 focus);
    /// At every update.
    void noteTime(Instant now, LinkTraffic traffic, LinkQuality quality);
    /// At the first snapshot of a match, or of a rejoin.
    void noteEntry(const MirroredMatch& match, bool rejoined);

    [[nodiscard]] const LinkTotals& totals() const { return totals_; }
    [[nodiscard]] const LinkGauges& gauges() const { return gauges_; }

private:
    struct Reading {
        Instant time;
        LinkTraffic traffic;
    };
    struct Played {
        PlayerId seat = PlayerId::None;
        int damage = 0;
    };

    LinkTotals totals_;
    LinkGauges gauges_;
    std::optional<Played> played_;
    std::optional<Reading> first_;
    Reading lastRate_;
};

} // namespace stockade
