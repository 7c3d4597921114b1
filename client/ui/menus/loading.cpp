#include "client/ui/menus/loading.hpp"

#include "client/ui/widgets/widgets.hpp"

namespace stockade::ui {

bool showLoading(Gui& gui, std::string_view title, std::string_view step, float progress) {
    Canvas& canvas = gui.canvas;
    Box space = drawSheet(canvas, {560, 290}, title);
    const Box cancel = centredIn(cutBottom(space, buttonHeight, 14), {200, buttonHeight});
    label(canvas, step, cutBottom(space, 26, 4), bodyText, Align::Centre);
    const Box bar = inset(cutBottom(space, 16), 24, 0);
    drawBar(canvas, bar, progress, gold);
    // The lumberjack bobs even while the bar stands still, to show that the game has not hung.
    const Vec2 feet{bar.min.x + widthOf(bar) * progress, bar.min.y - std::abs(std::sin(gui.focus.age * 8)) * 5};
    canvas.sprite("lumberjack", Box::around(feet - Vec2{0, 26}, 28));
    return button(gui, cancel, "Cancel") || gui.back();
}

} // namespace stockade::ui
