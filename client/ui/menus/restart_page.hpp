#pragma once

#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// Shown over a match whose server has shut down, for as long as `waiting` says that it may come back.
class RestartPage : public Page {
public:
    RestartPage(MenuContext& context, std::function<bool()> waiting)
        : context_(context), waiting_(std::move(waiting)) {}

    [[nodiscard]] std::string title() const override { return "The server has shut down"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    MenuContext& context_;
    std::function<bool()> waiting_;
};

} // namespace stockade::ui
