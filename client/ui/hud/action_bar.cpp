#include "client/ui/hud/action_bar.hpp"

#include "client/ui/widgets/theme.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr float buildSlotWidth = 78;

struct ActionSlot {
    Action action{};
    std::string sprite;
    std::string name;
    float waiting = 0; ///< The share of its cooldown that is left.
    bool lit = false;
    Colour tint = white;
};

/// The share of a cooldown that is left. It is 0 for quick weapons, whose slot would only flicker.
float cooldownShare(int wait, int period) {
    return period < ticksPerSecond / 2 ? 0 : std::min(1.0F, static_cast<float>(wait) / static_cast<float>(period));
}

std::vector<ActionSlot> slotsFor(const MatchView& view) {
    const Scene& scene = *view.scene;
    std::vector<ActionSlot> slots;
    if (const OwnCharacter* own = scene.own) {
        const Weapon& strike = scene.rules[own->abilities.strike];
        const Weapon& shoot = scene.rules[own->abilities.shoot];
        slots = {{Action::Strike, "icon." + strike.look.sprite, "Strike",
                  cooldownShare(own->motion.strikeWait, own->abilities.strikeTicks), false,
                  Colour::of(strike.look.tint)},
                 {Action::Shoot, "icon." + shoot.look.sprite, "Shoot",
                  cooldownShare(own->motion.shootWait, own->abilities.shootTicks), false, Colour::of(shoot.look.tint)},
                 {Action::Dash, "icon.dash", "Dash", cooldownShare(own->motion.dashWait, own->abilities.dashTicks)}};
        if (scene.standing.features.building) slots.push_back({Action::Build, "icon.tools", "Build"});
        if (const RosterEntry* self = view.self();
            self && scene.standing.features.nights && scene.standing.phase == Phase::Day) {
            slots.push_back({Action::Ready, self->ready ? "icon.check" : "icon.moon", "Ready", 0, self->ready});
        }
        if (!own->offers.empty()) slots.push_back({Action::Upgrade, "icon.star", "Upgrade", 0, true});
    }
    slots.push_back({Action::Map, "paper", "Map"});
    slots.push_back({Action::Journal, "book.0", "Journal"});
    return slots;
}

Box slotIn(Box strip, std::size_t slot, std::size_t count, float width) {
    const Box row =
        centredIn(strip, {std::min((width + 6) * static_cast<float>(count) - 6, widestBar), heightOf(strip)});
    Box box = columnOf(row, slot, count, 6);
    cutTop(box, 10);
    return box;
}

void drawSlotPlate(Canvas& canvas, Box box, bool lit) {
    if (lit) fillBox(canvas, box.grown(1.5F), 9, {gold, 4});
    drawPlate(canvas, box);
}

void drawSite(Canvas& canvas, const MatchView& view, const BuildSite& site) {
    const MapProjection projection{view.world, canvas.bounds()};
    const Box box{projection.toScreen(site.footprint.box().min), projection.toScreen(site.footprint.box().max)};
    if (!site.kind) {
        const Colour colour = site.refusal ? silver.faded(0.7F) : blood;
        strokeBox(canvas, box, 2, colour);
        strokeLine(canvas, box.min, box.max, 2, colour);
        strokeLine(canvas, {box.min.x, box.max.y}, {box.max.x, box.min.y}, 2, colour);
    }
    if (!site.refusal) return;
    // On the side away from the player, so as not to hide them.
    const bool below = site.footprint.centre().y > view.scene->own->motion.position.y - tileSize / 2;
    drawTag(canvas, *site.refusal, {box.centre().x, below ? box.max.y + 24 : box.min.y - 44},
            lightText.in(blood.mixed(cream, 0.55F)));
}

void drawPageTurner(Canvas& canvas, const MatchView& view, const Builder::Page& page, Box box) {
    drawSlotPlate(canvas, box, false);
    Box face = inset(box, 4, 4);
    label(canvas, "More", cutBottom(face, 15), {12, cream}, Align::Centre);
    label(canvas, fmt::format("{} / {}", page.number + 1, page.pages), face, {15, gold, Face::Bold}, Align::Centre);
    if (!view.gamepad) drawKeyCap(canvas, std::to_string(Builder::numberKeys), box.min + Vec2{8, 0});
}

/// It has the whole title, which the slot may cut short.
std::string captionOf(const Kind& kind) {
    return kind.about.empty() ? kind.title : fmt::format("{}: {}", kind.title, kind.about);
}

