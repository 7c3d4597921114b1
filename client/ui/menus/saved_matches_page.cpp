#include "client/ui/menus/saved_matches_page.hpp"

#include "client/ui/menus/new_match_page.hpp"
#include "client/ui/widgets/dialog.hpp"
#include "client/ui/widgets/widgets.hpp"

#include <fmt/chrono.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr float matchHeight = 52;

std::string detailsOf(const SavedMatchInfo& match) {
    if (!match.fault.empty()) return "Set aside, since it could not be opened";
    if (!match.choice.mode) return match.folder;
    return fmt::format("{} · {} · {} played", titled(nameOf(*match.choice.mode)),
                       titled(nameOf(match.choice.difficulty)), clockTime(static_cast<float>(match.seconds)));
}

void drawMatchLine(Canvas& canvas, Box box, const SavedMatchInfo& match) {
    box = inset(box, 12, 4);
    Box upper = cutTop(box, heightOf(box) / 2);
    const std::time_t played = match.playedAt / 1000;
    if (const std::tm* local = std::localtime(&played)) {
        label(canvas, fmt::format("{:%F %R}", *local), cutRight(upper, 140), smallText, Align::Right);
    }
    label(canvas, headingOf(match), upper, boldText.in(match.fault.empty() ? ink : faintInk));
    label(canvas, byteSize(match.bytes), cutRight(box, 90), smallText, Align::Right);
    label(canvas, detailsOf(match), box, smallText.in(match.fault.empty() ? faintInk : redInk));
}

} // namespace

std::string headingOf(const SavedMatchInfo& match) {
    const std::string& name = match.choice.challenge.empty() ? match.mapName : match.choice.challenge;
    const std::string map = name.empty() ? "An unknown map" : titled(name);
    return match.night > 0 ? fmt::format("{}, night {}", map, match.night) : map;
}

void SavedMatchesPage::askToDelete(const SavedMatchInfo& match, PageStack& pages) {
    const auto remove = [this, match, &pages] {
        try {
            context_.matches.remove(match);
        } catch (const std::system_error& failure) {
            pages.open<Dialog>(Question{"Cannot delete", asSentence(failure.what())});
        }
    };
    pages.open<Dialog>(
        Question{.title = "Delete this match?",
                 .text = fmt::format("{}\n{}\n\nThis cannot be undone.", headingOf(match), detailsOf(match)),
                 .answers = {{"Delete it", remove}, {"Keep it"}},
                 .cautious = true});
}

void SavedMatchesPage::show(Gui& gui, PageStack& pages) {
    Canvas& canvas = gui.canvas;
    const std::vector<SavedMatchInfo> matches = context_.matches.unfinished();
    const auto shownRows = static_cast<float>(std::clamp<std::size_t>(matches.size(), 2, 6));
    Box space = drawSheet(canvas, {720, 232 + shownRows * matchHeight}, title());
    const Box buttons = cutBottom(space, buttonHeight, spacing);
    label(canvas, "A new match replaces none of these.", cutBottom(space, 24, 4), smallText, Align::Centre);
    drawHeading(canvas, "Continue a match", space);
    if (matches.empty()) label(canvas, "There is none left.", space, bodyText.in(faintInk), Align::Centre);

    const ScrollingRows rows(gui, space, matches.size(), matchHeight, 2);
    for (std::size_t row = 0; row < matches.size(); ++row) {
        Box line = rows.box(row);
        const Box remove = cutRight(line, 90, 6);
        if (listRow(gui, line, rows.visible(row)).activated) {
            context_.ask(PlayRequest{.resume = Resume::Chosen, .chosen = matches[row]});
        }
        if (listRow(gui, remove, rows.visible(row)).activated) askToDelete(matches[row], pages);
        if (!rows.visible(row)) continue;
        drawMatchLine(canvas, line, matches[row]);
        label(canvas, "Delete", remove, smallText.in(redInk), Align::Centre);
    }
    const auto pressed = buttonRow(gui, buttons, std::array<std::string_view, 2>{"New match", "Back"});
    if (pressed == 0U) pages.open<NewMatchPage>(context_, false);
    if (pressed == 1U || gui.back()) close();
}

} // namespace stockade::ui
