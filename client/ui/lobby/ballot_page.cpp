#include "client/ui/lobby/ballot_page.hpp"

#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr std::string_view generatedIn = "generated:";
constexpr float ballotRowHeight = 40;
constexpr std::size_t maxRowsInSight = 8;
constexpr std::size_t maxVotersShown = 8;

std::string iconOf(std::string_view map) {
    return map.starts_with(generatedIn) ? fmt::format("icon.land_{}", map.substr(generatedIn.size())) : "town_centre";
}

void drawBallotRow(Canvas& canvas, Box line, const BallotRow& row, bool own) {
    line = inset(line, 12, 5);
    canvas.sprite(iconOf(row.map), cutLeft(line, 30, 10));
    const Box tick = cutRight(line, 24, 4);
    if (own) canvas.sprite("icon.check", tick);
    if (!row.voters.empty())
        label(canvas, std::to_string(row.voters.size()), cutRight(line, 40, 6), boldText, Align::Centre);
    for (const PlayerId voter : std::span(row.voters).first(std::min(row.voters.size(), maxVotersShown))) {
        const Vec2 dot = cutRight(line, 16).centre();
        fillDisc(canvas, dot, 7, ink);
        fillDisc(canvas, dot, 5.5F, canvas.playerColour(voter));
    }
    label(canvas, mapTitle(row.map) + (row.current ? " (this one)" : ""), line, own ? boldText : bodyText);
}

} // namespace

bool mayVoteForMap(const MatchView& view) { return !view.lobby.ballot.empty() && view.scene->own != nullptr; }

std::string mapTitle(std::string_view map) {
    if (map == "generated") return "A new map, in any land";
    return map.starts_with(generatedIn) ? fmt::format("A new {} map", map.substr(generatedIn.size())) : titled(map);
}

std::string leaderOf(const LobbyState& lobby) {
    const auto votes = [](const BallotRow& row) { return row.voters.size(); };
    const auto leader = std::ranges::max_element(lobby.ballot, {}, votes);
    if (leader == lobby.ballot.end() || leader->voters.empty()) return "";
    const auto level = std::ranges::count(lobby.ballot, votes(*leader), votes);
    if (level > 1) return fmt::format("{} maps are level", level);
    return fmt::format("{} has {} vote{}", mapTitle(leader->map), votes(*leader), votes(*leader) == 1 ? "" : "s");
}

Box drawBallotTag(Canvas& canvas, const MatchView& view) {
    const std::string text = view.prompt(Action::Map, "Vote for the next map");
    const TextStyle style = lightText.in(gold);
    const Vec2 size{promptWidth(canvas, text, style) + 22, 30};
    const Box tag = boxAt({canvas.bounds().max.x - size.x - 6, 4}, size);
    fillBox(canvas, tag.grown(1), 9, {gold.faded(0.4F + 0.4F * view.pulse()), 3});
    drawTag(canvas, text, tag.centre(), style);
    return tag;
}

void BallotPage::show(Gui& gui, PageStack& /*pages*/) {
    if (!mayVoteForMap(view_) || view_.lobby.open != inLobby_) return close();
    const Scene& scene = *view_.scene;
    const std::vector<BallotRow>& ballot = view_.lobby.ballot;
    const auto inSight = static_cast<float>(std::min(ballot.size(), maxRowsInSight));
    Box space = drawSheet(gui.canvas, {600, 202 + inSight * ballotRowHeight}, title());
    Box footer = cutBottom(space, buttonHeight, 4);
    const float left = secondsIn(scene.standing.phaseEnds.value_or(scene.now) - scene.now);
    label(gui.canvas,
          inLobby_ ? "The map changes once more than half of you want the same."
                   : fmt::format("The map with the most votes is played, in {}.", clockTime(left)),
          cutTop(space, 26, 4), smallText.in(ink), Align::Centre);
    label(gui.canvas, "Choose it again to take your vote back.", cutBottom(space, 26), smallText, Align::Centre);

    const ScrollingRows rows(gui, space, ballot.size(), ballotRowHeight);
    for (std::size_t row = 0; row < ballot.size(); ++row) {
        const bool own = std::ranges::count(ballot[row].voters, scene.own->id) > 0;
        if (listRow(gui, rows.box(row), rows.visible(row)).activated) {
            view_.send(own ? MapVote{} : MapVote{static_cast<std::uint8_t>(row)});
            gui.feedback.sound = InterfaceSound::Confirm;
            if (!own) close();
        }
        if (rows.visible(row)) drawBallotRow(gui.canvas, rows.box(row), ballot[row], own);
    }
    if (backButton(gui, footer) || view_.pressed(gui, Action::Map)) close();
}

} // namespace stockade::ui
