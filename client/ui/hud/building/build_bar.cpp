#include "client/ui/hud/building/build_bar.hpp"

#include "client/ui/hud/action_bar.hpp"
#include "client/ui/hud/stock.hpp"
#include "client/ui/widgets/theme.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

using Job = BuildTool::Job;

constexpr std::size_t maxSlots = 7;
constexpr float slotWidth = 97;
constexpr float tabWidth = 104;

Box placeIn(Box strip, std::size_t index, std::size_t count, float width) {
    const Box row = centredIn(strip, {(width + 6) * static_cast<float>(count) - 6, heightOf(strip)});
    return columnOf(row, index, count, 6);
}

void drawTabs(Canvas& canvas, const MatchView& view, const Toolbox& toolbox, std::size_t open, Box strip,
              std::vector<Hotspot>& hotspots) {
    for (std::size_t group = 0; group < toolbox.groups.size(); ++group) {
        const Box box = placeIn(strip, group, toolbox.groups.size(), tabWidth);
        if (group == open) {
            drawPlank(canvas, box, true);
        } else {
            drawPlate(canvas, box);
        }
        Box face = inset(box, 4, 0);
        if (!view.gamepad) drawKeyCap(canvas, std::to_string(group + 1), cutLeft(face, 22).centre());
        label(canvas, toolbox.groups[group].title, face, lightText.sized(13).in(group == open ? white : oldParchment),
              Align::Centre);
        hotspots.push_back({.box = box, .picks = Hotspot::Picks::Group, .index = group});
    }
}

void drawTool(Canvas& canvas, const Scene& scene, const BuildTool& tool, Box box) {
    Box face = inset(box, 4, 3);
    const Box name = cutBottom(face, 15);
    if (!tool.kind) {
        label(canvas, tool.job == Job::Improve ? "Improve" : "Take down", name, {12, cream}, Align::Centre);
        canvas.sprite(tool.job == Job::Improve ? "icon.improve" : "icon.hammer", face.grown(-4));
        return;
    }
    const Kind& kind = scene.rules[*tool.kind];
    label(canvas, kind.title, name, {12, cream}, Align::Centre);
    const Box prices = cutRight(face, kind.cost < 1000 && kind.stone < 1000 ? 46 : 56);
    const bool afforded = scene.standing.wood >= kind.cost && scene.standing.stone >= kind.stone;
    // A light ground shows a dark sprite, and a dim one that the village cannot afford it.
    fillBox(canvas, face, 6, {parchment.faded(afforded ? 0.9F : 0.2F), oldParchment.faded(afforded ? 0.8F : 0.15F)});
    drawKind(canvas, kind, face.grown(-1));
    drawPrice(canvas, kind, scene.standing, prices, true);
}

/// A group with more tools than slots is shown a page at a time, and its last slot turns the page.
void drawTools(Canvas& canvas, const Scene& scene, const Toolbox& toolbox, std::size_t held, Box strip,
               std::vector<Hotspot>& hotspots) {
    const ToolGroup& group = toolbox.groups[toolbox.groupOf(held)];
    const bool paged = group.count > maxSlots;
    const std::size_t perPage = paged ? maxSlots - 1 : group.count;
    const std::size_t page = (held - group.first) / perPage;
    const std::size_t count = std::min(perPage, group.count - page * perPage);
    const std::size_t slots = paged ? maxSlots : count;
    for (std::size_t slot = 0; slot < count; ++slot) {
        const std::size_t tool = group.first + page * perPage + slot;
        const Box box = placeIn(strip, slot, slots, slotWidth);
        drawSlotPlate(canvas, box, tool == held);
        drawTool(canvas, scene, toolbox.tools[tool], box);
        hotspots.push_back({.box = box, .picks = Hotspot::Picks::Tool, .index = tool});
    }
    if (!paged) return;
    const std::size_t pages = (group.count + perPage - 1) / perPage;
    const Box box = placeIn(strip, slots - 1, slots, slotWidth);
    drawSlotPlate(canvas, box, false);
    Box face = inset(box, 4, 3);
    label(canvas, "More", cutBottom(face, 15), {12, cream}, Align::Centre);
    label(canvas, fmt::format("{} / {}", page + 1, pages), face, {15, gold, Face::Bold}, Align::Centre);
    hotspots.push_back(
        {.box = box, .picks = Hotspot::Picks::Tool, .index = group.first + (page + 1) % pages * perPage});
}

/// It has the whole title, which the slot may cut short, if there is room for that too.
std::string captionOf(Canvas& canvas, const BuildTool& tool, const Rules& rules, float room) {
    if (!tool.kind) {
        return tool.job == Job::Improve ? "Point at a tower to see its improvements, or go along a wall."
                                        : "Gives back part of the cost.";
    }
    const Kind& kind = rules[*tool.kind];
    if (kind.about.empty()) return kind.title;
    const std::string whole = fmt::format("{}: {}", kind.title, kind.about);
    return canvas.width(whole, lightText) <= room ? whole : kind.about;
}

std::string promptsFor(const MatchView& view, const BuildTool& tool, bool choosing) {
    const bool wall = tool.kind && view.scene->rules[*tool.kind].obstacle == Obstacle::Wall;
    std::string_view verb = wall ? "Place (hold for a row)" : "Place";
    if (tool.job == Job::Improve || choosing) verb = wall && !choosing ? "Raise (hold for a row)" : "Improve";
    if (tool.job == Job::Demolish) verb = "Take down";
    return fmt::format("{}    {}    {}{}", view.prompt(Action::Strike, verb),
                       view.prompt(Action::NextBuilding, choosing ? "Other choice" : "Next"),
                       view.gamepad ? "{Pad LB} Next group    " : "", view.prompt(Action::Build, "Done"));
}

} // namespace

void drawBuildBar(Canvas& canvas, const MatchView& view, const Builder& builder, std::string_view hint, Box strip,
                  std::vector<Hotspot>& hotspots) {
    const Scene& scene = *view.scene;
    const Toolbox toolbox(scene.rules);
    const std::size_t held = std::min(builder.tool(), toolbox.tools.size() - 1);
    drawTabs(canvas, view, toolbox, toolbox.groupOf(held), cutBottom(strip, 28, 4), hotspots);
    drawTools(canvas, scene, toolbox, held, cutBottom(strip, 64, 2), hotspots);
    const bool choosing = builder.site() && !builder.site()->choices.empty();
    const Box caption = centredIn(cutBottom(strip, 22), {std::min(widthOf(strip), 900.0F), 22});
    const std::string text = choosing ? "An improvement is for good, and rules out any other."
                                      : captionOf(canvas, toolbox.tools[held], scene.rules, widthOf(caption));
    label(canvas, text, caption, lightText, Align::Centre);
    const Vec2 above = cutBottom(strip, 32).centre();
    if (hint.empty()) {
        drawTag(canvas, promptsFor(view, toolbox.tools[held], choosing), above, lightText.sized(13));
    } else {
        drawTag(canvas, hint, above, lightText.sized(15).in(gold));
    }
}

} // namespace stockade::ui
