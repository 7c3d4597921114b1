#include "client/ui/menus/pause_page.hpp"

#include "client/ui/match_pages/invite_page.hpp"
#include "client/ui/match_pages/journal_page.hpp"
#include "client/ui/match_pages/score_pages.hpp"
#include "client/ui/menus/settings_page.hpp"
#include "client/ui/widgets/widgets.hpp"

namespace stockade::ui {

void PausePage::show(Gui& gui, PageStack& pages) {
    Box column = drawSheet(gui.canvas, {360, view_.invitation ? 462.0F : 410.0F}, title());
    cutTop(column, 6);
    const auto item = [&](std::string_view text) { return button(gui, cutTop(column, 44, 8), text); };
    if (item("Resume") || gui.back()) close();
    if (view_.invitation && item("Invite your friends")) pages.open<InvitePage>(*view_.invitation);
    if (item("Players")) pages.open<ScoreboardPage>(view_);
    if (item("Journal")) pages.open<JournalPage>(view_);
    if (item("Settings")) pages.open<SettingsPage>(context_);
    if (item("Leave the match")) context_.ask(LeaveRequest{});
    if (item("Quit the game")) context_.ask(QuitRequest{});
}

} // namespace stockade::ui
