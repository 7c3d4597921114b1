#include "client/ui/menus/mods_page.hpp"

#include "client/ui/widgets/widgets.hpp"
#include "shared/os/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace stockade::ui {
namespace {

constexpr float modRowHeight = 48;

void drawRow(Canvas& canvas, Box box, const ModListing& mod, bool on) {
    box = inset(box, 12, 4);
    const bool broken = !mod.fault.empty();
    label(canvas, on ? "On" : "Off", cutRight(box, 30, 6), broken && !on ? boldText.in(faintInk) : boldText);
    drawSwitch(canvas, cutRight(box, 48, spacing), on);
    label(canvas, mod.title, cutTop(box, 22), boldText);
    if (broken) return label(canvas, "Has a fault", box, smallText.in(redInk));
    label(canvas, mod.shipped ? "Comes with the game" : "Yours", box, smallText);
}

void drawDetails(Canvas& canvas, Box space, const ModListing& mod) {
    fillBox(canvas, space, 8, ink.faded(0.07F));
    space = space.grown(-14);
    Box head = cutTop(space, 46, spacing);
    canvas.sprite("icon.mod", cutLeft(head, 42, spacing));
    label(canvas, mod.title, cutTop(head, 26), headingText);
    label(canvas, mod.version.empty() ? mod.folder : fmt::format("{}, version {}", mod.folder, mod.version), head,
          smallText);
    const auto write = [&](std::string_view text, TextStyle style) {
        if (text.empty() || heightOf(space) < style.lineHeight()) return;
        paragraph(canvas, text, space, style);
        cutTop(space, spacing);
    };
    write(mod.fault, smallText.in(redInk));
    if (!mod.needs.empty()) write(fmt::format("Needs {}.", fmt::join(mod.needs, ", ")), smallText);
    write(mod.about, bodyText);
}

} // namespace

void ModsPage::show(Gui& gui, PageStack& /*pages*/) {
    Canvas& canvas = gui.canvas;
    const ModShelf& shelf = context_.mods(std::exchange(lookAgain_, false));
    Box space = drawSheet(canvas, {880, 560}, title());
    const Box footer = cutBottom(space, buttonHeight, spacing);
    Box note = cutBottom(space, 3 * smallText.lineHeight(), spacing);
    paragraph(canvas,
              fmt::format("Mods that are on change the new matches that you play or host. Friends install "
                          "nothing. Put your own in {}",
                          pathText(shelf.ownFolder)),
              note, smallText);
    if (shelf.mods.empty()) {
        label(canvas, shelf.reading ? "Looking for mods…" : "There are no mods here.", space, bodyText.in(faintInk),
              Align::Centre);
    } else {
        showList(gui, cutLeft(space, widthOf(space) * 0.46F, spacing), shelf);
        drawDetails(canvas, space, shelf.mods[std::min(described_, shelf.mods.size() - 1)]);
    }
    showButtons(gui, footer, shelf);
}

void ModsPage::showList(Gui& gui, Box space, const ModShelf& shelf) {
    std::vector<std::string>& chosen = context_.profile.preferences.mods;
    const auto isOn = [&](const ModListing& mod) { return std::ranges::count(chosen, mod.folder) > 0; };
    const ScrollingRows rows(gui, space, shelf.mods.size(), modRowHeight);
    for (std::size_t row = 0; row < shelf.mods.size(); ++row) {
        const ModListing& mod = shelf.mods[row];
        const Interaction interaction = listRow(gui, rows.box(row), rows.visible(row));
        if (interaction.focused) described_ = row;
        if (interaction.activated || (interaction.focused && gui.takeSideways() != 0)) {
            gui.feedback.sound = InterfaceSound::Confirm;
            if (isOn(mod)) {
                shelf.switchOff(mod, chosen);
            } else if (mod.fault.empty()) {
                shelf.switchOn(mod, chosen);
            } else {
                gui.feedback.sound = InterfaceSound::Refuse;
            }
        }
        if (rows.visible(row)) drawRow(gui.canvas, rows.box(row), mod, isOn(mod));
    }
}

void ModsPage::showButtons(Gui& gui, Box strip, const ModShelf& shelf) {
    const std::array<std::string_view, 4> texts{"Play them", shelf.reading ? "Looking…" : "Look again",
                                                copied_ ? "Copied" : "Copy the folder", "Back"};
    const std::optional<std::size_t> pressed = buttonRow(gui, strip, texts);
    if (pressed) copied_ = pressed == 2U;
    // With no map or mode, so that a mod may choose them.
    if (pressed == 0U && !shelf.mods.empty()) context_.ask(PlayRequest{});
    if (pressed == 1U) lookAgain_ = true;
    if (pressed == 2U) gui.feedback.clipboard = pathText(shelf.ownFolder);
    if (pressed == 3U || gui.back()) close();
}

} // namespace stockade::ui
