#pragma once

#include "client/ui/hud/match_view.hpp"
#include "client/ui/match_pages/paper_map.hpp"
#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// Where players gather before a survival match: the map, who is here, the chat and the roles. It closes itself when
/// the match begins.
class LobbyPage : public Page {
public:
    LobbyPage(MenuContext& context, const MatchView& view) : context_(context), view_(view) {}

    [[nodiscard]] std::string title() const override { return "Lobby"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    void showChat(Gui& gui, Box space);
    void showRoles(Gui& gui, Box space);
    void showButtons(Gui& gui, Box strip, PageStack& pages);

    MenuContext& context_;
    const MatchView& view_;
    PaperMap paper_;
    std::string line_;
    int firstButton_ = -1; ///< Its number as a widget, when it was last shown.
    bool copied_ = false;
};

} // namespace stockade::ui
