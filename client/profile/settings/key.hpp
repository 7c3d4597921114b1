#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace stockade {

/// Anything that can be pressed, on a keyboard, a mouse or a gamepad: an index into keyNames.
enum class Key : std::uint8_t { None = 0xFF };

// clang-format off
/// The names of keys, as the settings file spells them. A key that types is named for its position, by what it types
/// in the layout of the United States. A gamepad's button is named for the one that does its job on an Xbox pad.
inline constexpr auto keyNames = std::to_array<std::string_view>({
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "-", "=",
    "Q", "W", "E", "R", "T", "Y", "U", "I", "O", "P", "[", "]",
    "A", "S", "D", "F", "G", "H", "J", "K", "L", ";", "'",
    "Z", "X", "C", "V", "B", "N", "M", ",", ".", "/",
    "`", "\\", "102nd", "Ro", "Yen",
    "Escape", "Ctrl", "Shift", "Alt", "Super", "Right Ctrl", "Right Shift", "Right Alt", "Right Super", "Menu",
    "Caps Lock", "Space", "Enter", "Backspace", "Tab",
    "Page Up", "Page Down", "End", "Home", "Insert", "Delete", "Num +", "Num -", "Num *", "Num /",
    "Left", "Right", "Up", "Down",
    "Num 0", "Num 1", "Num 2", "Num 3", "Num 4", "Num 5", "Num 6", "Num 7", "Num 8", "Num 9",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12", "F13", "F14", "F15", "Pause",

    "Left Click", "Right Click", "Middle Click", "Mouse 4", "Mouse 5",

    "Pad A", "Pad B", "Pad X", "Pad Y", "Pad LB", "Pad RB", "Pad Back", "Pad Start", "Pad Guide", "Pad LS", "Pad RS",
    "Pad LT", "Pad RT", "Pad Left", "Pad Right", "Pad Up", "Pad Down",
    "Stick Left", "Stick Right", "Stick Up", "Stick Down"});
// clang-format on

/// "Space"_key. A name that is not in the table does not compile.
consteval Key operator""_key(const char* name, std::size_t size) {
    std::uint8_t index = 0;
    while (keyNames.at(index) != std::string_view(name, size)) ++index;
    return Key{index};
}

constexpr Key operator+(Key key, int steps) { return static_cast<Key>(static_cast<int>(key) + steps); }
constexpr int operator-(Key key, Key first) { return static_cast<int>(key) - static_cast<int>(first); }

/// The keys whose meaning depends on the layout come first, row by row.
inline constexpr std::size_t characterKeyCount = "Escape"_key - "1"_key;

constexpr bool typesCharacter(Key key) { return key < "Escape"_key; }
constexpr bool onMouse(Key key) { return key >= "Left Click"_key && key < "Pad A"_key; }
constexpr bool onGamepad(Key key) { return key >= "Pad A"_key && key != Key::None; }

/// Empty for Key::None.
[[nodiscard]] std::string_view nameOf(Key key);
/// In any letter case. An empty name is Key::None.
[[nodiscard]] std::optional<Key> keyNamed(std::string_view name);

} // namespace stockade
