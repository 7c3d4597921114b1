#pragma once

#include "client/ui/menus/menu_context.hpp"
#include "client/ui/menus/mod_shelf.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// The shipped mods and the player's own, each with a switch.
class ModsPage : public Page {
public:
    explicit ModsPage(MenuContext& context) : context_(context) {}

    [[nodiscard]] std::string title() const override { return "Mods"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    void showList(Gui& gui, Box space, const ModShelf& shelf);
    void showButtons(Gui& gui, Box strip, const ModShelf& shelf);

    MenuContext& context_;
    std::size_t described_ = 0; ///< The row that last had the focus.
    bool lookAgain_ = true;
    bool copied_ = false;
};

} // namespace stockade::ui
