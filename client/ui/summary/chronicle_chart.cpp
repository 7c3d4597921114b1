#include "client/ui/summary/chronicle_chart.hpp"

#include "client/ui/widgets/theme.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace stockade::ui {
namespace {

using Subject = ChronicleLine::Subject;
using Topic = ChronicleMoment::Topic;

constexpr std::size_t maxScoreLines = 6;
constexpr float iconSide = 20;
constexpr TextStyle axisText{12, faintInk};
constexpr Colour hordeColour = Colour::of(0x8D6FA6);

/// A line as it is drawn. The village's three have different units, so each has a scale of its own.
struct ChartTrace {
    const ChronicleLine* line;
    Colour colour;
    float top; ///< The value at the top of the plot.
    std::string legend;
};

int peakOf(const ChronicleLine& line) { return line.samples.empty() ? 0 : std::ranges::max(line.samples); }

std::vector<ChartTrace> villageTraces(const Chronicle& chronicle) {
    std::vector<ChartTrace> traces;
    if (const ChronicleLine* line = chronicle.lineOf(Subject::Monsters)) {
        const int peak = peakOf(*line);
        traces.push_back(
            {line, hordeColour, static_cast<float>(peak) * 1.15F, fmt::format("Monsters abroad, up to {}", peak)});
    }
    if (const ChronicleLine* line = chronicle.lineOf(Subject::Villagers)) {
        const int peak = peakOf(*line);
        traces.push_back(
            {line, Colour::of(0x3F7A22), static_cast<float>(peak) * 1.5F, fmt::format("Villagers, up to {}", peak)});
    }
    if (const ChronicleLine* line = chronicle.lineOf(Subject::Centre)) {
        const int least = line->samples.empty() ? 100 : std::ranges::min(line->samples);
        traces.push_back(
            {line, redInk, 100, fmt::format("Town centre, {} {}%", least < 100 ? "down to" : "always", least)});
    }
    return traces;
}

/// Those of the highest scores, on one scale.
std::vector<ChartTrace> scoreTraces(const Canvas& canvas, const Chronicle& chronicle) {
    std::vector<ChartTrace> traces;
    for (const ChronicleLine& line : chronicle.lines) {
        const int peak = peakOf(line);
        traces.push_back(
            {&line, canvas.playerColour(line.player).mixed(ink, 0.2F), static_cast<float>(peak), line.name});
    }
    std::ranges::stable_sort(traces, std::greater(), &ChartTrace::top);
    if (traces.size() > maxScoreLines) traces.erase(traces.begin() + maxScoreLines, traces.end());
    for (ChartTrace& trace : traces) trace.top = traces.front().top;
    return traces;
}

std::vector<Vec2> pointsOf(const ChartTrace& trace, const Chronicle& chronicle, Box plot) {
    const float length = static_cast<float>(std::max(chronicle.ended - chronicle.began, 1));
    const float pitch = widthOf(plot) * static_cast<float>(chronicle.sampleTicks) / length;
    std::vector<Vec2> points;
    for (const int sample : trace.line->samples) {
        const float y =
            plot.max.y - heightOf(plot) * std::min(static_cast<float>(sample) / std::max(trace.top, 1.0F), 1.0F);
        if (points.empty()) points.push_back({plot.min.x, y});
        points.push_back({std::min(points.back().x + pitch, plot.max.x), y});
    }
    return points;
}

void drawTrace(Canvas& canvas, const ChartTrace& trace, const Chronicle& chronicle, Box plot) {
    const std::vector<Vec2> points = pointsOf(trace, chronicle, plot);
    for (std::size_t point = 1; point < points.size(); ++point) {
        const Vec2 from = points[point - 1];
        const Vec2 to = points[point];
        if (trace.line->subject != Subject::Monsters) {
            strokeLine(canvas, from, to, 2.4F, trace.colour);
            if (from.y != to.y) fillDisc(canvas, to, 1.2F, trace.colour);
        } else if (std::min(from.y, to.y) < plot.max.y) {
            // Slices overlap a little, or their soft edges would show as seams.
            const Vec2 lap{0.5F, 0};
            const float foot = plot.max.y + 0.5F;
            canvas.polygon(std::array{from - lap, to + lap, Vec2{to.x, foot} + lap, Vec2{from.x, foot} - lap},
                           trace.colour);
        }
    }
}

void drawLegend(Canvas& canvas, Box strip, std::span<const ChartTrace> traces) {
    for (std::size_t index = 0; index < traces.size(); ++index) {
        Box entry = columnOf(strip, index, std::max<std::size_t>(traces.size(), 3), spacing);
        const float thickness = traces[index].line->subject == Subject::Monsters ? 11 : 4;
        fillBox(canvas, centredIn(cutLeft(entry, 18, 6), {18, thickness}), 2, traces[index].colour);
        label(canvas, traces[index].legend, entry, smallText.in(ink).sized(13));
    }
}

/// Shades each night, and numbers those whose numbers have room.
void drawNights(Canvas& canvas, const Chronicle& chronicle, Box plot, Box axis) {
    float taken = axis.min.x;
    for (const ChronicleNight& night : chronicle.nights) {
        const float left = chartPlaceOf(chronicle, plot, night.dusk);
        const float right = chartPlaceOf(chronicle, plot, night.dawn);
        fillBox(canvas, {{left, plot.min.y - 3}, {right, plot.max.y}}, 0, Colour::of(0x2A3568).faded(0.2F));
        const std::string text = fmt::format("{}{}", chronicle.nights.size() <= 10 ? "Night " : "", night.night);
        const float half = canvas.width(text, axisText) / 2;
        const float middle = std::min((left + right) / 2, axis.max.x - half);
        if (middle - half < taken) continue;
        canvas.text(text, {middle - half, axis.centre().y}, axisText);
        taken = middle + half + 4;
    }
}

void drawClock(Canvas& canvas, const Chronicle& chronicle, Box axis) {
    const float seconds = secondsIn(chronicle.ended - chronicle.began);
    label(canvas, clockTime(0), axis, axisText);
    label(canvas, clockTime(seconds / 2), axis, axisText, Align::Centre);
    label(canvas, clockTime(seconds), axis, axisText, Align::Right);
}

/// Where two would overlap, the more memorable is drawn.
void drawIcons(Canvas& canvas, const Chronicle& chronicle, Box plot, Box strip) {
    std::vector<const ChronicleMoment*> chief;
    for (const ChronicleMoment& moment : chronicle.moments) {
        const bool routine =
            moment.topic == Topic::ErrandLost || moment.topic == Topic::Dusk || moment.topic == Topic::End;
        if (moment.topic >= Topic::Down && !routine) chief.push_back(&moment);
    }
    std::ranges::stable_sort(chief, std::greater(), &ChronicleMoment::topic);
    std::vector<float> taken;
    for (const ChronicleMoment* moment : chief) {
        const float x = chartPlaceOf(chronicle, plot, moment->tick);
        if (std::ranges::any_of(taken, [x](float other) { return std::abs(other - x) < iconSide; })) continue;
        taken.push_back(x);
        drawMomentIcon(canvas, moment->topic, Box::around({x, strip.centre().y}, iconSide / 2));
    }
}

} // namespace

