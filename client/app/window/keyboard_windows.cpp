// The window's messages are read by a procedure of our own, which then passes them on to SFML's.

#include "client/app/window/keyboard.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

// Last, since it defines macros with everyday names.
#include <windows.h>

namespace stockade {
namespace {

// clang-format off
/// The scan codes of the keys that type, in the order of keyNames.
constexpr std::array<UINT, characterKeyCount> scanCodes{
    0x02, 0x03, 0x04, 0x05, 0x06, 0x07, 0x08, 0x09, 0x0A, 0x0B, 0x0C, 0x0D,
    0x10, 0x11, 0x12, 0x13, 0x14, 0x15, 0x16, 0x17, 0x18, 0x19, 0x1A, 0x1B,
    0x1E, 0x1F, 0x20, 0x21, 0x22, 0x23, 0x24, 0x25, 0x26, 0x27, 0x28,
    0x2C, 0x2D, 0x2E, 0x2F, 0x30, 0x31, 0x32, 0x33, 0x34, 0x35,
    0x29, 0x2B, 0x56, 0x73, 0x7D};

/// From "Num 0" to "Num 9", which Num Lock must not change.
constexpr std::array<UINT, 10> numberPadCodes{0x52, 0x4F, 0x50, 0x51, 0x4B, 0x4C, 0x4D, 0x47, 0x48, 0x49};

constexpr auto keysByVirtualCode = std::to_array<std::pair<WPARAM, Key>>({
    {VK_ESCAPE, "Escape"_key}, {VK_LWIN, "Super"_key}, {VK_RWIN, "Right Super"_key}, {VK_APPS, "Menu"_key},
    {VK_CAPITAL, "Caps Lock"_key}, {VK_SPACE, "Space"_key}, {VK_RETURN, "Enter"_key}, {VK_BACK, "Backspace"_key},
    {VK_TAB, "Tab"_key}, {VK_PRIOR, "Page Up"_key}, {VK_NEXT, "Page Down"_key}, {VK_END, "End"_key},
    {VK_HOME, "Home"_key}, {VK_INSERT, "Insert"_key}, {VK_DELETE, "Delete"_key}, {VK_ADD, "Num +"_key},
    {VK_SUBTRACT, "Num -"_key}, {VK_MULTIPLY, "Num *"_key}, {VK_DIVIDE, "Num /"_key}, {VK_LEFT, "Left"_key},
    {VK_RIGHT, "Right"_key}, {VK_UP, "Up"_key}, {VK_DOWN, "Down"_key}, {VK_PAUSE, "Pause"_key}});
// clang-format on

constexpr UINT rightShiftCode = 0x36;

Key keyOf(WPARAM virtualCode, LPARAM details) {
    const UINT code = HIWORD(details) & 0xFFU;
    const bool extended = (HIWORD(details) & KF_EXTENDED) != 0;
    if (const auto* at = std::ranges::find(scanCodes, code); !extended && at != scanCodes.end()) {
        return static_cast<Key>(at - scanCodes.begin());
    }
    if (const auto* at = std::ranges::find(numberPadCodes, code); !extended && at != numberPadCodes.end()) {
        return "Num 0"_key + static_cast<int>(at - numberPadCodes.begin());
    }
    if (virtualCode == VK_SHIFT) return code == rightShiftCode ? "Right Shift"_key : "Shift"_key;
    if (virtualCode == VK_CONTROL) return extended ? "Right Ctrl"_key : "Ctrl"_key;
    if (virtualCode == VK_MENU) return extended ? "Right Alt"_key : "Alt"_key;
    if (virtualCode >= VK_F1 && virtualCode <= VK_F15) return "F1"_key + static_cast<int>(virtualCode - VK_F1);
    const auto* found = std::ranges::find(keysByVirtualCode, virtualCode, &std::pair<WPARAM, Key>::first);
    return found == keysByVirtualCode.end() ? Key::None : found->second;
}

char32_t characterOf(UINT scanCode, bool shifted, HKL layout) {
    constexpr UINT leaveDeadKeysAlone = 4;
    std::array<BYTE, 256> held{};
    held[VK_SHIFT] = shifted ? 0x80 : 0;
    std::array<wchar_t, 8> typed{};
    const int count = ToUnicodeEx(MapVirtualKeyExW(scanCode, MAPVK_VSC_TO_VK, layout), scanCode, held.data(),
                                  typed.data(), static_cast<int>(typed.size()), leaveDeadKeysAlone, layout);
    return count == 0 ? 0 : typed[0]; // A dead key gives -1, and its accent.
}

KeyboardLayout readLayout(HKL handle) {
    KeyboardLayout layout{};
    for (std::size_t row = 0; row < layout.size(); ++row) {
        layout[row] = {characterOf(scanCodes[row], false, handle), characterOf(scanCodes[row], true, handle)};
    }
    return layout;
}

bool isDown(int virtualCode) { return GetKeyState(virtualCode) < 0; }

} // namespace

class Keyboard::Reader {
public:
    KeyboardLayout layout{};

