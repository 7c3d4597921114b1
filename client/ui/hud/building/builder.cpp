#include "client/ui/hud/building/builder.hpp"

#include "shared/math/angle.hpp"
#include "shared/world/fort.hpp"
#include "shared/world/players/placement.hpp"

#include <algorithm>
#include <cassert>

namespace stockade::ui {
namespace {

using Job = BuildTool::Job;

/// How far the pointer may stray from a structure that is being improved, on its way to a card or along a wall.
constexpr float leeway = 14;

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

const StructureSighting* buildingAt(const Scene& scene, Vec2 point) {
    const StructureSighting* structure = structureAt(scene, tileAt(point));
    return structure != nullptr && scene.rules[structure->kind].role == Role::Building ? structure : nullptr;
}

/// The building at a point, or else one within the leeway of it, or one that stands tall in front of it.
const StructureSighting* buildingNear(const Scene& scene, Vec2 point) {
    for (const Vec2 way : {Vec2{}, Vec2{0, 1}, Vec2{0, -1}, Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 3}}) {
        if (const StructureSighting* structure = buildingAt(scene, point + way * leeway)) return structure;
    }
    return nullptr;
}

BuildSite demolitionAt(const Scene& scene, Vec2 point) {
    const StructureSighting* structure = buildingAt(scene, point);
    if (structure == nullptr) return {Job::Demolish, {}, {tileAt(point)}, "Nothing to take down"};
    BuildSite site{Job::Demolish, {}, footprintOf(scene.rules, *structure)};
    if (scene.rules[structure->kind].cost <= 0) {
        site.refusal = "That must stand";
    } else if (!within(scene.own->motion.position, site.footprint.centre(), scene.rules.player.buildReach)) {
        site.refusal = "Too far away";
    }
    return site;
}

/// Only walls and demolition repeat while the key is held. Nobody means to build a row of towers.
bool repeats(const BuildSite& site, const Rules& rules) {
    return site.job == Job::Place ? rules[*site.kind].obstacle == Obstacle::Wall : site.choices.empty();
}

} // namespace

void Builder::choose(std::size_t tool, const Rules& rules) {
    const Toolbox toolbox(rules);
    if (tool >= toolbox.tools.size()) return;
    tool_ = lastTools_[toolbox.groupOf(tool)] = tool;
    active_ = true;
    stroke_.reset();
    // Someone who steps through the tools while facing a tower is not held up by its choices at each of them.
    if (site_ && toolbox.tools[tool].job == Job::Place) fresh_ = site_->footprint;
    if (toolbox.tools[tool].job == Job::Improve) fresh_.reset();
    site_.reset();
}

void Builder::chooseGroup(std::size_t group, const Rules& rules) {
    const Toolbox toolbox(rules);
    if (group >= toolbox.groups.size()) return;
    const auto [title, first, count] = toolbox.groups[group];
    if (active_ && toolbox.groupOf(tool_) == group) return choose(first + (tool_ - first + 1) % count, rules);
    choose(std::clamp(lastTools_[group], first, first + count - 1), rules);
}

void Builder::nextGroup(const Rules& rules) {
    const Toolbox toolbox(rules);
    chooseGroup((toolbox.groupOf(tool_) + 1) % toolbox.groups.size(), rules);
}

void Builder::cycle(int step, const Rules& rules) {
    if (step == 0) return;
    if (const int choice = static_cast<int>(choice_) + step;
        site_ && choice >= 0 && choice < std::ssize(site_->choices)) {
        choice_ = static_cast<std::size_t>(choice);
        return;
    }
    const int count = static_cast<int>(Toolbox(rules).tools.size());
    choose(static_cast<std::size_t>((static_cast<int>(tool_) + step % count + count) % count), rules);
}

BuildSite Builder::improvementOf(const Scene& scene, const StructureSighting& structure) const {
    BuildSite site{
        Job::Improve, {}, footprintOf(scene.rules, structure), {}, improvementsOf(scene.rules, structure.kind)};
    if (site.choices.empty()) {
        site.refusal = "That is as good as it gets";
        return site;
    }
    site.kind = site.choices[std::min(choice_, site.choices.size() - 1)];
    site.refusal = whyNotBuild(scene, {*site.kind, structure.corner});
    if (site.choices.size() == 1 && isBarrier(scene.rules[structure.kind])) site.choices.clear();
    return site;
}

