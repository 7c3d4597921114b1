#include "client/profile/settings/key.hpp"

#include "shared/world/rules.hpp"

namespace stockade {

std::string_view nameOf(Key key) { return key == Key::None ? "" : keyNames.at(rowOf(key)); }

std::optional<Key> keyNamed(std::string_view name) {
    if (name.empty()) return Key::None;
    for (std::size_t row = 0; row < keyNames.size(); ++row) {
        if (canonicalName(keyNames[row]) == canonicalName(name)) return static_cast<Key>(row);
    }
    return std::nullopt;
}

} // namespace stockade
