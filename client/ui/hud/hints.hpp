#pragma once

#include "client/ui/hud/lessons.hpp"

namespace stockade::ui {

/// Teaches a newcomer one thing at a time, when it is of use, with a pause between one and the next. A lesson ends for
/// good once it has been followed, or has been on screen long enough.
class Hints {
public:
    explicit Hints(std::set<std::string>& learnt) : learnt_(learnt) {}

    /// Call it each frame with what the player is doing. While they are `building`, only an urgent lesson is shown.
    void observe(const MatchView& view, const PlayerInput& input, bool building, float seconds);
    /// A prompt, or empty.
    [[nodiscard]] const std::string& current() const { return text_; }

private:
    /// Ends the lesson that is showing, if its time has come. Gives it if it goes on.
    const Lesson* review(std::span<const Lesson> lessons);

    std::set<std::string>& learnt_;
    std::string_view showing_;
    float shownFor_ = 0;
    float pause_ = 0; ///< Seconds before the next lesson, unless that is urgent.
    std::string text_;
};

} // namespace stockade::ui
