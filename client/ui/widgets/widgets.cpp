#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

/// Sets a value, with a sound if that changes it.
bool change(Gui& gui, int& value, int to) {
    if (to == value) return false;
    value = to;
    gui.feedback.sound = InterfaceSound::Move;
    return true;
}

} // namespace

bool button(Gui& gui, Box box, std::string_view text) {
    const Interaction interaction = gui.interact(box);
    drawShadow(gui.canvas, box, 6);
    drawPlank(gui.canvas, box, interaction.focused);
    const TextStyle style{heightOf(box) > buttonHeight ? 20.0F : 17.0F, interaction.focused ? white : oldParchment,
                          Face::Title, true};
    label(gui.canvas, text, inset(box, 12, 0), style, Align::Centre);
    if (interaction.activated) gui.feedback.sound = InterfaceSound::Confirm;
    return interaction.activated;
}

std::optional<std::size_t> buttonRow(Gui& gui, Box strip, std::span<const std::string_view> texts) {
    const float width = std::min(widthOf(strip), 230 * static_cast<float>(texts.size()));
    const Box row = centredIn(strip, {width, heightOf(strip)});
    std::optional<std::size_t> pressed;
    for (std::size_t index = 0; index < texts.size(); ++index) {
        if (button(gui, columnOf(row, index, texts.size(), spacing), texts[index])) pressed = index;
    }
    return pressed;
}

bool backButton(Gui& gui, Box& space) {
    const Box strip = cutBottom(space, buttonHeight, spacing);
    return button(gui, centredIn(strip, {200, buttonHeight}), "Back") || gui.back();
}

void drawFocusWash(Canvas& canvas, Box box) {
    fillBox(canvas, inset(box, 0, 1), 6, {gold.faded(0.5F), Colour::of(0xE0982C).faded(0.45F)});
    fillBox(canvas, inset(cutLeft(box, 4), 0, 1), 2, redInk);
}

void drawSwitch(Canvas& canvas, Box box, bool on) {
    const Box track = inset(box, 0, (heightOf(box) - 22) / 2);
    fillBox(canvas, track, 11, on ? greenInk : faintInk.faded(0.55F));
    fillDisc(canvas, {on ? track.max.x - 11 : track.min.x + 11, track.centre().y}, 8.5F, {cream, oldParchment});
}

Interaction listRow(Gui& gui, Box box, bool visible) {
    const Interaction interaction = gui.interact(box, visible);
    if (visible && interaction.focused) drawFocusWash(gui.canvas, box);
    return interaction;
}

Box formValue(Gui& gui, Box box, std::string_view name, bool focused) {
    if (focused) drawFocusWash(gui.canvas, box);
    box = inset(box, 12, 4);
    label(gui.canvas, name, cutLeft(box, std::max(widthOf(box) * 0.34F, widthOf(box) - 330), 6),
          focused ? boldText : bodyText);
    return box;
}

bool chooser(Gui& gui, Box box, std::string_view name, std::span<const std::string> options, int& chosen) {
    const Interaction interaction = gui.interact(box);
    Box value = formValue(gui, box, name, interaction.focused);
    const int count = static_cast<int>(options.size());
    if (count == 0) return false;
    int step = interaction.focused ? gui.takeSideways() : 0;
    const bool onLeft = gui.event.pointer.x < value.centre().x && gui.event.pointer.x >= value.min.x;
    if (interaction.activated) step = interaction.clicked && onLeft ? -1 : 1;
    const bool changed = change(gui, chosen, (std::clamp(chosen, 0, count - 1) + step + count) % count);

    fillBox(gui.canvas, value, 6, ink.faded(0.09F));
    const Colour arrows = count == 1 ? faintInk.faded(0.25F) : interaction.focused ? redInk : faintInk;
    fillPointer(gui.canvas, cutLeft(value, 26).centre(), {-7, 0}, arrows);
    fillPointer(gui.canvas, cutRight(value, 26).centre(), {7, 0}, arrows);
    label(gui.canvas, options[chosen], value, boldText, Align::Centre);
    return changed;
}

bool toggle(Gui& gui, Box box, std::string_view name, bool& on) {
    const Interaction interaction = gui.interact(box);
    Box value = formValue(gui, box, name, interaction.focused);
    const bool flipped = interaction.activated || (interaction.focused && gui.takeSideways() != 0);
    if (flipped) {
        on = !on;
        gui.feedback.sound = InterfaceSound::Confirm;
    }
    drawSwitch(gui.canvas, cutLeft(value, 48, spacing), on);
    label(gui.canvas, on ? "On" : "Off", value, boldText);
    return flipped;
}

