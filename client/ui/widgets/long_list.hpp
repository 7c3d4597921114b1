#pragma once

#include "client/ui/widgets/gui.hpp"

namespace stockade::ui {

/// A list of any length that counts as one widget, so that Tab passes it in one step and a frame costs only the rows in
/// sight. It moves by the arrows, the page keys, Home, End, the wheel and its scroll bar.
class LongList {
public:
    static constexpr float scrollBarWidth = 14;

    /// Takes the event, and draws the scroll bar. The result is of the selected row. The caller then draws the rows.
    Interaction run(Gui& gui, Box space, std::size_t rows, float rowPitch);

    /// The rows in sight are from first() up to end().
    [[nodiscard]] std::size_t first() const { return static_cast<std::size_t>(first_); }
    [[nodiscard]] std::size_t end() const { return static_cast<std::size_t>(std::min(first_ + shown_, rows_)); }
    [[nodiscard]] Box box(std::size_t row) const;
    [[nodiscard]] std::size_t selected() const { return static_cast<std::size_t>(selected_); }
    /// For when the selected item has moved to another row: scrolls so that it keeps its place on the screen.
    void follow(std::size_t row);

private:
    void takeKeys(Gui& gui);
    void scrollTo(int first);
    void runScrollBar(Gui& gui, Box track, Interaction interaction);

    Box space_;
    float pitch_ = 1;
    int rows_ = 0;
    int shown_ = 1;
    int first_ = 0;
    int selected_ = 0;
    std::optional<float> grip_; ///< How far down the scroll bar's thumb the pointer holds it.
};

} // namespace stockade::ui
