#pragma once

#include "client/audio/sounds.hpp"
#include "shared/math/random.hpp"

#include <map>
#include <memory>
#include <span>
#include <utility>

namespace stockade {

class ModSounds;

/// A sound with its gain and pan worked out for the listener's position.
struct PlacedSound {
    std::string_view name;
    float gain = 1;
    float pitch = 1;
    float pan = 0; ///< From -1 (left) to 1 (right).
};

/// Decides which cues are heard, how loudly and from which side. It needs no sound device.
class Listener {
public:
    static constexpr float earshot = 900; ///< Pixels.

    /// The sounds of mods are heard in place of the game's own.
    explicit Listener(std::shared_ptr<const ModSounds> mods = nullptr) : mods_(std::move(mods)) {}
    [[nodiscard]] const std::shared_ptr<const ModSounds>& mods() const { return mods_; }

    /// Call it once a frame. The result is valid until the next call.
    std::span<const PlacedSound> listen(std::span<const Cue> cues, const Rules& rules, Vec2 position, float seconds);

private:
    struct Cooldown {
        float gain = 0;
        float left = 0; ///< Seconds.
    };

    std::shared_ptr<const ModSounds> mods_;
    std::map<std::string_view, Cooldown> cooldowns_; ///< By the sound's name.
    std::vector<PlacedSound> heard_;
    Random random_;
};

} // namespace stockade
