#include "client/bot/report.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace stockade {
namespace {

double rounded(double value) { return std::round(value * 10'000) / 10'000; }

/// Gives 0 if the whole is 0.
double ratio(auto part, auto whole) {
    return whole > 0 ? rounded(static_cast<double>(part) / static_cast<double>(whole)) : 0;
}

nlohmann::ordered_json figuresOf(const BotGroupReport& report) {
    const LinkTotals& totals = report.totals;
    // A light bot decodes no units and predicts nothing.
    const auto unlessLight = [&](double figure) {
        return report.light ? nlohmann::ordered_json() : nlohmann::ordered_json(figure);
    };
    return {
        {"joined", report.joined},
        {"lost", report.lost},
        {"rejoins", totals.rejoins},
        {"characters_kept", totals.charactersKept},
        {"interpolation_ms", unlessLight(rounded(totals.interpolationMs.value()))},
        {"input_buffer_ms", rounded(totals.inputBufferMs.value())},
        {"snapshots_per_s", ratio(totals.snapshots, totals.seconds)},
        {"bytes_in_per_s", ratio(totals.bytesIn, totals.seconds)},
        {"visible_mean", unlessLight(rounded(totals.unitsInView.value()))},
        {"bits_per_update", unlessLight(ratio(8 * totals.snapshotBytes, totals.changedUpdates))},
        {"staleness_ms_p99", unlessLight(rounded(totals.stalenessMs.quantile(0.99)))},
        {"correction_px_p99", unlessLight(rounded(totals.correctionPx.quantile(0.99)))},
        {"extrapolated_share", unlessLight(ratio(totals.positionsExtrapolated, totals.positionsDrawn))},
        {"damage_dealt", totals.damageDealt},
        {"relayed", report.relayed},
        {"longest_gap_ms", rounded(totals.longestGapMs)},
        {"round_trip_ms_p99", rounded(totals.roundTripMs.quantile(0.99))},
    };
}

} // namespace

std::string jsonOf(const BotGroupReport& report) { return figuresOf(report).dump() + '\n'; }

std::string tableOf(const BotGroupReport& report) {
    const nlohmann::ordered_json figures = figuresOf(report);
    std::string table;
    for (const auto& [name, value] : figures.items()) table += fmt::format("{:<20}{}\n", name, value.dump());
    return table;
}

} // namespace stockade
