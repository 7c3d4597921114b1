#include "client/ui/menus/password_page.hpp"

#include "client/ui/widgets/text_field.hpp"
#include "client/ui/widgets/widgets.hpp"

namespace stockade::ui {

void PasswordPage::show(Gui& gui, PageStack& /*pages*/) {
    Box space = drawSheet(gui.canvas, {560, 290}, title());
    const Box buttons = cutBottom(space, buttonHeight, 16);
    const bool entered =
        textBox(gui, inset(cutBottom(space, rowHeight, 6), 40, 0), request_.password, {.secret = true, .alone = true});
    cutTop(space, spacing);
    paragraph(gui.canvas, reason_, space, bodyText, Align::Centre);
    const auto pressed = buttonRow(gui, buttons, std::array<std::string_view, 2>{"Join", "Back"});
    if (pressed == 0U || entered) context_.ask(request_);
    if (pressed || entered || gui.back()) close();
}

} // namespace stockade::ui
