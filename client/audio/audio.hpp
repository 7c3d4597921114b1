#pragma once

#include "client/audio/sounds.hpp"
#include "shared/world/view/scene.hpp"

#include <future>
#include <memory>
#include <utility>

namespace stockade {

class ModSounds;

/// Each volume is from 0 to 1.
struct Volumes {
    float master = 1;
    float effects = 1;
    float music = 1;
};

/// Plays sound effects and music. With no sound device it prints nothing, and waits for one. Make only one.
class Audio {
public:
    /// Throws BadInput, naming the file, if a sound is damaged.
    Audio();
    ~Audio();

    [[nodiscard]] bool hasDevice() const { return device_ != nullptr; }
    /// Call it each frame, since a new device starts without them.
    void setVolumes(Volumes volumes);
    void play(InterfaceSound sound);
    /// Null for none.
    void setMods(std::shared_ptr<const ModSounds> mods) { mods_ = std::move(mods); }

    /// Call one of these two each frame. playMatch() plays the cues as heard from `position`, the middle of the view,
    /// over the music of the day or the night.
    void playMatch(const Scene& scene, std::span<const Cue> cues, Vec2 position, float seconds);
    void playMenu(float seconds);

private:
    class Device;

    void followDevice(float seconds);

    std::shared_ptr<const ModSounds> mods_;
    std::unique_ptr<Device> device_;
    std::future<std::unique_ptr<Device>> opening_;
    float sinceTry_ = 0; ///< Seconds since a device was last looked for.
};

} // namespace stockade
