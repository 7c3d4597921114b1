#include "client/audio/sounds.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr float largeRadius = 16;

float pitchOf(const Kind& kind) { return std::clamp(std::sqrt(12 / std::max(kind.radius, 1.0F)), 0.6F, 1.3F); }

Sound blowBy(const Cue& cue, const Rules& rules) {
    if (cue.weapon) {
        const Weapon& weapon = rules[*cue.weapon];
        if (weapon.burn > 0) return {"flare", 0.6F};
        if (weapon.cooldown >= 0.4F) return {"heave", 0.55F};
        return {"swing", 0.3F, weapon.cooldown < 0.14F ? 1.3F : 1}; // Softer, since it comes so often.
    }
    const Kind& kind = rules[cue.kind];
    if (kind.radius >= largeRadius) return {"thump", 0.7F, 1, 0.2F};
    return {"bite", 0.35F, pitchOf(kind), 0.13F};
}

Sound shotBy(const Cue& cue, const Rules& rules) {
    if (rules[cue.kind].role == Role::Villager) return {"bow", 0.4F, 1, 0.12F};
    if (!cue.weapon) return {rules[cue.kind].look.sprite == "spitter" ? "spit" : "bolt", 0.5F, 1, 0.12F};
    const std::string& shot = rules[rules[*cue.weapon].projectile].look.sprite;
    if (shot == "frost_shard") return {"frost", 0.5F};
    if (shot == "knife") return {"swing", 0.5F, 1.5F};
    if (shot == "fire_pot") return {"heave", 0.5F, 1.2F};
    return {shot == "quarrel" ? "crossbow" : "bow", 0.6F};
}

/// Towers shoot all night, so they are softer than players' weapons, and rest longer.
Sound launchOf(const Kind& shot) {
    if (shot.look.sprite == "javelin") return {"ballista", 0.6F, 1, 0.2F};
    if (shot.look.sprite == "stone_shot" || shot.look.sprite == "fire_pot") return {"catapult", 0.55F, 1, 0.3F};
    if (shot.look.sprite == "frost_shard") return {"frost", 0.25F, 0.8F, 0.3F};
    return {"bow", 0.22F, 1.15F, 0.15F};
}

Sound damageTo(const Kind& structure) {
    if (structure.role == Role::Tree) return {"chop", 0.45F, 1, 0.2F};
    if (structure.look.sprite == "spikes") return {"spikes", 0.45F, 1, 0.2F};
    if (structure.look.sprite == "tar_pit") return {"tar", 0.25F, 1, 0.6F};
    return {structure.stone > 0 ? "clink" : "knock", 0.45F, 1, 0.16F};
}

Sound fallOf(const Kind& structure) {
    if (structure.role == Role::Tree) return {"timber", 0.55F};
    if (structure.obstacle == Obstacle::Fixture) return {"logs", 0.6F, 0.8F, 0.15F};
    return {"collapse", 1, structure.side > 1 || structure.stone > 0 ? 0.75F : 1, 0.15F};
}

Sound landingOf(const Kind& shot) {
    if (shot.look.sprite == "acid") return {"acid", 0.65F, 1, 0.2F};
    if (shot.look.sprite == "stone_shot") return {"crash", 0.6F, 1, 0.15F};
    if (shot.look.sprite == "javelin") return {"thud", 0.6F, 0.65F};
    if (shot.look.sprite == "fire_pot") return {"blast", 0.8F};
    if (shot.look.sprite == "frost_shard") return {"shatter", 0.4F};
    if (shot.look.sprite == "spit") return {"squish", 0.4F, 0.8F};
    if (shot.look.sprite == "roots" || shot.look.sprite == "deadfall") return {"splinter", 0.9F, 1, 0.12F};
    if (shot.look.sprite == "spout") return {"spout", 0.9F, 1, 0.12F};
    if (shot.look.sprite == "bogfire") return {"bogfire", 0.9F, 1, 0.12F};
    return shot.radius >= largeRadius ? Sound{"slam"} : Sound{"thud", 0.35F};
}

Sound abilityOf(const Kind& area) {
    for (const std::string_view name : {"hunters_mark", "all_hands", "balm"}) {
        if (area.look.sprite == name) return {name, 0.8F};
    }
    return {"stand_fast", 0.8F};
}

Sound roarOf(const Kind& kind, float gain, float pitch) {
    if (kind.look.sprite == "elder") return {"creak", gain, pitch, 1};
    if (kind.look.sprite == "serpent") return {"hiss", gain, pitch, 1};
    return {kind.look.sprite == "hag" ? "cackle" : "roar", gain, pitch, 1};
}

Sound deathOf(const Kind& kind, bool boss) {
    if (kind.role != Role::Monster) return {"downed", 0.7F, 1.2F, 0.3F};
    if (boss) return roarOf(kind, 1, 0.75F);
    if (kind.flies) return {"shatter", 0.5F, 0.8F};
    return kind.radius < 10 ? Sound{"squish", 0.5F} : Sound{"groan", 0.6F, pitchOf(kind), 0.12F};
}

} // namespace

