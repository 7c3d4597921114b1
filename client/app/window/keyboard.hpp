// The keyboard, read from the system itself.
//
// SFML 2.5 reports a key by the Latin letter that it types, so other alphabets have no keys at all, and it passes on
// only the first character of what an input method gives. So SFML's key and text events are ignored, and each system
// has a source file that reads the window's keys by position, the layout's labels, and typed text.
//
// An input method is given keys only while a text field has the focus, or else it would take W, A, S and D for the
// start of a word. Every key that is reported down is later reported up, whatever becomes of the focus.
#pragma once

#include "client/profile/settings/key_labels.hpp"
#include "shared/math/vec2.hpp"

#include <SFML/Window/WindowHandle.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace stockade {

/// A key that went down, repeated or came up; or text alone, from an input method or a dead key.
struct Keystroke {
    Key key = Key::None;
    bool down = true;
    bool shift = false;
    bool control = false;
    std::string text; ///< UTF-8.
};

/// Make it before the first window, and make only one.
class Keyboard {
public:
    Keyboard();
    ~Keyboard();

    /// Reads the keys of a window, until detach(), which must come before the window is destroyed.
    void attach(sf::WindowHandle window);
    void detach();

    /// What was pressed since the last call. Call it after the window's own events have been polled.
    [[nodiscard]] std::vector<Keystroke> poll();
    /// Says where text is being typed, in the window's pixels, for an input method to show its choices. None ends it.
    void setCaret(std::optional<Vec2> caret);
    /// The layout in use at the last poll().
    [[nodiscard]] const KeyboardLayout& layout() const;

private:
    class Reader;
    std::unique_ptr<Reader> reader_;
};

/// The first of the user's layouts that has Latin letters, or else the first of all. Needs a display.
[[nodiscard]] KeyboardLayout latinLayout();

} // namespace stockade
