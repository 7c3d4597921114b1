#include "client/ui/menus/replays_page.hpp"

#include "client/ui/widgets/widgets.hpp"
#include "shared/os/paths.hpp"

#include <fmt/core.h>

namespace stockade::ui {

ReplaysPage::ReplaysPage(MenuContext& context) : context_(context), matches_(ReplayFolder(context.profile).matches()) {}

void ReplaysPage::show(Gui& gui, PageStack& /*pages*/) {
    Canvas& canvas = gui.canvas;
    Box space = drawSheet(canvas, {720, 540}, title());
    Box footer = cutBottom(space, buttonHeight, spacing);
    Box note = cutBottom(space, 3 * smallText.lineHeight(), 4);
    const int limit = context_.profile.preferences.replaysMegabytes;
    const std::string folder = pathText(ReplayFolder(context_.profile).folder());
    paragraph(canvas,
              limit == 0 ? fmt::format("They are kept in {}.", folder)
                         : fmt::format("The latest {} are kept in {}. Rename a file to keep it for good.",
                                       byteSize(bytesIn(limit)), folder),
              note, smallText);
    if (matches_.empty()) {
        const bool recording = context_.profile.preferences.recordMatches;
        label(canvas, recording ? "Play a match, and it will be here." : "Recording is turned off in the settings.",
              space, bodyText.in(faintInk), Align::Centre);
    }
    const ScrollingRows rows(gui, space, matches_.size(), rowHeight);
    for (std::size_t row = 0; row < matches_.size(); ++row) {
        const RecordedMatch& match = matches_[row];
        if (listRow(gui, rows.box(row), rows.visible(row)).activated) context_.ask(ReplayRequest{match.file});
        if (!rows.visible(row)) continue;
        Box line = inset(rows.box(row), 12, 0);
        label(canvas, byteSize(match.bytes), cutRight(line, 90), smallText, Align::Right);
        label(canvas, pathText(match.file.stem()), line, boldText);
    }
    if (backButton(gui, footer)) close();
}

} // namespace stockade::ui
