#include "client/audio/listener.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr float fullWithin = 120; ///< Pixels.
constexpr float widestPan = 0.8F; ///< Nothing is in one ear alone.
constexpr float cutsIn = 2; ///< So much louder, a sound does not wait for its rest: a far fight hides no near one.

float gainAt(float pixels) {
    const float left = std::clamp((Listener::earshot - pixels) / (Listener::earshot - fullWithin), 0.0F, 1.0F);
    return left * left;
}

} // namespace

std::span<const PlacedSound> Listener::listen(std::span<const Cue> cues, const Rules& rules, Vec2 position,
                                              float seconds) {
    for (auto& [name, cooldown] : cooldowns_) cooldown.left -= seconds;
    std::erase_if(cooldowns_, [](const auto& entry) { return entry.second.left <= 0; });
    heard_.clear();
    for (const Cue& cue : cues) {
        const std::optional<Sound> sound = soundOf(cue, rules);
        if (!sound) continue;
        const Vec2 offset = sound->everywhere || cue.own ? Vec2{} : cue.position - position;
        const float gain = sound->gain * gainAt(length(offset));
        const auto rival = std::ranges::find(heard_, sound->name, &PlacedSound::name);
        Cooldown& cooldown = cooldowns_[sound->name];
        if (gain <= cooldown.gain * (rival == heard_.end() ? cutsIn : 1)) continue;
        cooldown = {gain, sound->cooldown};
        // A sound that is the same each time tires the ear.
        const float pitch = sound->pitch * (sound->everywhere ? 1 : random_.between(0.93F, 1.07F));
        const float pan = widestPan * std::clamp(offset.x / (viewSize.x / 2), -1.0F, 1.0F);
        (rival == heard_.end() ? heard_.emplace_back() : *rival) = {sound->name, gain, pitch, pan};
    }
    return heard_;
}

} // namespace stockade
