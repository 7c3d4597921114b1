#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>

namespace stockade {

/// The numbers by which USB knows a make of gamepad.
struct PadMake {
    Uint16 vendor = 0;
    Uint16 product = 0;
};

inline constexpr PadMake xbox360Pad{0x045E, 0x028E};
inline constexpr PadMake xboxSeriesPad{0x045E, 0x0B12};
inline constexpr PadMake dualShock4{0x054C, 0x09CC};
inline constexpr PadMake dualSense{0x054C, 0x0CE6};
inline constexpr PadMake switchProPad{0x057E, 0x2009};
inline constexpr PadMake steamDeck{0x28DE, 0x1205};

/// One of SDL's virtual joysticks, which is plugged in for as long as it lives. SDL must have been started.
class VirtualPad {
public:
    explicit VirtualPad(PadMake make);
    ~VirtualPad();
    VirtualPad(const VirtualPad&) = delete;
    VirtualPad& operator=(const VirtualPad&) = delete;

    /// Moves a button or an axis, by SDL's name for it, such as "dpup" or "leftx". A button is down at 1.
    void set(const char* control, float value);

private:
    SDL_Joystick* joystick_ = nullptr;
};

} // namespace stockade
