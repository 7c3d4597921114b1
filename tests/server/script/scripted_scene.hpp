#pragma once

#include "server/sim/rules/mod.hpp"
#include "tests/server/arena/arena.hpp"

#include <map>

namespace stockade {

/// Sources, by the names of their scripts.
using ScriptTexts = std::map<std::string, std::string>;

/// A mod called "test", in the folder "test".
[[nodiscard]] std::shared_ptr<Mod> modOf(const ScriptTexts& scripts);
/// Lays that mod under the options' rules. If it has the script `moth`, it has a kind of that name too.
[[nodiscard]] ArenaOptions withScripts(const ScriptTexts& scripts, ArenaOptions options = {});
/// A script whose `think` has this body, starting on line 2.
[[nodiscard]] std::string thinking(const std::string& body);

class ScriptedScene : public Arena {
public:
    static constexpr Vec2 middle{320, 320};

    /// On open ground, 20 tiles a side.
    explicit ScriptedScene(const ScriptTexts& scripts, const ArenaOptions& options = {})
        : Arena(openGround(20, 20), withScripts(scripts, options)) {}
    ScriptedScene(const Drawing& rows, const ScriptTexts& scripts, const ArenaOptions& options = {})
        : Arena(rows, withScripts(scripts, options)) {}

    /// All so far: the texts of what was printed, and the whole lines of all else.
    [[nodiscard]] const std::vector<std::string>& notes();
    [[nodiscard]] TracedUnit traced(UnitHandle unit);
    [[nodiscard]] UnitOverlay study(UnitHandle unit);

private:
    std::vector<std::string> notes_;
};

} // namespace stockade
