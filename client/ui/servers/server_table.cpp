#include "client/ui/servers/server_table.hpp"

#include "client/ui/widgets/text_field.hpp"
#include "client/ui/widgets/widgets.hpp"
#include "shared/net/secure/handshake.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr float rowPitch = 27;
constexpr float starWidth = 34;
constexpr TextStyle cellText = bodyText.sized(15);

struct ColumnStyle {
    std::string_view heading;
    Align align;
    bool descendsFirst;
};

/// In the order of ServerColumn.
constexpr std::array<ColumnStyle, 6> columnStyles{{{"Name", Align::Left, false},
                                                   {"Map", Align::Left, false},
                                                   {"Mode", Align::Left, false},
                                                   {"Night", Align::Right, true},
                                                   {"Players", Align::Right, true},
                                                   {"Ping", Align::Right, false}}};

/// The cells of a row, in the order of ServerColumn.
std::array<Box, 6> cellsOf(Box row) {
    cutLeft(row, starWidth);
    const Box ping = cutRight(row, 84);
    const Box players = cutRight(row, 92);
    const Box night = cutRight(row, 74);
    const Box mode = cutRight(row, 78);
    const Box map = cutRight(row, widthOf(row) * 0.32F);
    return {row, map, mode, night, players, ping};
}

void drawRow(Canvas& canvas, Box row, const ServerListing& server) {
    const Box star = Box::around({row.min.x + starWidth / 2 + 2, row.centre().y}, 10);
    canvas.sprite("icon.star", star, server.favourite ? gold : white.faded(0.3F));
    std::array<Box, 6> cells = cellsOf(row);
    for (Box& cell : cells) cell = inset(cell, 6, 0);
    auto [name, map, mode, night, players, ping] = cells;
    if (!server.found) {
        label(canvas, toString(server.address), {name.min, night.max}, cellText.in(faintInk));
        label(canvas, "No answer", {players.min, ping.max}, smallText, Align::Right);
        return;
    }
    const ServerStatus& status = server.found->status;
    const bool joinable = status.protocol == protocolVersion;
    const TextStyle style = cellText.in(joinable ? ink : faintInk);
    if (status.needsPassword) canvas.sprite("icon.lock", cutLeft(name, 17, 4));
    label(canvas, status.name, name, {style.size, style.colour, Face::Bold});
    if (joinable) {
        label(canvas, titled(status.map), map, style);
        label(canvas, titled(status.mode), mode, style);
    } else {
        label(canvas, "Another version", {map.min, mode.max}, style.in(redInk));
    }
    if (status.night > 0) label(canvas, std::to_string(status.night), night, style, Align::Right);
    label(canvas, fmt::format("{} / {}", status.players, status.maxPlayers), players,
          status.full ? style.in(redInk) : style, Align::Right);
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(server.found->roundTrip).count();
    label(canvas, fmt::format("{}{} ms", server.found->estimated ? "~" : "", milliseconds), ping,
          server.found->estimated ? style.in(faintInk) : style, Align::Right);
}

} // namespace

std::vector<std::size_t> ServerTable::visible() const {
    std::vector<std::size_t> indices;
    for (std::size_t row = list_.first(); row < list_.end(); ++row) indices.push_back(rows_[row]);
    return indices;
}

void ServerTable::showTabs(Gui& gui, Box box) {
    constexpr std::array<std::string_view, 5> names{"All", "Favourites", "Recent", "Nearby", "Hub"};
    int source = static_cast<int>(order_.source);
    // While the rows have the focus, the page keys are theirs.
    tabs(gui, box, names, source, gui.focus.widget != rowsWidget_ || rows_.empty());
    order_.source = static_cast<ServerSource>(source);
}

void ServerTable::showFilters(Gui& gui, Box box) {
    Box ticks = cutRight(box, 402, 6);
    textBox(gui, box, order_.search, {.placeholder = "Search names, maps and modes", .maxCharacters = 60});
    tickBox(gui, cutLeft(ticks, 116), "Hide full", order_.hideFull);
    tickBox(gui, cutLeft(ticks, 142), "Hide empty", order_.hideEmpty);
    tickBox(gui, ticks, "Hide locked", order_.hideLocked);
}

