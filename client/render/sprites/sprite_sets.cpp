#include "client/render/sprites/sprite_sets.hpp"

#include "client/render/effects/lighting.hpp"
#include "client/render/sprites/palette.hpp"

namespace stockade {
namespace {

struct Stuff {
    std::string_view sprite;
    Paint remains;
    std::optional<Paint> light;
    bool spins = false;
};

constexpr Paint coldLight{0.5F, 0.85F, 1};
constexpr std::array stuffs{
    Stuff{"player", palette::danger},
    Stuff{"lumberjack", palette::danger},
    Stuff{"dummy", palette::gold},
    Stuff{"stalker", Paint::of(0xF283C0)},
    Stuff{"spitter", palette::venom},
    Stuff{"wisp", Paint::of(0xB4ECFF), coldLight},
    Stuff{"scout", Paint::of(0x77A0DC)},
    Stuff{"ranger", Paint::of(0xE0E7F2)},
    Stuff{"brute", Paint::of(0x3F62A6)},
    Stuff{"warlord", palette::ice, coldLight},
    Stuff{"arrow", palette::wood},
    Stuff{"quarrel", palette::wood},
    Stuff{"knife", palette::white, {}, true},
    Stuff{"spit", palette::venom, palette::venom},
    Stuff{"bolt", palette::hex, palette::hex},
    Stuff{"frost_shard", palette::ice, coldLight},
    Stuff{"fire_pot", palette::fire, firelight, true},
    Stuff{"boulder", palette::dust},
    Stuff{"slam", palette::ice, coldLight},
};

std::optional<Outfit> outfitNamed(const Atlas& atlas, const std::string& name) {
    const Sprite* still = atlas.find(name);
    if (still == nullptr) return std::nullopt;
    const auto step = [&](const char* foot) {
        return atlas.find(name + foot) != nullptr ? &atlas[name + foot] : still;
    };
    return Outfit{still,
                  {step(".left"), step(".right")},
                  atlas.find(name + ".glow"),
                  atlas.find(name + ".team"),
                  atlas.find(name + ".outline")};
}

Costume costumeNamed(const Atlas& atlas, const std::string& name) {
    const auto outfit = [&](const std::string& suffix) { return outfitNamed(atlas, name + suffix); };
    const Outfit plain = outfit("").value_or(*outfitNamed(atlas, "unknown"));
    Costume costume{.variants = {plain},
                    .back = outfit(".back"),
                    .bare = outfit(".bare"),
                    .smoke = atlas.find(name + ".smoke"),
                    .falling = atlas.find(name + ".falling"),
                    .burst = atlas.find(name + ".burst"),
                    .remains = palette::violet};
    while (const auto variant = outfit("." + std::to_string(costume.variants.size() + 1)))
        costume.variants.push_back(*variant);
    if (outfit(".top")) {
        costume.wall.emplace(WallPieces{atlas[name + ".top"], atlas[name + ".north"], atlas[name + ".west"],
                                        atlas[name + ".east"], atlas[name + ".south"]});
    }
    if (const auto open = outfit(".open"))
        costume.gate = {plain, *open, outfit(".side").value_or(plain), outfit(".side.open").value_or(*open)};
    for (const Stuff& stuff : stuffs) {
        if (stuff.sprite != name) continue;
        costume.remains = stuff.remains;
        costume.light = stuff.light;
        costume.spins = stuff.spins;
    }
    return costume;
}

} // namespace

Wardrobe::Wardrobe(const Atlas& atlas) : atlas_(atlas), unknown_(costumeNamed(atlas, "unknown")) {}

void Wardrobe::fit(const Rules& rules) {
    costumes_.clear();
    for (const Kind& kind : rules.kinds) {
        const std::string& sprite = kind.look.sprite;
        auto found = bySprite_.find(sprite);
        if (found == bySprite_.end()) found = bySprite_.emplace(sprite, costumeNamed(atlas_, sprite)).first;
        costumes_.push_back(&found->second);
    }
}

const Sprite& Wardrobe::held(const Weapon& weapon) const {
    const Sprite* sprite = atlas_.find("held." + weapon.look.sprite);
    return sprite != nullptr ? *sprite : atlas_[weapon.hand == Hand::Strike ? "held.sword" : "held.bow"];
}

} // namespace stockade
