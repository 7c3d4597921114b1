#include "client/ui/widgets/dialog.hpp"

#include "client/ui/widgets/widgets.hpp"

#include <algorithm>
#include <cassert>

namespace stockade::ui {
namespace {

/// The room that a sheet's frame, title and buttons take.
constexpr Vec2 surround{72, 175};

struct DialogLayout {
    Vec2 size;
    TextStyle style;
    Align align;
};

/// A long text gets a wider sheet, and then smaller letters, until it fits whole on the least canvas.
DialogLayout layoutFor(Canvas& canvas, std::string_view text) {
    const auto sizeFor = [&](float width, TextStyle style) {
        return Vec2{width, paragraphHeight(canvas, text, width - surround.x, style) + surround.y};
    };
    if (const Vec2 size = sizeFor(620, bodyText); size.y < 340) return {size, bodyText, Align::Centre};
    constexpr Vec2 most = Canvas::minSize - Vec2{20, 10};
    TextStyle style = bodyText;
    while (sizeFor(most.x, style).y > most.y && style.size > 12) style.size -= 2;
    return {{most.x, std::min(sizeFor(most.x, style).y, most.y)}, style, Align::Left};
}

} // namespace

void answerRow(Gui& gui, Box strip, std::span<const Answer> answers) {
    std::vector<std::string_view> texts;
    texts.reserve(answers.size());
    for (const Answer& answer : answers) texts.emplace_back(answer.text);
    const std::optional<std::size_t> pressed = buttonRow(gui, strip, texts);
    if (pressed && answers[*pressed].chosen) answers[*pressed].chosen();
}

void Dialog::show(Gui& gui, PageStack& /*pages*/) {
    assert(!question_.answers.empty());
    const std::size_t last = question_.answers.size() - 1;
    const std::size_t first = question_.copied.empty() ? 0 : 1; // Answers follow the button that copies.
    if (!std::exchange(shown_, true) && question_.cautious) gui.focus.widget = static_cast<int>(first + last);

    const DialogLayout layout = layoutFor(gui.canvas, question_.text);
    Box space = drawSheet(gui.canvas, layout.size, question_.title);
    const Box strip = cutBottom(space, buttonHeight, spacing);
    cutTop(space, spacing);
    paragraph(gui.canvas, question_.text, space, layout.style, layout.align);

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
