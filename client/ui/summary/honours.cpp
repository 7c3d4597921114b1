#include "client/ui/summary/honours.hpp"

#include "client/ui/widgets/theme.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace stockade::ui {
namespace {

struct Honour {
    std::string_view title;
    std::string_view icon;
    int Tally::* count;
};

constexpr std::array<Honour, 7> honours{{{"Most kills", "icon.sword", &Tally::kills},
                                         {"Most damage", "icon.might", &Tally::damage},
                                         {"Most built", "icon.hammer", &Tally::built},
                                         {"Most wood", "icon.wood", &Tally::wood},
                                         {"Most mended", "icon.tools", &Tally::repaired},
                                         {"Most revives", "icon.heart", &Tally::revives},
                                         {"Most falls", "icon.skull", &Tally::deaths}}};
constexpr std::size_t perRow = 4;

} // namespace

void drawHonours(Canvas& canvas, Box& space, std::span<const RosterEntry> roster) {
    std::size_t shown = 0;
    Box row;
    for (const Honour& honour : honours) {
        const auto countOf = [&](const RosterEntry& player) { return player.tally.*honour.count; };
        const auto best = std::ranges::max_element(roster, {}, countOf);
        if (best == roster.end() || countOf(*best) <= 0) continue;
        if (shown % perRow == 0) row = cutTop(space, 46, 6);
        Box card = columnOf(row, shown++ % perRow, perRow, 6);
        fillBox(canvas, card, 7, gold.faded(0.25F));
        card = inset(card, 7, 4);
        canvas.sprite(honour.icon, cutLeft(card, 26, 6));
        label(canvas, fmt::format("{}: {}", honour.title, countOf(*best)), cutTop(card, 18), smallText.sized(13));
        const auto others = std::ranges::count(roster, countOf(*best), countOf) - 1;
        label(canvas, others > 0 ? fmt::format("{} +{}", best->name, others) : best->name, card, boldText.sized(15));
    }
}

} // namespace stockade::ui