    void attach(HWND window) {
        window_ = window;
        SetPropW(window, property, this);
        next_ = reinterpret_cast<WNDPROC>(SetWindowLongPtrW(window, GWLP_WNDPROC, reinterpret_cast<LONG_PTR>(receive)));
        ImmAssociateContextEx(window, nullptr, 0);
    }

    void detach() {
        if (window_ == nullptr) return;
        SetWindowLongPtrW(window_, GWLP_WNDPROC, reinterpret_cast<LONG_PTR>(next_));
        RemovePropW(std::exchange(window_, nullptr), property);
        caret_.reset();
        releaseAll();
    }

    std::vector<Keystroke> poll() {
        const HKL handle = GetKeyboardLayout(0);
        if (std::exchange(layoutHandle_, handle) != handle) layout = readLayout(handle);
        // While both Shift keys are down, Windows does not report the first to come up.
        if (!isDown(VK_LSHIFT)) release("Shift"_key);
        if (!isDown(VK_RSHIFT)) release("Right Shift"_key);
        return std::exchange(strokes_, {});
    }

    void setCaret(std::optional<Vec2> caret) {
        const std::optional<Vec2> before = std::exchange(caret_, caret);
        if (before == caret || window_ == nullptr) return;
        if (!before || !caret) ImmAssociateContextEx(window_, nullptr, caret ? IACE_DEFAULT : 0);
        const HIMC context = caret ? ImmGetContext(window_) : nullptr;
        if (context == nullptr) return;
        COMPOSITIONFORM form{CFS_POINT, {static_cast<LONG>(caret->x), static_cast<LONG>(caret->y)}, {}};
        ImmSetCompositionWindow(context, &form);
        ImmReleaseContext(window_, context);
    }

private:
    static constexpr const wchar_t* property = L"StockadeKeyboard";

    static LRESULT CALLBACK receive(HWND window, UINT message, WPARAM code, LPARAM details) {
        auto* self = static_cast<Reader*>(GetPropW(window, property));
        if (message == WM_KEYDOWN || message == WM_SYSKEYDOWN) self->press(code, details);
        if (message == WM_KEYUP || message == WM_SYSKEYUP) self->release(keyOf(code, details));
        if (message == WM_CHAR) self->type(static_cast<wchar_t>(code));
        if (message == WM_KILLFOCUS) self->releaseAll();
        return CallWindowProcW(self->next_, window, message, code, details);
    }

    void press(WPARAM virtualCode, LPARAM details) {
        const Key key = keyOf(virtualCode, details);
        if (key == Key::None || virtualCode == VK_PROCESSKEY) return; // The input method has taken it.
        down_.insert(key);
        // AltGr comes as Ctrl with Alt.
        strokes_.push_back({key, true, isDown(VK_SHIFT), isDown(VK_CONTROL) && !isDown(VK_MENU)});
    }

    /// A character beyond U+FFFF comes in two messages.
    void type(wchar_t unit) {
        units_ += unit;
        if (IS_HIGH_SURROGATE(unit)) return;
        std::string text(4 * units_.size(), '\0');
        text.resize(WideCharToMultiByte(CP_UTF8, 0, units_.data(), static_cast<int>(units_.size()), text.data(),
                                        static_cast<int>(text.size()), nullptr, nullptr));
        units_.clear();
        if (strokes_.empty() || !strokes_.back().down) strokes_.emplace_back();
        strokes_.back().text += text;
    }

    void release(Key key) {
        if (down_.erase(key) > 0) strokes_.push_back({key, false});
    }

    void releaseAll() {
        while (!down_.empty()) release(*down_.begin());
    }

    HWND window_ = nullptr;
    WNDPROC next_ = nullptr;
    HKL layoutHandle_ = nullptr;
    std::optional<Vec2> caret_;
    std::set<Key> down_;
    std::wstring units_;
    std::vector<Keystroke> strokes_;
};

Keyboard::Keyboard() : reader_(std::make_unique<Reader>()) {}
Keyboard::~Keyboard() { detach(); }
void Keyboard::attach(sf::WindowHandle window) { reader_->attach(window); }
void Keyboard::detach() { reader_->detach(); }
std::vector<Keystroke> Keyboard::poll() { return reader_->poll(); }
void Keyboard::setCaret(std::optional<Vec2> caret) { reader_->setCaret(caret); }
const KeyboardLayout& Keyboard::layout() const { return reader_->layout; }

KeyboardLayout latinLayout() {
    std::vector<HKL> handles(GetKeyboardLayoutList(0, nullptr));
    handles.resize(GetKeyboardLayoutList(static_cast<int>(handles.size()), handles.data()));
    for (const HKL handle : handles) {
        const KeyboardLayout layout = readLayout(handle);
        if (std::ranges::count(layout, U'a', &KeyLegend::plain) > 0) return layout;
    }
    return readLayout(GetKeyboardLayout(0));
}

} // namespace stockade
