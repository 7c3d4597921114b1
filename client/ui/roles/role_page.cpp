#include "client/ui/roles/role_page.hpp"

#include "client/ui/cards/card_face.hpp"
#include "client/ui/roles/role_marks.hpp"
#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr int maxRolesInSight = 4;
constexpr std::size_t maxKitShown = 3;

std::string takersOf(const Scene& scene, RoleId id) {
    if (scene.own->abilities.role == id) return "Your role";
    const auto takes = [id](const RosterEntry& player) { return player.role == id && !player.away; };
    const auto count = std::ranges::count_if(scene.roster, takes);
    if (count == 0) return "Nobody has it";
    return count == 1 ? std::ranges::find_if(scene.roster, takes)->name : fmt::format("{} have it", count);
}

void drawKit(Canvas& canvas, const Rules& rules, const PlayerRole& role, Box& space) {
    const std::size_t shown = std::min(role.kit.size(), maxKitShown);
    if (shown == 0) return;
    Box kit = cutBottom(space, 20 + 26 * static_cast<float>(shown), 2);
    label(canvas, "Starts with", cutTop(kit, 20), smallText.sized(13), Align::Centre);
    for (const UpgradeId id : std::span(role.kit).first(shown)) {
        Box line = cutTop(kit, 26);
        line = centredIn(line, {std::min(widthOf(line), 150.0F), 26});
        drawEmblem(canvas, rules[id], cutLeft(line, 24, 6).centre(), 12);
        label(canvas, rules[id].title, line, boldText.sized(14));
    }
}

void drawRoleCard(Canvas& canvas, Box card, const Scene& scene, RoleId id, bool lit) {
    const PlayerRole& role = scene.rules[id];
    const bool own = scene.own->abilities.role == id;
    drawShadow(canvas, card, 16);
    drawPlank(canvas, card, lit);
    drawParchment(canvas, card.grown(-8));
    const bool narrow = widthOf(card) < 220;
    Box space = card.grown(narrow ? -15.0F : -20.0F);
    const TextStyle style = bodyText.sized(narrow ? 12.5F : 14);
    const float radius = narrow ? 26 : 34;
    drawRoleEmblem(canvas, role, cutTop(space, 2 * radius, 2).centre(), radius, lit);
    label(canvas, role.title, cutTop(space, 28), headingText, Align::Centre);
    label(canvas, takersOf(scene, id), cutBottom(space, 20, 2), own ? boldText.sized(14).in(greenInk) : smallText,
          Align::Centre);
    drawKit(canvas, scene.rules, role, space);
    // The abilities begin level with each other, unless a description is long.
    const float height = std::max(paragraphHeight(canvas, role.about, widthOf(space), style), 4 * style.lineHeight());
    Box about = cutTop(space, std::min(height, heightOf(space) / 2), 4);
    paragraph(canvas, role.about, about, style, Align::Centre);
    fillBox(canvas, cutTop(space, 1.5F, 3), 0, faintInk.faded(0.45F));
    label(canvas, role.abilityTitle, cutTop(space, 20), boldText.sized(15).in(redInk), Align::Centre);
    label(canvas, fmt::format("Every {:g} s", role.abilityCooldown), cutTop(space, 17), smallText.sized(12),
          Align::Centre);
    paragraph(canvas, role.abilityAbout, space, style, Align::Centre);
}

} // namespace

std::string kitOf(const Rules& rules, const PlayerRole& role) {
    std::string kit;
    for (const UpgradeId id : role.kit) kit += (kit.empty() ? "" : ", ") + rules[id].title;
    return kit;
}

std::vector<RoleSlot> roleSlots(Gui& gui, const Scene& scene, Box strip, float gap) {
    const int count = static_cast<int>(scene.rules.roles.size());
    const int first = gui.nextWidget();
    int anchor = static_cast<int>(rowOf(scene.own->abilities.role.value_or(RoleId{})));
    if (const int focused = gui.focus.widget - first; focused >= 0 && focused < count) {
        anchor = std::clamp(focused + gui.event.scroll, 0, count - 1);
        gui.focus.widget = first + anchor;
    }
    std::vector<RoleSlot> slots;
    for (int row = 0; row < count; ++row) {
        const Box box = columnOf(strip, row % maxRolesInSight, std::min(count, maxRolesInSight), gap);
        const bool visible = row / maxRolesInSight == anchor / maxRolesInSight;
        const Interaction interaction = gui.interact(box, visible);
        if (visible) slots.push_back({static_cast<RoleId>(row), box, interaction});
    }
    return slots;
}

void RolePage::show(Gui& gui, PageStack& /*pages*/) {
    Canvas& canvas = gui.canvas;
    const Scene& scene = *view_.scene;
    if (!view_.mayPickRole) return close();
    if (view_.pressed(gui, Action::Upgrade) || gui.back()) close();
    if (!std::exchange(shown_, true)) gui.focus.widget = static_cast<int>(rowOf(*scene.own->abilities.role));

    drawVeil(canvas);
    Box space = centredIn(canvas.bounds(), {std::min(widthOf(canvas.bounds()) - 20, 1020.0F), 590});
    label(canvas, title(), cutTop(space, 42), {32, gold, Face::Title, true}, Align::Centre);
    const std::string use = view_.prompt(Action::Ability, "uses its ability. You can change your role by day.");
    drawPrompt(canvas, use, cutTop(space, 26, 14).centre(), lightText.sized(15));
    const Box keep = cutBottom(space, 30, 10);
    const bool more = std::ssize(scene.rules.roles) > maxRolesInSight;
    drawTag(canvas, view_.prompt(Action::Upgrade, more ? "Keep yours. There are more to the side" : "Keep yours"),
            keep.centre());
    if (gui.pressed("Left Click"_key) && keep.contains(gui.event.pointer)) close();

    for (const RoleSlot& slot : roleSlots(gui, scene, space, 12)) {
        const bool focused = slot.interaction.focused;
        drawRoleCard(canvas, moved(slot.box, {0, focused ? -6.0F : 0}), scene, slot.id, focused);
        if (!slot.interaction.activated) continue;
        view_.send(Order{RoleOrder{slot.id}});
        gui.feedback.sound = InterfaceSound::Reward;
        close();
    }
}

} // namespace stockade::ui
