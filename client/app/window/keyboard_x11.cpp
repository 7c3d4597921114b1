// X sends a window's keys to every client that asks for them, so they are read here on a connection of our own.

#include "client/app/window/keyboard.hpp"

#include <algorithm>
#include <array>
#include <clocale>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <stdexcept>
#include <string_view>
#include <utility>

// Last, since they define macros with everyday names.
#include <X11/XKBlib.h>
#include <X11/Xutil.h>
#include <X11/keysym.h>
#include <xkbcommon/xkbcommon.h>
#undef None

namespace stockade {
namespace {

using XConnection = std::unique_ptr<::Display, decltype(&XCloseDisplay)>;

// clang-format off
/// XKB's names for the positions of the keys that type, in the order of keyNames.
constexpr std::array<std::string_view, characterKeyCount> positionNames{
    "AE01", "AE02", "AE03", "AE04", "AE05", "AE06", "AE07", "AE08", "AE09", "AE10", "AE11", "AE12",
    "AD01", "AD02", "AD03", "AD04", "AD05", "AD06", "AD07", "AD08", "AD09", "AD10", "AD11", "AD12",
    "AC01", "AC02", "AC03", "AC04", "AC05", "AC06", "AC07", "AC08", "AC09", "AC10", "AC11",
    "AB01", "AB02", "AB03", "AB04", "AB05", "AB06", "AB07", "AB08", "AB09", "AB10",
    "TLDE", "BKSL", "LSGT", "AB11", "AE13"};

/// The other keys go by their symbols, so that a Caps Lock which the user has made into Escape is Escape.
constexpr auto keysBySymbol = std::to_array<std::pair<KeySym, Key>>({
    {XK_Escape, "Escape"_key}, {XK_Control_L, "Ctrl"_key}, {XK_Shift_L, "Shift"_key}, {XK_Alt_L, "Alt"_key},
    {XK_Super_L, "Super"_key}, {XK_Control_R, "Right Ctrl"_key}, {XK_Shift_R, "Right Shift"_key},
    {XK_Alt_R, "Right Alt"_key}, {XK_ISO_Level3_Shift, "Right Alt"_key}, {XK_Super_R, "Right Super"_key},
    {XK_Menu, "Menu"_key}, {XK_Caps_Lock, "Caps Lock"_key}, {XK_space, "Space"_key}, {XK_Return, "Enter"_key},
    {XK_KP_Enter, "Enter"_key}, {XK_BackSpace, "Backspace"_key}, {XK_Tab, "Tab"_key}, {XK_Prior, "Page Up"_key},
    {XK_Next, "Page Down"_key}, {XK_End, "End"_key}, {XK_Home, "Home"_key}, {XK_Insert, "Insert"_key},
    {XK_Delete, "Delete"_key}, {XK_KP_Add, "Num +"_key}, {XK_KP_Subtract, "Num -"_key}, {XK_KP_Multiply, "Num *"_key},
    {XK_KP_Divide, "Num /"_key}, {XK_Left, "Left"_key}, {XK_Right, "Right"_key}, {XK_Up, "Up"_key},
    {XK_Down, "Down"_key}, {XK_KP_Insert, "Num 0"_key}, {XK_KP_End, "Num 1"_key}, {XK_KP_Down, "Num 2"_key},
    {XK_KP_Next, "Num 3"_key}, {XK_KP_Left, "Num 4"_key}, {XK_KP_Begin, "Num 5"_key}, {XK_KP_Right, "Num 6"_key},
    {XK_KP_Home, "Num 7"_key}, {XK_KP_Up, "Num 8"_key}, {XK_KP_Prior, "Num 9"_key}, {XK_Pause, "Pause"_key}});

/// The accents of the dead keys from XK_dead_grave to XK_dead_ogonek.
constexpr std::u32string_view deadAccents = U"`´^~¯˘˙¨˚˝ˇ¸˛";
// clang-format on

char32_t characterOf(KeySym symbol) {
    if (symbol >= XK_dead_grave && symbol <= XK_dead_ogonek) return deadAccents[symbol - XK_dead_grave];
    return xkb_keysym_to_utf32(static_cast<xkb_keysym_t>(symbol));
}

Key keyWithSymbol(KeySym symbol) {
    if (symbol >= XK_F1 && symbol <= XK_F15) return "F1"_key + static_cast<int>(symbol - XK_F1);
    if (symbol >= XK_KP_0 && symbol <= XK_KP_9) return "Num 0"_key + static_cast<int>(symbol - XK_KP_0);
    const auto* found = std::ranges::find(keysBySymbol, symbol, &std::pair<KeySym, Key>::first);
    return found == keysBySymbol.end() ? Key::None : found->second;
}

XConnection connectToX() {
    XConnection connection(XOpenDisplay(nullptr), XCloseDisplay);
    if (!connection) throw std::runtime_error("the display does not answer");
    return connection;
}

struct Keymap {
    std::map<unsigned, Key> keys; ///< By X's key code.
    KeyboardLayout layout{};
};

/// X calls each of the layouts that a user switches between a group.
Keymap readKeymap(::Display* connection, int group) {
    const auto release = [](XkbDescPtr map) { XkbFreeKeyboard(map, 0, True); };
    const std::unique_ptr<XkbDescRec, decltype(release)> map(
        XkbGetMap(connection, XkbKeyTypesMask | XkbKeySymsMask, XkbUseCoreKbd));
    if (!map || XkbGetNames(connection, XkbKeyNamesMask, map.get()) != Success) {
        throw std::runtime_error("the display has no XKB extension, which the keyboard needs");
    }
    Keymap keymap;
    for (unsigned code = map->min_key_code; code <= map->max_key_code; ++code) {
        const int groups = XkbKeyNumGroups(map, code);
        const auto symbolAt = [&](int level) -> KeySym {
            if (groups == 0 || level >= XkbKeyGroupsWidth(map, code)) return NoSymbol;
            return XkbKeySymEntry(map, code, level, group % groups);
        };
        const char* name = map->names->keys[code].name;
        const auto* position =
            std::ranges::find(positionNames, std::string_view(name, strnlen(name, XkbKeyNameLength)));
        if (position == positionNames.end()) {
            keymap.keys[code] = keyWithSymbol(symbolAt(0));
            continue;
        }
        const auto row = position - positionNames.begin();
        keymap.keys[code] = static_cast<Key>(row);
        keymap.layout[row] = {characterOf(symbolAt(0)), characterOf(symbolAt(1))};
    }
    return keymap;
}

/// Xlib takes its dead keys from the locale. The locale is put back at once, since the rest of the program counts on
/// that of C: in the Turkish one, the small letter of I is not i.
XIM openInputMethod(::Display* connection, const std::string& modifiers) {
    const std::string before = std::setlocale(LC_CTYPE, nullptr);
    const char* locale = std::setlocale(LC_CTYPE, "");
    if (locale == nullptr || std::string_view(locale) == "C" || XSupportsLocale() == False) {
        std::setlocale(LC_CTYPE, "C.UTF-8");
    }
    XSetLocaleModifiers(modifiers.c_str());
    XIM method = XOpenIM(connection, nullptr, nullptr, nullptr);
    XSetLocaleModifiers("@im=none");
    // Where the user's input method is not running, Xlib's own has dead keys at least.
    if (method == nullptr) method = XOpenIM(connection, nullptr, nullptr, nullptr);
    std::setlocale(LC_CTYPE, before.c_str());
    return method;
}

} // namespace

class Keyboard::Reader {
public:
    Keymap keymap;

