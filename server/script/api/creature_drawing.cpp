// What a scripted creature draws on the AI overlay. It is kept until its next thought.
#include "server/script/api/interface.hpp"
#include "server/script/lua/values.hpp"

#include <utility>

namespace stockade {
namespace {

using Shape = DebugShape::Shape;

constexpr float maxRadius = 4000;
constexpr std::size_t maxNoteBytes = 40;
constexpr int yellow = 0xFFE45C;

/// The colour is the argument at `index`.
int draw(lua_State* lua, const Thinker& thinker, DebugShape shape, int index) {
    shape.colour = static_cast<std::uint32_t>(wholeAt(lua, index, 0, 0xFFFFFF, yellow));
    if (thinker.mind.shapes.size() < ScriptedMind::maxShapes) thinker.mind.shapes.push_back(shape);
    return 0;
}

Vec2 drawnPlaceAt(lua_State* lua, int& index, const Thinker& thinker) {
    return thinker.senses.grid().bounds().nearestTo(placeAt(lua, index));
}

int drawRange(lua_State* lua) {
    const Thinker& thinker = thinkerAt(lua);
    return draw(lua, thinker, {.shape = Shape::Circle, .attached = true, .radius = numberAt(lua, 2, 0, maxRadius)}, 3);
}

int drawCone(lua_State* lua) {
    const Thinker& thinker = thinkerAt(lua);
    const float radius = numberAt(lua, 2, 0, maxRadius);
    const Vec2 axis = directionOf(thinker.intent.facing()) * radius;
    return draw(lua, thinker, {Shape::Cone, 0, true, {}, axis, radius, numberAt(lua, 3, 0, 360)}, 4);
}

int drawCircle(lua_State* lua) {
    const Thinker& thinker = thinkerAt(lua);
    int index = 2;
    const Vec2 centre = drawnPlaceAt(lua, index, thinker);
    const float radius = numberAt(lua, index, 0, maxRadius);
    return draw(lua, thinker, {.shape = Shape::Circle, .at = centre, .radius = radius}, index + 1);
}

int drawSpot(lua_State* lua) {
    const Thinker& thinker = thinkerAt(lua);
    int index = 2;
    const Vec2 place = drawnPlaceAt(lua, index, thinker);
    return draw(lua, thinker, {.shape = Shape::Spot, .at = place}, index);
}

int drawLine(lua_State* lua) {
    const Thinker& thinker = thinkerAt(lua);
    int index = 2;
    const Vec2 end = drawnPlaceAt(lua, index, thinker);
    return draw(lua, thinker, {.shape = Shape::Line, .at = thinker.senses.self.position, .to = end}, index);
}

int note(lua_State* lua) {
    ScriptedMind& mind = thinkerAt(lua).mind;
    lua_settop(lua, 3);
    Sandbox::charge(lua, 20);
    std::string line = oneLine(textAt(lua, 2), maxNoteBytes) + ": ";
    line += oneLine(pushAsText(lua, 3), maxNoteBytes);
    if (mind.notes.size() < ScriptedMind::maxNotes) mind.notes.push_back(std::move(line));
    return 0;
}

constexpr ScriptMember methods[] = {
    {"draw_range", drawRange}, {"draw_cone", drawCone}, {"draw_circle", drawCircle},
    {"draw_spot", drawSpot},   {"draw_line", drawLine}, {"note", note},
};

} // namespace

ScriptMembers creatureDrawing() { return methods; }

} // namespace stockade
