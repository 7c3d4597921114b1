#include "client/ui/cards/card_index.hpp"

#include "client/ui/cards/card_face.hpp"
#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr float cardRowHeight = 35;

void drawCardRow(Canvas& canvas, Box line, const Scene& scene, UpgradeId id) {
    const int held = timesHeld(scene, id);
    line = inset(line, 10, 3);
    drawEmblem(canvas, scene.rules[id], cutLeft(line, 28, 8).centre(), 14, held > 0);
    if (held > 0) {
        label(canvas, held > 1 ? fmt::format("Held ×{}", held) : "Held", cutRight(line, 62), smallText.in(greenInk),
              Align::Right);
    }
    label(canvas, scene.rules[id].title, line, (held > 0 ? boldText : bodyText).sized(15));
}

void drawOpenCard(Canvas& canvas, Box space, const Scene& scene, UpgradeId id) {
    const Upgrade& card = scene.rules[id];
    drawEmblem(canvas, card, cutTop(space, 100, 4).centre(), 46, timesHeld(scene, id) > 0);
    label(canvas, card.title, cutTop(space, 30, 2), headingText, Align::Centre);
    const std::string limit = card.most > 1 ? fmt::format(", up to {} times", card.most) : "";
    label(canvas, fmt::format("Offered after night {}{}", card.fromNight, limit), cutTop(space, 20, 6), smallText,
          Align::Centre);
    paragraph(canvas, card.about, space, bodyText, Align::Centre);
    if (card.partners.empty()) return;
    cutTop(space, spacing);
    drawHeading(canvas, "Combines with", space);
    constexpr std::size_t columns = 2;
    Box row;
    for (std::size_t index = 0; index < card.partners.size(); ++index) {
        if (index % columns == 0 && heightOf(space) < 26) return;
        if (index % columns == 0) row = cutTop(space, 26);
        Box cell = columnOf(row, index % columns, columns, 6);
        const UpgradeId partner = card.partners[index];
        const bool held = timesHeld(scene, partner) > 0;
        if (held) fillBox(canvas, inset(cell, 0, 1), 6, gold.faded(0.6F));
        drawEmblem(canvas, scene.rules[partner], cutLeft(cell, 26, 6).centre(), 11, held);
        label(canvas, scene.rules[partner].title, cell, (held ? boldText : bodyText).sized(14));
    }
}

} // namespace

void showCardIndex(Gui& gui, Box space, const Scene& scene, std::size_t& open) {
    std::vector<UpgradeId> cards;
    cards.reserve(scene.rules.upgrades.size());
    for (std::size_t row = 0; row < scene.rules.upgrades.size(); ++row) cards.push_back(static_cast<UpgradeId>(row));
    std::ranges::stable_partition(cards, [&](UpgradeId id) { return timesHeld(scene, id) > 0; });
    const ScrollingRows rows(gui, cutLeft(space, 280, 20), cards.size(), cardRowHeight);
    for (std::size_t row = 0; row < cards.size(); ++row) {
        if (listRow(gui, rows.box(row), rows.visible(row)).focused) open = row;
        if (!rows.visible(row)) continue;
        if (row == open) fillBox(gui.canvas, inset(rows.box(row), 0, 1), 6, ink.faded(0.09F));
        drawCardRow(gui.canvas, rows.box(row), scene, cards[row]);
    }
    if (open < cards.size()) drawOpenCard(gui.canvas, space, scene, cards[open]);
}

} // namespace stockade::ui