    Reader() {
        // SFML would pass each key to the input method a second time.
        if (const char* named = std::getenv("XMODIFIERS")) modifiers_ = named;
        setenv("XMODIFIERS", "@im=none", 1);
        XkbQueryExtension(x(), nullptr, &xkbEvent_, nullptr, nullptr, nullptr);
        XkbSetDetectableAutoRepeat(x(), True, nullptr);
        constexpr unsigned mapEvents = XkbNewKeyboardNotifyMask | XkbMapNotifyMask;
        XkbSelectEvents(x(), XkbUseCoreKbd, mapEvents, mapEvents);
        XkbSelectEventDetails(x(), XkbUseCoreKbd, XkbStateNotify, XkbGroupStateMask, XkbGroupStateMask);
        refreshKeymap();
    }

    void attach(::Window window) {
        window_ = window;
        XSelectInput(x(), window, KeyPressMask | KeyReleaseMask | FocusChangeMask);
        openContext();
        XSync(x(), False);
    }

    void detach() {
        if (context_ != nullptr) XDestroyIC(std::exchange(context_, nullptr));
        if (method_ != nullptr) XCloseIM(std::exchange(method_, nullptr));
        XSync(x(), False);
        window_ = 0;
        caret_.reset();
        releaseAll();
    }

    std::vector<Keystroke> poll() {
        bool typed = false;
        while (XPending(x()) > 0) {
            XEvent event{};
            XNextEvent(x(), &event);
            const bool key = event.type == KeyPress || event.type == KeyRelease;
            if (key && keymapChanged_) refreshKeymap();
            if (key) {
                typed = takeKey(event) || typed;
            } else if (XFilterEvent(&event, 0) == False) {
                takeOther(event);
            }
        }
        if (keymapChanged_) refreshKeymap();
        if (typed) releaseKeysThatAreUp();
        return std::exchange(strokes_, {});
    }

