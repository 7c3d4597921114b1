#include "client/ui/widgets/text_field.hpp"

#include "client/ui/widgets/widgets.hpp"
#include "shared/text/graphemes.hpp"

#include <algorithm>

namespace stockade::ui {
namespace {

/// Marks can be heaped on one letter without end, so bytes have a limit too. The longest emoji has 35.
constexpr std::size_t maxBytesPerGrapheme = 40;

/// What is typed may join the grapheme before it, as an accent does, so the count is taken after each addition.
void insertTyped(std::string& text, std::size_t& caret, std::string typed, std::size_t maxCharacters) {
    std::erase_if(typed, [](char byte) { return static_cast<unsigned char>(byte) < ' ' || byte == '\x7F'; });
    for (std::size_t at = 0; at < typed.size(); at = graphemeAfter(typed, at)) {
        const std::size_t bytes = graphemeAfter(typed, at) - at;
        text.insert(caret, typed, at, bytes);
        const bool tooMany = text.size() > maxCharacters && graphemesIn(text) > maxCharacters;
        if (tooMany || text.size() > maxCharacters * maxBytesPerGrapheme) {
            text.erase(caret, bytes);
            return;
        }
        caret += bytes;
    }
}

void editText(Gui& gui, std::string& text, std::size_t maxCharacters) {
    std::size_t& caret = gui.focus.caret;
    caret = std::min(caret, text.size());
    const Key key = gui.event.key;
    // A fresh press at either end of the text is left to move the focus along the row.
    if ((caret > 0 || gui.event.repeated) && gui.take(Command::Left)) caret = graphemeBefore(text, caret);
    if ((caret < text.size() || gui.event.repeated) && gui.take(Command::Right)) caret = graphemeAfter(text, caret);
    if (key == "Home"_key) caret = 0;
    if (key == "End"_key) caret = text.size();
    const bool backspace = key == "Backspace"_key && caret > 0;
    if (backspace) caret = graphemeBefore(text, caret);
    if (backspace || key == "Delete"_key) text.erase(caret, graphemeAfter(text, caret) - caret);
    insertTyped(text, caret, gui.event.text, maxCharacters);
}

std::string masked(std::string_view text, bool secret) {
    if (!secret) return std::string(text);
    std::string dots;
    for (std::size_t count = graphemesIn(text); count > 0; --count) dots += "•";
    return dots;
}

/// A long text slides left, so that the caret stays in sight. Gives the caret's place.
Vec2 drawTyped(Canvas& canvas, Box line, const std::string& before, const std::string& after) {
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at < before.size(); at = graphemeAfter(before, at)) starts.push_back(at);
    const auto first = std::ranges::partition_point(starts, [&](std::size_t at) {
        return canvas.width(std::string_view(before).substr(at), bodyText) > widthOf(line) - 4;
    });
    std::string shown = first == starts.end() ? "" : before.substr(*first);
    const std::size_t caret = shown.size();
    shown += after;
    if (canvas.width(shown, bodyText) > widthOf(line)) {
        shown.resize(std::max(caret, startThatFits(canvas, shown, widthOf(line), bodyText).size()));
    }
    canvas.text(shown, {line.min.x, line.centre().y}, bodyText);
    return {line.min.x + canvas.caretAt(shown, caret, bodyText), line.centre().y};
}

bool typeIn(Gui& gui, Interaction interaction, Box box, std::string& text, FieldStyle style) {
    Canvas& canvas = gui.canvas;
    const bool byPad = onGamepad(gui.event.key);
    if (interaction.focused) {
        const bool arrived = style.alone && gui.focus.caret == std::string::npos && canvas.keyLabels.padInUse;
        if (arrived || (interaction.activated && byPad)) gui.focus.keyboard = KeyboardCall{box, style.alone};
        gui.focus.typing = true;
        editText(gui, text, style.maxCharacters);
    }
    fillBox(canvas, box, 5, interaction.focused ? oak : faintInk.faded(0.6F));
    fillBox(canvas, box.grown(-1.5F), 4, interaction.focused ? Colour::of(0xFFFBEE) : parchment);
    const Box line = inset(box, 9, 0);
    if (text.empty()) label(canvas, style.placeholder, line, bodyText.in(faintInk.faded(0.75F)));

    const std::size_t caret = interaction.focused ? gui.focus.caret : 0;
    const Vec2 at =
        drawTyped(canvas, line, masked(text.substr(0, caret), style.secret), masked(text.substr(caret), style.secret));
    if (!interaction.focused) return false;
    if (std::fmod(gui.focus.age, 1.0F) < 0.65F) fillBox(canvas, Box::around(at, {0.8F, 9}), 0, redInk);
    gui.feedback.caret = Vec2{at.x, box.max.y};
    return interaction.activated && !interaction.clicked && !byPad;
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
