#include "client/ui/hud/building/site_marks.hpp"

#include "client/ui/hud/action_bar.hpp"
#include "client/ui/hud/stock.hpp"
#include "client/ui/widgets/theme.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr Vec2 cardSize{216, 124};
constexpr float cardGap = 6;
constexpr Colour refusalColour = blood.mixed(cream, 0.55F);

/// The figures that a client knows to differ, such as "Range +64%". The kind's own text tells the rest.
std::string changesFrom(const Kind& old, const Kind& better) {
    std::string changes;
    for (const auto& [name, figure] :
         {std::pair{"Range", &Kind::range}, std::pair{"Health", &Kind::health}, std::pair{"Light", &Kind::light}}) {
        if (old.*figure == better.*figure) continue;
        if (!changes.empty()) changes += ", ";
        changes += old.*figure > 0 ? fmt::format("{} {:+.0f}%", name, (better.*figure / old.*figure - 1) * 100) : name;
    }
    return changes;
}

void drawCard(Canvas& canvas, const Scene& scene, const BuildSite& site, KindId id, Box card) {
    const Kind& kind = scene.rules[id];
    const bool chosen = id == site.kind;
    fillBox(canvas, card, 8, bark);
    drawSlotPlate(canvas, card, chosen);
    card = inset(card, 9, 7);
    Box head = cutTop(card, 40, 3);
    const Box portrait = cutLeft(head, 40, 8);
    fillBox(canvas, portrait, 6, {parchment, oldParchment});
    drawKind(canvas, kind, portrait.grown(-2));
    label(canvas, kind.title, cutTop(head, 21), {15, chosen ? gold : cream, Face::Title});
    drawPrice(canvas, kind, scene.standing, head, false);
    const bool refused = chosen && site.refusal;
    label(canvas, refused ? std::string(*site.refusal) : changesFrom(scene.rules[*kind.improves], kind),
          cutBottom(card, 17), {12, refused ? refusalColour : leaf.mixed(cream, 0.3F), Face::Bold});
    paragraph(canvas, kind.about, card, {12, cream});
}

/// `target` is the structure's box on the screen.
void drawCards(Canvas& canvas, const Scene& scene, const BuildSite& site, Box target, bool below, Box room,
               std::vector<Hotspot>& hotspots) {
    constexpr float headroom = 50; // A tower stands taller than its tile.
    constexpr float footroom = 12;
    const auto chosen = static_cast<std::size_t>(std::ranges::find(site.choices, site.kind) - site.choices.begin());
    const std::size_t first = chosen / Builder::maxChoices * Builder::maxChoices;
    const std::size_t count = std::min(Builder::maxChoices, site.choices.size() - first);
    const Vec2 half = Vec2{(cardSize.x + cardGap) * static_cast<float>(count) - cardGap, cardSize.y} / 2;
    if (target.min.y - headroom - cardSize.y < room.min.y) below = true;
    if (target.max.y + footroom + cardSize.y > room.max.y) below = false;
    const float middle = below ? target.max.y + footroom + half.y : target.min.y - headroom - half.y;
    const Box hand = Box::around(inset(room, half.x, half.y).nearestTo({target.centre().x, middle}), half);
    for (std::size_t index = 0; index < count; ++index) {
        const Box card = columnOf(hand, index, count, cardGap);
        drawCard(canvas, scene, site, site.choices[first + index], card);
        // It reaches to the structure, so that the pointer can cross from one to the other.
        Box reach = inset(card, -cardGap / 2, 0);
        (below ? reach.min.y : reach.max.y) += below ? 4 - footroom : headroom - 4;
        hotspots.push_back({.box = reach, .picks = Hotspot::Picks::Improvement, .index = first + index});
    }
}

} // namespace

void drawSite(Canvas& canvas, const MatchView& view, const BuildSite& site, Box room, std::vector<Hotspot>& hotspots) {
    const MapProjection projection{view.world, canvas.bounds()};
    const Box box{projection.toScreen(site.footprint.box().min), projection.toScreen(site.footprint.box().max)};
    const Colour colour = site.refusal ? silver.faded(0.7F) : blood;
    if (!site.kind) strokeBox(canvas, box, 2, colour);
    if (site.job == BuildTool::Job::Demolish) {
        strokeLine(canvas, box.min, box.max, 2, colour);
        strokeLine(canvas, {box.min.x, box.max.y}, {box.max.x, box.min.y}, 2, colour);
    }
    // On the side away from the player, so as not to hide them.
    const bool below = site.footprint.centre().y > view.scene->own->motion.position.y - tileSize / 2;
    if (!site.choices.empty()) {
        drawCards(canvas, *view.scene, site, box, below, room, hotspots);
    } else if (site.refusal) {
        const Vec2 at{box.centre().x, below ? box.max.y + 24 : box.min.y - 44};
        drawTag(canvas, *site.refusal, {at.x, std::min(at.y, room.max.y - 15)}, lightText.in(refusalColour));
    }
}

} // namespace stockade::ui
