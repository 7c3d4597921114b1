#include "client/app/window/gamepads.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <array>
#include <cmath>
#include <string_view>

namespace stockade {
namespace {

/// In the order of SDL_GameControllerButton.
constexpr std::array buttonKeys{"Pad A"_key,     "Pad B"_key,     "Pad X"_key,    "Pad Y"_key,    "Pad Back"_key,
                                "Pad Guide"_key, "Pad Start"_key, "Pad LS"_key,   "Pad RS"_key,   "Pad LB"_key,
                                "Pad RB"_key,    "Pad Up"_key,    "Pad Down"_key, "Pad Left"_key, "Pad Right"_key};
static_assert(buttonKeys.size() == SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1);
static_assert(static_cast<int>(PadAxis::RightTrigger) == SDL_CONTROLLER_AXIS_TRIGGERRIGHT);

constexpr float deliberateTilt = 0.5F;

Key keyOfButton(std::size_t button) {
    // Games put on a PlayStation pad's touchpad what they put on the View button of an Xbox pad.
    if (button == SDL_CONTROLLER_BUTTON_TOUCHPAD) return "Pad Back"_key;
    return button < buttonKeys.size() ? buttonKeys[button] : Key::None;
}

/// When Steam runs the game, it hides the Deck's controls behind a pad of its own, and sets a variable.
bool isSteamDeck(SDL_GameController* pad) {
    constexpr Uint16 valve = 0x28DE;
    constexpr Uint16 deck = 0x1205;
    const char* onDeck = SDL_getenv("SteamDeck");
    return SDL_GameControllerGetVendor(pad) == valve &&
           (SDL_GameControllerGetProduct(pad) == deck || (onDeck != nullptr && std::string_view(onDeck) == "1"));
}

PadFamily familyOf(SDL_GameController* pad) {
    if (isSteamDeck(pad)) return PadFamily::SteamDeck;
    switch (SDL_GameControllerGetType(pad)) {
    case SDL_CONTROLLER_TYPE_XBOX360: return PadFamily::Xbox360;
    case SDL_CONTROLLER_TYPE_PS3: return PadFamily::PlayStation3;
    case SDL_CONTROLLER_TYPE_PS4: return PadFamily::PlayStation4;
    case SDL_CONTROLLER_TYPE_PS5: return PadFamily::PlayStation5;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_LEFT:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: return PadFamily::Switch;
    default: return PadFamily::Xbox;
    }
}

} // namespace

Gamepads::Gamepads() {
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1"); // SDL has no window whose focus it could follow.
    SDL_SetHint(SDL_HINT_JOYSTICK_THREAD, "1");                  // Nor, on Windows, a loop that takes its messages.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "1"); // A Switch pad's A is the button that says A.
    SDL_Init(SDL_INIT_GAMECONTROLLER);
}

Gamepads::~Gamepads() { SDL_Quit(); }

bool Gamepads::listensTo(std::int32_t pad, bool deliberate, Devices& devices) {
    if (inUse_ == pad) return true;
    SDL_GameController* controller = SDL_GameControllerFromInstanceID(pad);
    if (!deliberate || controller == nullptr) return false;
    inUse_ = pad;
    devices.usePad(familyOf(controller));
    return true;
}

void Gamepads::poll(Devices& devices) {
    for (SDL_Event event{}; SDL_PollEvent(&event) != 0;) {
        switch (event.type) {
        case SDL_CONTROLLERDEVICEADDED:
            if (SDL_GameController* pad = SDL_GameControllerOpen(event.cdevice.which)) {
                listensTo(SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad)), !inUse_, devices);
            }
            break;
        case SDL_CONTROLLERDEVICEREMOVED:
            SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event.cdevice.which));
            if (inUse_ != event.cdevice.which) break;
            inUse_.reset();
            devices.losePad();
            break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP: {
            const bool down = event.type == SDL_CONTROLLERBUTTONDOWN;
            if (listensTo(event.cbutton.which, down, devices)) devices.set(keyOfButton(event.cbutton.button), down);
            break;
        }
        case SDL_CONTROLLERAXISMOTION: {
            const float tilt = static_cast<float>(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX;
            if (listensTo(event.caxis.which, std::abs(tilt) > deliberateTilt, devices)) {
                devices.tilt(static_cast<PadAxis>(event.caxis.axis), tilt);
            }
            break;
        }
        default: break;
        }
    }
}

} // namespace stockade
