#pragma once

#include <cstdint>
#include <string>

namespace stockade {

/// Something that a script printed or did wrong, for the host to log.
struct ScriptNote {
    enum class Level : std::uint8_t { Print, Warning, Error };

    Level level = Level::Error;
    std::string folder; ///< The mod's.
    std::string place;  ///< "scripts/moth.lua:3".
    std::string text;   ///< One line.

    [[nodiscard]] std::string fullPlace() const { return folder + "/" + place; }
    [[nodiscard]] std::string line() const { return fullPlace() + ": " + text; }
};

} // namespace stockade
