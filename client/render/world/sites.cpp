#include "client/render/world/sites.hpp"

#include "client/render/sprites/palette.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/fort.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr Vec2 pedestal{0, -14}; ///< From a site's centre, as is the next.
constexpr Vec2 campfire{0, 14};
constexpr int lairFlames = 11;

bool inView(const DrawContext& context, Vec2 place) { return context.view.grown(3 * tileSize).contains(place); }

const Errand* lairErrand(const Standing& standing) {
    return standing.errand && standing.errand->type == Errand::Type::BurnLair ? &*standing.errand : nullptr;
}

/// Visits the lairs of the forecast, but for the errand's.
template <class Visit>
void forEachOtherLair(const Standing& standing, Visit visit) {
    const Errand* errand = lairErrand(standing);
    for (const Vec2 lair : standing.forecast.lairs) {
        if (errand == nullptr || !within(lair, errand->site, tileSize)) visit(lair);
    }
}

/// How much of the errand's lair is alight, from 0 to 1.
float blazeOf(const Errand& errand) {
    if (errand.outcome == Outcome::Running) return std::clamp(errand.progress, 0.0F, 1.0F);
    return errand.outcome == Outcome::Won ? 0.3F : 0;
}

/// Where the foot of the relic is, if it waits to be taken.
std::optional<Vec2> waitingRelic(const Errand& errand) {
    if (errand.type != Errand::Type::Relic || errand.outcome != Outcome::Running || errand.carrier != PlayerId::None)
        return std::nullopt;
    return within(errand.place, errand.site, 0.75F * tileSize) ? errand.site + pedestal : errand.place;
}

void paintLair(const DrawContext& context, Vec2 lair) {
    if (!inView(context, lair)) return;
    const Paint pulse = (palette::white * (0.6F + 0.3F * std::sin(context.clock * 3))).asLight();
    context.frame.floor.add(context.props.lair, {lair}, context.lighting.onCreatureAt(lair));
    context.frame.floor.add(context.props.lairGlow, {lair}, pulse);
    context.frame.floor.add(context.props.halo, SpriteTransform::scaled(lair, 3.5F, 2.5F),
                            palette::violet * pulse * 0.6F);
}

void paintBurntLair(const DrawContext& context, Vec2 lair) {
    context.frame.floor.add(context.props.lairBurnt, {lair}, context.lighting.onStructureAt(lair));
    context.frame.floor.add(context.props.lairEmbers, {lair},
                            (palette::white * (0.6F + 0.3F * std::sin(context.clock * 2))).asLight());
    for (const float lag : {0.0F, 0.2F, 0.4F, 0.6F, 0.8F}) {
        const float age = std::fmod(context.clock * 0.18F + lag, 1.0F);
        const Vec2 place = lair + Vec2{30 * age * age + 9 * std::sin(lag * 20), -12 - 80 * age};
        context.frame.air.add(context.props.puff, SpriteTransform::scaled(place, 0.9F + 1.6F * age),
                              palette::ink * (0.5F * std::min(age * 8, 1 - age)));
    }
}

/// Flames catch one after another, and grow.
void paintBlaze(const DrawContext& context, Vec2 lair, float blaze) {
    for (int flame = 0; flame < lairFlames; ++flame) {
        const auto place = static_cast<float>(flame);
        const float caught = std::min(blaze * lairFlames - place, 1.0F);
        if (caught <= 0) return;
        const Vec2 off = directionOf(137.5F * place) * std::sqrt((place + 1) / lairFlames);
        context.addFlame(context.frame.bodies, lair + Vec2{30 * off.x, 4 + 14 * off.y}, caught * (0.8F + 1.3F * blaze),
                         place);
    }
}

} // namespace

