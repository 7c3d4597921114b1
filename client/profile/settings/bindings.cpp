#include "client/profile/settings/bindings.hpp"

#include "shared/world/ids.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr Key unbound = Key::None;

constexpr std::array<ActionRow, actionCount> allActions{{
    {Action::Up, "up", "Move up", {"W"_key, "Up"_key, "Stick Up"_key}},
    {Action::Down, "down", "Move down", {"S"_key, "Down"_key, "Stick Down"_key}},
    {Action::Left, "left", "Move left", {"A"_key, "Left"_key, "Stick Left"_key}},
    {Action::Right, "right", "Move right", {"D"_key, "Right"_key, "Stick Right"_key}},
    {Action::Strike, "strike", "Strike, or place", {"Space"_key, "Left Click"_key, "Pad X"_key}},
    {Action::Shoot, "shoot", "Shoot", {"F"_key, "Right Click"_key, "Pad RT"_key}},
    {Action::Dash, "dash", "Dash", {"Shift"_key, "Right Shift"_key, "Pad LT"_key}},
    {Action::Use, "use", "Chop, repair, revive", {"E"_key, unbound, "Pad A"_key}},
    {Action::Build, "build", "Build", {"B"_key, unbound, "Pad Y"_key}},
    {Action::NextBuilding, "next_building", "Next building", {"Q"_key, unbound, unbound}},
    {Action::Ability, "ability", "Your role's ability", {"X"_key, "Mouse 4"_key, "Pad RB"_key}},
    {Action::Ready, "ready", "Ready for night", {"R"_key, unbound, "Pad Up"_key}},
    {Action::Upgrade, "upgrade", "Pick an upgrade or role", {"U"_key, unbound, "Pad LB"_key}},
    {Action::Village, "village", "Villagers' trades", {"V"_key, unbound, "Pad B"_key}},
    {Action::Bell, "bell", "Ring the bell", {"T"_key, unbound, "Pad LS"_key}},
    {Action::Chat, "chat", "Chat", {"Enter"_key, unbound, "Pad RS"_key}},
    {Action::Ping, "ping", "Ping", {"C"_key, "Middle Click"_key, "Pad Down"_key}},
    {Action::Map, "map", "Map", {"M"_key, unbound, "Pad Back"_key}},
    {Action::Journal, "journal", "Journal", {"J"_key, unbound, "Pad Right"_key}},
    {Action::Scores, "scores", "Scoreboard", {"Tab"_key, unbound, "Pad Left"_key}},
    {Action::Graphs, "graphs", "Network graphs", {"F3"_key, unbound, unbound}},
    {Action::ShowMinds, "show_minds", "Overlay: minds", {"I"_key, unbound, unbound}},
    {Action::ShowGraph, "show_graph", "Overlay: graph, flow", {"G"_key, unbound, unbound}},
    {Action::ShowPaths, "show_paths", "Overlay: paths", {"P"_key, unbound, unbound}},
}};

} // namespace

std::span<const ActionRow, actionCount> actionRows() { return allActions; }

Bindings::Bindings() {
    for (const ActionRow& row : allActions) keys_[rowOf(row.action)] = row.defaults;
}

const KeySlots& Bindings::keysOf(Action action) const { return keys_[rowOf(action)]; }

std::optional<Action> Bindings::actionOf(Key key) const {
    if (key == Key::None) return std::nullopt;
    for (const ActionRow& row : allActions) {
        if (std::ranges::count(keysOf(row.action), key) > 0) return row.action;
    }
    return std::nullopt;
}

std::string_view Bindings::label(Action action, bool gamepad) const {
    const KeySlots& keys = keysOf(action);
    const Key button = action == Action::NextBuilding ? nextBuildingButton() : keys[gamepadSlot];
    if (gamepad && button != Key::None) return nameOf(button);
    const auto* first = std::ranges::find_if(keys, [](Key key) { return key != Key::None; });
    return first == keys.end() ? "no key" : nameOf(*first);
}

Key Bindings::nextBuildingButton() const {
    const Key own = keysOf(Action::NextBuilding)[gamepadSlot];
    return own != Key::None ? own : keysOf(Action::Ability)[gamepadSlot];
}

std::optional<Action> Bindings::bind(Action action, std::size_t slot, Key key) {
    const std::optional<Action> before = actionOf(key);
    if (before) std::ranges::replace(keys_[rowOf(*before)], key, Key::None);
    keys_[rowOf(action)].at(slot) = key;
    return before == action ? std::nullopt : before;
}

void Bindings::bindSpareKeys(Action action) {
    const auto fill = [&](std::size_t slot, std::initializer_list<Key> spares) {
        const auto* spare = std::ranges::find_if(spares, [this](Key key) { return !actionOf(key); });
        if (keysOf(action)[slot] == Key::None && spare != spares.end()) bind(action, slot, *spare);
    };
    fill(0, {"V"_key, "T"_key, "H"_key, "N"_key, "X"_key, "Z"_key, "Y"_key, "K"_key, "L"_key, "O"_key, "M"_key, "J"_key,
             "U"_key, "C"_key, "B"_key});
    fill(gamepadSlot, {"Pad B"_key, "Pad LS"_key, "Pad RS"_key, "Pad Back"_key, "Pad LB"_key, "Pad RB"_key,
                       "Pad LT"_key, "Pad RT"_key, "Pad Left"_key, "Pad Right"_key, "Pad Up"_key, "Pad Down"_key,
                       "Pad A"_key, "Pad X"_key, "Pad Y"_key});
}

void Bindings::exchange(Key first, Key second) {
    for (KeySlots& slots : keys_) {
        for (Key& key : slots) key = key == first ? second : key == second ? first : key;
    }
}

} // namespace stockade
