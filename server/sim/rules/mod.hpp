#pragma once

#include "shared/world/standing.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace stockade {

struct ModFile {
    std::string path; ///< From the mod's folder, in lower case and with forward slashes: "sprites/moth.png".
    std::string bytes;

    friend bool operator==(const ModFile&, const ModFile&) = default;
    [[nodiscard]] bool isScript() const { return path.starts_with("scripts/"); }
};

/// A mod, read whole. Nothing goes back to its folder for more, so a save can keep a copy.
struct Mod {
    std::string name; ///< 1 to 32 of a-z, 0-9 and _.
    std::string title;
    std::string version;
    std::string about;
    std::vector<std::string> needs; ///< The names of mods that must come before it.
    std::vector<ModFile> files;     ///< In order of path.
    std::string folder;             ///< As messages call it. For a save's copy, the mod's name.
    std::optional<Mode> mode;       ///< To play, unless the host names one.
    std::string map;                ///< The same.

    /// Null if it has none.
    [[nodiscard]] const ModFile* file(std::string_view path) const {
        const auto found = std::ranges::find(files, path, &ModFile::path);
        return found != files.end() ? &*found : nullptr;
    }
};

/// In the order in which they were laid on.
using ModList = std::vector<std::shared_ptr<const Mod>>;

/// The mod whose file of that path is in force: the last that has one. Null if none has.
[[nodiscard]] inline const Mod* modWithFile(const ModList& mods, std::string_view path) {
    const auto found = std::find_if(mods.rbegin(), mods.rend(), [&](const auto& mod) { return mod->file(path); });
    return found != mods.rend() ? found->get() : nullptr;
}

[[nodiscard]] inline std::string scriptPath(std::string_view name) { return "scripts/" + std::string(name) + ".lua"; }

/// A value of the rules as a script is given it: a flag, a number, a text, or else a table or list of more.
struct ScriptValue {
    std::string key; ///< Empty in a list.
    std::variant<std::monostate, bool, double, std::string> value;
    std::vector<ScriptValue> children;
    std::string place; ///< "file:line", if it is a key that the maker added and only a script can read.
};

} // namespace stockade
