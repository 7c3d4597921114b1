#include "client/ui/widgets/long_list.hpp"

#include "client/ui/widgets/theme.hpp"

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr int rowsPerNotch = 3;
constexpr float minThumbHeight = 24;

} // namespace

Box LongList::box(std::size_t row) const {
    const float down = pitch_ * static_cast<float>(static_cast<int>(row) - first_);
    return boxAt(space_.min + Vec2{0, down}, {widthOf(space_), pitch_});
}

void LongList::follow(std::size_t row) {
    first_ += static_cast<int>(row) - selected_;
    selected_ = static_cast<int>(row);
}

/// Up and Down at the ends of the list are left to move the focus out of it, unless the key is being held.
void LongList::takeKeys(Gui& gui) {
    const InputEvent& event = gui.event;
    const int before = selected_;
    if ((selected_ > 0 || event.repeated) && gui.take(Command::Up)) --selected_;
    if ((selected_ < rows_ - 1 || event.repeated) && gui.take(Command::Down)) ++selected_;
    if (gui.take(Command::PreviousTab)) selected_ -= shown_;
    if (gui.take(Command::NextTab)) selected_ += shown_;
    if (event.key == "Home"_key) selected_ = 0;
    if (event.key == "End"_key) selected_ = rows_ - 1;
    selected_ = std::clamp(selected_, 0, std::max(0, rows_ - 1));
    if (selected_ != before) gui.feedback.sound = InterfaceSound::Move;
    first_ = std::clamp(first_, selected_ - shown_ + 1, selected_);
}

void LongList::scrollTo(int first) {
    first_ = std::clamp(first, 0, std::max(0, rows_ - shown_));
    selected_ = std::clamp(selected_, first_, std::max(first_, static_cast<int>(end()) - 1));
}

void LongList::runScrollBar(Gui& gui, Box track, Interaction interaction) {
    if (!interaction.dragged) grip_.reset();
    if (rows_ <= shown_) return;
    const float height =
        std::max(minThumbHeight, heightOf(track) * static_cast<float>(shown_) / static_cast<float>(rows_));
    const float perRow = std::max(1.0F, heightOf(track) - height) / static_cast<float>(rows_ - shown_);
    const float pointer = gui.event.pointer.y - track.min.y;
    if (interaction.clicked && track.contains(gui.event.pointer)) {
        const float onThumb = pointer - perRow * static_cast<float>(first_);
        grip_ = onThumb >= 0 && onThumb <= height ? onThumb : height / 2;
    }
    if (grip_) scrollTo(static_cast<int>(std::lround((pointer - *grip_) / perRow)));

    track = inset(track, 3, 0);
    fillBox(gui.canvas, track, 4, ink.faded(0.12F));
    cutTop(track, perRow * static_cast<float>(first_));
    fillBox(gui.canvas, cutTop(track, height), 4, oak);
}

Interaction LongList::run(Gui& gui, Box space, std::size_t rows, float rowPitch) {
    Interaction interaction = gui.interact(space);
    const Box track = cutRight(space, scrollBarWidth);
    space_ = space;
    pitch_ = rowPitch;
    rows_ = static_cast<int>(rows);
    shown_ = std::max(1, static_cast<int>(heightOf(space) / rowPitch));
    if (interaction.focused) takeKeys(gui);
    scrollTo(first_ + gui.event.scroll * rowsPerNotch);
    runScrollBar(gui, track, interaction);

    const InputEvent& event = gui.event;
    const int under = first_ + static_cast<int>((event.pointer.y - space.min.y) / rowPitch);
    const bool onRow = !grip_ && space.contains(event.pointer) && under < static_cast<int>(end());
    if (onRow && (event.pointed || event.scroll != 0 || interaction.clicked)) selected_ = under;
    interaction.activated = interaction.activated && rows > 0 && (onRow || !interaction.clicked);
    return interaction;
}

} // namespace stockade::ui