/// A price in at most four digits. From 10,000 on it is in thousands, rounded up.
std::string priceTag(int cost) {
    return cost < 10'000 ? std::to_string(cost) : fmt::format("{}k", (cost + 999) / 1000);
}

} // namespace

void drawActionBar(Canvas& canvas, const MatchView& view, Box strip, std::vector<Hotspot>& hotspots) {
    const std::vector<ActionSlot> slots = slotsFor(view);
    float width = 64;
    for (const ActionSlot& slot : slots) width = std::max(width, keyCapWidth(canvas, view.keyFor(slot.action)) - 2);
    for (std::size_t index = 0; index < slots.size(); ++index) {
        const ActionSlot& slot = slots[index];
        const Box box = slotIn(strip, index, slots.size(), width);
        drawSlotPlate(canvas, box, slot.lit);
        Box face = inset(box, 3, 4);
        label(canvas, slot.name, cutBottom(face, 15), {12, oldParchment}, Align::Centre);
        cutTop(face, 8);
        canvas.sprite(slot.sprite, face.grown(-2), slot.tint);
        if (slot.action == Action::Map) canvas.sprite("icon.ping", face.grown(-7), redInk);
        Box shade = box.grown(-2);
        fillBox(canvas, cutBottom(shade, heightOf(shade) * slot.waiting), 6, black.faded(0.55F));
        drawKeyCap(canvas, view.keyFor(slot.action), {box.centre().x, box.min.y});
        // The combat slots are not clickable, so a click on one is still an attack.
        if (slot.action > Action::Use) hotspots.push_back({box, slot.action});
    }
}

void drawBuildBar(Canvas& canvas, const MatchView& view, const Builder& builder, Box strip,
                  std::vector<Hotspot>& hotspots) {
    const Scene& scene = *view.scene;
    if (builder.site()) drawSite(canvas, view, *builder.site());
    const std::vector<KindId> kinds = Builder::catalogue(scene.rules);
    const Builder::Page page = builder.page(scene.rules);
    const std::size_t slots = page.pages > 1 ? Builder::numberKeys : page.count;
    if (page.pages > 1) {
        const Box box = slotIn(strip, slots - 1, slots, buildSlotWidth);
        drawPageTurner(canvas, view, page, box);
        hotspots.push_back({box, Action::Build, page.next});
    }
    for (std::size_t slot = 0; slot < page.count; ++slot) {
        const std::size_t tool = page.first + slot;
        const Box box = slotIn(strip, slot, slots, buildSlotWidth);
        drawSlotPlate(canvas, box, tool == builder.tool());
        Box face = inset(box, 4, 4);
        const Box name = cutBottom(face, 15);
        if (tool < kinds.size()) {
            const Kind& kind = scene.rules[kinds[tool]];
            const bool afforded = scene.standing.wood >= kind.cost;
            label(canvas, kind.title, name, {12, cream}, Align::Centre);
            const std::string tag = priceTag(kind.cost);
            Box price = cutRight(face, tag.size() > 3 ? 36 : 26);
            label(canvas, tag, cutBottom(price, 17), {13, afforded ? gold : blood, Face::Bold}, Align::Centre);
            canvas.sprite("icon.wood", cutBottom(price, 17));
            drawKind(canvas, kind, face);
        } else {
            label(canvas, "Demolish", name, {12, cream}, Align::Centre);
            canvas.sprite("icon.hammer", face.grown(-5));
        }
        if (!view.gamepad) drawKeyCap(canvas, std::to_string(slot + 1), box.min + Vec2{8, 0});
        hotspots.push_back({box, Action::Build, tool});
    }
    const bool building = builder.tool() < kinds.size();
    const bool rows = building && scene.rules[kinds[builder.tool()]].obstacle == Obstacle::Wall;
    const std::string_view verb = rows ? "Place (hold and walk for a row)" : building ? "Place" : "Take down";
    Box above = centredIn(strip, {widestBar, 0});
    above.min.y = strip.min.y - 64;
    label(canvas, building ? captionOf(scene.rules[kinds[builder.tool()]]) : "Gives back part of the wood.",
          cutTop(above, 24), lightText, Align::Centre);
    drawTag(canvas,
            fmt::format("{}    {}    {}", view.prompt(Action::Strike, verb), view.prompt(Action::NextBuilding, "Next"),
                        view.prompt(Action::Build, "Done")),
            cutTop(above, 34).centre(), lightText.sized(13));
}

} // namespace stockade::ui
