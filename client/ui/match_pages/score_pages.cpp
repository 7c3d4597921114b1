#include "client/ui/match_pages/score_pages.hpp"

#include "client/ui/cards/card_face.hpp"
#include "client/ui/roles/role_marks.hpp"
#include "client/ui/widgets/dialog.hpp"
#include "client/ui/widgets/sprite_names.hpp"
#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

struct TallyColumn {
    std::string_view name;
    int Tally::* field;
};

constexpr std::array<TallyColumn, 7> tallyColumns{{{"Score", &Tally::score},
                                                   {"Kills", &Tally::kills},
                                                   {"Falls", &Tally::deaths},
                                                   {"Damage", &Tally::damage},
                                                   {"Wood", &Tally::wood},
                                                   {"Built", &Tally::built},
                                                   {"Revives", &Tally::revives}}};
constexpr float playerColumnWidth = 250;

void drawPlayerCell(Canvas& canvas, Box box, const Scene& scene, const RosterEntry& player, TextStyle style) {
    const Vec2 dot = cutLeft(box, 30).centre() + Vec2{3, 0};
    fillDisc(canvas, dot, 7, ink);
    fillDisc(canvas, dot, 5.5F, canvas.playerColour(player.id));
    drawRoleBadge(canvas, scene.rules, player.role, box);
    for (const WeaponId weapon : {player.shoot, player.strike}) {
        const Look& look = scene.rules[weapon].look;
        canvas.sprite(iconOf(canvas, scene.rules[weapon]), cutRight(box, 22), Colour::of(look.tint));
    }
    const std::string_view note = player.away ? " (away)" : player.computer ? " (computer)" : "";
    label(canvas, player.name + std::string(note), box, style);
}

/// Shows the table of tallies, the highest score first. Gives the player who was chosen, if any.
const RosterEntry* showTallies(Gui& gui, Box space, const Scene& scene) {
    Canvas& canvas = gui.canvas;
    const auto columns = std::span(tallyColumns).first(scene.standing.features.building ? tallyColumns.size() : 4);
    std::vector<const RosterEntry*> players;
    players.reserve(scene.roster.size());
    for (const RosterEntry& player : scene.roster) players.push_back(&player);
    std::ranges::stable_sort(players, std::greater(), [](const RosterEntry* player) { return player->tally.score; });

    Box header = cutTop(space, 24);
    fillBox(canvas, cutTop(space, 1.5F, 3), 0, faintInk.faded(0.45F));
    const ScrollingRows rows(gui, space, players.size(), 32);
    header.max.x = rows.box(0).max.x;
    cutLeft(header, playerColumnWidth);
    for (std::size_t column = 0; column < columns.size(); ++column) {
        label(canvas, columns[column].name, columnOf(header, column, columns.size(), 2), smallText, Align::Centre);
    }
    const RosterEntry* chosen = nullptr;
    for (std::size_t row = 0; row < players.size(); ++row) {
        const RosterEntry& player = *players[row];
        Box line = rows.box(row);
        if (listRow(gui, line, rows.visible(row)).activated) chosen = &player;
        if (!rows.visible(row)) continue;
        const TextStyle style = (scene.own != nullptr && player.id == scene.own->id ? boldText : bodyText).sized(15);
        drawPlayerCell(canvas, cutLeft(line, playerColumnWidth), scene, player, style);
        for (std::size_t column = 0; column < columns.size(); ++column) {
            label(canvas, std::to_string(player.tally.*columns[column].field),
                  columnOf(line, column, columns.size(), 2), style, Align::Centre);
        }
    }
    return chosen;
}

float heightForPlayers(const Scene& scene, float rest) {
    return std::min(580.0F, rest + 32 * static_cast<float>(std::max<std::size_t>(scene.roster.size(), 3)));
}

std::string verdictOn(const Scene& scene) {
    const Standing& standing = scene.standing;
    if (!standing.features.nights) {
        const auto winner = std::ranges::find(scene.roster, standing.winner, &RosterEntry::id);
        return winner == scene.roster.end() ? "It is a draw." : fmt::format("{} wins.", winner->name);
    }
    if (standing.outcome == Outcome::Won) return fmt::format("The village has stood for {} nights.", standing.night);
    return fmt::format("The town centre fell on night {}.", standing.night);
}

} // namespace

