#pragma once

#include "client/ui/hud/match_view.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// The line being typed, under what has been said.
class ChatPage : public Page {
public:
    explicit ChatPage(const MatchView& view) : view_(view) {}

    [[nodiscard]] std::string title() const override { return "Chat"; }
    void show(Gui& gui, PageStack& pages) override;
    [[nodiscard]] bool sharesScreen() const override { return true; }

private:
    const MatchView& view_;
    std::string line_;
};

} // namespace stockade::ui
