#include "client/ui/hud/hints.hpp"

#include <algorithm>

namespace stockade::ui {
namespace {

/// For which a lesson stays, even if its moment has passed.
constexpr float leastSeconds = 4;
constexpr float pauseSeconds = 3;

} // namespace

const Lesson* Hints::review(std::span<const Lesson> lessons) {
    const auto lesson = std::ranges::find(lessons, showing_, &Lesson::name);
    if (lesson == lessons.end()) return nullptr;
    const bool passed = !lesson->timely && shownFor_ >= leastSeconds;
    if (shownFor_ > (passed ? lesson->timeout / 2 - 0.01F : lesson->timeout)) learnt_.emplace(showing_);
    if (!passed && !learnt_.contains(std::string(showing_))) return &*lesson;
    showing_ = {};
    pause_ = pauseSeconds;
    return nullptr;
}

void Hints::observe(const MatchView& view, const PlayerInput& input, bool building, float seconds) {
    if (!text_.empty()) shownFor_ += seconds;
    text_.clear();
    pause_ = std::max(0.0F, pause_ - seconds);
    if (!view.profile.preferences.hints || !view.live || view.self() == nullptr || view.scene->own->downUntil) return;
    const std::vector<Lesson> lessons = lessonsFor(view, input);
    for (const Lesson& lesson : lessons) {
        if (lesson.followed) learnt_.emplace(lesson.name);
    }
    const bool busy = building || view.scene->own->abilities.pinned;
    const Lesson* shown = review(lessons);
    const auto mayBegin = [&](const Lesson& lesson) {
        if (!lesson.timely || learnt_.contains(std::string(lesson.name))) return false;
        if (shown == nullptr) return lesson.urgent || (pause_ <= 0 && !busy);
        // A more pressing lesson takes over, once this one could have been read.
        return !shown->urgent && (lesson.urgent || (&lesson < shown && shownFor_ >= leastSeconds));
    };
    if (const auto next = std::ranges::find_if(lessons, mayBegin); next != lessons.end()) {
        shown = &*next;
        showing_ = next->name;
        shownFor_ = 0;
    }
    if (shown != nullptr && (shown->urgent || !busy)) text_ = shown->text;
}

} // namespace stockade::ui