void ScoreboardPage::show(Gui& gui, PageStack& pages) {
    const Scene& scene = *view_.scene;
    if (view_.pressed(gui, Action::Scores)) close();
    Box space = drawSheet(gui.canvas, {780, heightForPlayers(scene, 250)}, title());
    Box footer = cutBottom(space, buttonHeight, 4);
    label(gui.canvas,
          fmt::format("{} · {} on {}, {}", view_.serverName, titled(nameOf(scene.standing.mode)), titled(view_.mapName),
                      nameOf(scene.standing.difficulty)),
          cutTop(space, 26, 4), boldText, Align::Centre);
    const bool voter =
        scene.own != nullptr && view_.live && std::ranges::count(scene.roster, false, &RosterEntry::computer) > 1;
    if (voter)
        label(gui.canvas, "Choose a player to vote to kick them.", cutBottom(space, 24), smallText, Align::Centre);
    drawHeldCards(gui.canvas, scene, cutBottom(space, 24));
    const RosterEntry* chosen = showTallies(gui, space, scene);
    if (voter && chosen != nullptr && chosen->id != scene.own->id && !chosen->computer) {
        const auto vote = [this, id = chosen->id] { view_.send(KickVote{id}); };
        pages.open<Dialog>(Question{.title = "Vote to kick",
                                    .text = fmt::format("Vote to put {} out of the match?", chosen->name),
                                    .answers = {{"Vote", vote}, {"Back"}},
                                    .cautious = true});
    }
    if (backButton(gui, footer)) close();
}

std::string SummaryPage::title() const {
    const Standing& standing = view_.scene->standing;
    if (!standing.features.nights) return "The match is over";
    return standing.outcome == Outcome::Won ? "Victory" : "The village has fallen";
}

void SummaryPage::show(Gui& gui, PageStack& /*pages*/) {
    const Scene& scene = *view_.scene;
    const Standing& standing = scene.standing;
    if (standing.phase != Phase::Over || gui.back()) close();
    Box space = drawSheet(gui.canvas, {780, heightForPlayers(scene, 300)}, title());
    const bool lost = standing.outcome == Outcome::Lost;
    gui.canvas.sprite(lost ? "icon.skull" : "icon.star", cutTop(space, 48), lost ? white : gold);
    label(gui.canvas, verdictOn(scene), cutTop(space, 34, 6), headingText, Align::Centre);

    // The buttons are shown first, so that the focus starts on them.
    const RosterEntry* self = view_.self();
    const bool endless = standing.features.nights && standing.outcome == Outcome::Won && self != nullptr;
    std::vector<std::string_view> choices{!view_.playAgain ? "Stay for the next"
                                          : endless        ? "New match"
                                                           : "Play again",
                                          "Leave"};
    if (endless) choices.insert(choices.begin(), self->ready ? "Waiting for the others" : "Play on, endlessly");
    const auto pressed = buttonRow(gui, cutBottom(space, buttonHeight, 4), choices);
    // Presses in the first second are ignored, since they may be meant for the fight.
    if (pressed && gui.focus.age > 1) {
        if (*pressed + 1 == choices.size()) {
            leave_();
        } else if (endless && pressed == 0U) {
            view_.send(Order{ReadyOrder{!self->ready}});
            if (view_.alone) close(); // A solo match stands still behind a page, and would never go on.
        } else {
            if (view_.playAgain) view_.playAgain();
            close();
        }
    }
    const Box countdown = cutBottom(space, 26);
    if (standing.phaseEnds && !view_.alone) {
        label(gui.canvas,
              fmt::format("A new match begins in {}.", clockTime(secondsIn(*standing.phaseEnds - scene.now))),
              countdown, smallText, Align::Centre);
    }
    showTallies(gui, space, scene);
}

} // namespace stockade::ui
