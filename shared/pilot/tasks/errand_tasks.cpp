#include "shared/pilot/tasks/errand_tasks.hpp"

#include "shared/pilot/tasks/team.hpp"

namespace stockade {
namespace {

constexpr float winding = 1.2F; ///< A walk's length, over that of the straight line.
constexpr float workSeconds = 4;
constexpr float graceSeconds = 12; ///< From dusk until a wave arrives, in which to get home from a lair.
constexpr float spareSeconds = 8;  ///< That it wants in hand to set out, so that it need not turn back half way.
constexpr float leashLength = 200; ///< The stranded are waited for when they are this far behind.

const Errand* openErrand(const Scene& scene) {
    const std::optional<Errand>& errand = scene.standing.errand;
    return errand && errand->outcome == Outcome::Running && scene.standing.phaseEnds ? &*errand : nullptr;
}

} // namespace

std::optional<PilotTask> bringErrandHome(const Situation& situation, Footprint centre) {
    const Errand* errand = openErrand(situation.scene);
    if (errand == nullptr || errand->carrier != situation.scene.own->id) return std::nullopt;
    if (!within(errand->place, situation.here(), leashLength))
        return PilotTask{.place = Box::around(errand->place, 0), .reach = leashLength};
    return PilotTask{.place = centre.box(), .reach = tileSize};
}

std::optional<PilotTask> runErrand(const Situation& situation, Footprint centre) {
    const Scene& scene = situation.scene;
    const Errand* errand = openErrand(scene);
    if (errand == nullptr || errand->carrier != PlayerId::None || !leadsTeam(scene) ||
        situation.failedPlaces.has(errand->place))
        return std::nullopt;
    const float walk = winding * (distance(situation.here(), errand->place) + distance(errand->place, centre.centre()));
    const bool setOut = distance(situation.here(), errand->place) < distance(situation.here(), centre.centre()) * 2;
    const float grace = (errand->type == Errand::Type::BurnLair ? graceSeconds : 0) - (setOut ? 0 : spareSeconds);
    if (walk / scene.own->abilities.speed + workSeconds > secondsIn(*scene.standing.phaseEnds - scene.now) + grace)
        return std::nullopt;
    return PilotTask{
        .type = PilotTask::Type::Work, .place = Box::around(errand->place, 0), .reach = Errand::reach * 0.6F};
}

} // namespace stockade
