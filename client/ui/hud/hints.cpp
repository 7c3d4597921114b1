#include "client/ui/hud/hints.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {

std::vector<Hints::Lesson> Hints::lessonsFor(const MatchView& view, const PlayerInput& input) {
    const Scene& scene = *view.scene;
    const RosterEntry& self = *view.self();
    const auto key = [&](Action action) { return fmt::format("{{{}}}", view.keyFor(action)); };
    const ModeFeatures features = scene.standing.features;
    const bool day = features.nights && scene.standing.phase == Phase::Day;
    const bool workday = features.building && scene.standing.phase == Phase::Day;
    const bool threatened = std::ranges::any_of(scene.units, [&](const UnitSighting& unit) {
        return scene.rules[unit.kind].role == Role::Monster && within(unit.position, scene.own->motion.position, 360);
    });
    return {
        {"move", true, input.moveX != 0 || input.moveY != 0, "Move with " + view.steeringKeys()},
        {"strike", threatened, threatened && input.strike,
         "Hold " + key(Action::Strike) + " to strike what is near you"},
        {"shoot", threatened, threatened && input.shoot,
         "Hold " + key(Action::Shoot) + " to shoot. You keep your aim as you walk"},
        {"dash", threatened, input.dash, key(Action::Dash) + " dashes out of trouble", 10},
        {"goal", day, false, "Monsters come at night for the town centre. Keep it standing!", 6},
        {"build", workday, self.tally.built > 0,
         "Press " + key(Action::Build) + " and build where the skull on the map will attack"},
        {"chop", workday, self.tally.wood > 0,
         "Lumberjacks bring wood. For more, hold " + key(Action::Use) + " beside a tree", 12},
        {"ready", day, self.ready, "Press " + key(Action::Ready) + " when you are ready for the night", 12},
        {"repair", workday && scene.standing.night > 1, self.tally.repaired > 0,
         "Hold " + key(Action::Use) + " beside a damaged building to repair it", 12},
        {"overlay", view.overlayAllowed && !features.nights && !features.rivals, false,
         key(Action::ShowMinds) + " shows what the creatures think", 8},
        {"journal", !threatened && !view.profile.progress.creaturesMet.empty() && self.tally.kills > 0, false,
         "The journal, " + key(Action::Journal) + ", tells how each creature thinks", 7},
    };
}

void Hints::observe(const MatchView& view, const PlayerInput& input, float seconds) {
    text_.clear();
    if (!view.profile.preferences.hints || !view.live || view.self() == nullptr || view.scene->own->downUntil) return;
    for (Lesson& lesson : lessonsFor(view, input)) {
        const std::string name(lesson.name);
        if (lesson.followed || (lesson.name == showing_ && shownFor_ > lesson.timeout)) lessons_.insert(name);
        if (!text_.empty() || !lesson.timely || lessons_.contains(name)) continue;
        shownFor_ = lesson.name == showing_ ? shownFor_ + seconds : 0;
        showing_ = lesson.name;
        text_ = std::move(lesson.text);
    }
}

} // namespace stockade::ui
