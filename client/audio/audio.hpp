#pragma once

#include "client/audio/sounds.hpp"
#include "shared/world/view/scene.hpp"

#include <memory>

namespace stockade {

/// Each volume is from 0 to 1.
struct Volumes {
    float master = 1;
    float effects = 1;
    float music = 1;
};

/// Plays sound effects and music. With no sound device it does nothing and prints nothing. Make only one.
class Audio {
public:
    /// Throws BadInput, naming the file, if a sound is damaged.
    Audio();
    ~Audio();

    [[nodiscard]] bool hasDevice() const { return device_ != nullptr; }
    void setVolumes(Volumes volumes);
    void play(InterfaceSound sound);

    /// Call one of these two each frame. playMatch() plays the cues as heard from `position`, the middle of the view,
    /// over the music of the day or the night.
    void playMatch(const Scene& scene, std::span<const Cue> cues, Vec2 position, float seconds);
    void playMenu(float seconds);

private:
    class Device;
    std::unique_ptr<Device> device_;
};

} // namespace stockade