BuildSite Builder::siteAt(const Scene& scene, Vec2 point) const {
    if (held_.job == Job::Demolish) return demolitionAt(scene, point);
    if (held_.job == Job::Improve) {
        const StructureSighting* old = buildingNear(scene, point);
        if (old != nullptr && (!held_.kind || isBarrier(scene.rules[old->kind]))) return improvementOf(scene, *old);
        return {Job::Improve, {}, {tileAt(point)}, held_.kind ? "Point at a wall" : "Point at a tower or a wall"};
    }
    const Kind& kind = scene.rules[*held_.kind];
    const StructureSighting* old = isTower(kind) ? buildingAt(scene, point) : nullptr;
    if (old != nullptr && isTower(scene.rules[old->kind]) && fresh_ != footprintOf(scene.rules, *old)) {
        if (BuildSite site = improvementOf(scene, *old); site.kind) return site;
    }
    const Footprint footprint = Footprint::around(point, kind.side);
    return {Job::Place, held_.kind, footprint, whyNotBuild(scene, {*held_.kind, footprint.corner})};
}

Vec2 Builder::pointMeant(const Scene& scene, std::optional<Vec2> pointer) const {
    if (pointer) {
        const bool choosing =
            site_ && !site_->choices.empty() && site_->footprint.box().grown(leeway).contains(*pointer);
        return choosing ? site_->footprint.centre() : *pointer;
    }
    if (stroke_) return scene.own->motion.position + stroke_->offset;
    return footprintAhead(scene, held_.job == Job::Place ? scene.rules[*held_.kind].side : 1).centre();
}

void Builder::order(const BuildSite& site, std::vector<Order>& orders) {
    assert(stroke_);
    const Tile corner = site.footprint.corner;
    if (site.refusal || std::ranges::count(stroke_->ordered, corner) > 0) return;
    stroke_->ordered.push_back(corner);
    fresh_ = site.footprint;
    orders.push_back(site.kind ? Order{BuildOrder{*site.kind, corner}} : Order{DemolishOrder{corner}});
}

/// Goes tile by tile and never diagonally, so that a quick stroke leaves no gap.
void Builder::extendStroke(const Scene& scene, Tile to, std::vector<Order>& orders) {
    assert(stroke_);
    Tile& last = stroke_->last;
    while (last != to) {
        const Tile left = to - last;
        last =
            last + (std::abs(left.x) > std::abs(left.y) ? Tile{left.x > 0 ? 1 : -1, 0} : Tile{0, left.y > 0 ? 1 : -1});
        if (const BuildSite site = siteAt(scene, centreOf(last)); site.choices.empty()) order(site, orders);
    }
}

std::vector<Order> Builder::update(const Scene& scene, std::optional<Vec2> pointer, bool placing) {
    active_ = active_ && scene.own != nullptr && !scene.own->downUntil && !scene.own->abilities.pinned &&
              scene.standing.features.building && scene.standing.phase != Phase::Over;
    if (!active_ || !placing) stroke_.reset();
    if (!active_) {
        site_.reset();
        fresh_.reset();
        return {};
    }
    const Toolbox toolbox(scene.rules);
    tool_ = std::min(tool_, toolbox.tools.size() - 1);
    held_ = toolbox.tools[tool_];
    const Vec2 point = pointMeant(scene, pointer);
    if (fresh_ && !fresh_->contains(tileAt(point))) fresh_.reset();
    if (!site_ || site_->footprint != siteAt(scene, point).footprint) choice_ = 0;
    site_ = siteAt(scene, point);

    std::vector<Order> orders;
    if (!placing) return orders;
    if (!stroke_) {
        stroke_ =
            Stroke{site_->footprint.centre() - scene.own->motion.position, tileAt(point), repeats(*site_, scene.rules)};
        order(*site_, orders);
    } else if (stroke_->repeats) {
        extendStroke(scene, tileAt(point), orders);
        if (site_->choices.empty()) order(*site_, orders);
    }
    // What was just ordered would now show as refused, so its site is hidden while the key is held.
    const bool passedOver = stroke_->repeats && !site_->choices.empty();
    if (passedOver || std::ranges::count(stroke_->ordered, site_->footprint.corner) > 0) site_.reset();
    return orders;
}

} // namespace stockade::ui
