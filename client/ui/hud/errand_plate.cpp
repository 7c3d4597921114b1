#include "client/ui/hud/errand_plate.hpp"

#include "client/ui/widgets/theme.hpp"
#include "shared/world/fort.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace stockade::ui {
namespace {

/// For which an ended errand is still shown after dusk.
constexpr float lingerSeconds = 12;

struct ErrandWords {
    std::string_view icon;
    std::string_view title;
    std::string_view firstStep;
    std::string_view reward;
    std::string_view won;
    std::string_view lost;
};

const ErrandWords& wordsFor(const Errand& errand) {
    static constexpr std::array<ErrandWords, 3> words{{
        {"icon.errand_lair", "Burn a lair", "Creep past its guards", "It sends nothing tonight",
         "It sends nothing tonight", "The lair still stands"},
        {"icon.errand_rescue", "Rescue", "Reach the stranded villagers", "They join the village",
         "They have joined the village", "They were not brought in"},
        {"icon.errand_relic", "Fetch a relic", "Take it from its shrine", "An upgrade for everyone",
         "An upgrade for everyone", "It was not brought in"},
    }};
    return words[std::min(rowOf(errand.type), words.size() - 1)];
}

bool isBringing(const Scene& scene, const Errand& errand) {
    return scene.own != nullptr && errand.carrier == scene.own->id;
}

std::string nextStep(const Scene& scene, const Errand& errand) {
    const bool rescue = errand.type == Errand::Type::Rescue;
    if (isBringing(scene, errand)) return rescue ? "Lead them to the town centre" : "Carry it to the town centre";
    if (const auto carrier = std::ranges::find(scene.roster, errand.carrier, &RosterEntry::id);
        carrier != scene.roster.end()) {
        return fmt::format("{} {}", carrier->name, rescue ? "leads them" : "has it");
    }
    if (!within(errand.place, errand.site, Errand::reach))
        return rescue ? "They wait to be led" : "It lies where it fell";
    return std::string(errand.alarmed ? "The guards raised the alarm!" : wordsFor(errand).firstStep);
}

void drawOutcome(Canvas& canvas, const Errand& errand, Box plate) {
    const bool won = errand.outcome == Outcome::Won;
    drawPlate(canvas, plate, 0.85F);
    plate = inset(plate, 9, 5);
    canvas.sprite(won ? "icon.check" : iconOf(errand), cutLeft(plate, 24, 8), white.faded(won ? 1 : 0.4F));
    label(canvas, won ? "Errand done" : "Errand failed", cutTop(plate, 18),
          {14, won ? errandColour : blood.mixed(cream, 0.4F), Face::Title});
    label(canvas, won ? wordsFor(errand).won : wordsFor(errand).lost, plate, {12, oldParchment});
}

} // namespace

std::string_view iconOf(const Errand& errand) { return wordsFor(errand).icon; }

const Errand* runningErrand(const Scene& scene) {
    const std::optional<Errand>& errand = scene.standing.errand;
    return errand && errand->outcome == Outcome::Running && scene.standing.phase == Phase::Day ? &*errand : nullptr;
}

Vec2 errandGoal(const Scene& scene, const Errand& errand) {
    const std::optional<Footprint> home = isBringing(scene, errand) ? findTownCentre(scene) : std::nullopt;
    return home ? home->centre() : errand.place;
}

std::optional<std::string_view> errandWork(const Scene& scene) {
    const Errand* errand = runningErrand(scene);
    if (errand == nullptr || scene.own == nullptr || errand->type == Errand::Type::Rescue) return std::nullopt;
    if (errand->carrier != PlayerId::None || !within(scene.own->motion.position, errand->place, Errand::reach))
        return std::nullopt;
    return errand->type == Errand::Type::BurnLair ? "Hold to burn the lair" : "Hold to take the relic";
}

void drawErrandBadge(Canvas& canvas, const Errand& errand, Vec2 at, float radius) {
    fillDisc(canvas, at, radius, errandColour);
    fillDisc(canvas, at, radius * 0.85F, bark);
    canvas.sprite(iconOf(errand), Box::around(at, radius * 0.7F));
}

void drawErrandPlate(Canvas& canvas, const MatchView& view, Box& space) {
    const Scene& scene = *view.scene;
    const Standing& standing = scene.standing;
    if (!standing.errand || standing.phase == Phase::Over) return;
    const Errand& errand = *standing.errand;
    if (runningErrand(scene) == nullptr) {
        const bool recent = standing.phase == Phase::Day || secondsIn(scene.now - standing.phaseBegan) < lingerSeconds;
        if (recent) drawOutcome(canvas, errand, cutTop(space, 44, 8));
        return;
    }
    Box plate = cutTop(space, 78, 8);
    drawPlate(canvas, plate);
    plate = inset(plate, 9, 6);
    Box head = cutTop(plate, 28, 2);
    drawErrandBadge(canvas, errand, cutLeft(head, 28, 7).centre(), 14);
    if (standing.phaseEnds) {
        const float left = secondsIn(*standing.phaseEnds - scene.now);
        label(canvas, clockTime(left), cutRight(head, 46),
              {15, left < 15 ? blood.mixed(cream, 0.4F) : cream, Face::Bold}, Align::Right);
    }
    label(canvas, wordsFor(errand).title, head, {15, errandColour, Face::Title});
    const Box step = cutTop(plate, 18);
    if (errand.progress > 0 && errand.carrier == PlayerId::None) {
        drawBar(canvas, inset(step, 0, 3), errand.progress, errandColour);
    } else {
        const bool alarm = errand.alarmed && errand.carrier == PlayerId::None;
        label(canvas, nextStep(scene, errand), step, {13, alarm ? blood.mixed(cream, 0.4F) : cream});
    }
    canvas.sprite("icon.star", cutLeft(plate, 14, 4), gold);
    label(canvas, wordsFor(errand).reward, plate, {12, gold});
}

void drawErrandPlace(Canvas& canvas, const MatchView& view) {
    const Scene& scene = *view.scene;
    const Errand* errand = runningErrand(scene);
    if (errand == nullptr || (errand->carrier != PlayerId::None && !isBringing(scene, *errand))) return;
    const MapProjection projection{view.world, canvas.bounds()};
    const Vec2 goal = errandGoal(scene, *errand);
    if (!view.world.contains(goal)) return;
    const Vec2 at = projection.toScreen(goal);
    const float radius = Errand::reach * projection.scale();
    const Vec2 badge = at - Vec2{0, radius + 24 + 4 * view.pulse()};
    fillPointer(canvas, badge + Vec2{0, 16}, {0, 8}, errandColour);
    drawErrandBadge(canvas, *errand, badge, 16);
}

} // namespace stockade::ui
