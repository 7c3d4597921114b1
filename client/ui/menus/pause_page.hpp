#pragma once

#include "client/ui/hud/match_view.hpp"
#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// The menu in a match.
class PausePage : public Page {
public:
    PausePage(MenuContext& context, const MatchView& view) : context_(context), view_(view) {}

    [[nodiscard]] std::string title() const override { return view_.alone ? "Paused" : "Match menu"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    MenuContext& context_;
    const MatchView& view_;
};

} // namespace stockade::ui