void lightSites(const DrawContext& context, Lighting& lighting) {
    const Standing& standing = context.scene.standing;
    forEachOtherLair(standing, [&](Vec2 lair) { lighting.addLight(lair, 130, palette::hex, 0.6F); });
    if (const Errand* errand = lairErrand(standing)) {
        if (errand->outcome != Outcome::Won) lighting.addLight(errand->site, 130, palette::hex, 0.6F);
        if (blazeOf(*errand) > 0) lighting.addLight(errand->site, 70 + 110 * blazeOf(*errand), firelight, 0.8F);
    } else if (standing.errand && standing.errand->outcome == Outcome::Running) {
        lighting.addLight(standing.errand->place, 110, firelight, 0.8F);
    }
}

void paintLairs(const DrawContext& context) {
    forEachOtherLair(context.scene.standing, [&](Vec2 lair) { paintLair(context, lair); });
    const Errand* errand = lairErrand(context.scene.standing);
    if (errand == nullptr || !inView(context, errand->site)) return;
    if (errand->outcome == Outcome::Won) return paintBurntLair(context, errand->site);
    paintLair(context, errand->site);
}

void paintErrandSite(const DrawContext& context, const Errand& errand) {
    if (!inView(context, errand.site)) return;
    if (errand.type == Errand::Type::BurnLair) return paintBlaze(context, errand.site, blazeOf(errand));
    const bool camp = errand.type == Errand::Type::Rescue;
    context.frame.bodies.add(camp ? context.props.camp : context.props.shrine, {errand.site},
                             context.lighting.onStructureAt(errand.site));
    if (camp && errand.outcome == Outcome::Running)
        context.addFlame(context.frame.bodies, errand.site + campfire, 1.2F, 0);
}

void paintErrandGoal(const DrawContext& context, const Errand& errand) {
    if (errand.outcome != Outcome::Running || errand.carrier != PlayerId::None || !inView(context, errand.place))
        return;
    context.penOn(context.frame.floor)
        .dashedCircle(errand.place, Errand::reach, 2.5F, palette::gold * 0.85F, context.clock * 10);
    if (const auto relic = waitingRelic(errand)) paintRelic(context, *relic);
    if (errand.progress <= 0) return;
    const float sweep = 360 * std::min(errand.progress, 1.0F);
    context.penOn(context.frame.signs)
        .fill({errand.place, Errand::reach - 3, Errand::reach + 3, -90, sweep}, palette::gold, palette::fire);
}

void paintRelic(const DrawContext& context, Vec2 foot) {
    const Vec2 place = foot - Vec2{0, 2 + 2 * std::sin(context.clock * 3)};
    const Vec2 middle = place + context.props.relic.box.centre();
    context.frame.air.add(context.props.halo, SpriteTransform::scaled(middle, 1.3F), (palette::gold * 0.55F).asLight());
    context.frame.air.add(context.props.relic, {place}, palette::white);
    for (const float lag : {0.0F, 0.33F, 0.67F}) {
        const float age = std::fmod(context.clock * 0.6F + lag, 1.0F);
        const Vec2 mote = middle + Vec2{15 * std::sin(lag * 13 + 1), 8 - 26 * age};
        context.frame.air.add(context.props.spark, SpriteTransform::scaled(mote, 0.6F),
                              (palette::gold * (4 * age * (1 - age))).asLight());
    }
}

void paintBell(const DrawContext& context) {
    if (!context.scene.standing.bell) return;
    const auto centre = findTownCentre(context.scene);
    if (!centre) return;
    const Vec2 belfry = centre->centre() - Vec2{0, 0.72F * static_cast<float>(centre->side) * tileSize};
    if (!inView(context, belfry)) return;
    for (const float lag : {0.0F, 0.5F}) {
        const float age = std::fmod(context.clock * 0.8F + lag, 1.0F);
        context.penOn(context.frame.signs).circle(belfry, 16 + 60 * age, 2.5F, palette::gold * (0.8F * (1 - age)));
    }
    context.frame.signs.add(context.props.bell,
                            SpriteTransform::along(belfry, directionOf(24 * std::sin(context.clock * 5)), 0.9F),
                            palette::white);
}

} // namespace stockade
