#include "client/ui/menus/replays_page.hpp"

#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

namespace stockade::ui {
namespace {

std::string sizeOf(const RecordedMatch& match) {
    const double kilobytes = std::ceil(static_cast<double>(match.bytes) / 1000);
    return kilobytes < 1000 ? fmt::format("{:.0f} kB", kilobytes) : fmt::format("{:.1f} MB", kilobytes / 1000);
}

} // namespace

ReplaysPage::ReplaysPage(Lobby& lobby) : lobby_(lobby), matches_(ReplayShelf(lobby.profile).matches()) {}

void ReplaysPage::show(Gui& gui, PageStack& /*pages*/) {
    Canvas& canvas = gui.canvas;
    Box space = drawSheet(canvas, {720, 540}, title());
    Box footer = cutBottom(space, buttonHeight, spacing);
    Box note = cutBottom(space, 3 * smallText.lineHeight(), 4);
    paragraph(canvas,
              fmt::format("The last {} matches are kept in {}. Rename a file to keep it for good.",
                          ReplayShelf::mostKept, ReplayShelf(lobby_.profile).folder().string()),
              note, smallText);
    if (matches_.empty()) {
        const bool recording = lobby_.profile.preferences.recordMatches;
        label(canvas, recording ? "Play a match, and it will be here." : "Recording is turned off in the settings.",
              space, bodyText.in(faintInk), Align::Centre);
    }
    const ScrollingRows rows(gui, space, matches_.size(), rowHeight);
    for (std::size_t row = 0; row < matches_.size(); ++row) {
        const RecordedMatch& match = matches_[row];
        if (listRow(gui, rows.box(row), rows.visible(row)).activated) lobby_.ask(ReplayWish{match.file});
        if (!rows.visible(row)) continue;
        Box line = inset(rows.box(row), 12, 0);
        label(canvas, sizeOf(match), cutRight(line, 90), smallText, Align::Right);
        label(canvas, match.file.stem().string(), line, boldText);
    }
    if (backButton(gui, footer)) close();
}

} // namespace stockade::ui
