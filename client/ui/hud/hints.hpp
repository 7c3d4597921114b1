#pragma once

#include "client/ui/hud/match_view.hpp"

namespace stockade::ui {

/// Teaches a newcomer one thing at a time, when it is of use. A lesson ends for good once it has been followed.
class Hints {
public:
    explicit Hints(std::set<std::string>& lessons) : lessons_(lessons) {}

    /// Call it each frame with what the player is doing.
    void observe(const MatchView& view, const PlayerInput& input, float seconds);
    /// A prompt, or empty.
    [[nodiscard]] const std::string& current() const { return text_; }

private:
    struct Lesson {
        std::string_view name;
        bool timely = false;
        bool followed = false;
        std::string text;
        float timeout = 25; ///< Seconds after which it counts as learnt, even if not followed.
    };

    [[nodiscard]] static std::vector<Lesson> lessonsFor(const MatchView& view, const PlayerInput& input);

    std::set<std::string>& lessons_;
    std::string_view showing_;
    float shownFor_ = 0;
    std::string text_;
};

} // namespace stockade::ui
