#pragma once

#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// Asks for a server's password, and tries again with it.
class PasswordPage : public Page {
public:
    PasswordPage(MenuContext& context, JoinRequest request, std::string reason)
        : context_(context), request_(std::move(request)), reason_(std::move(reason)) {
        request_.password.clear();
    }

    [[nodiscard]] std::string title() const override { return "Password"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    MenuContext& context_;
    JoinRequest request_;
    std::string reason_;
};

} // namespace stockade::ui
