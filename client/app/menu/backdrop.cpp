#include "client/app/menu/backdrop.hpp"

#include <algorithm>

namespace stockade {

void Backdrop::draw(sf::RenderTarget& target, Vec2 window, float seconds) {
    diorama_.advance(seconds);
    const Scene scene = diorama_.scene();
    // The diorama fills the window. A narrow window crops its west side, which the menu covers anyway.
    const Box whole = scene.grid.bounds().grown(-tileSize);
    const Vec2 room = whole.max - whole.min;
    const Vec2 half = window * std::min(room.x / window.x, room.y / window.y) / 2;
    const Vec2 centre{lerp(whole.centre(), whole.max - half, 0.6F).x, whole.centre().y};
    renderer_.draw(target, {scene, Box::around(centre, half), seconds, watcher_.watch(scene, {})});
}

} // namespace stockade
