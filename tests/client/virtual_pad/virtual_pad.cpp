#include "tests/client/virtual_pad/virtual_pad.hpp"

#include <stdexcept>

namespace stockade {

VirtualPad::VirtualPad(PadMake make) {
    SDL_VirtualJoystickDesc description{};
    description.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION;
    description.type = SDL_JOYSTICK_TYPE_GAMECONTROLLER;
    description.naxes = SDL_CONTROLLER_AXIS_MAX;
    description.nbuttons = SDL_CONTROLLER_BUTTON_MAX;
    description.vendor_id = make.vendor;
    description.product_id = make.product;
    joystick_ = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
    if (joystick_ == nullptr) throw std::runtime_error(SDL_GetError());
}

VirtualPad::~VirtualPad() {
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
        if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(joystick_))
            SDL_JoystickDetachVirtual(index);
    }
    SDL_JoystickClose(joystick_);
}

void VirtualPad::set(const char* control, float value) {
    const SDL_GameControllerAxis axis = SDL_GameControllerGetAxisFromString(control);
    const float position =
        axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT ? 2 * value - 1 : value; // A trigger rests at an end.
    const int result =
        axis == SDL_CONTROLLER_AXIS_INVALID
            ? SDL_JoystickSetVirtualButton(joystick_, SDL_GameControllerGetButtonFromString(control), value > 0 ? 1 : 0)
            : SDL_JoystickSetVirtualAxis(joystick_, axis, static_cast<Sint16>(position * SDL_JOYSTICK_AXIS_MAX));
    if (result != 0) throw std::runtime_error(SDL_GetError());
}

} // namespace stockade
