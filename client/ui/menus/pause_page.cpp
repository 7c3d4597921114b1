#include "client/ui/menus/pause_page.hpp"

#include "client/ui/match_pages/journal_page.hpp"
#include "client/ui/match_pages/score_pages.hpp"
#include "client/ui/menus/settings_page.hpp"
#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

namespace stockade::ui {

void PausePage::showInvitation(Gui& gui, Box space) {
    Canvas& canvas = gui.canvas;
    const Invitation& invitation = *view_.invitation;
    if (button(gui, cutBottom(space, buttonHeight, spacing), copied_ ? "Copied" : "Copy the address")) {
        gui.feedback.clipboard = fmt::format("{}#{}", invitation.address, invitation.fingerprint);
        copied_ = true;
    }
    drawHeading(canvas, "Invite your friends", space);
    label(canvas, invitation.address, cutTop(space, 34), boldText.sized(20).in(redInk));
    paragraph(
        canvas,
        invitation.localOnly
            ? "This match is open to this computer alone."
            : fmt::format("That is the address on your own network. For friends elsewhere, forward UDP port {} on "
                          "your router to this computer, and give them the router's public address.",
                          invitation.port),
        space, smallText.in(ink));
    cutTop(space, 6);
    paragraph(canvas, fmt::format("Fingerprint:\n{}", invitation.fingerprint), space, smallText);
}

void PausePage::show(Gui& gui, PageStack& pages) {
    Box space = drawSheet(gui.canvas, {view_.invitation ? 720.0F : 360.0F, 410}, title());
    Box column = cutLeft(space, 288, 24);
    cutTop(column, 6);
    const auto item = [&](std::string_view text) { return button(gui, cutTop(column, 44, 8), text); };
    if (item("Resume") || gui.back()) close();
    if (item("Players")) pages.open<ScoreboardPage>(view_);
    if (item("Journal")) pages.open<JournalPage>(view_);
    if (item("Settings")) pages.open<SettingsPage>(context_);
    if (item("Leave the match")) context_.ask(LeaveRequest{});
    if (item("Quit the game")) context_.ask(QuitRequest{});
    if (view_.invitation) showInvitation(gui, inset(space, 0, 7));
}

} // namespace stockade::ui
