#pragma once

#include <cstdint>
#include <string>

namespace stockade {

/// One --rules, --mod or --mutator.
struct RuleLayer {
    enum class Type : std::uint8_t { File, Mod, Mutator };

    Type type = Type::File;
    std::string name; ///< A file's path, a mod's folder or name, or a mutator's name.

    friend bool operator==(const RuleLayer&, const RuleLayer&) = default;
};

} // namespace stockade
