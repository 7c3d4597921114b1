#include "client/render/world/belief.hpp"

#include "client/render/sprites/palette.hpp"
#include "shared/world/fort.hpp"

#include <algorithm>
#include <array>

namespace stockade {
namespace {

constexpr float hottest = 16 * DangerMap::stepsPerTile;
constexpr float samePlace = tileSize / 2;
constexpr Paint knownRange = palette::gold;
constexpr Paint unknownRange = Paint::of(0x66F0E0);

/// From a faint violet, for the least danger, to a strong red.
Paint heatOf(float danger) {
    const float heat = std::min(danger / hottest, 1.0F);
    return mix(Paint::of(0x6A28FF), Paint::of(0xFF2030), heat) * (0.24F + 0.26F * std::sqrt(heat));
}

void paintDanger(const DrawContext& context, const DangerMap& danger) {
    const Pen pen = context.penOn(context.frame.floor);
    forEachTileIn(context.view, [&](Tile tile) {
        if (const unsigned here = danger.at(tile); here > 0) pen.fill(boxOf(tile), heatOf(static_cast<float>(here)));
    });
}

void paintEye(const DrawContext& context, Vec2 place, float size) {
    context.frame.signs.add(context.props.eye, SpriteTransform::scaled(place, size), palette::white);
}

void paintRange(const DrawContext& context, Vec2 centre, float radius, bool known) {
    const Pen pen = context.penOn(context.frame.signs);
    if (known) return pen.circle(centre, radius, 2, knownRange * 0.9F);
    pen.dashedCircle(centre, radius, 1.8F, unknownRange * 0.85F);
}

void paintTowers(const DrawContext& context, const HordeBelief& belief) {
    const auto label = [&](const char* text, Vec2 place, Paint paint) {
        if (context.view.contains(place)) context.addLabel({text, place + Vec2{0, 30}, paint, 10.5F}, 1);
    };
    std::vector<Vec2> stale = belief.towers;
    for (const StructureSighting& structure : context.scene.structures) {
        const Kind& kind = context.scene.rules[structure.kind];
        if (kind.range <= 0) continue;
        const Vec2 centre = footprintOf(context.scene.rules, structure).centre();
        if (!context.view.grown(kind.range).contains(centre)) continue;
        const bool known = std::erase_if(stale, [&](Vec2 place) { return within(place, centre, samePlace); }) > 0;
        if (kind.look.sprite == "decoy") {
            label(known ? "decoy, believed" : "decoy, unseen", centre, known ? palette::health : palette::white);
            continue;
        }
        paintRange(context, centre, kind.range, known);
        if (!known) label("unknown", centre, unknownRange);
    }
    for (const Vec2 place : belief.towers) {
        if (context.view.grown(tileSize).contains(place)) paintEye(context, place, 0.85F);
    }
    for (const Vec2 place : stale) label("no longer there", place, palette::health);
}

/// At the left of the view, below the list of players.
void paintLegend(const DrawContext& context) {
    constexpr std::array lines{"What the horde believes", "Danger: a little, a lot", "A tower that it has heard of",
                               "Real range, known to it", "Real range, unknown to it"};
    constexpr float lineHeight = 18;
    const float zoom = 1 / std::min(context.scale, 1.0F); // A small window does not shrink the text.
    const Vec2 corner{context.view.min.x + 12 * zoom, std::lerp(context.view.min.y, context.view.max.y, 0.42F)};
    const Box card{corner, corner + Vec2{214, lines.size() * lineHeight + 10} * zoom};
    const auto at = [&](float x, std::size_t row) {
        return corner + Vec2{x, 14 + lineHeight * static_cast<float>(row)} * zoom;
    };
    const Pen pen = context.penOn(context.frame.signs);
    pen.fill(card, palette::night * 0.88F);
    pen.outline(card, 1, palette::gold);
    const Paint least = heatOf(1) * 2.5F;
    const Paint most = heatOf(hottest) * 1.9F;
    pen.fill(cornersOf(Box::around(at(19, 1), Vec2{11, 6} * zoom)), {least, most, most, least});
    paintEye(context, at(19, 2), 0.6F * zoom);
    paintRange(context, at(19, 3), 6 * zoom, true);
    paintRange(context, at(19, 4), 6 * zoom, false);
    // Labels are drawn last, so remove those that would show through the card.
    std::erase_if(context.frame.labels,
                  [&](const Label& label) { return card.grown(label.width() / 2).contains(label.position); });
    for (std::size_t row = 0; row < lines.size(); ++row) {
        context.frame.labels.push_back({lines[row], at(row == 0 ? 8 : 37, row) + Vec2{0, 4 * zoom},
                                        row == 0 ? palette::gold : palette::white, 10.5F * zoom, Label::Align::Left});
    }
}

} // namespace

void paintBelief(const DrawContext& context, const HordeBelief& belief) {
    paintDanger(context, belief.danger);
    paintTowers(context, belief);
    paintLegend(context);
}

} // namespace stockade
