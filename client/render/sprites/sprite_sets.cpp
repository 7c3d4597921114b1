#include "client/render/sprites/sprite_sets.hpp"

#include "client/render/effects/lighting.hpp"
#include "client/render/sprites/palette.hpp"

#include <algorithm>

namespace stockade {
namespace {

/// What a sprite is made of: the colour of its bits, and the light that it casts.
struct Material {
    std::string_view sprite;
    Paint remains;
    std::optional<Paint> light;
    bool spins = false;
    bool flat = false;
    bool puddles = false;
    float splash = 0;
};

constexpr Paint coldLight{0.5F, 0.85F, 1};
constexpr std::array materials{
    Material{"player", palette::danger},
    Material{"lumberjack", palette::danger},
    Material{"quarrier", palette::danger},
    Material{"mason", palette::danger},
    Material{"guard", palette::danger},
    Material{"wayfarer", palette::danger},
    Material{"dummy", palette::gold},
    Material{"stalker", Paint::of(0xF283C0)},
    Material{"spitter", palette::venom},
    Material{"wisp", Paint::of(0xB4ECFF), coldLight},
    Material{"scout", Paint::of(0x77A0DC)},
    Material{"ranger", Paint::of(0xE0E7F2)},
    Material{"brute", Paint::of(0x3F62A6)},
    Material{"warlord", palette::ice, coldLight},
    Material{"elder", palette::venom, coldLight},
    Material{"serpent", Paint::of(0x66D6C6), coldLight},
    Material{"hag", palette::violet, coldLight},
    Material{"roots", palette::dust},
    Material{"deadfall", palette::dust},
    Material{.sprite = "spout", .remains = Paint::of(0x7FCDD6), .light = coldLight, .puddles = true},
    Material{"bogfire", palette::hex, palette::hex},
    Material{"stand_fast", Paint::of(0x9CC4FF)},
    Material{"hunters_mark", palette::gold},
    Material{"all_hands", palette::wood},
    Material{"balm", palette::health},
    Material{"arrow", palette::wood},
    Material{"quarrel", palette::wood},
    Material{"knife", palette::white, {}, true},
    Material{"spit", palette::venom, palette::venom},
    Material{"bolt", palette::hex, palette::hex},
    Material{"frost_shard", palette::ice, coldLight},
    Material{"fire_pot", palette::fire, firelight, true},
    Material{"boulder", palette::dust},
    Material{"slam", palette::ice, coldLight},
    Material{"javelin", palette::wood},
    Material{.sprite = "stone_shot", .remains = palette::stone, .spins = true, .splash = 44},
    Material{.sprite = "acid", .remains = palette::venom, .light = palette::venom, .puddles = true},
    Material{.sprite = "spikes", .remains = palette::wood, .flat = true},
    Material{.sprite = "tar_pit", .remains = palette::night, .flat = true},
    Material{.sprite = "heavy_catapult", .remains = palette::stone, .splash = 60},
    Material{.sprite = "frost_tower", .remains = palette::ice, .light = coldLight, .splash = 36},
    Material{.sprite = "blizzard_tower", .remains = palette::ice, .light = coldLight, .splash = 72},
    Material{.sprite = "glacier_tower", .remains = palette::ice, .light = coldLight, .splash = 24},
};

std::optional<SpriteVariant> variantNamed(const Atlas& atlas, const std::string& name) {
    const Sprite* still = atlas.find(name);
    if (still == nullptr) return std::nullopt;
    const auto step = [&](const char* foot) {
        return atlas.find(name + foot) != nullptr ? &atlas[name + foot] : still;
    };
    return SpriteVariant{still,
                         {step(".left"), step(".right")},
                         atlas.find(name + ".glow"),
                         atlas.find(name + ".team"),
                         atlas.find(name + ".outline")};
}

SpriteSet spriteSetNamed(const Atlas& atlas, const std::string& name) {
    const auto variant = [&](const std::string& suffix) { return variantNamed(atlas, name + suffix); };
    const SpriteVariant plain = variant("").value_or(*variantNamed(atlas, "unknown"));
    SpriteSet sprites{.variants = {plain},
                      .back = variant(".back"),
                      .wounded = variant(".bare"),
                      .loosed = variant(".loosed"),
                      .out = variant(".out"),
                      .dived = variant(".dived"),
                      .smoke = atlas.find(name + ".smoke"),
                      .flame = atlas.find(name + ".flame"),
                      .tool = atlas.find(name + ".tool"),
                      .bow = atlas.find(name + ".bow"),
                      .load = atlas.find(name + ".load"),
                      .falling = atlas.find(name + ".falling"),
                      .burst = atlas.find(name + ".burst"),
                      .remains = palette::violet};
    while (const auto next = variant("." + std::to_string(sprites.variants.size() + 1)))
        sprites.variants.push_back(*next);
    if (variant(".top")) {
        sprites.wall.emplace(WallPieces{atlas[name + ".top"], atlas[name + ".north"], atlas[name + ".west"],
                                        atlas[name + ".east"], atlas[name + ".south"]});
    }
    if (const auto open = variant(".open"))
        sprites.gate = {plain, *open, variant(".side").value_or(plain), variant(".side.open").value_or(*open)};
    for (const Material& material : materials) {
        if (material.sprite != name) continue;
        sprites.remains = material.remains;
        sprites.light = material.light;
        sprites.spins = material.spins;
        sprites.flat = material.flat;
        sprites.puddles = material.puddles;
        sprites.splash = material.splash;
    }
    return sprites;
}

} // namespace

SpriteSets::SpriteSets(const Atlas& atlas) : atlas_(atlas), unknown_(spriteSetNamed(atlas, "unknown")) {}

void SpriteSets::update(const Rules& rules) {
    byRole_.clear();
    for (const PlayerRole& role : rules.roles) {
        const std::string figure = rules[rules.player.kind].look.sprite + '.' + role.icon;
        if (atlas_.find(figure) != nullptr && !bySprite_.contains(figure))
            bySprite_.emplace(figure, spriteSetNamed(atlas_, figure));
        byRole_.push_back(bySprite_.contains(figure) ? &bySprite_.at(figure) : nullptr);
    }
    byKind_.clear();
    rulesGiveLight_ = std::ranges::any_of(rules.kinds, [](const Kind& kind) { return kind.light > 0; });
    for (const Kind& kind : rules.kinds) {
        const std::string& sprite = kind.look.sprite;
        auto found = bySprite_.find(sprite);
        if (found == bySprite_.end()) found = bySprite_.emplace(sprite, spriteSetNamed(atlas_, sprite)).first;
        byKind_.push_back(&found->second);
    }
    applyMods(rules);
}

const Sprite& SpriteSets::held(const Weapon& weapon) const {
    if (const auto own = modWeapons_.find(weapon.name); own != modWeapons_.end()) return *own->second;
    const Sprite* sprite = atlas_.find("held." + weapon.look.sprite);
    return sprite != nullptr ? *sprite : atlas_[weapon.hand == Hand::Strike ? "held.sword" : "held.bow"];
}

} // namespace stockade
