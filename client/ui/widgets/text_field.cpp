#include "client/ui/widgets/text_field.hpp"

#include "client/ui/widgets/widgets.hpp"

#include <algorithm>

namespace stockade::ui {
namespace {

std::size_t charactersIn(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size(); at = characterAfter(text, at)) ++count;
    return count;
}

void editText(Gui& gui, std::string& text, std::size_t maxCharacters) {
    std::size_t& caret = gui.focus.caret;
    caret = std::min(caret, text.size());
    const Key key = gui.event.key;
    // A fresh press at either end of the text is left to move the focus along the row.
    if ((caret > 0 || gui.event.repeated) && gui.take(Command::Left)) caret = characterBefore(text, caret);
    if ((caret < text.size() || gui.event.repeated) && gui.take(Command::Right)) caret = characterAfter(text, caret);
    if (key == "Home"_key) caret = 0;
    if (key == "End"_key) caret = text.size();
    const bool backspace = key == "Backspace"_key && caret > 0;
    if (backspace) caret = characterBefore(text, caret);
    if (backspace || key == "Delete"_key) text.erase(caret, characterAfter(text, caret) - caret);

    const std::string& typed = gui.event.text;
    std::size_t count = charactersIn(text);
    for (std::size_t at = 0; at < typed.size() && count < maxCharacters; at = characterAfter(typed, at)) {
        if (static_cast<unsigned char>(typed[at]) < ' ' || typed[at] == '\x7F') continue;
        const std::size_t bytes = characterAfter(typed, at) - at;
        text.insert(caret, typed, at, bytes);
        caret += bytes;
        ++count;
    }
}

std::string masked(std::string_view text, bool secret) {
    if (!secret) return std::string(text);
    std::string dots;
    for (std::size_t count = charactersIn(text); count > 0; --count) dots += "•";
    return dots;
}

bool typeIn(Gui& gui, Interaction interaction, Box box, std::string& text, FieldStyle style) {
    Canvas& canvas = gui.canvas;
    if (interaction.focused) {
        gui.focus.typing = true;
        editText(gui, text, style.maxCharacters);
    }
    fillBox(canvas, box, 5, interaction.focused ? oak : faintInk.faded(0.6F));
    fillBox(canvas, box.grown(-1.5F), 4, interaction.focused ? Colour::of(0xFFFBEE) : parchment);
    const Box line = inset(box, 9, 0);
    if (text.empty()) label(canvas, style.placeholder, line, bodyText.in(faintInk.faded(0.75F)));

    // A long text slides left, so that the caret stays in sight.
    const std::size_t caret = interaction.focused ? gui.focus.caret : 0;
    std::string before = masked(text.substr(0, caret), style.secret);
    while (canvas.width(before, bodyText) > widthOf(line) - 4) before.erase(0, characterAfter(before, 0));
    std::string shown = before + masked(text.substr(caret), style.secret);
    while (canvas.width(shown, bodyText) > widthOf(line)) shown.resize(characterBefore(shown, shown.size()));
    canvas.text(shown, {line.min.x, line.centre().y}, bodyText);
    if (interaction.focused && std::fmod(gui.focus.age, 1.0F) < 0.65F) {
        const Vec2 at{line.min.x + canvas.width(before, bodyText), line.centre().y};
        fillBox(canvas, Box::around(at, {0.8F, 9}), 0, redInk);
    }
    return interaction.activated && !interaction.clicked;
}

} // namespace

bool textBox(Gui& gui, Box box, std::string& text, FieldStyle style) {
    return typeIn(gui, gui.interact(box), box, text, style);
}

bool textField(Gui& gui, Box box, std::string_view name, std::string& text, FieldStyle style) {
    const Interaction interaction = gui.interact(box);
    return typeIn(gui, interaction, formValue(gui, box, name, interaction.focused), text, style);
}

} // namespace stockade::ui