bool tickBox(Gui& gui, Box box, std::string_view text, bool& on) {
    const Interaction interaction = listRow(gui, box);
    if (interaction.activated) {
        on = !on;
        gui.feedback.sound = InterfaceSound::Confirm;
    }
    cutLeft(box, 12);
    const Box square = centredIn(cutLeft(box, 18, 7), {18, 18});
    fillBox(gui.canvas, square, 4, on ? greenInk : faintInk);
    if (on) {
        const Vec2 foot = square.min + Vec2{7.5F, 13};
        strokeLine(gui.canvas, square.min + Vec2{4, 9}, foot + Vec2{0.8F, 0.8F}, 2.4F, cream);
        strokeLine(gui.canvas, foot, square.min + Vec2{14.5F, 4.5F}, 2.4F, cream);
    } else {
        fillBox(gui.canvas, square.grown(-1.5F), 3, parchment);
    }
    label(gui.canvas, text, box, bodyText);
    return interaction.activated;
}

bool slider(Gui& gui, Box box, std::string_view name, int& perCent, PerCentRange range) {
    const Interaction interaction = gui.interact(box);
    Box value = formValue(gui, box, name, interaction.focused);
    const Box figure = cutRight(value, 54, 14);
    const Box track = inset(value, 8, heightOf(value) / 2 - 5);
    const auto span = static_cast<float>(range.most - range.least);
    int wanted = perCent + (interaction.focused ? gui.takeSideways() * range.step : 0);
    if (interaction.dragged && gui.event.pointer.x >= value.min.x - 20) {
        const float steps =
            (gui.event.pointer.x - track.min.x) / widthOf(track) * span / static_cast<float>(range.step);
        wanted = range.least + static_cast<int>(std::lround(steps)) * range.step;
    }
    const bool changed = change(gui, perCent, std::clamp(wanted, range.least, range.most));

    const float share = static_cast<float>(perCent - range.least) / span;
    drawBar(gui.canvas, track, share, Colour::of(0xD9932F));
    const Vec2 knob{track.min.x + widthOf(track) * share, track.centre().y};
    fillDisc(gui.canvas, knob, 10, bark);
    fillDisc(gui.canvas, knob, 8, {cream, interaction.focused ? gold : oldParchment});
    label(gui.canvas, fmt::format("{}%", perCent), figure, boldText, Align::Right);
    return changed;
}

bool tabs(Gui& gui, Box box, std::span<const std::string_view> names, int& chosen, bool pageKeys) {
    const int widget = gui.nextWidget();
    const Interaction interaction = gui.interact(box);
    const int count = static_cast<int>(names.size());
    int step = !pageKeys ? 0 : gui.take(Command::NextTab) ? 1 : gui.take(Command::PreviousTab) ? -1 : 0;
    if (interaction.focused) step += gui.takeSideways();
    int wanted = (chosen + step + count) % count;
    for (int tab = 0; tab < count; ++tab) {
        const Box face = columnOf(box, tab, names.size(), 6);
        if (interaction.clicked && face.contains(gui.event.pointer)) wanted = tab;
        if (tab == chosen) {
            drawPlank(gui.canvas, face, interaction.focused);
        } else {
            fillBox(gui.canvas, face.grown(-2), 6, ink.faded(0.12F));
        }
        const TextStyle style{17, tab == chosen ? cream : faintInk, Face::Title, tab == chosen};
        label(gui.canvas, names[tab], inset(face, 8, 0), style, Align::Centre);
    }
    if (!change(gui, chosen, wanted)) return false;
    gui.feedback.sound = InterfaceSound::Page;
    gui.focus.widget = widget;
    gui.focus.firstRow = 0;
    return true;
}

ScrollingRows::ScrollingRows(Gui& gui, Box space, std::size_t rows, float height, int widgetsPerRow)
    : space_(space), height_(height), shown_(std::max(1, static_cast<int>(heightOf(space) / height))) {
    const int count = static_cast<int>(rows);
    const int lastFirst = std::max(0, count - shown_);
    first_ = std::clamp(gui.focus.firstRow + gui.event.scroll, 0, lastFirst);
    const int offset = gui.focus.widget - gui.nextWidget();
    if (const int focused = offset / widgetsPerRow; offset >= 0 && focused < count) {
        if (gui.event.scroll == 0) first_ = std::clamp(first_, focused - shown_ + 1, focused);
        gui.focus.widget += (std::clamp(focused, first_, first_ + shown_ - 1) - focused) * widgetsPerRow;
    }
    gui.focus.firstRow = first_;
    if (lastFirst == 0) return;
    const Box track = cutRight(space_, 6, 6);
    const float pitch = heightOf(track) / static_cast<float>(count);
    fillBox(gui.canvas, track, 3, ink.faded(0.12F));
    const Vec2 thumb = track.min + Vec2{0, pitch * static_cast<float>(first_)};
    fillBox(gui.canvas, boxAt(thumb, {6, std::max(6.0F, pitch * static_cast<float>(shown_))}), 3, oak);
}

Box ScrollingRows::box(std::size_t row) const {
    const float down = height_ * static_cast<float>(static_cast<int>(row) - first_);
    // Rows out of sight are put far off, where none can seem to be level with a widget outside the list.
    return boxAt(space_.min + Vec2{0, visible(row) ? down : down + 1e5F}, {widthOf(space_), height_});
}

bool ScrollingRows::visible(std::size_t row) const {
    return static_cast<int>(row) >= first_ && static_cast<int>(row) < first_ + shown_;
}

} // namespace stockade::ui
