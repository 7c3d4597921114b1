#pragma once

#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// An address to type, and the servers that are on the local network or were joined lately.
class JoinPage : public Page {
public:
    explicit JoinPage(Lobby& lobby) : lobby_(lobby) {}

    [[nodiscard]] std::string title() const override { return "Join a match"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    void listServers(Gui& gui, Box space);
    void joinTyped(PageStack& pages);

    Lobby& lobby_;
    std::string address_;
    bool spectate_ = false;
};

/// Asks for a server's password, and tries again with it.
class PasswordPage : public Page {
public:
    PasswordPage(Lobby& lobby, JoinWish wish, std::string reason)
        : lobby_(lobby), wish_(std::move(wish)), reason_(std::move(reason)) {
        wish_.password.clear();
    }

    [[nodiscard]] std::string title() const override { return "Password"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    Lobby& lobby_;
    JoinWish wish_;
    std::string reason_;
};

} // namespace stockade::ui