void ServerTable::showHeadings(Gui& gui, Box box) {
    fillBox(gui.canvas, cutBottom(box, 1.5F), 0, faintInk.faded(0.45F));
    cutRight(box, LongList::scrollBarWidth);
    const std::array<Box, 6> cells = cellsOf(box);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const auto column = static_cast<ServerColumn>(index);
        const ColumnStyle& style = columnStyles[index];
        if (listRow(gui, cells[index]).activated) {
            order_.descending = order_.column == column ? !order_.descending : style.descendsFirst;
            order_.column = column;
            gui.feedback.sound = InterfaceSound::Confirm;
        }
        const bool sorted = order_.column == column;
        const TextStyle text{14, sorted ? redInk : faintInk, Face::Bold};
        const Box cell = inset(cells[index], 6, 0);
        label(gui.canvas, style.heading, cell, text, style.align);
        if (!sorted) continue;
        const float reach = gui.canvas.width(style.heading, text) + 9;
        const float x = style.align == Align::Left ? cell.min.x + reach : cell.max.x - reach;
        fillPointer(gui.canvas, {x, cell.centre().y}, {0, order_.descending ? 5.0F : -5.0F}, redInk);
    }
}

void ServerTable::arrange(const ServerDirectory& directory) {
    const bool reordered = order_ != arrangedBy_;
    if (!reordered && arrangedRevision_ == directory.revision) return;
    arrangedBy_ = order_;
    arrangedRevision_ = directory.revision;
    if (reordered || directory.hubLoading) sortKeys_.clear();
    rows_ = arrangeServers(directory.servers, order_, sortKeys_);
    if (reordered) list_ = {};
    if (reordered || !selected_) return;
    const auto row =
        std::ranges::find_if(rows_, [&](std::size_t index) { return directory.servers[index].address == *selected_; });
    if (row != rows_.end()) list_.follow(static_cast<std::size_t>(row - rows_.begin()));
}

std::string_view ServerTable::whyEmpty(const ServerDirectory& directory) const {
    if (order_.hideFull || order_.hideEmpty || order_.hideLocked || !order_.search.empty()) {
        return "No server passes the search and the filters.";
    }
    switch (order_.source) {
    case ServerSource::Favourites: return "Choose the star beside a server to keep it here.";
    case ServerSource::Recent: return "The servers that you join will be kept here.";
    case ServerSource::Nearby: return "Looking for matches on your network…";
    case ServerSource::Hub: return directory.hubLoading ? "Asking the hub…" : "No match is listed.";
    case ServerSource::All: break;
    }
    return "Looking for matches…";
}

ServerTable::Result ServerTable::showRows(Gui& gui, Box space, const ServerDirectory& directory) {
    rowsWidget_ = gui.nextWidget();
    const Interaction interaction = list_.run(gui, space, rows_.size(), rowPitch);
    if (rows_.empty()) {
        const Box line = centredIn(space, {widthOf(space), rowHeight});
        if (interaction.focused) drawFocusWash(gui.canvas, line);
        label(gui.canvas, whyEmpty(directory), line, bodyText.in(faintInk), Align::Centre);
    }
    const bool focused = interaction.focused && !rows_.empty();
    if (const int step = focused ? gui.takeSideways() : 0; step != 0) onStar_ = step < 0;
    if (gui.event.pointed || interaction.clicked) onStar_ = gui.event.pointer.x < space.min.x + starWidth;
    onStar_ = onStar_ && focused;

    for (std::size_t row = list_.first(); row < list_.end(); ++row) {
        Box box = list_.box(row);
        if (row % 2 == 1) fillBox(gui.canvas, box, 4, ink.faded(0.05F));
        if (focused && row == list_.selected()) drawFocusWash(gui.canvas, onStar_ ? cutLeft(box, starWidth) : box);
        drawRow(gui.canvas, list_.box(row), directory.servers[rows_[row]]);
    }
    selected_.reset();
    if (!focused) return {};
    const ServerListing* server = &directory.servers[rows_[list_.selected()]];
    selected_ = server->address;
    if (!interaction.activated) return {server};
    return onStar_ ? Result{.selected = server, .starred = server} : Result{.selected = server, .joined = server};
}

ServerTable::Result ServerTable::show(Gui& gui, Box space, const ServerDirectory& directory, std::string_view hubNote) {
    showTabs(gui, cutTop(space, 34, 5));
    showFilters(gui, cutTop(space, 28, 3));
    showHeadings(gui, cutTop(space, 25, 2));
    arrange(directory);
    if (!hubNote.empty() && (order_.source == ServerSource::All || order_.source == ServerSource::Hub)) {
        const TextStyle style = smallText.in(directory.hubFailure.empty() ? faintInk : redInk);
        const float height = paragraphHeight(gui.canvas, hubNote, widthOf(space), style);
        Box note = cutBottom(space, std::min(height, heightOf(space) - rowHeight), 2);
        paragraph(gui.canvas, hubNote, note, style);
    }
    return showRows(gui, space, directory);
}

} // namespace stockade::ui
