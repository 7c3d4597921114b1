#include "client/ui/match_pages/score_pages.hpp"

#include "client/profile/campaign/match_credit.hpp"
#include "client/ui/campaign/challenges.hpp"
#include "client/ui/campaign/stage_page.hpp"
#include "client/ui/cards/card_face.hpp"
#include "client/ui/roles/role_marks.hpp"
#include "client/ui/summary/honours.hpp"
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

/// What was played, such as "Greenvale · Normal · Seed 7 · Swift, score ×1.15".
std::string settingOf(const MatchView& view, const Chronicle& chronicle, const Campaign& campaign) {
    const Scene& scene = *view.scene;
    const std::vector<Mutator>& mutators = scene.rules.mutators;
    std::string setting = fmt::format("{} · {}", titled(view.mapName), titled(nameOf(scene.standing.difficulty)));
    if (const CampaignStage* stage = campaign.stageOf(scene.rules)) {
        setting = fmt::format("Stage {}: {} · {}", campaign.numberOf(*stage), stage->title,
                              titled(nameOf(scene.standing.difficulty)));
    } else if (const std::optional<DailySeed> daily = dayOfMatch(scene, chronicle)) {
        const std::map<int, DayRecord>& days = view.profile.progress.days;
        setting = "Seed of " + daily->date();
        if (view.self() != nullptr) setting += fmt::format(" · You scored {}", view.self()->tally.score);
        if (days.contains(daily->seed)) setting += fmt::format(" · Your best is {}", days.at(daily->seed).score);
    } else if (chronicle.begun()) {
        setting += fmt::format(" · Seed {}", chronicle.seed);
    }
    if (mutators.empty()) return setting;
    const std::string which = mutators.size() > 2 ? fmt::format("{} mutators", mutators.size()) : titlesOf(mutators);
    return fmt::format("{} · {}, score {}", setting, which, scoreFactorOf(mutators));
}

void drawVerdict(Canvas& canvas, Box strip, const Scene& scene) {
    const std::string verdict = verdictOn(scene);
    const bool lost = scene.standing.outcome == Outcome::Lost;
    strip = centredIn(strip, {std::min(widthOf(strip), canvas.width(verdict, headingText) + 42), heightOf(strip)});
    canvas.sprite(lost ? "icon.skull" : "icon.star", cutLeft(strip, 30, spacing), lost ? white : gold);
    label(canvas, verdict, strip, headingText);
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

std::vector<Answer> SummaryPage::waysOnFromChallenge(PageStack& pages) const {
    const Scene& scene = *view_.scene;
    const CampaignStage* stage = context_.campaign.stageOf(scene.rules);
    const std::optional<DailySeed> daily = dayOfMatch(scene, chronicle_);
    if (!context_.playing || (stage == nullptr && !daily)) return {};
    const bool won = scene.standing.outcome == Outcome::Won;
    const Difficulty difficulty = scene.standing.difficulty;
    const auto allies = static_cast<int>(std::ranges::count(scene.roster, true, &RosterEntry::computer));

    // The server's own next match would have another seed.
    const PlayRequest again =
        withPresentCompany(stage != nullptr ? requestFor(*stage, difficulty, allies) : requestFor(*daily), context_);
    std::vector<Answer> ways{{won ? "Play again" : "Try again", [this, again] { context_.ask(again); }}};
    if (const CampaignStage* next = stage != nullptr && won ? context_.campaign.after(*stage) : nullptr) {
        ways.insert(ways.begin(), {"Next stage", [this, &pages, next, difficulty, allies] {
                                       pages.open<StagePage>(context_, *next, StagePage::Company::Present, difficulty,
                                                             allies);
                                   }});
    }
    return ways;
}

std::vector<Answer> SummaryPage::waysOn(PageStack& pages) {
    if (!view_.live) return {{"Back", [this] { close(); }}};
    if (std::vector<Answer> ways = waysOnFromChallenge(pages); !ways.empty()) return ways;
    const Standing& standing = view_.scene->standing;
    const RosterEntry* self = view_.self();
    const bool endless = standing.features.nights && standing.outcome == Outcome::Won && self != nullptr &&
                         context_.campaign.stageOf(view_.scene->rules) == nullptr;
    const auto playOn = [this, self] {
        view_.send(Order{ReadyOrder{!self->ready}});
        if (view_.alone) close(); // A solo match stands still behind a page, and would never go on.
    };
    const auto playNext = [this] {
        if (view_.playAgain) view_.playAgain();
        close();
    };
    std::vector<Answer> ways{{!view_.playAgain ? "Stay for the next" : endless ? "New match" : "Play again", playNext}};
    if (endless) ways.insert(ways.begin(), {self->ready ? "Waiting for the others" : "Play on, endlessly", playOn});
    return ways;
}

void SummaryPage::showTabs(Gui& gui, Box space) {
    constexpr std::string_view epilogue = "Epilogue";
    constexpr std::string_view story = "How it went";
    const Scene& scene = *view_.scene;
    const CampaignStage* stage = context_.campaign.stageOf(scene.rules);
    std::vector<std::string_view> names;
    if (stage != nullptr && scene.standing.outcome == Outcome::Won) names.push_back(epilogue);
    if (chronicle_.begun()) names.push_back(story);
    names.emplace_back("Who did what");
    tab_ = std::min(tab_, static_cast<int>(names.size()) - 1);
    if (names.size() > 1) {
        const Box strip = cutTop(space, 32, 6);
        tabs(gui, centredIn(strip, {200 * static_cast<float>(names.size()), heightOf(strip)}), names, tab_);
    }
    if (names[tab_] == epilogue) return drawEpilogue(gui.canvas, space, *stage, context_);
    if (names[tab_] == story) return story_.show(gui, space, scene, chronicle_);
    drawHonours(gui.canvas, space, scene.roster);
    showTallies(gui, space, scene);
}

void SummaryPage::show(Gui& gui, PageStack& pages) {
    const Scene& scene = *view_.scene;
    const Standing& standing = scene.standing;
    if (standing.phase != Phase::Over || gui.back()) close();
    Box space = drawSheet(gui.canvas, roomySheet(gui.canvas), title());
    drawVerdict(gui.canvas, cutTop(space, 30), scene);
    label(gui.canvas, settingOf(view_, chronicle_, context_.campaign), cutTop(space, 22, 4), smallText, Align::Centre);

    // The buttons are shown first, so that the focus starts on them.
    std::vector<Answer> ways = waysOn(pages);
    ways.push_back({"Leave", [this] { context_.ask(LeaveRequest{}); }});
    // Presses in the first second are ignored, since they may be meant for the fight.
    if (gui.focus.age <= 1) {
        for (Answer& way : ways) way.chosen = nullptr;
    }
    answerRow(gui, cutBottom(space, buttonHeight, 6), ways);
    if (standing.phaseEnds && view_.live && !view_.alone) {
        label(gui.canvas,
              fmt::format("A new match begins in {}.", clockTime(secondsIn(*standing.phaseEnds - scene.now))),
              cutBottom(space, 22), smallText, Align::Centre);
    }
    showTabs(gui, space);
}

} // namespace stockade::ui