float chartPlaceOf(const Chronicle& chronicle, Box plot, Tick tick) {
    const auto length = static_cast<float>(std::max(chronicle.ended - chronicle.began, 1));
    return plot.min.x + widthOf(plot) * static_cast<float>(tick - chronicle.began) / length;
}

void drawMomentIcon(Canvas& canvas, Topic topic, Box box) {
    // In the order of Topic.
    constexpr std::array<std::string_view, rowOf(Topic::End) + 1> icons{
        "icon.eye",  "icon.hammer", "icon.villagers", "icon.heart",     "icon.ping",  "icon.check", "icon.stone",
        "icon.bell", "icon.crown",  "icon.moon",      "icon.outwitted", "icon.skull", "icon.sword", "icon.star"};
    canvas.sprite(icons[rowOf(topic)], box);
}

Box drawChronicleChart(Canvas& canvas, Box space, const Chronicle& chronicle, Tick marked) {
    const bool village = chronicle.lineOf(Subject::Centre) != nullptr;
    const std::vector<ChartTrace> traces = village ? villageTraces(chronicle) : scoreTraces(canvas, chronicle);
    drawLegend(canvas, cutBottom(space, 20), traces);
    Box scale = cutLeft(space, 38, 6);
    cutRight(space, iconSide / 2);
    const Box axis = cutBottom(space, 18);
    const Box strip = cutTop(space, iconSide, 5);
    const Box plot = space;

    fillBox(canvas, {plot.min - Vec2{0, 3}, plot.max}, 0, cream.faded(0.5F));
    drawNights(canvas, chronicle, plot, axis);
    if (chronicle.nights.empty()) drawClock(canvas, chronicle, axis);
    const float top = village ? 100 : traces.empty() ? 1 : traces.front().top;
    for (const float share : {0.0F, std::floor(top / 2) / std::max(top, 1.0F), 1.0F}) {
        const float y = plot.max.y - heightOf(plot) * share;
        strokeLine(canvas, {plot.min.x, y}, {plot.max.x, y}, 1, faintInk.faded(0.3F));
        scale = {{scale.min.x, y - 8}, {scale.max.x, y + 8}};
        if (share > 0)
            label(canvas, fmt::format("{:.0f}{}", top * share, village ? "%" : ""), scale, axisText, Align::Right);
    }
    for (const ChartTrace& trace : traces) drawTrace(canvas, trace, chronicle, plot);
    strokeLine(canvas, {plot.min.x, plot.max.y}, plot.max, 1.5F, faintInk);
    drawIcons(canvas, chronicle, plot, strip);

    const float x = chartPlaceOf(chronicle, plot, marked);
    strokeLine(canvas, {x, plot.min.y - 3}, {x, plot.max.y}, 1.5F, ink);
    fillPointer(canvas, {x, plot.min.y}, {0, 5}, ink);
    return plot;
}

} // namespace stockade::ui
