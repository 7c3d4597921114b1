#include "client/ui/roles/role_marks.hpp"

#include "client/ui/widgets/theme.hpp"

#include <algorithm>

namespace stockade::ui {

void drawRoleEmblem(Canvas& canvas, const PlayerRole& role, Vec2 centre, float radius, bool lit) {
    fillDisc(canvas, centre, radius, lit ? gold : faintInk);
    fillDisc(canvas, centre, radius * 0.92F, {Colour::of(0x5E7F45), bark});
    canvas.sprite("icon." + role.icon, Box::around(centre, radius * 0.74F));
}

void drawRoleBadge(Canvas& canvas, const Rules& rules, std::optional<RoleId> role, Box& line) {
    if (!role) return;
    const float side = std::min(heightOf(line), 24.0F);
    drawRoleEmblem(canvas, rules[*role], cutLeft(line, side, 5).centre(), side / 2);
}

void drawRoleOffer(Canvas& canvas, const MatchView& view, Box& space, std::vector<Hotspot>& hotspots) {
    if (!view.roleOffered) return;
    const PlayerRole& role = view.scene->rules[*view.scene->own->abilities.role];
    Box plate = centredIn(cutBottom(space, 54, 6), {250, 54});
    hotspots.push_back({plate, Action::Upgrade});
    fillBox(canvas, plate.grown(1), 9, {gold.faded(0.4F + 0.4F * view.pulse()), 3});
    drawPlate(canvas, plate);
    plate = inset(plate, 8, 4);
    drawRoleEmblem(canvas, role, cutLeft(plate, 42, 4).centre(), 20, true);
    label(canvas, "Your role: " + role.title, cutTop(plate, 20), {15, gold, Face::Bold}, Align::Centre);
    drawPrompt(canvas, view.prompt(Action::Upgrade, "Choose another"), plate.centre(), {13, cream});
}

} // namespace stockade::ui
