#pragma once

#include "client/ui/widgets/gui.hpp"

namespace stockade::ui {

struct Playback {
    double position = 0; ///< Seconds.
    double length = 0;
    float speed = 1;
    bool paused = false;
};

/// A replay's controls, along the bottom of the screen. Gives the playback that the player wants.
[[nodiscard]] Playback showReplayBar(Gui& gui, Playback playback);

} // namespace stockade::ui
