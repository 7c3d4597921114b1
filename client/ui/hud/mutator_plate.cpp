#include "client/ui/hud/mutator_plate.hpp"

#include "client/ui/widgets/theme.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr std::size_t maxMutatorsNamed = 4;

} // namespace

std::string mutatorTitles(const Rules& rules, std::size_t named) {
    named = std::min(named, rules.mutators.size());
    std::string text;
    for (const Mutator& each : std::span(rules.mutators).first(named)) text += (text.empty() ? "" : ", ") + each.title;
    return named < rules.mutators.size() ? fmt::format("{} +{}", text, rules.mutators.size() - named) : text;
}

void drawMutatorPlate(Canvas& canvas, const Rules& rules, Box& space) {
    if (rules.mutators.empty()) return;
    constexpr TextStyle style{12, oldParchment};
    const std::string factor = fmt::format("×{:.3g}", rules.scoreFactor());
    const float factorWidth = canvas.width(factor, style) + 1;
    const float surround = factorWidth + 42;
    std::size_t named = maxMutatorsNamed;
    while (named > 1 && canvas.width(mutatorTitles(rules, named), style) + surround > widthOf(space)) --named;
    const std::string titles = mutatorTitles(rules, named);

    Box strip = cutTop(space, 22, 6);
    Box plate = cutRight(strip, std::min(canvas.width(titles, style) + surround, widthOf(strip)));
    drawPlate(canvas, plate, 0.85F);
    plate = inset(plate, 7, 3);
    canvas.sprite("icon.mutator", cutLeft(plate, 16, 5));
    label(canvas, factor, cutRight(plate, factorWidth, 6), style.in(gold), Align::Right);
    label(canvas, titles, plate, style);
}

} // namespace stockade::ui
