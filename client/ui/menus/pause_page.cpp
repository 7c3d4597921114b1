#include "client/ui/menus/pause_page.hpp"

#include "client/ui/match_pages/invite_page.hpp"
#include "client/ui/match_pages/journal_page.hpp"
#include "client/ui/match_pages/score_pages.hpp"
#include "client/ui/menus/host_page.hpp"
#include "client/ui/menus/settings_page.hpp"
#include "client/ui/roles/role_page.hpp"
#include "client/ui/widgets/widgets.hpp"

#include <algorithm>

namespace stockade::ui {

void PausePage::show(Gui& gui, PageStack& pages) {
    const bool hosting = view_.hostRecords != nullptr;
    const bool mayPause = hosting && !view_.lobby.open;
    const auto count = static_cast<float>(6 + (view_.invitation ? 1 : 0) + (hosting ? 1 : 0) + (mayPause ? 1 : 0) +
                                          (view_.mayPickRole ? 1 : 0));
    const float pitch = std::min(52.0F, 490 / count);
    Box column = drawSheet(gui.canvas, {360, 98 + count * pitch}, title());
    cutTop(column, 6);
    const auto item = [&](std::string_view text) { return button(gui, cutTop(column, 44, pitch - 44), text); };
    const bool paused = hosting && view_.hostRecords->paused;
    if (item(view_.lobby.open || paused ? "Back" : "Resume") || gui.back()) close();
    if (view_.invitation && item("Invite your friends")) pages.open<InvitePage>(*view_.invitation);
    if (mayPause && item(paused ? "Resume for everyone" : "Pause for everyone")) {
        view_.command({paused ? "resume" : "pause"});
        if (paused) close();
    }
    if (hosting && item("Host's controls")) pages.open<HostPage>(context_, view_, [this] { close(); });
    if (view_.mayPickRole && item("Choose a role")) {
        close();
        pages.open<RolePage>(view_);
    }
    if (item("Players")) pages.open<ScoreboardPage>(view_);
    if (item("Journal")) pages.open<JournalPage>(view_);
    if (item("Settings")) pages.open<SettingsPage>(context_);
    if (item("Leave the match")) context_.ask(LeaveRequest{});
    if (item("Quit the game")) context_.ask(QuitRequest{});
}

} // namespace stockade::ui
