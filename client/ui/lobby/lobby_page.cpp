#include "client/ui/lobby/lobby_page.hpp"

#include "client/ui/hud/minimap.hpp"
#include "client/ui/lobby/ballot_page.hpp"
#include "client/ui/lobby/lobby_panels.hpp"
#include "client/ui/match_pages/invite_page.hpp"
#include "client/ui/menus/pause_page.hpp"
#include "client/ui/roles/role_marks.hpp"
#include "client/ui/roles/role_page.hpp"
#include "client/ui/widgets/text_field.hpp"
#include "client/ui/widgets/widgets.hpp"
#include "shared/text/player_text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr Vec2 maxSheet{1060, 700};
constexpr float roleTileHeight = 48;
constexpr float roleWordsHeight = 72;

void drawRoleTile(Canvas& canvas, const Scene& scene, const RoleSlot& slot) {
    const PlayerRole& role = scene.rules[slot.id];
    const bool own = scene.own->abilities.role == slot.id;
    if (own) {
        drawPlank(canvas, slot.box, slot.interaction.focused);
    } else {
        fillBox(canvas, slot.box, 8, ink.faded(0.1F));
        if (slot.interaction.focused) drawFocusWash(canvas, slot.box);
    }
    Box face = inset(slot.box, 8, 5);
    drawRoleEmblem(canvas, role, cutLeft(face, 38, 8).centre(), 19, own);
    const auto takers = std::ranges::count_if(
        scene.roster, [&](const RosterEntry& player) { return player.role == slot.id && !player.away; });
    const std::string note = own ? "Your role" : takers == 0 ? "Free" : fmt::format("Taken by {}", takers);
    label(canvas, role.title, cutTop(face, 22), {17, own ? cream : ink, Face::Title, own});
    label(canvas, note, face, {12, own ? cream : faintInk});
}

void drawRoleWords(Canvas& canvas, const Rules& rules, const PlayerRole& role, Box space) {
    const TextStyle style = bodyText.sized(widthOf(space) < 900 ? 13 : 14);
    Box left = cutLeft(space, widthOf(space) / 2 - 10, 20);
    if (!role.kit.empty()) label(canvas, "Starts with " + kitOf(rules, role), cutTop(left, 19), boldText.sized(14));
    paragraph(canvas, role.about, left, style);
    label(canvas, fmt::format("{}, every {:g} s", role.abilityTitle, role.abilityCooldown), cutTop(space, 19),
          boldText.sized(14).in(redInk));
    paragraph(canvas, role.abilityAbout, space, style);
}

} // namespace

void LobbyPage::showChat(Gui& gui, Box space) {
    const Box field = cutBottom(space, 32, 4);
    drawPlate(gui.canvas, space);
    view_.notifications.drawHistory(gui.canvas, space.grown(-7));
    const bool entered =
        textBox(gui, field, line_, {.placeholder = "Say something", .maxCharacters = chatLimit.characters});
    if (gui.focus.keyboard) gui.focus.keyboard->enters = true; // A gamepad's Done sends the line.
    if (!entered) return;
    if (const std::string text = cleanChat(std::exchange(line_, {})); !text.empty()) view_.send(Say{text});
}

void LobbyPage::showRoles(Gui& gui, Box space) {
    const Scene& scene = *view_.scene;
    RoleId described = *scene.own->abilities.role;
    for (const RoleSlot& slot : roleSlots(gui, scene, cutTop(space, roleTileHeight, 6), 8)) {
        drawRoleTile(gui.canvas, scene, slot);
        if (slot.interaction.focused) described = slot.id;
        if (!slot.interaction.activated) continue;
        view_.send(Order{RoleOrder{slot.id}});
        gui.feedback.sound = InterfaceSound::Confirm;
    }
    drawRoleWords(gui.canvas, scene.rules, scene.rules[described], inset(space, 4, 0));
}

void LobbyPage::showButtons(Gui& gui, Box strip, PageStack& pages) {
    // The focus starts on the first button, and stays with the buttons if the roles above them come or go.
    const int before = std::exchange(firstButton_, gui.nextWidget());
    if (before < 0) gui.focus.widget = firstButton_;
    if (before >= 0 && gui.focus.widget >= before) gui.focus.widget += firstButton_ - before;

    const auto openMenu = [&] { pages.open<PausePage>(context_, view_); };
    std::vector<std::string_view> texts;
    std::vector<std::function<void()>> effects;
    const auto offer = [&](std::string_view text, std::function<void()> effect) {
        texts.push_back(text);
        effects.push_back(std::move(effect));
    };
    if (view_.command) offer("Start now", [this] { view_.command({"start"}); });
    if (const OwnCharacter* own = view_.scene->own) {
        const bool ready = isReady(view_.lobby, own->id);
        offer(ready ? "Not ready" : "Ready", [this, ready] { view_.send(LobbyReady{.ready = !ready}); });
    }
    if (mayVoteForMap(view_)) offer("Map vote", [&] { pages.open<BallotPage>(view_); });
    if (view_.invitation) offer("Invite", [&] { pages.open<InvitePage>(*view_.invitation); });
    if (!view_.joinedBy.empty()) {
        offer(copied_ ? "Copied" : "Copy invite", [&] {
            gui.feedback.clipboard = view_.joinedBy;
            copied_ = true;
        });
    }
    offer("Menu", openMenu);
    if (const std::optional<std::size_t> pressed = buttonRow(gui, strip, texts)) effects[*pressed]();
    if (gui.back()) openMenu();
}

void LobbyPage::show(Gui& gui, PageStack& pages) {
    if (!view_.lobby.open) return close();
    Canvas& canvas = gui.canvas;
    const Scene& scene = *view_.scene;
    const Vec2 room = canvas.bounds().max - Vec2{16, 8};
    Box space = drawSheet(canvas, {std::min(room.x, maxSheet.x), std::min(room.y, maxSheet.y)}, view_.serverName);
    const Box buttons = cutBottom(space, buttonHeight, 4);
    label(canvas, lobbyStatus(view_), cutBottom(space, 24, 2), boldText.in(view_.lobby.secondsLeft ? redInk : ink),
          Align::Centre);
    const Box roles = view_.mayPickRole ? cutBottom(space, roleTileHeight + 6 + roleWordsHeight, spacing) : Box{};

    const float width = widthOf(space);
    Box land = cutLeft(space, width * 0.3F, 16);
    Box gathered = cutLeft(space, width * 0.29F, 16);
    drawHeading(canvas, fmt::format("{}, {}", titled(view_.mapName), nameOf(scene.standing.difficulty)), land);
    drawMatchTerms(canvas, view_, land);
    drawMapMarks(canvas, view_, {scene.grid.bounds(), paper_.draw(canvas, view_.overview, land)}, 1);
    drawHeading(canvas, "Players", gathered);
    drawGathered(canvas, view_, gathered);
    drawHeading(canvas, "Chat", space);

    showChat(gui, space);
    if (view_.mayPickRole) showRoles(gui, roles);
    showButtons(gui, buttons, pages);
    view_.notifications.drawRefusal(canvas);
}

} // namespace stockade::ui
