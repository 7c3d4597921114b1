#include "client/ui/cards/card_face.hpp"

#include "client/ui/widgets/sprite_names.hpp"
#include "client/ui/widgets/theme.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr std::size_t maxPartnersNamed = 3;
constexpr float heldIconPitch = 28;

/// "A", "A and B", "A, B and C", or "A, B and 3 more".
std::string titlesOf(const Rules& rules, std::span<const UpgradeId> cards) {
    const std::size_t named = cards.size() > maxPartnersNamed ? maxPartnersNamed - 1 : cards.size();
    std::string text;
    for (std::size_t index = 0; index < named; ++index) {
        if (index > 0) text += index + 1 == cards.size() ? " and " : ", ";
        text += rules[cards[index]].title;
    }
    return named < cards.size() ? fmt::format("{} and {} more", text, cards.size() - named) : text;
}

void drawHeldIcons(Canvas& canvas, const Scene& scene, std::span<const UpgradeId> held, Box line) {
    const auto count = static_cast<float>(held.size());
    const float pitch = std::min(heldIconPitch, widthOf(line) / count);
    Box row = centredIn(line, {pitch * count, heightOf(line)});
    for (const UpgradeId id : held) {
        const Vec2 centre = cutLeft(row, pitch).centre();
        drawEmblem(canvas, scene.rules[id], centre, std::min(pitch, heightOf(line)) / 2);
        const int rank = timesHeld(scene, id);
        if (rank > 1) canvas.text(std::to_string(rank), centre + Vec2{3, 7}, lightText.sized(12));
    }
}

} // namespace

int timesHeld(const Scene& scene, UpgradeId id) {
    if (scene.own == nullptr) return 0;
    const Abilities& abilities = scene.own->abilities;
    if (const std::optional<WeaponId> weapon = scene.rules[id].weapon) {
        return weapon == abilities.strike || weapon == abilities.shoot ? 1 : 0;
    }
    const auto inKit = abilities.role ? std::ranges::count(scene.rules[*abilities.role].kit, id) : 0;
    return static_cast<int>(inKit + std::ranges::count(scene.own->upgrades, id));
}

void drawEmblem(Canvas& canvas, const Upgrade& upgrade, Vec2 centre, float radius, bool lit) {
    fillDisc(canvas, centre, radius, lit ? gold : faintInk);
    fillDisc(canvas, centre, radius * 0.92F, {Colour::of(upgrade.weapon ? 0xA8503A : 0x4F7F8C), bark});
    canvas.sprite(iconOf(canvas, upgrade), Box::around(centre, radius * 0.69F));
}

void drawPartners(Canvas& canvas, const Scene& scene, UpgradeId id, Box& space) {
    std::vector<UpgradeId> partners = scene.rules[id].partners;
    if (partners.empty()) return;
    const auto isHeld = [&](UpgradeId partner) { return timesHeld(scene, partner) > 0; };
    const bool lit = std::ranges::any_of(partners, isHeld);
    if (lit) std::erase_if(partners, [&](UpgradeId partner) { return !isHeld(partner); });
    const std::string text = fmt::format("Combines with {}{}", lit ? "your " : "", titlesOf(scene.rules, partners));
    const TextStyle style{13, lit ? ink : faintInk, lit ? Face::Bold : Face::Plain};
    Box band = cutBottom(space, paragraphHeight(canvas, text, widthOf(space) - 8, style) + 8, 4);
    if (lit) fillBox(canvas, band, 6, {gold.faded(0.8F), 5});
    fillBox(canvas, band, 6, lit ? Paint{gold.mixed(cream, 0.5F), gold} : Paint{ink.faded(0.08F)});
    band = band.grown(-4);
    paragraph(canvas, text, band, style, Align::Centre);
}

void drawHeldCards(Canvas& canvas, const Scene& scene, Box line) {
    std::vector<UpgradeId> held;
    std::string text;
    for (std::size_t row = 0; row < scene.rules.upgrades.size(); ++row) {
        const auto id = static_cast<UpgradeId>(row);
        const int rank = timesHeld(scene, id);
        if (rank == 0 || scene.rules[id].weapon) continue;
        text += (held.empty() ? "Your upgrades: " : ", ") + scene.rules[id].title;
        if (rank > 1) text += fmt::format(" ×{}", rank);
        held.push_back(id);
    }
    if (canvas.width(text, smallText) > widthOf(line)) return drawHeldIcons(canvas, scene, held, line);
    label(canvas, text, line, smallText.in(ink), Align::Centre);
}

} // namespace stockade::ui