Sound soundOf(InterfaceSound sound) {
    constexpr std::array sounds{
        Sound{"move", 0.3F},       Sound{"confirm", 0.45F},    Sound{"back", 0.4F},    Sound{"refuse", 0.45F},
        Sound{"page", 0.45F},      Sound{"chat", 0.4F},        Sound{"ping", 0.55F},   Sound{"alarm", 0.6F},
        Sound{"reward", 0.6F},     Sound{"scout", 0.5F},       Sound{"learned", 0.6F}, Sound{"errand", 0.5F},
        Sound{"errand_won", 0.7F}, Sound{"errand_lost", 0.6F}, Sound{"bell", 0.7F},    Sound{"seized", 0.6F},
        Sound{"outwitted", 0.8F},  Sound{"win", 0.8F},         Sound{"lose", 0.8F}};
    return sounds.at(rowOf(sound));
}

std::optional<InterfaceSound> soundOf(Announcement::Topic topic) {
    using Topic = Announcement::Topic;
    switch (topic) {
    case Topic::Refusal: return InterfaceSound::Refuse;
    case Topic::Boss:
    case Topic::Alarm: return InterfaceSound::Alarm;
    case Topic::Scout: return InterfaceSound::Scout;
    case Topic::Learned: return InterfaceSound::Learned;
    case Topic::Errand: return InterfaceSound::Errand;
    case Topic::ErrandWon: return InterfaceSound::ErrandWon;
    case Topic::ErrandLost: return InterfaceSound::ErrandLost;
    case Topic::Bell: return InterfaceSound::Bell;
    case Topic::Seized: return InterfaceSound::Seized;
    case Topic::Outwitted: return InterfaceSound::Outwitted;
    default: return std::nullopt;
    }
}

std::optional<Sound> soundOf(const Cue& cue, const Rules& rules) {
    const Kind& kind = rules[cue.kind];
    switch (cue.type) {
    case Cue::Type::Strike: return blowBy(cue, rules);
    case Cue::Type::Shot: return shotBy(cue, rules);
    case Cue::Type::Chop: // A player's chopping is sounded by the tree's Damaged cue.
        if (kind.role != Role::Villager) return std::nullopt;
        return Sound{kind.look.sprite == "mason" ? "masonry" : "chop", 0.45F, 1, 0.2F};
    case Cue::Type::Hew: return Sound{"hew", 0.45F, 1, 0.2F};
    case Cue::Type::Launch: return launchOf(kind);
    case Cue::Type::Hurt:
        if (kind.role == Role::Monster) return Sound{"hit", 0.55F, pitchOf(kind)};
        return cue.own ? Sound{"ouch", 0.9F, 1, 0.25F} : Sound{"hit", 0.45F, 0.8F};
    case Cue::Type::FirstWound:
        return kind.look.sprite == "ranger" ? std::optional(Sound{"armour", 0.6F}) : std::nullopt;
    case Cue::Type::Death: return deathOf(kind, cue.boss);
    case Cue::Type::Impact: return landingOf(kind);
    case Cue::Type::WindUp: return Sound{"groan", 1, 0.5F, 0.5F};
    case Cue::Type::Roar: return roarOf(kind, 1, 1);
    case Cue::Type::Root: return Sound{"creak", 1, 0.9F, 1};
    case Cue::Type::Splash: return Sound{"spout", 1, 0.6F, 0.3F};
    case Cue::Type::Feed: return Sound{"slurp", 0.9F, 1, 1};
    case Cue::Type::Ability: return abilityOf(kind);
    case Cue::Type::Dash: return cue.boss ? roarOf(kind, 0.8F, 1.25F) : Sound{"dash", cue.own ? 0.6F : 0.35F};
    case Cue::Type::Downed: return Sound{"downed", 0.9F};
    case Cue::Type::Revived: return Sound{"revived", 0.7F};
    case Cue::Type::Pinned: return Sound{"pin", 0.9F};
    case Cue::Type::Abducted: return Sound{"scream", 0.6F, 1, 0.5F};
    case Cue::Type::Mired: return Sound{"tar", 0.45F, 1, 0.35F};
    case Cue::Type::Delivered: return Sound{kind.look.sprite == "quarrier" ? "stones" : "logs", 0.45F, 1, 0.2F};
    case Cue::Type::Built: return Sound{"build", 0.7F};
    case Cue::Type::Improved: return kind.range > 0 ? Sound{"improve", 0.7F} : Sound{"stones", 0.7F, 0.8F};
    case Cue::Type::Damaged: return damageTo(kind);
    case Cue::Type::Repaired: return Sound{"mend", 0.45F, 1, 0.35F};
    case Cue::Type::Destroyed: return fallOf(kind);
    case Cue::Type::Doused: return Sound{"douse", 0.8F};
    case Cue::Type::Kindled: return Sound{"kindle", 0.5F, 1, 0.3F};
    case Cue::Type::Alarm: return Sound{.name = "howl", .gain = 0.7F, .everywhere = true};
    case Cue::Type::ErrandWon: return std::nullopt; // Its announcement has the fanfare.
    case Cue::Type::Dusk: return Sound{.name = "horn", .gain = 0.9F, .everywhere = true};
    case Cue::Type::Dawn: return Sound{.name = "dawn", .gain = 0.8F, .everywhere = true};
    }
    return std::nullopt;
}

std::optional<Tune> tuneFor(const Standing& standing) {
    if (standing.phase == Phase::Over) return std::nullopt;
    const bool fighting = standing.features.nights ? standing.phase == Phase::Night : standing.features.rivals;
    return fighting ? Tune::Night : Tune::Day;
}

float swellFor(const Standing& standing) {
    if (standing.phase != Phase::Night || standing.pace == Pace::BuildUp) return 1;
    return standing.pace == Pace::Peak ? 1.4F : 0.45F;
}

} // namespace stockade
