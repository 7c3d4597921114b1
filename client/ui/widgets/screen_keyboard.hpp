// The on-screen keyboard, for a player who has only a gamepad.
//
// It stands between the gamepad and a page, and turns buttons into the events that a real keyboard would have sent.
// So a text field needs to know nothing of it, beyond calling for it.
#pragma once

#include "client/ui/widgets/gui.hpp"

namespace stockade::ui {

class ScreenKeyboard {
public:
    static constexpr int columns = 12;
    static constexpr int letterRows = 4;

    /// Gives the event for the page in place of `event`. It resets `call` to close, as it does for a real key.
    [[nodiscard]] InputEvent translate(const InputEvent& event, std::optional<KeyboardCall>& call, Feedback& feedback);
    void draw(Canvas& canvas, const KeyboardCall& call) const;

private:
    enum class Control : std::uint8_t { Shift, Alphabet, Space, Erase, Done };

    void move(Command command);
    [[nodiscard]] std::string letterAt(int row, int column) const;
    [[nodiscard]] std::optional<Control> controlFor(Key key) const;

    int row_ = 1; ///< The row under the letters holds the controls.
    int column_ = 0;
    std::size_t alphabet_ = 0;
    bool shifted_ = false;
};

} // namespace stockade::ui
