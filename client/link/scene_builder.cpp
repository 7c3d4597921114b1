#include "client/link/scene_builder.hpp"

#include <algorithm>
#include <utility>

namespace stockade {

void SceneBuilder::build(const ConfirmedMatch& match, const Interpolation& interpolation,
                         const PlayerPrediction* prediction) {
    units_ = interpolation.frame().units;
    if (prediction != nullptr) {
        prediction->shots().appendTo(units_);
        units_.push_back(prediction->character());
        updateOwn(match, *prediction);
    } else if (!match.spectating()) {
        own_ = match.own;
        const auto drawn = std::ranges::find(units_, own_.serial, &UnitSighting::serial);
        if (drawn != units_.end()) own_.motion.position = drawn->position;
    }
    updateRoster(match);
}

void SceneBuilder::updateOwn(const ConfirmedMatch& match, const PlayerPrediction& prediction) {
    own_ = prediction.own(match);
}

/// Players in view are placed where they are drawn, which is smoother than the few positions a second that are sent.
void SceneBuilder::updateRoster(const ConfirmedMatch& match) {
    if (std::exchange(rosterVersion_, match.rosterVersion) != match.rosterVersion) roster_ = match.roster;
    for (const UnitSighting& unit : units_) {
        if (unit.player == PlayerId::None || match.rules[unit.kind].role != Role::Player) continue;
        if (RosterEntry* entry = findInRoster(roster_, unit.player)) entry->position = unit.position;
    }
    if (RosterEntry* own = findInRoster(roster_, match.own.id)) own->tally = match.ownTally;
}

std::optional<Scene> SceneBuilder::scene(const ConfirmedMatch& match, const Interpolation& interpolation) const {
    if (!interpolation.started()) return std::nullopt;
    Scene scene = interpolation.scene(match);
    scene.units = units_;
    scene.roster = roster_;
    scene.own = match.spectating() ? nullptr : &own_;
    scene.belief = &match.belief;
    return scene;
}

} // namespace stockade
