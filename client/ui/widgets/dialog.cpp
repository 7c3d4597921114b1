#include "client/ui/widgets/dialog.hpp"

#include "client/ui/widgets/widgets.hpp"

#include <algorithm>
#include <cassert>

namespace stockade::ui {

void Dialog::show(Gui& gui, PageStack& /*pages*/) {
    assert(!question_.answers.empty());
    const std::size_t last = question_.answers.size() - 1;
    const std::size_t first = question_.copied.empty() ? 0 : 1; // Answers follow the button that copies.
    if (!std::exchange(shown_, true) && question_.cautious) gui.focus.widget = static_cast<int>(first + last);

    constexpr float width = 620;
    const float textHeight = paragraphHeight(gui.canvas, question_.text, width - 72, bodyText);
    Box space = drawSheet(gui.canvas, {width, std::min(textHeight + 175, 580.0F)}, question_.title);
    const Box strip = cutBottom(space, buttonHeight, spacing);
    cutTop(space, spacing);
    paragraph(gui.canvas, question_.text, space, bodyText, Align::Centre);

    std::vector<std::string_view> texts;
    texts.reserve(first + last + 1);
    if (first > 0) texts.emplace_back(copied_ ? "Copied" : "Copy it");
    for (const Answer& answer : question_.answers) texts.emplace_back(answer.text);
    std::optional<std::size_t> pressed = buttonRow(gui, strip, texts);
    if (pressed && *pressed < first) {
        gui.feedback.clipboard = question_.copied;
        copied_ = true;
        return;
    }
    if (pressed) *pressed -= first;
    if (question_.timeout) {
        drawBar(gui.canvas, cutBottom(space, 6), 1 - gui.focus.age / *question_.timeout, gold);
        if (gui.focus.age >= *question_.timeout) pressed = last;
    }
    if (gui.back()) pressed = last;
    if (!pressed) return;
    close();
    if (const Answer& answer = question_.answers[*pressed]; answer.chosen) answer.chosen();
}

} // namespace stockade::ui
