#pragma once

#include "server/content/tiled/traits.hpp"
#include "shared/world/rules.hpp"

#include <map>

namespace stockade::tiled {

/// What class names mean: the kinds of the rules, and the classes and enums of a Tiled project.
class Project {
public:
    explicit Project(const Rules& rules);

    /// From the root of a .tiled-project file, and from that of the object types file that older ones name.
    void addTypes(const Element& project);
    void addObjectTypes(const Element& types);

    /// The kind of that name if a map can place it. Spawns and lairs have a stand-in, with no size.
    [[nodiscard]] const Kind* kind(std::string_view name) const;
    /// The kind or terrain of which a name is a misspelling; empty if there is none.
    [[nodiscard]] std::string_view meantBy(std::string_view name) const;

    [[nodiscard]] const Traits& defaultsOf(std::string_view className) const;
    /// The word for the value of an enum that is saved as a number. Any other value is given back as it is.
    [[nodiscard]] std::string_view enumValue(std::string_view type, std::string_view value) const;

    /// Adds the defaults of the class, and then the terrain or the kind that the class itself names.
    [[nodiscard]] Traits resolve(Traits traits) const;

private:
    void addClass(const Element& type);

    std::map<std::string, const Kind*, std::less<>> kinds_;
    std::map<std::string, Traits, std::less<>> classes_;
    std::map<std::string, std::vector<std::string>, std::less<>> enums_;
};

[[nodiscard]] inline bool isStructure(const Kind& kind) {
    return kind.role == Role::Building || kind.role == Role::Tree;
}

/// Whether structures of a kind are laid side by side, to fill the shape that they are drawn as.
[[nodiscard]] inline bool isFence(const Kind& kind) {
    return isStructure(kind) && kind.side == 1 && (kind.obstacle == Obstacle::Wall || kind.obstacle == Obstacle::Gate);
}

} // namespace stockade::tiled
