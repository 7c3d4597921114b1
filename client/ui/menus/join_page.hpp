#pragma once

#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// An address to type, and the servers that are on the local network or were joined lately.
class JoinPage : public Page {
public:
    explicit JoinPage(MenuContext& context) : context_(context) {}

    [[nodiscard]] std::string title() const override { return "Join a match"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    void listServers(Gui& gui, Box space);
    void joinTyped(PageStack& pages);

    MenuContext& context_;
    std::string address_;
    bool spectate_ = false;
};

} // namespace stockade::ui
