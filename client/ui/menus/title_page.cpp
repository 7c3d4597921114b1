#include "client/ui/menus/title_page.hpp"

#include "client/ui/campaign/title_cards.hpp"
#include "client/ui/menus/credits_page.hpp"
#include "client/ui/menus/join_page.hpp"
#include "client/ui/menus/mods_page.hpp"
#include "client/ui/menus/new_match_page.hpp"
#include "client/ui/menus/replays_page.hpp"
#include "client/ui/menus/saved_matches_page.hpp"
#include "client/ui/menus/settings_page.hpp"
#include "client/ui/widgets/widgets.hpp"
#include "shared/os/version.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {

void TitlePage::playAlone(PageStack& pages) {
    if (context_.matches.unfinished().empty()) return pages.open<NewMatchPage>(context_, false);
    pages.open<SavedMatchesPage>(context_);
}

void TitlePage::show(Gui& gui, PageStack& pages) {
    Canvas& canvas = gui.canvas;
    Box screen = canvas.bounds();
    const Box footer = inset(cutBottom(screen, 30), 14, 0);
    constexpr float width = 420;
    const float margin = std::max(16.0F, (widthOf(screen) - 900) * 0.2F);
    cutLeft(screen, margin);
    Box column = centredIn(cutLeft(screen, width), {width, 544});
    fillBox(canvas, inset(column, 120, 60), 80, {Colour::of(0x120B18).faded(0.55F), 170});
    canvas.sprite("logo", cutTop(column, 140));
    label(canvas, "Hold the village for ten nights", cutTop(column, 24, 14), {17, cream, Face::Title, true},
          Align::Centre);

    Box row;
    const auto item = [&](std::string_view text) {
        return button(gui, row = inset(cutTop(column, 46, 7), 75, 0), text);
    };
    if (item("Play alone")) playAlone(pages);
    const int campaignCard = gui.nextWidget();
    showCampaignCard(gui, row, context_, pages);
    if (item("Host a match")) pages.open<NewMatchPage>(context_, true);
    if (item("Join a match")) pages.open<JoinPage>(context_);
    const int dailyCard = gui.nextWidget();
    showDailyCard(gui, row, context_, pages);
    // The cards are two rows apart, and a button would come between them.
    const bool cards = gui.nextWidget() > dailyCard;
    if (cards && gui.focus.widget == campaignCard && gui.take(Command::Down)) gui.focus.widget = dailyCard;
    if (cards && gui.focus.widget == dailyCard && gui.take(Command::Up)) gui.focus.widget = campaignCard;
    const Box pair = inset(cutTop(column, 46, 7), 75, 0);
    if (button(gui, columnOf(pair, 0, 2, 7), "Replays")) pages.open<ReplaysPage>(context_);
    const std::size_t mods = context_.profile.preferences.mods.size();
    if (button(gui, columnOf(pair, 1, 2, 7), mods == 0 ? "Mods" : fmt::format("Mods: {}", mods)))
        pages.open<ModsPage>(context_);
    if (item("Settings")) pages.open<SettingsPage>(context_);
    if (item("Credits")) pages.open<CreditsPage>();
    if (gui.back()) gui.focus.widget = gui.nextWidget();
    if (item("Quit")) context_.ask(QuitRequest{});

    constexpr TextStyle style{13, oldParchment, Face::Plain, true};
    if (context_.profile.guest()) {
        label(canvas, "Playing as a guest: another window has this profile, so settings are not saved.", footer, style);
    }
    label(canvas, fmt::format("Version {}", version()), footer, style, Align::Right);
}

} // namespace stockade::ui
