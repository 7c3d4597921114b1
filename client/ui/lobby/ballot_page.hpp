#pragma once

#include "client/ui/hud/match_view.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// The vote for a map, in the lobby or at the summary. It closes itself when the vote ends.
class BallotPage : public Page {
public:
    explicit BallotPage(const MatchView& view) : view_(view), inLobby_(view.lobby.open) {}

    [[nodiscard]] std::string title() const override { return inLobby_ ? "Vote for a map" : "Vote for the next map"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    const MatchView& view_;
    bool inLobby_;
};

/// Whether there is a vote, and the player has one.
[[nodiscard]] bool mayVoteForMap(const MatchView& view);

/// "Riverford", or for "generated:marsh", "A new marsh".
[[nodiscard]] std::string mapTitle(std::string_view map);

/// Such as "Riverford has 2 votes". Empty while nobody has voted.
[[nodiscard]] std::string leaderOf(const LobbyState& lobby);

/// A tag in the screen's corner, to lie over the summary, that leads to the ballot. Gives its box.
Box drawBallotTag(Canvas& canvas, const MatchView& view);

} // namespace stockade::ui
