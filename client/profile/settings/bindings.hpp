#pragma once

#include "client/profile/settings/key.hpp"

#include <span>

namespace stockade {

enum class Action : std::uint8_t {
    Up,
    Down,
    Left,
    Right,
    Strike,
    Shoot,
    Dash,
    Use,
    Build,
    NextBuilding,
    Ability,
    Ready,
    Upgrade,
    Village,
    Bell,
    Chat,
    Ping,
    Map,
    Journal,
    Scores,
    Graphs,
    ShowMinds,
    ShowGraph,
    ShowPaths,
};
inline constexpr std::size_t actionCount = static_cast<std::size_t>(Action::ShowPaths) + 1;

/// A key, another key or a mouse button, and a gamepad button.
using KeySlots = std::array<Key, 3>;
inline constexpr std::size_t gamepadSlot = 2;

struct ActionRow {
    Action action{};
    std::string_view name;  ///< Its key in the settings file.
    std::string_view title; ///< Its name on screen.
    KeySlots defaults{};
};

/// In the order of the enum.
[[nodiscard]] std::span<const ActionRow, actionCount> actionRows();

/// Which keys do what. A key does one thing at most.
class Bindings {
public:
    /// The defaults.
    Bindings();

    /// Escape and Start always open the menu, so that no choice of keys can lock a player in.
    [[nodiscard]] static bool reserved(Key key) { return key == "Escape"_key || key == "Pad Start"_key; }

    friend bool operator==(const Bindings&, const Bindings&) = default;
    [[nodiscard]] const KeySlots& keysOf(Action action) const;
    [[nodiscard]] std::optional<Action> actionOf(Key key) const;
    /// The name of the key to show in a hint, for a player at the keyboard or with a gamepad.
    [[nodiscard]] std::string_view label(Action action, bool gamepad) const;

    /// A gamepad has no button to spare. So unless the next building has its own, it borrows the ability's, which is of
    /// no use while building.
    [[nodiscard]] Key nextBuildingButton() const;

    /// Binds a key to a slot, and gives the other action that lost the key, if any. Key::None empties the slot.
    std::optional<Action> bind(Action action, std::size_t slot, Key key);
    /// Binds a free letter to an action that has no key, and a free button if it has no button. Nothing else changes.
    void bindSpareKeys(Action action);
    /// Makes each of two keys do what the other did.
    void exchange(Key first, Key second);

private:
    std::array<KeySlots, actionCount> keys_{};
};

} // namespace stockade
