#include "client/ui/play/spectator_camera.hpp"

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr float panSpeed = 700;

/// The first player from that row on, and round again, who is not away. Null if there is none.
const RosterEntry* presentFrom(const Scene& scene, std::size_t row) {
    for (std::size_t step = 0; step < scene.roster.size(); ++step) {
        const RosterEntry& player = scene.roster[(row + step) % scene.roster.size()];
        if (!player.away) return &player;
    }
    return nullptr;
}

} // namespace

const RosterEntry* SpectatorCamera::followed(const Scene& scene) const {
    if (free_) return nullptr;
    const auto player = std::ranges::find(scene.roster, player_, &RosterEntry::id);
    return presentFrom(scene, static_cast<std::size_t>(player - scene.roster.begin()));
}

void SpectatorCamera::followNext(const Scene& scene) {
    if (const RosterEntry* player = followed(scene)) {
        player_ = presentFrom(scene, static_cast<std::size_t>(player - scene.roster.data()) + 1)->id;
    }
    free_ = false;
}

void SpectatorCamera::goTo(Vec2 place) {
    free_ = true;
    place_ = place;
}

Vec2 SpectatorCamera::update(const Scene& scene, Vec2 heading, float seconds) {
    const Box map = scene.grid.bounds();
    if (heading != Vec2{}) {
        // Panning stops where the camera does, short of the map's edge, so that turning back moves the picture at once.
        const Vec2 room{std::max(0.0F, map.max.x - viewSize.x / 2), std::max(0.0F, map.max.y - viewSize.y / 2)};
        goTo(Box::around(map.centre(), room / 2)
                 .nearestTo(place_.value_or(map.centre()) + heading * panSpeed * seconds));
    }
    if (const RosterEntry* player = followed(scene)) {
        // The roster's positions come seldom; the character, once in view, moves smoothly.
        const auto body = std::ranges::find_if(scene.units, [&](const UnitSighting& unit) {
            return unit.player == player->id && scene.rules[unit.kind].role == Role::Player;
        });
        place_ = body == scene.units.end() ? player->position : body->position;
    }
    return place_.value_or(map.centre());
}

} // namespace stockade::ui
