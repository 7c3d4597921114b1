#pragma once

#include "client/audio/sounds.hpp"
#include "shared/math/random.hpp"

#include <map>
#include <span>

namespace stockade {

/// A sound as it reaches the listener.
struct Heard {
    std::string_view name;
    float gain = 1;
    float pitch = 1;
    float pan = 0; ///< From -1, left, to 1.
};

/// Decides which cues are heard, how loudly and from which side. It needs no sound device.
class Ear {
public:
    static constexpr float earshot = 900; ///< Pixels.

    /// Call it once a frame. Of the cues that share a sound, only the loudest is heard. Good until the next call.
    std::span<const Heard> listen(std::span<const Cue> cues, const Rules& rules, Vec2 listener, float seconds);

private:
    struct Echo {
        float gain = 0;
        float left = 0; ///< Seconds.
    };

    std::map<std::string_view, Echo> echoes_; ///< The sounds that are resting.
    std::vector<Heard> heard_;
    Random random_;
};

} // namespace stockade
