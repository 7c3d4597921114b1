#include "client/profile/files/first_bindings.hpp"

#include "shared/world/ids.hpp"

#include <optional>
#include <string>

namespace stockade {
namespace {

/// The first version knew small Latin letters, digits and some punctuation.
std::optional<Key> keyForCharacter(char32_t character) {
    if (character <= ' ' || character > '~' || character == '_' || (character >= 'A' && character <= 'Z')) {
        return std::nullopt;
    }
    return keyNamed(std::string(1, static_cast<char>(character)));
}

/// Nothing if no key of the layout had that name.
std::optional<Key> positionOf(Key named, const KeyboardLayout& layout) {
    for (const auto level : {&KeyLegend::plain, &KeyLegend::shifted}) {
        for (std::size_t row = 0; row < layout.size(); ++row) {
            const bool namedByPlain = level == &KeyLegend::shifted && keyForCharacter(layout[row].plain);
            if (!namedByPlain && keyForCharacter(layout[row].*level) == named) return static_cast<Key>(row);
        }
    }
    return std::nullopt;
}

} // namespace

Bindings firstDefaults(const KeyboardLayout& layout) {
    const Bindings today;
    Bindings bindings;
    // Only these kept their places from one layout to another.
    for (const Action action : {Action::NextBuilding, Action::Up, Action::Use, Action::Ready, Action::Left,
                                Action::Down, Action::Right, Action::Shoot}) {
        const std::optional<Key> typed = keyForCharacter(layout[rowOf(today.keysOf(action)[0])].plain);
        if (typed) bindings.exchange(bindings.keysOf(action)[0], *typed);
    }
    return bindings;
}

Bindings boundByPosition(const Bindings& byCharacter, const KeyboardLayout& layout) {
    // A name that the layout lacks, as all letters do in Russian, is taken for a position if that is still free.
    Bindings bindings = byCharacter;
    for (const ActionRow& row : actionRows()) {
        for (std::size_t slot = 0; slot < row.defaults.size(); ++slot) {
            const Key named = byCharacter.keysOf(row.action)[slot];
            if (const std::optional<Key> position = positionOf(named, layout)) {
                bindings.bind(row.action, slot, *position);
            }
        }
    }
    // The first version had no button for the chat, since a gamepad could not type.
    const Key chat = Bindings().keysOf(Action::Chat)[gamepadSlot];
    if (bindings.keysOf(Action::Chat)[gamepadSlot] == Key::None && !bindings.actionOf(chat)) {
        bindings.bind(Action::Chat, gamepadSlot, chat);
    }
    return bindings;
}

} // namespace stockade
