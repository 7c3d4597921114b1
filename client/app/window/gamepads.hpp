// Gamepads, through SDL's game controller module.
//
// Each make of pad numbers its buttons in its own way, and differently again with each driver. SDL's database turns
// them all into one layout, and tells the make, which decides the prompts. Nothing else of SDL is started.
//
// Any number may be plugged in, at any time. Only the one that was last used is listened to, so that the drifting
// stick of another cannot fight it.
#pragma once

#include "client/app/window/devices.hpp"

#include <cstdint>
#include <optional>

namespace stockade {

/// Make only one. If SDL cannot start, there are no gamepads.
class Gamepads {
public:
    Gamepads();
    ~Gamepads();
    Gamepads(const Gamepads&) = delete;
    Gamepads& operator=(const Gamepads&) = delete;

    /// Passes on all that has happened since the last call.
    void poll(Devices& devices);

private:
    /// Whether to listen to a pad, which takes over if what it did was `deliberate`.
    bool listensTo(std::int32_t pad, bool deliberate, Devices& devices);

    std::optional<std::int32_t> inUse_; ///< SDL's instance number.
};

} // namespace stockade
