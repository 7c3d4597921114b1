#include "client/ui/menus/restart_page.hpp"

#include "client/ui/widgets/widgets.hpp"

namespace stockade::ui {

void RestartPage::show(Gui& gui, PageStack& /*pages*/) {
    if (!waiting_()) return close();
    Box space = drawSheet(gui.canvas, {620, 230}, title());
    const Box buttons = cutBottom(space, buttonHeight, spacing);
    cutTop(space, spacing);
    paragraph(gui.canvas, "It may be restarting. If it comes back, you will rejoin the match with your character.",
              space, bodyText, Align::Centre);
    // Wait has the focus, so that keys still pressed for a fight do not leave the match.
    const auto pressed = buttonRow(gui, buttons, std::array<std::string_view, 2>{"Wait", "Leave"});
    if (pressed == 1U) context_.ask(LeaveRequest{});
    if (pressed || gui.back()) close();
}

} // namespace stockade::ui
