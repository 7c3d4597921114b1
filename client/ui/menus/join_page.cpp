#include "client/ui/menus/join_page.hpp"

#include "client/ui/widgets/dialog.hpp"
#include "client/ui/widgets/text_field.hpp"
#include "client/ui/widgets/widgets.hpp"
#include "shared/text/player_text.hpp"
#include "shared/world/bad_input.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

void drawServerLine(Canvas& canvas, Box box, const ServerListing& line) {
    box = inset(box, 12, 3);
    Box upper = cutTop(box, heightOf(box) / 2);
    const std::string address = toString(line.address);
    const std::string_view source = line.recent ? "Recent" : "On your network";
    if (!line.found) {
        label(canvas, "No answer", cutRight(upper, 120), smallText, Align::Right);
        label(canvas, address, upper, boldText.in(faintInk));
        label(canvas, source, box, smallText);
        return;
    }
    const ServerStatus& status = line.found->status;
    const auto ping = std::chrono::ceil<std::chrono::milliseconds>(line.found->roundTrip).count();
    label(canvas, fmt::format("{} of {} players", status.players, status.maxPlayers), cutRight(upper, 170),
          bodyText.in(status.full ? redInk : ink), Align::Right);
    if (status.needsPassword) canvas.sprite("icon.lock", cutLeft(upper, 20, 4));
    label(canvas, status.name, upper, boldText);
    label(canvas, fmt::format("{} ms", ping), cutRight(box, 70), smallText, Align::Right);
    const std::string night = status.night > 0 ? fmt::format(", night {}", status.night) : "";
    label(canvas, fmt::format("{} · {} · {} on {}{}", source, address, titled(status.mode), titled(status.map), night),
          box, smallText);
}

} // namespace

void JoinPage::joinTyped(PageStack& pages) {
    try {
        context_.ask(JoinRequest{.address = parseServerAddress(address_), .spectate = spectate_});
    } catch (const BadInput& fault) {
        pages.open<Dialog>(Question{"Cannot join", asSentence(fault.what())});
    }
}

void JoinPage::listServers(Gui& gui, Box space) {
    const std::vector<ServerListing> lines = context_.servers();
    if (lines.empty()) {
        label(gui.canvas, "Looking for matches on your network…", space, bodyText.in(faintInk), Align::Centre);
    }
    const ScrollingRows rows(gui, space, lines.size(), 48);
    for (std::size_t row = 0; row < lines.size(); ++row) {
        const Interaction interaction = listRow(gui, rows.box(row), rows.visible(row));
        if (rows.visible(row)) drawServerLine(gui.canvas, rows.box(row), lines[row]);
        if (interaction.activated) context_.ask(JoinRequest{.address = lines[row].address, .spectate = spectate_});
    }
}

void JoinPage::show(Gui& gui, PageStack& pages) {
    Box space = drawSheet(gui.canvas, {760, 580}, title());
    Box footer = cutBottom(space, buttonHeight, spacing);
    Box top = cutTop(space, buttonHeight, 4);
    const Box join = cutRight(top, 130, spacing);
    const bool entered =
        textBox(gui, inset(top, 0, 3), address_,
                {.placeholder = "Address, such as 192.168.1.20 or example.org:7777", .mostCharacters = 300});
    if (button(gui, join, "Join") || entered) joinTyped(pages);
    textField(gui, cutTop(space, rowHeight), "Your name", context_.profile.preferences.name,
              {.placeholder = context_.loginName, .mostCharacters = nameLimit.characters});
    toggle(gui, cutTop(space, rowHeight, 4), "Only watch", spectate_);
    drawHeading(gui.canvas, "Servers", space);
    listServers(gui, space);
    if (backButton(gui, footer)) close();
}

} // namespace stockade::ui
