#pragma once

#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// The main menu.
class TitlePage : public Page {
public:
    explicit TitlePage(MenuContext& context) : context_(context) {}

    [[nodiscard]] std::string title() const override { return "Menu"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    void playAlone(PageStack& pages);

    MenuContext& context_;
};

} // namespace stockade::ui
