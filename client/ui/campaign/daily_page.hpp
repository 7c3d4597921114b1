#pragma once

#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// Today's match, and the player's best scores of the past week.
class DailyPage : public Page {
public:
    explicit DailyPage(MenuContext& context) : context_(context) {}

    [[nodiscard]] std::string title() const override { return "Seed of the day"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    MenuContext& context_;
};

} // namespace stockade::ui
