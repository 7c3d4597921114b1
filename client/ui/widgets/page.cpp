#include "client/ui/widgets/page.hpp"

#include "client/ui/widgets/theme.hpp"

namespace stockade::ui {
namespace {

/// In the bottom right corner, if the screen is so wide that no sheet reaches it.
void drawPadPrompts(Canvas& canvas, bool typing) {
    constexpr float leastWidth = 1200;
    constexpr float width = 100;
    Box corner = canvas.bounds().grown(-6);
    if (widthOf(canvas.bounds()) < leastWidth) return;
    corner = cutRight(corner, width);
    corner = cutBottom(corner, 62);
    drawPlate(canvas, corner);
    corner = inset(corner, 8, 5);
    for (const std::string_view prompt : {typing ? "{Pad A} Type" : "{Pad A} Choose", "{Pad B} Back"}) {
        constexpr TextStyle style{13, cream};
        const Box line = cutTop(corner, 26);
        drawPrompt(canvas, prompt, {line.min.x + promptWidth(canvas, prompt, style) / 2, line.centre().y}, style);
    }
}

} // namespace

void PageStack::show(Canvas& canvas, const InputEvent& event, Feedback& feedback) {
    if (pages_.empty()) return;
    Page& page = *pages_.back();
    Focus& focus = page.focus_;
    const InputEvent heard = focus.keyboard ? keyboard_.translate(event, focus.keyboard, feedback) : event;
    Gui gui(canvas, heard, focus, feedback);
    page.show(gui, *this);
    gui.finish();
    if (focus.keyboard) {
        keyboard_.draw(canvas, *focus.keyboard);
    } else if (canvas.keyLabels.padInUse) {
        drawPadPrompts(canvas, focus.typing);
    }
    std::erase_if(pages_, [](const std::unique_ptr<Page>& open) { return open->closed_; });
}

} // namespace stockade::ui
