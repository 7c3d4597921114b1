#pragma once

#include "client/app/match/mod_media.hpp"
#include "client/app/menu/backdrop.hpp"
#include "client/app/screen_flow.hpp"
#include "client/app/window/display.hpp"
#include "client/app/window/frame_trace.hpp"
#include "client/app/window/gamepads.hpp"
#include "client/app/window/screen_canvas.hpp"
#include "client/audio/audio.hpp"

namespace stockade {

/// The window, its devices, and the frame that joins them to the menus or the match.
class Game {
public:
    Game(const Launch& launch, Profile& profile);

    /// `seconds` is the time since the previous frame.
    void frame(Instant now, float seconds);

    [[nodiscard]] bool quitting() const { return screens_.quitting(); }
    [[nodiscard]] bool focused() const { return devices_.focused(); }
    /// Leaves the match and saves. Gives the exit status, which is 1 if something could not be saved.
    [[nodiscard]] int finish() { return screens_.finish(); }

private:
    void applyPreferences();
    [[nodiscard]] DeviceInput pollDevices(float seconds);
    void handleEvents(const DeviceInput& devices, Instant now);
    void drawInterface(const DeviceInput& devices);
    void present(const DeviceInput& devices);
    void trace(const DeviceInput& devices);

    Profile& profile_;
    std::optional<Resolution> windowFlag_; ///< From --window. It holds until the player changes the display settings.
    DisplayChoice displayBefore_;          ///< The setting as it was in the last frame.
    std::optional<FrameTrace> trace_;
    Art art_;
    Audio audio_;
    ModMedia modMedia_{art_, audio_};
    Display display_{art_.applicationIcon()};
    Devices devices_;
    Gamepads gamepads_;
    ScreenCanvas canvas_{art_};
    Backdrop backdrop_{art_};
    ui::Feedback feedback_;
    ScreenFlow screens_;
};

} // namespace stockade
