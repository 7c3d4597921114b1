#pragma once

#include "shared/world/ids.hpp"
#include "shared/world/map/tile.hpp"
#include "shared/world/tick.hpp"
#include "shared/world/view/state.hpp"

#include <optional>
#include <string>
#include <vector>

// The AI debug overlay. The server describes what creatures think as plain shapes and text, so a client can draw a
// behaviour that it has never heard of.
namespace stockade {

struct AiOverlayRequest {
    bool minds = false;
    bool paths = false;
    bool flow = false;
    Box view;
    std::optional<Vec2> pointer; ///< The unit nearest to it is described in full.

    friend bool operator==(const AiOverlayRequest&, const AiOverlayRequest&) = default;
    [[nodiscard]] bool any() const { return minds || paths || flow; }
};

struct DebugShape {
    enum class Shape : std::uint8_t {
        Circle, ///< About `at`, of `radius`.
        Rings,  ///< A few small rings about `at`.
        Spot,   ///< A dot at `at`.
        Line,   ///< From `at` to `to`.
        Box,    ///< With corners `at` and `to`.
        Cone,   ///< From `at`, about the direction of `to`, of `radius` and `arc`; the client sweeps a ray across it.
    };

    Shape shape = Shape::Spot;
    std::uint32_t colour = 0xFFFFFF; ///< 0xRRGGBB.
    bool attached = false;           ///< The points are offsets from the unit, so the figure moves with its sprite.
    Vec2 at;
    Vec2 to;
    float radius = 0;
    float arc = 0;
};

struct StateChange {
    Tick tick{};
    State to = State::Idle;
    std::string reason;
};

struct UnitOverlay {
    KindId kind{};
    Vec2 position; ///< At AiOverlay::tick. The client pairs it with the nearest drawn unit of its kind.
    State state = State::Idle;
    float health = 0;
    std::vector<DebugShape> shapes;
    std::vector<Vec2> path;
    std::vector<std::string> variables; ///< Lines such as "target: Ada". Only for the unit under the pointer.
    std::vector<StateChange> changes;   ///< Oldest first. For that unit too; a scripted one always has its latest.
};

/// The part of the horde's flow field that is in view.
struct FlowOverlay {
    static constexpr std::uint8_t nowhere = 8;

    Tile corner;
    int columns = 0;
    std::vector<std::uint8_t> headings; ///< Row by row, in eighths of a turn clockwise from east; or `nowhere`.
};

struct AiOverlay {
    static constexpr std::size_t maxUnits = 64; ///< The nearest to the middle of the view.

    Tick tick{};
    std::vector<UnitOverlay> units;
    FlowOverlay flow;
};

} // namespace stockade
