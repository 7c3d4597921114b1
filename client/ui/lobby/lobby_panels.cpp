#include "client/ui/lobby/lobby_panels.hpp"

#include "client/ui/hud/mutator_plate.hpp"
#include "client/ui/lobby/ballot_page.hpp"
#include "client/ui/match_pages/invite_page.hpp"
#include "client/ui/roles/role_marks.hpp"
#include "client/ui/widgets/theme.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr float gatheredHeight = 30;
constexpr std::size_t maxMutatorsListed = 4;

bool isWaitedFor(const LobbyState& lobby, const RosterEntry& player) {
    return !player.computer && !player.away && !isReady(lobby, player.id);
}

void drawGatheredPlayer(Canvas& canvas, const MatchView& view, Box line, const RosterEntry& player) {
    const bool waitedFor = isWaitedFor(view.lobby, player);
    const bool ready = !waitedFor && !player.away;
    fillBox(canvas, inset(line, 0, 1), 6, ready ? greenInk.faded(0.22F) : ink.faded(0.07F));
    line = inset(line, 6, 3);
    const Vec2 dot = cutLeft(line, 14, 5).centre();
    fillDisc(canvas, dot, 7, ink);
    fillDisc(canvas, dot, 5.5F, canvas.playerColour(player.id));
    drawRoleBadge(canvas, view.scene->rules, player.role, line);
    const Box tick = cutRight(line, 22, 2);
    if (ready) canvas.sprite("icon.check", tick);
    if (player.id == view.lobby.host) canvas.sprite("icon.crown", cutRight(line, 20, 2));
    const TextStyle style = (&player == view.self() ? boldText : bodyText).sized(15).in(player.away ? faintInk : ink);
    label(canvas, player.name + (player.away ? " (away)" : ""), line, style);
}

/// A heading and a few lines under it, cut off the bottom of `space`.
void drawTerm(Canvas& canvas, std::string_view heading, std::string_view text, Box& space) {
    const TextStyle style = boldText.sized(13);
    const float height = std::min(paragraphHeight(canvas, text, widthOf(space), style), 3 * style.lineHeight());
    Box block = cutBottom(space, height + 18, 4);
    label(canvas, heading, cutTop(block, 18), smallText.sized(13));
    paragraph(canvas, text, block, style);
}

} // namespace

bool isReady(const LobbyState& lobby, PlayerId player) { return std::ranges::count(lobby.ready, player) > 0; }

void drawGathered(Canvas& canvas, const MatchView& view, Box space) {
    std::vector<const RosterEntry*> players;
    players.reserve(view.scene->roster.size());
    for (const RosterEntry& player : view.scene->roster) players.push_back(&player);
    auto shown = static_cast<std::size_t>(std::max(1.0F, heightOf(space) / gatheredHeight));
    if (shown < players.size()) {
        --shown;
        std::ranges::stable_partition(players, [&](const RosterEntry* one) { return isWaitedFor(view.lobby, *one); });
        std::ranges::stable_partition(players, [&](const RosterEntry* one) { return one == view.self(); });
    }
    for (const RosterEntry* player : std::span(players).first(std::min(shown, players.size()))) {
        drawGatheredPlayer(canvas, view, cutTop(space, gatheredHeight), *player);
    }
    if (shown >= players.size()) return;
    label(canvas, fmt::format("and {} more", players.size() - shown), cutTop(space, 22), smallText, Align::Centre);
}

void drawMatchTerms(Canvas& canvas, const MatchView& view, Box& space) {
    const std::string& invite = view.invitation ? wayIn(*view.invitation) : view.joinedBy;
    if (!invite.empty()) drawTerm(canvas, "Friends join with", invite, space);
    const Rules& rules = view.scene->rules;
    if (rules.mutators.empty()) return;
    drawTerm(canvas, fmt::format("Mutators, score ×{:.3g}", rules.scoreFactor()),
             mutatorTitles(rules, maxMutatorsListed), space);
}

std::string lobbyStatus(const MatchView& view) {
    const LobbyState& lobby = view.lobby;
    const auto waited =
        std::ranges::count_if(view.scene->roster, [&](const RosterEntry& one) { return isWaitedFor(lobby, one); });
    std::string status = fmt::format("{} of {} ready.", lobby.ready.size(), std::ssize(lobby.ready) + waited);
    if (lobby.secondsLeft) {
        status += fmt::format(" The match begins in {}.", clockTime(static_cast<float>(*lobby.secondsLeft)));
    } else if (view.command) {
        status += " Start when your friends are here.";
    } else {
        status += lobby.host != PlayerId::None ? " Waiting for the host." : " The match begins when all are.";
    }
    const std::string leader = leaderOf(lobby);
    return leader.empty() ? status : fmt::format("{} {}.", status, leader);
}

} // namespace stockade::ui
