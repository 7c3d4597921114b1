#include "client/ui/match_pages/upgrade_page.hpp"

#include "client/ui/cards/card_face.hpp"
#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr std::size_t maxCards = 5;
/// Seconds for which the cards are dealt. Keys meant for the last monster of the night must not pick one.
constexpr float dealingTime = 0.7F;

std::string footnoteOn(const Upgrade& upgrade, UpgradeId id, const Scene& scene) {
    if (!upgrade.weapon) {
        const auto taken = std::ranges::count(scene.own->upgrades, id);
        return upgrade.most > 1 ? fmt::format("Rank {} of {}", taken + 1, upgrade.most) : "";
    }
    const Weapon& weapon = scene.rules[*upgrade.weapon];
    const Abilities& abilities = scene.own->abilities;
    const Weapon& held = scene.rules[weapon.hand == Hand::Strike ? abilities.strike : abilities.shoot];
    std::string note = weapon.shots > 1 ? fmt::format("{} shots of {:g} damage\n", weapon.shots, weapon.damage)
                                        : fmt::format("{:g} damage\n", weapon.damage);
    note += fmt::format("{:.2g} attacks a second\n", 1 / std::max(weapon.cooldown, tickSeconds));
    if (weapon.burn > 0) note += fmt::format("Burns for {:g} a second\n", weapon.burn);
    return note + "In place of: " + held.title;
}

std::string_view occasionOf(const Standing& standing) {
    const std::optional<Errand>& errand = standing.errand;
    if (errand && errand->type == Errand::Type::Relic && errand->outcome == Outcome::Won) return "The relic's gift";
    return standing.features.nights ? "A new dawn" : "Come back stronger";
}

void drawCard(Canvas& canvas, Box card, UpgradeId id, const Scene& scene, bool lit) {
    const Upgrade& upgrade = scene.rules[id];
    drawShadow(canvas, card, 16);
    drawPlank(canvas, card, lit);
    drawParchment(canvas, card.grown(-9));
    Box space = card.grown(-20);
    drawEmblem(canvas, upgrade, cutTop(space, 104, 2).centre(), 48, lit);
    label(canvas, upgrade.title, cutTop(space, 30, 2), headingText, Align::Centre);
    drawPartners(canvas, scene, id, space);
    const std::string footnote = footnoteOn(upgrade, id, scene);
    constexpr TextStyle footnoteStyle{13, redInk};
    Box foot = cutBottom(space, paragraphHeight(canvas, footnote, widthOf(space), footnoteStyle));
    paragraph(canvas, footnote, foot, footnoteStyle, Align::Centre);
    paragraph(canvas, upgrade.about, space, bodyText.sized(15), Align::Centre);
}

} // namespace

void UpgradePage::show(Gui& gui, PageStack& /*pages*/) {
    Canvas& canvas = gui.canvas;
    const Scene& scene = *view_.scene;
    const bool offered = scene.own != nullptr && !scene.own->offers.empty() && scene.standing.phase != Phase::Over;
    if (!offered || view_.pressed(gui, Action::Upgrade) || gui.back()) close();
    if (!offered) return;

    drawVeil(canvas);
    Box space = centredIn(canvas.bounds(), {760, 560});
    label(canvas, occasionOf(scene.standing), cutTop(space, 44), {34, gold, Face::Title, true}, Align::Centre);
    label(canvas, "Pick one, and keep it for the rest of the match.", cutTop(space, 24, 22), lightText.sized(16),
          Align::Centre);
    const Box later = cutBottom(space, 30, 24);
    drawTag(canvas, view_.prompt(Action::Upgrade, "Decide later"), later.centre());
    if (gui.pressed("Left Click"_key) && later.contains(gui.event.pointer)) close();

    const std::size_t count = std::min(scene.own->offers.size(), maxCards);
    const Box hand = centredIn(space, {std::min(widthOf(space), 253 * static_cast<float>(count)), heightOf(space)});
    for (std::size_t index = 0; index < count; ++index) {
        const Box place = columnOf(hand, index, count, 18);
        const Interaction interaction = gui.interact(place);
        const float undealt = std::clamp(1 - (gui.focus.age - 0.1F * static_cast<float>(index)) / 0.35F, 0.0F, 1.0F);
        const Box card = moved(place, {0, undealt * undealt * 70 - (interaction.focused ? 8.0F : 0)});
        drawCard(canvas, card, scene.own->offers[index], scene, interaction.focused);
        const Key digit = "1"_key + static_cast<int>(index);
        if (!view_.gamepad) drawKeyCap(canvas, nameOf(digit), {card.centre().x, card.max.y});
        const bool chosen = gui.pressed(digit) || (interaction.activated && gui.event.key != "Space"_key);
        if (chosen && gui.focus.age > dealingTime) {
            view_.send(Order{PickOrder{scene.own->offers[index]}});
            gui.feedback.sound = InterfaceSound::Reward;
            close();
        }
    }
}

} // namespace stockade::ui