    void setCaret(std::optional<Vec2> caret) {
        const std::optional<Vec2> before = std::exchange(caret_, caret);
        if (before == caret || window_ == 0) return;
        if (caret && !before && method_ == nullptr) openContext();
        if (context_ == nullptr) return;
        if (!caret) {
            XFree(Xutf8ResetIC(context_));
            return XUnsetICFocus(context_);
        }
        if (!before) XSetICFocus(context_);
        XPoint spot{static_cast<short>(caret->x), static_cast<short>(caret->y)};
        XVaNestedList attributes = XVaCreateNestedList(0, XNSpotLocation, &spot, nullptr);
        XSetICValues(context_, XNPreeditAttributes, attributes, nullptr);
        XFree(attributes);
    }

private:
    [[nodiscard]] ::Display* x() const { return connection_.get(); }

    void refreshKeymap() {
        XkbStateRec state{};
        XkbGetState(x(), XkbUseCoreKbd, &state);
        keymap = readKeymap(x(), state.group);
        keymapChanged_ = false;
    }

    void openContext() {
        method_ = openInputMethod(x(), modifiers_);
        if (method_ == nullptr) return;
        // Xlib frees both when the input method's program ends.
        const XIMCallback forget{reinterpret_cast<XPointer>(this),
                                 [](XIM /*method*/, XPointer self, XPointer /*data*/) {
                                     reinterpret_cast<Reader*>(self)->method_ = nullptr;
                                     reinterpret_cast<Reader*>(self)->context_ = nullptr;
                                 }};
        XSetIMValues(method_, XNDestroyCallback, &forget, nullptr);
        context_ = XCreateIC(method_, XNClientWindow, window_, XNFocusWindow, window_, XNInputStyle,
                             XIMPreeditNothing | XIMStatusNothing, nullptr);
    }

    std::string textOf(XKeyEvent& key) {
        std::string text(64, '\0');
        if (context_ == nullptr) {
            KeySym symbol = NoSymbol;
            XLookupString(&key, nullptr, 0, &symbol, nullptr);
            xkb_keysym_to_utf8(static_cast<xkb_keysym_t>(symbol), text.data(), text.size());
            return text.substr(0, text.find('\0'));
        }
        Status status = XBufferOverflow;
        while (status == XBufferOverflow) {
            text.resize(
                Xutf8LookupString(context_, &key, text.data(), static_cast<int>(text.size()), nullptr, &status));
        }
        return text;
    }

