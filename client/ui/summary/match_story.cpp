#include "client/ui/summary/match_story.hpp"

#include "client/ui/summary/chronicle_chart.hpp"
#include "client/ui/widgets/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace stockade::ui {
namespace {

using Subject = ChronicleLine::Subject;
using Topic = ChronicleMoment::Topic;

constexpr float momentHeight = 25;

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string timesOf(std::int64_t count) {
    return count == 1 ? "once" : count == 2 ? "twice" : fmt::format("{} times", count);
}

/// The samples from just before dusk to dawn.
std::span<const int> samplesOf(const Chronicle& chronicle, Subject subject, const ChronicleNight& night) {
    const ChronicleLine* line = chronicle.lineOf(subject);
    if (line == nullptr) return {};
    const auto upTo = [&](Tick tick, int more) {
        return std::clamp<std::ptrdiff_t>((tick - chronicle.began) / chronicle.sampleTicks + more, 0,
                                          std::ssize(line->samples));
    };
    const std::ptrdiff_t first = upTo(night.dusk, -1);
    return std::span(line->samples).subspan(first, std::max<std::ptrdiff_t>(upTo(night.dawn, 1) - first, 0));
}

struct NightToll {
    int centreLost = 0;
    int monsters = 0;
    int night = 0;
    int centreLeft = 0;

    friend auto operator<=>(const NightToll&, const NightToll&) = default;
};

/// The worst night is the one that cost the town centre most, or else the one with the most monsters.
std::string aboutWorstNight(const Chronicle& chronicle) {
    std::optional<NightToll> worst;
    for (const ChronicleNight& night : chronicle.nights) {
        const std::span<const int> centre = samplesOf(chronicle, Subject::Centre, night);
        const std::span<const int> monsters = samplesOf(chronicle, Subject::Monsters, night);
        if (centre.empty() || monsters.empty()) continue;
        const int left = std::ranges::min(centre);
        const NightToll toll{centre.front() - left, std::ranges::max(monsters), night.night, left};
        if (!worst || toll > *worst) worst = toll;
    }
    if (!worst) return "";
    const std::string fate = worst->centreLeft == 0 ? "and the town centre fell"
                             : worst->centreLost == 0
                                 ? "but the town centre held firm"
                                 : fmt::format("and the town centre was down to {}%", worst->centreLeft);
    return fmt::format("Night {} was the worst, with {} abroad at once, {}. ", worst->night,
                       counted(worst->monsters, "monster"), fate);
}

std::string aboutLosses(const Scene& scene, const Chronicle& chronicle) {
    std::vector<std::string> losses;
    if (chronicle.wallsLost > 0) losses.push_back(counted(chronicle.wallsLost, "wall"));
    if (chronicle.buildingsLost > 0) losses.push_back(counted(chronicle.buildingsLost, "building"));
    if (chronicle.villagersLost > 0) losses.push_back(counted(chronicle.villagersLost, "villager"));
    std::int64_t downs = 0;
    for (const RosterEntry& player : scene.roster) downs += player.tally.deaths;
    const std::string fallen = downs <= 0 ? "no defender went down" : "a defender went down " + timesOf(downs);
    if (losses.empty()) return fmt::format("No wall, house or villager was lost, and {}.", fallen);
    const std::string list =
        losses.size() == 1 ? losses.front()
                           : fmt::format("{} and {}", fmt::join(losses.begin(), losses.end() - 1, ", "), losses.back());
    return fmt::format("The village lost {}, and {}.", list, fallen);
}

std::string aboutRivals(const Scene& scene, const Chronicle& chronicle) {
    const auto leads = std::ranges::count(chronicle.moments, Topic::Lead, &ChronicleMoment::topic);
    std::string story = fmt::format("It lasted {}", clockTime(secondsIn(chronicle.ended - chronicle.began)));
    story += leads == 0 ? "." : fmt::format(", and the lead was taken {}.", timesOf(leads));
    if (scene.roster.size() < 2) return story;
    std::vector<RosterEntry> best(2);
    const auto score = [](const RosterEntry& player) { return player.tally.score; };
    std::ranges::partial_sort_copy(scene.roster, best, std::greater(), score, score);
    const int margin = score(best[0]) - score(best[1]);
    if (margin == 0) return fmt::format("{} {} and {} ended level.", story, best[0].name, best[1].name);
    return fmt::format("{} {} ended {} ahead of {}.", story, best[0].name, counted(margin, "point"), best[1].name);
}

void drawMoment(Canvas& canvas, Box line, const Chronicle& chronicle, const ChronicleMoment& moment) {
    line = inset(line, 10, 2);
    label(canvas, clockTime(secondsIn(moment.tick - chronicle.began)), cutLeft(line, 52, spacing), smallText.sized(13),
          Align::Right);
    drawMomentIcon(canvas, moment.topic, cutLeft(line, 20, 8));
    if (moment.repeats > 0) {
        label(canvas, fmt::format("and {} more by dawn", moment.repeats), cutRight(line, 160, 6), smallText.sized(13),
              Align::Right);
    }
    label(canvas, moment.text, line, (moment.topic >= Topic::Lead ? boldText : bodyText).sized(14));
}

} // namespace

std::string storyOf(const Scene& scene, const Chronicle& chronicle) {
    if (!chronicle.begun()) return "";
    if (!scene.standing.features.nights) return aboutRivals(scene, chronicle);
    return aboutWorstNight(chronicle) + aboutLosses(scene, chronicle);
}

void MatchStory::show(Gui& gui, Box space, const Scene& scene, const Chronicle& chronicle) {
    Canvas& canvas = gui.canvas;
    const std::vector<ChronicleMoment>& moments = chronicle.moments;
    paragraph(canvas, storyOf(scene, chronicle), space, bodyText.sized(15), Align::Centre);
    cutTop(space, 4);
    const Box list =
        cutBottom(space, std::max(2.0F, std::floor(heightOf(space) * 0.4F / momentHeight)) * momentHeight, 6);
    const bool focused = moments_.run(gui, list, moments.size(), momentHeight).focused;
    const Box plot = drawChronicleChart(canvas, space, chronicle,
                                        moments.empty() ? chronicle.ended : moments[moments_.selected()].tick);

    fillBox(canvas, list.grown(1), 6, ink.faded(0.06F));
    for (std::size_t row = moments_.first(); row < moments_.end(); ++row) {
        if (row == moments_.selected() && focused) drawFocusWash(canvas, moments_.box(row));
        if (row == moments_.selected() && !focused) fillBox(canvas, moments_.box(row), 6, ink.faded(0.1F));
        drawMoment(canvas, moments_.box(row), chronicle, moments[row]);
    }
    if (moments.empty() || !gui.event.pointed || !space.contains(gui.event.pointer)) return;
    const auto nearest = std::ranges::min_element(moments, {}, [&](const ChronicleMoment& moment) {
        return std::abs(chartPlaceOf(chronicle, plot, moment.tick) - gui.event.pointer.x);
    });
    moments_.follow(static_cast<std::size_t>(nearest - moments.begin()));
}

} // namespace stockade::ui
