#pragma once

#include "client/ui/hud/match_view.hpp"
#include "client/ui/menus/menu_context.hpp"
#include "client/ui/summary/match_story.hpp"
#include "client/ui/widgets/dialog.hpp"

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

/// How the match ended: its story, the players' deeds, and after a stage of the campaign its epilogue. It closes itself
/// when play goes on.
class SummaryPage : public Page {
public:
    SummaryPage(const MatchView& view, const Chronicle& chronicle, MenuContext& context)
        : view_(view), chronicle_(chronicle), context_(context) {}

    [[nodiscard]] std::string title() const override;
    void show(Gui& gui, PageStack& pages) override;

private:
    /// Buttons for a stage or a seed of the day that is played on this computer. Empty for any other match.
    [[nodiscard]] std::vector<Answer> waysOnFromChallenge(PageStack& pages) const;
    [[nodiscard]] std::vector<Answer> waysOn(PageStack& pages);
    void showTabs(Gui& gui, Box space);

    const MatchView& view_;
    const Chronicle& chronicle_;
    MenuContext& context_;
    MatchStory story_;
    int tab_ = 0;
};

} // namespace stockade::ui
