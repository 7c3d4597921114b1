// Gives the kind `stalker` the example mod's script, in every scene of this program.
#include "server/content/layered_rules.hpp"
#include "tests/server/ai/theatre.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

class LuaCasting : public testing::Environment {
    void SetUp() override {
        commonLayers() = readLayers(std::vector{RuleLayer{RuleLayer::Type::Mod, "lua_stalker"}});
        commonLayers().push_back({"kinds.stalker.behaviour = 'lua_stalker'", "the casting"});
    }
};

const testing::Environment* const casting = testing::AddGlobalTestEnvironment(new LuaCasting);

TEST(Casting, TheStalkerOfTheseScenesIsTheScript) {
    Theatre scene({"s....d"});
    scene.step();
    EXPECT_EQ(scene.study(scene.cast("stalker")).variables.at(0), "script: lua_stalker.lua");
}

} // namespace
} // namespace stockade
