#pragma once

#include "client/ui/hud/match_view.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// Every player's tally. Choosing another player offers a vote to kick them.
class ScoreboardPage : public Page {
public:
    explicit ScoreboardPage(const MatchView& view) : view_(view) {}

    [[nodiscard]] std::string title() const override { return "Scoreboard"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    const MatchView& view_;
};

/// How the match ended. It closes itself when play goes on.
class SummaryPage : public Page {
public:
    SummaryPage(const MatchView& view, std::function<void()> leave) : view_(view), leave_(std::move(leave)) {}

    [[nodiscard]] std::string title() const override;
    void show(Gui& gui, PageStack& pages) override;

private:
    const MatchView& view_;
    std::function<void()> leave_;
};

} // namespace stockade::ui
