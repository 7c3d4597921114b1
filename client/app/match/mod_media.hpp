#pragma once

#include "client/audio/audio.hpp"
#include "client/render/sprites/art.hpp"

namespace stockade {

/// Keeps the window's pictures and sounds in step with those of the match's mods.
class ModMedia {
public:
    ModMedia(Art& art, Audio& audio) : art_(art), audio_(audio) {}

    /// Call it each frame. When the media have changed, gives what to tell the player of files that cannot be used.
    [[nodiscard]] std::vector<std::string> follow(const std::shared_ptr<const MatchMedia>& media);

private:
    Art& art_;
    Audio& audio_;
    std::shared_ptr<const MatchMedia> media_;
};

} // namespace stockade
