#include "client/ui/match_pages/chat_page.hpp"

#include "client/ui/widgets/layout.hpp"
#include "client/ui/widgets/text_field.hpp"
#include "shared/text/player_text.hpp"

namespace stockade::ui {

void ChatPage::show(Gui& gui, PageStack& /*pages*/) {
    Box corner = Notifications::chatArea(gui.canvas);
    const bool entered =
        textBox(gui, cutBottom(corner, 32, 6), line_,
                {.placeholder = "Say something to everyone", .maxCharacters = chatLimit.characters, .alone = true});
    view_.notifications.drawHistory(gui.canvas, corner);
    if (entered && !cleanChat(line_).empty()) view_.send(Say{cleanChat(line_)});
    if (entered || gui.back()) close();
}

} // namespace stockade::ui
