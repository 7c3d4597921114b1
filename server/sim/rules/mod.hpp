#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace stockade {

struct ModFile {
    std::string path; ///< From the mod's folder, in lower case and with forward slashes: "sprites/moth.png".
    std::string bytes;
};

/// A mod, read whole. Nothing goes back to its folder for more, so a save can keep a copy.
struct Mod {
    std::string name; ///< 1 to 32 of a-z, 0-9 and _.
    std::string title;
    std::string version;
    std::string about;
    std::vector<std::string> needs; ///< The names of mods that must come before it.
    std::vector<ModFile> files;     ///< In order of path.

    /// Null if it has none.
    [[nodiscard]] const ModFile* file(std::string_view path) const {
        const auto found = std::ranges::find(files, path, &ModFile::path);
        return found != files.end() ? &*found : nullptr;
    }
};

/// A value of the rules as a script is given it: a flag, a number, a text, or else a table or list of more.
struct ScriptValue {
    std::string key; ///< Empty in a list.
    std::variant<std::monostate, bool, double, std::string> value;
    std::vector<ScriptValue> children;
};

} // namespace stockade
