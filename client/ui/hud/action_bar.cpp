#include "client/ui/hud/action_bar.hpp"

#include "client/ui/widgets/sprite_names.hpp"
#include "client/ui/widgets/theme.hpp"

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr float slotGap = 6;

struct ActionSlot {
    Action action{};
    std::string sprite;
    std::string name;
    float waiting = 0; ///< The share of its cooldown that is left.
    bool lit = false;
    Colour tint = white;
    int secondsLeft = 0; ///< Of a cooldown that is long enough to count down.
};

/// The share of a cooldown that is left. It is 0 for quick weapons, whose slot would only flicker.
float cooldownShare(int wait, int period) {
    return period < ticksPerSecond / 2 ? 0 : std::min(1.0F, static_cast<float>(wait) / static_cast<float>(period));
}

ActionSlot abilitySlot(const Scene& scene, const Abilities& abilities) {
    const PlayerRole& role = scene.rules[*abilities.role];
    const int wait = std::max(0, abilities.abilityReadyAt - scene.now);
    return {.action = Action::Ability,
            .sprite = "icon." + role.icon,
            .name = "Ability",
            .waiting = cooldownShare(wait, ticksIn(role.abilityCooldown)),
            .secondsLeft = static_cast<int>(std::ceil(secondsIn(wait)))};
}

std::vector<ActionSlot> slotsFor(const Canvas& canvas, const MatchView& view) {
    const Scene& scene = *view.scene;
    std::vector<ActionSlot> slots;
    if (const OwnCharacter* own = scene.own) {
        const Weapon& strike = scene.rules[own->abilities.strike];
        const Weapon& shoot = scene.rules[own->abilities.shoot];
        slots = {{Action::Strike, iconOf(canvas, strike), "Strike",
                  cooldownShare(own->motion.strikeWait, own->abilities.strikeTicks), false,
                  Colour::of(strike.look.tint)},
                 {Action::Shoot, iconOf(canvas, shoot), "Shoot",
                  cooldownShare(own->motion.shootWait, own->abilities.shootTicks), false, Colour::of(shoot.look.tint)},
                 {Action::Dash, "icon.dash", "Dash", cooldownShare(own->motion.dashWait, own->abilities.dashTicks)}};
        if (own->abilities.role) slots.push_back(abilitySlot(scene, own->abilities));
        if (scene.standing.features.building) slots.push_back({Action::Build, "icon.tools", "Build"});
        if (view.hasVillagers()) {
            slots.push_back({Action::Village, "icon.villagers", "Village"});
            slots.push_back(
                {Action::Bell, "icon.bell", scene.standing.bell ? "All clear" : "Bell", 0, scene.standing.bell});
        }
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

/// A slot is as wide as its key's cap, if need be. All are narrowed alike to fit the bar.
std::vector<Box> layOutSlots(Canvas& canvas, const MatchView& view, std::span<const ActionSlot> slots, Box strip) {
    std::vector<float> widths;
    float whole = 0;
    for (const ActionSlot& slot : slots) {
        whole += widths.emplace_back(std::max(64.0F, keyCapWidth(canvas, view.keyFor(slot.action)) - 2)) + slotGap;
    }
    const float share = std::min(1.0F, widestBar / (whole - slotGap));
    Box row = centredIn(strip, {(whole - slotGap) * share, heightOf(strip)});
    cutTop(row, 10);
    std::vector<Box> boxes;
    boxes.reserve(widths.size());
    for (const float width : widths) boxes.push_back(cutLeft(row, width * share, slotGap * share));
    return boxes;
}

} // namespace

void drawSlotPlate(Canvas& canvas, Box box, bool lit) {
    if (lit) fillBox(canvas, box.grown(1.5F), 9, {gold, 4});
    drawPlate(canvas, box);
}

void drawActionBar(Canvas& canvas, const MatchView& view, Box strip, std::vector<Hotspot>& hotspots) {
    const std::vector<ActionSlot> slots = slotsFor(canvas, view);
    const std::vector<Box> boxes = layOutSlots(canvas, view, slots, strip);
    for (std::size_t index = 0; index < slots.size(); ++index) {
        const ActionSlot& slot = slots[index];
        const Box box = boxes[index];
        drawSlotPlate(canvas, box, slot.lit);
        Box face = inset(box, 1, 4);
        label(canvas, slot.name, cutBottom(face, 15), {12, oldParchment}, Align::Centre);
        cutTop(face, 8);
        canvas.sprite(slot.sprite, face.grown(-2), slot.tint);
        if (slot.action == Action::Map) canvas.sprite("icon.ping", face.grown(-7), redInk);
        Box shade = box.grown(-2);
        fillBox(canvas, cutBottom(shade, heightOf(shade) * slot.waiting), 6, black.faded(0.55F));
        if (slot.secondsLeft > 0)
            label(canvas, std::to_string(slot.secondsLeft), face, lightText.sized(20), Align::Centre);
        drawKeyCap(canvas, view.keyFor(slot.action), {box.centre().x, box.min.y});
        // The combat slots are not clickable, so a click on one is still an attack.
        if (slot.action > Action::Use) hotspots.push_back({box, slot.action});
    }
}

} // namespace stockade::ui