    /// An input method hands back the keys that it does not want, and its text as a key with no code. Those must pass
    /// through its filter again, even if the typing has ended meanwhile. True if the key went to the filter.
    bool takeKey(XEvent& event) {
        XKeyEvent& key = event.xkey;
        const unsigned code = key.keycode;
        const bool handedBack = code == 0 || (filteredAt_ && static_cast<std::int32_t>(key.time - *filteredAt_) <= 0);
        const bool offered = caret_ || handedBack;
        if (offered && !handedBack) filteredAt_ = key.time;
        if (event.type == KeyRelease) release(code);
        if ((offered && XFilterEvent(&event, 0) == True) || event.type == KeyRelease) return offered;
        const auto known = keymap.keys.find(code);
        const Key pressed = known == keymap.keys.end() ? Key::None : known->second;
        if (pressed != Key::None) down_.try_emplace(code, pressed);
        strokes_.push_back({pressed, true, (key.state & ShiftMask) != 0, (key.state & ControlMask) != 0, textOf(key)});
        return offered;
    }

    void takeOther(XEvent& event) {
        if (event.type == xkbEvent_) {
            XkbRefreshKeyboardMapping(reinterpret_cast<XkbMapNotifyEvent*>(&event));
            keymapChanged_ = true;
        } else if (event.type == FocusOut) {
            releaseAll();
            if (caret_ && context_ != nullptr) XUnsetICFocus(context_);
        } else if (event.type == FocusIn && caret_ && context_ != nullptr) {
            XSetICFocus(context_);
        }
    }

    void release(unsigned code) {
        if (const auto held = down_.extract(code)) strokes_.push_back({held.mapped(), false});
    }

    void releaseAll() {
        while (!down_.empty()) release(down_.begin()->first);
    }

    /// An input method may hand a key back after it has come up.
    void releaseKeysThatAreUp() {
        std::array<char, 32> bits{};
        XQueryKeymap(x(), bits.data());
        for (unsigned code = 0; code < bits.size() * 8; ++code) {
            if ((static_cast<unsigned char>(bits[code / 8]) & (1U << (code % 8))) == 0) release(code);
        }
    }

    XConnection connection_ = connectToX();
    int xkbEvent_ = -1;
    bool keymapChanged_ = false;
    std::string modifiers_; ///< XMODIFIERS, which names the user's input method.
    ::Window window_ = 0;
    XIM method_ = nullptr;
    XIC context_ = nullptr;
    std::optional<Vec2> caret_;
    std::optional<Time> filteredAt_; ///< The time of the latest key that was offered to the input method.
    std::map<unsigned, Key> down_;   ///< By key code.
    std::vector<Keystroke> strokes_;
};

Keyboard::Keyboard() : reader_(std::make_unique<Reader>()) {}
Keyboard::~Keyboard() { detach(); }
void Keyboard::attach(sf::WindowHandle window) { reader_->attach(window); }
void Keyboard::detach() { reader_->detach(); }
std::vector<Keystroke> Keyboard::poll() { return reader_->poll(); }
void Keyboard::setCaret(std::optional<Vec2> caret) { reader_->setCaret(caret); }
const KeyboardLayout& Keyboard::layout() const { return reader_->keymap.layout; }

KeyboardLayout latinLayout() {
    const XConnection connection = connectToX();
    for (int group = 0; group < XkbNumKbdGroups; ++group) {
        const KeyboardLayout layout = readKeymap(connection.get(), group).layout;
        if (std::ranges::count(layout, U'a', &KeyLegend::plain) > 0) return layout;
    }
    return readKeymap(connection.get(), 0).layout;
}

} // namespace stockade
