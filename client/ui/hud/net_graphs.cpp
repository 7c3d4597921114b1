#include "client/ui/hud/net_graphs.hpp"

#include "client/ui/widgets/theme.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace stockade::ui {
namespace {

constexpr std::size_t graphSamples = 120;
constexpr float sampleSeconds = 0.1F;

struct GraphRow {
    std::string_view name;
    std::string_view unit;
    float usual; ///< The graph is at least this tall, and turns red above it.
};

constexpr std::array<GraphRow, 7> graphRows{{{"Frame time", "ms", 34},
                                             {"Ping", "ms", 200},
                                             {"Loss", "%", 5},
                                             {"Received", "kB/s", 40},
                                             {"Sent", "kB/s", 8},
                                             {"Interpolation", "ms", 150},
                                             {"Corrections", "px", 1}}};

} // namespace

void NetGraphs::record(float frameSeconds, const LinkGauges& gauges) {
    relayed_ = gauges.relayed;
    const Sample now{frameSeconds * 1000,
                     gauges.roundTripMs,
                     gauges.loss * 100,
                     gauges.bytesInPerSecond / 1000,
                     gauges.bytesOutPerSecond / 1000,
                     gauges.interpolationMs,
                     gauges.correctionPx};
    for (std::size_t row = 0; row < now.size(); ++row) worst_[row] = std::max(worst_[row], now[row]);
    sinceSample_ += frameSeconds;
    if (sinceSample_ < sampleSeconds) return;
    sinceSample_ = std::fmod(sinceSample_, sampleSeconds);
    samples_.push_back(worst_);
    if (samples_.size() > graphSamples) samples_.pop_front();
    worst_ = {};
}

void NetGraphs::draw(Canvas& canvas, Box box) const {
    if (samples_.empty()) return;
    drawPlate(canvas, box);
    box = inset(box, 10, 6);
    if (relayed_) label(canvas, "Relayed by the hub", cutTop(box, 18), {12, gold, Face::Bold}, Align::Centre);
    const float height = heightOf(box) / graphRows.size();
    for (std::size_t row = 0; row < graphRows.size(); ++row) {
        const GraphRow& graph = graphRows[row];
        Box plot = cutTop(box, height - 3, 3);
        const Box caption = cutTop(plot, 17);
        label(canvas, graph.name, caption, {12, oldParchment});
        label(canvas, fmt::format("{:.1f} {}", samples_.back()[row], graph.unit), caption, {12, cream, Face::Bold},
              Align::Right);
        fillBox(canvas, plot, 0, black.faded(0.4F));
        float top = graph.usual;
        for (const Sample& sample : samples_) top = std::max(top, sample[row]);
        const float pitch = widthOf(plot) / graphSamples;
        for (const Sample& sample : std::views::reverse(samples_)) {
            Box column = cutRight(plot, pitch);
            const float value = sample[row];
            fillBox(canvas, cutBottom(column, heightOf(column) * value / top), 0, value > graph.usual ? blood : leaf);
        }
    }
}

} // namespace stockade::ui
