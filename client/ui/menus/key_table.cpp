#include "client/ui/menus/key_table.hpp"

#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

#include <cassert>

namespace stockade::ui {

void KeyTable::show(Gui& gui, Box space, Bindings& bindings) {
    Canvas& canvas = gui.canvas;
    constexpr float nameWidth = 220;
    constexpr std::array<std::string_view, 3> columns{"Key", "Or", "Gamepad"};
    Box header = cutTop(space, 22);
    cutLeft(header, nameWidth);
    cutRight(header, 12);
    for (std::size_t slot = 0; slot < columns.size(); ++slot) {
        label(canvas, columns[slot], columnOf(header, slot, columns.size(), 6), smallText, Align::Centre);
    }
    const Box foot = cutBottom(space, 20);
    label(canvas, note_, foot, smallText.in(redInk), Align::Centre);
    if (note_.empty() && canvas.keyLabels.padInUse) drawPrompt(canvas, "{Pad X} Clear", foot.centre(), smallText);

    const ScrollingRows rows(gui, space, actionCount, 32, columns.size());
    for (const ActionRow& action : actionRows()) {
        const bool visible = rows.visible(rowOf(action.action));
        Box line = rows.box(rowOf(action.action));
        const Box name = inset(cutLeft(line, nameWidth), 12, 0);
        if (visible) label(canvas, action.title, name, bodyText);
        for (std::size_t slot = 0; slot < columns.size(); ++slot) {
            const Box box = columnOf(line, slot, columns.size(), 6);
            const Interaction interaction = listRow(gui, box, visible);
            if (interaction.activated) cell_ = Cell{action.action, slot};
            if (interaction.focused && gui.pressed("Pad X"_key)) bindings.bind(action.action, slot, Key::None);
            if (!visible) continue;
            fillBox(canvas, inset(box, 0, 1), 6, ink.faded(0.06F));
            const Key key = bindings.keysOf(action.action)[slot];
            if (key != Key::None) drawKeyCap(canvas, nameOf(key), box.centre());
        }
    }
}

void KeyTable::listen(Gui& gui, Bindings& bindings) {
    assert(listening());
    const auto [action, slot] = *cell_;
    const bool forGamepad = slot == gamepadSlot;
    Box space = drawSheet(gui.canvas, {520, 210}, actionRows()[rowOf(action)].title);
    const KeyLabels& labels = gui.canvas.keyLabels;
    drawPrompt(gui.canvas,
               labels.padInUse ? "{Pad Start} leaves it as it is."
                               : "{Escape} leaves it as it is, and {Backspace} clears it.",
               cutBottom(space, 30).centre(), smallText);
    label(gui.canvas, forGamepad ? "Press a gamepad button" : "Press a key or a mouse button", space, headingText,
          Align::Centre);

    const Key key = gui.event.key;
    if (!gui.pressed(key)) return;
    const bool clears = key == "Backspace"_key;
    if (!Bindings::reserved(key)) {
        if (!clears && onGamepad(key) != forGamepad) return;
        const std::optional<Action> loser = bindings.bind(action, slot, clears ? Key::None : key);
        note_ = loser ? fmt::format("{} no longer does \"{}\".", labels.labelOf(key), actionRows()[rowOf(*loser)].title)
                      : "";
        gui.feedback.sound = InterfaceSound::Confirm;
    }
    cell_.reset();
}

} // namespace stockade::ui
