#include "client/ui/hud/builder.hpp"

#include "client/ui/hud/match_view.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/players/placement.hpp"

#include <algorithm>
#include <cassert>

namespace stockade::ui {
namespace {

/// The nearest footprint that the player faces and does not stand in.
Footprint footprintAhead(const Scene& scene, int side) {
    const PlayerMotion& motion = scene.own->motion;
    const Vec2 way = directionOf(std::round(motion.facing / 45) * 45);
    const float clearance = scene.rules[scene.rules.player.kind].radius;
    Footprint footprint;
    for (int step = 0; step < 64; ++step) {
        footprint = Footprint::around(centreOf(tileAt(motion.position)) + way * static_cast<float>(step * 8), side);
        if (distance(footprint.box().nearestTo(motion.position), motion.position) >= clearance - 0.05F) break;
    }
    return footprint;
}

} // namespace

std::vector<KindId> Builder::catalogue(const Rules& rules) {
    std::vector<KindId> kinds;
    for (std::size_t row = 0; row < rules.kinds.size(); ++row) {
        if (rules.kinds[row].role == Role::Building && rules.kinds[row].cost > 0)
            kinds.push_back(static_cast<KindId>(row));
    }
    std::ranges::stable_sort(kinds, {}, [&](KindId kind) { return std::pair(rules[kind].side, rules[kind].cost); });
    return kinds;
}

void Builder::choose(std::size_t tool, const Rules& rules) {
    if (tool > catalogue(rules).size()) return;
    tool_ = tool;
    active_ = true;
}

Builder::Page Builder::page(const Rules& rules) const {
    const std::size_t tools = catalogue(rules).size() + 1;
    const std::size_t size = tools <= numberKeys ? tools : numberKeys - 1;
    const std::size_t first = std::min(tool_, tools - 1) / size * size;
    const std::size_t count = std::min(size, tools - first);
    return {first, count, first / size, (tools + size - 1) / size, (first + count) % tools};
}

void Builder::chooseSlot(std::size_t slot, const Rules& rules) {
    const Page shown = page(rules);
    if (slot < shown.count) choose(shown.first + slot, rules);
    if (shown.pages > 1 && slot == numberKeys - 1) choose(shown.next, rules);
}

void Builder::cycle(int step, const Rules& rules) {
    const int count = static_cast<int>(catalogue(rules).size()) + 1;
    tool_ = static_cast<std::size_t>((static_cast<int>(tool_) + step % count + count) % count);
}

BuildSite Builder::siteAt(const Scene& scene, Tile corner) const {
    if (kind_) return {kind_, {corner, scene.rules[*kind_].side}, whyNotBuild(scene, {*kind_, corner})};
    for (const StructureSighting& structure : scene.structures) {
        const Footprint footprint = footprintOf(structure, scene.rules);
        const Kind& kind = scene.rules[structure.kind];
        if (!footprint.contains(corner) || kind.role != Role::Building) continue;
        if (kind.cost <= 0) return {.footprint = footprint, .refusal = "That must stand"};
        const bool near = within(scene.own->motion.position, footprint.centre(), scene.rules.player.buildReach);
        return near ? BuildSite{.footprint = footprint} : BuildSite{.footprint = footprint, .refusal = "Too far away"};
    }
    return {.footprint = {corner}, .refusal = "Nothing to take down"};
}

/// Goes tile by tile and never diagonally, so that a quick stroke leaves no gap.
void Builder::extendStroke(const Scene& scene, Tile to, std::vector<Order>& orders) {
    assert(stroke_);
    Stroke& stroke = *stroke_;
    while (true) {
        const Tile left = to - stroke.last;
        stroke.last = stroke.last + (std::abs(left.x) > std::abs(left.y) ? Tile{left.x > 0 ? 1 : -1, 0}
                                                                         : Tile{0, std::clamp(left.y, -1, 1)});
        const BuildSite site = siteAt(scene, stroke.last);
        if (!site.refusal && std::ranges::count(stroke.ordered, site.footprint.corner) == 0) {
            stroke.ordered.push_back(site.footprint.corner);
            orders.push_back(kind_ ? Order{BuildOrder{*kind_, stroke.last}} : Order{DemolishOrder{stroke.last}});
        }
        if (stroke.last == to) return;
    }
}

std::vector<Order> Builder::update(const Scene& scene, std::optional<Vec2> pointer, bool placing) {
    active_ = active_ && scene.own != nullptr && !scene.own->downUntil && scene.standing.features.building &&
              scene.standing.phase != Phase::Over;
    if (!active_ || !placing) stroke_.reset();
    site_.reset();
    if (!active_) return {};

    const std::vector<KindId> kinds = catalogue(scene.rules);
    kind_ = tool_ < kinds.size() ? std::optional(kinds[tool_]) : std::nullopt;
    const int side = kind_ ? scene.rules[*kind_].side : 1;
    const Vec2 own = scene.own->motion.position;
    const Footprint footprint = pointer   ? Footprint::around(*pointer, side)
                                : stroke_ ? Footprint::around(own + stroke_->offset, side)
                                          : footprintAhead(scene, side);
    site_ = siteAt(scene, footprint.corner);

    std::vector<Order> orders;
    // Only walls and demolition repeat while the key is held. Nobody means to build a row of towers.
    const bool inRows = !kind_ || scene.rules[*kind_].obstacle == Obstacle::Wall;
    if (placing && (!stroke_ || inRows)) {
        if (!stroke_) stroke_ = Stroke{footprint.centre() - own, footprint.corner};
        extendStroke(scene, footprint.corner, orders);
    }
    // The tile that was just ordered would now show as refused, so its site is hidden while the key is held.
    if (stroke_ && std::ranges::count(stroke_->ordered, footprint.corner) > 0) site_.reset();
    return orders;
}

} // namespace stockade::ui
