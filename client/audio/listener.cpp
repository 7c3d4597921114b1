// Positional sound and voice limiting.
//
// A horde makes far more cues than there are voices, and one sound played many times at once is only noise. Each cue is
// faded and panned by its offset from the listener. Of the cues that share a sound only the loudest plays, and that
// sound then has a cooldown.
//
// So a frame starts each sound at most once, however many units there are.

#include "client/audio/listener.hpp"

#include "client/audio/mod_sounds.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr float fullWithin = 120; ///< Pixels within which a sound has its full gain.
constexpr float widestPan = 0.8F; ///< Under 1, so that no sound is in one ear alone.
/// A sound this many times louder than its last playing ignores its cooldown, so a far fight cannot mask a near one.
constexpr float cutsIn = 2;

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
        std::optional<Sound> sound = mods_ ? mods_->soundOf(cue, rules) : std::nullopt;
        if (!sound) sound = soundOf(cue, rules);
        if (!sound) continue;
        const Vec2 offset = sound->everywhere || cue.own ? Vec2{} : cue.position - position;
        const float gain = sound->gain * gainAt(length(offset));
        const auto rival = std::ranges::find(heard_, sound->name, &PlacedSound::name);
        Cooldown& cooldown = cooldowns_[sound->name];
        if (gain <= cooldown.gain * (rival == heard_.end() ? cutsIn : 1)) continue;
        cooldown = {gain, sound->cooldown};
        // The pitch varies a little, so that repeats do not sound mechanical.
        const float pitch = sound->pitch * (sound->everywhere ? 1 : random_.between(0.93F, 1.07F));
        const float pan = widestPan * std::clamp(offset.x / (viewSize.x / 2), -1.0F, 1.0F);
        PlacedSound& placed = rival == heard_.end() ? heard_.emplace_back() : *rival;
        placed = PlacedSound{sound->name, gain, pitch, pan};
    }
    return heard_;
}

} // namespace stockade
