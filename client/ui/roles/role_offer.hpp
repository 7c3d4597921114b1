#pragma once

#include "client/ui/hud/match_view.hpp"

namespace stockade::ui {

/// Works out when a player may take another role, and offers one to whoever drops in without passing through a lobby.
/// The offer opens no page, so that they can fight at once.
class RoleOffer {
public:
    static constexpr float offerSeconds = 25;

    /// Call it when a match begins, or is rejoined.
    void reset() { *this = {}; }
    /// Call it each frame. It sets the view's `mayPickRole` and `roleOffered`. One who is `returning` has had the
    /// offer.
    void observe(MatchView& view, bool returning, float seconds);
    void withdraw() { secondsLeft_ = 0; }

private:
    std::optional<RoleId> given_;
    bool chosen_ = false;
    float secondsLeft_ = offerSeconds;
};

} // namespace stockade::ui
