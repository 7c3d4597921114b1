#include "client/ui/roles/role_offer.hpp"

namespace stockade::ui {

void RoleOffer::observe(MatchView& view, bool returning, float seconds) {
    const Scene& scene = *view.scene;
    view.mayPickRole = view.roleOffered = false;
    if (scene.own == nullptr || !scene.own->abilities.role || scene.rules.roles.size() < 2) return;
    const RoleId role = *scene.own->abilities.role;
    if (!given_) given_ = role;
    chosen_ = chosen_ || returning || view.lobby.open || role != *given_;
    const Phase phase = scene.standing.phase;
    view.mayPickRole = phase == Phase::Day || (phase == Phase::Night && !chosen_);
    // Cards that are due come first, since they share the key.
    view.roleOffered = view.mayPickRole && !chosen_ && secondsLeft_ > 0 && scene.own->offers.empty();
    if (view.roleOffered) secondsLeft_ -= seconds;
}

} // namespace stockade::ui
