#include "client/audio/listener.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr float fullWithin = 120; ///< Pixels.
constexpr float widestPan = 0.8F; ///< Nothing is in one ear alone.
constexpr float cutsIn = 2; ///< So much louder, a sound does not wait for its rest: a far fight hides no near one.

float carriedOver(float pixels) {
    const float left = std::clamp((Ear::earshot - pixels) / (Ear::earshot - fullWithin), 0.0F, 1.0F);
    return left * left;
}

} // namespace

std::span<const Heard> Ear::listen(std::span<const Cue> cues, const Rules& rules, Vec2 listener, float seconds) {
    for (auto& [name, echo] : echoes_) echo.left -= seconds;
    std::erase_if(echoes_, [](const auto& entry) { return entry.second.left <= 0; });
    heard_.clear();
    for (const Cue& cue : cues) {
        const std::optional<Sound> sound = soundOf(cue, rules);
        if (!sound) continue;
        const Vec2 offset = sound->everywhere || cue.own ? Vec2{} : cue.position - listener;
        const float gain = sound->gain * carriedOver(length(offset));
        const auto rival = std::ranges::find(heard_, sound->name, &Heard::name);
        Echo& echo = echoes_[sound->name];
        if (gain <= echo.gain * (rival == heard_.end() ? cutsIn : 1)) continue;
        echo = {gain, sound->rest};
        // A sound that is the same each time tires the ear.
        const float pitch = sound->pitch * (sound->everywhere ? 1 : random_.between(0.93F, 1.07F));
        const float pan = widestPan * std::clamp(offset.x / (viewSize.x / 2), -1.0F, 1.0F);
        (rival == heard_.end() ? heard_.emplace_back() : *rival) = {sound->name, gain, pitch, pan};
    }
    return heard_;
}

} // namespace stockade
