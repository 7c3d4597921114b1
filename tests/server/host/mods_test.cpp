#include "server/content/mods/mod.hpp"
#include "server/sim/state/world.hpp"
#include "tests/server/host/hosted_server.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using namespace testing;

class ModdedServer : public Test, public HostedServer {
protected:
    ModdedServer() {
        folder.write("moths/mod.toml", "name = 'moths'\napi = 1\nmap = 'field'");
        folder.write("moths/rules.toml", "kinds.moth = { behaviour = 'moth', sprite = 'moth' }");
        folder.write("moths/sprites/moth.png", picture);
        folder.write("moths/maps/field.tmx",
                     R"(<map orientation="orthogonal" width="20" height="20" tilewidth="32" tileheight="32"/>)");
        writeThought("self:become('first')");
        settings.match = {.map = "field",
                          .layers = {{RuleLayer::Type::Mod, pathText(folder / "moths")}},
                          .seed = 1,
                          .spawns = {{"moth", 1}}};
    }

    void writeThought(const std::string& body) const {
        folder.write("moths/scripts/moth.lua", "return { think = function(self)\n" + body + "\nend }");
    }
    [[nodiscard]] std::string mothsState() const {
        const std::vector<TracedUnit> units = match().trace();
        return std::ranges::find(units, match().rules().kindNamed("moth"), &TracedUnit::kind)->stateName;
    }
    [[nodiscard]] static std::string chatOf(const Visitor& visitor) {
        std::string chat;
        for (const ChatLine& line : visitor.heard<ChatLine>()) chat += line.text + '\n';
        return chat;
    }

    const std::string picture = loadMod(findMod("lantern_moth")).file("sprites/lantern_moth.png")->bytes;
};

TEST_F(ModdedServer, AWindowsServerReloadsASavedScriptWithinASecondAndTellsOfFaults) {
    settings.attached = true;
    start();
    const Visitor& maker = join(1, "Ada");
    EXPECT_EQ(mothsState(), "first");
    writeThought("self:become('second')");
    run(300ms);
    EXPECT_EQ(mothsState(), "second");

    writeThought("self:become(");
    run(2s);
    EXPECT_EQ(mothsState(), "second");
    writeThought("self:fly()");
    run(2s);
    EXPECT_THAT(chatOf(maker),
                EndsWith("The mods were reloaded\n"
                         "scripts/moth.lua:3: unexpected symbol near 'end'\n"
                         "The old scripts go on\n"
                         "The mods were reloaded\n"
                         "scripts/moth.lua:2: a thing has no `fly`; values of your own go in its `memory`\n"));
}

TEST_F(ModdedServer, ADedicatedOneWaitsForAnAdmin) {
    start();
    join(1, "Ada");
    writeThought("self:become('second')");
    run(2s);
    EXPECT_EQ(mothsState(), "first");
    EXPECT_EQ(command("reload").verdict, Verdict::Done);
    EXPECT_EQ(mothsState(), "second");

    writeThought("self:become(");
    const Reply refusal = command("reload");
    EXPECT_EQ(refusal.verdict, Verdict::Failed);
    EXPECT_THAT(asReport(refusal.fields), HasSubstr("moths/scripts/moth.lua:3: "));
    EXPECT_EQ(mothsState(), "second");
}

TEST_F(ModdedServer, ASaveOpensAsLastReloadedAfterTheFolderIsGone) {
    start();
    join(1, "Ada");
    writeThought("if not ran then ran = true match.memory.runs = (match.memory.runs or 0) + 1 end\n"
                 "self:become('run_' .. match.memory.runs)");
    ASSERT_EQ(command("reload").verdict, Verdict::Done);
    std::filesystem::remove_all(folder / "moths");
    restart();
    join(1, "Ada");
    EXPECT_THAT(logged(), HasSubstr("match resumed"));
    EXPECT_EQ(mothsState(), "run_2");
    EXPECT_EQ(match().world().book.media.at(0).file->bytes, picture);
    EXPECT_THAT(asReport(command("reload").fields), HasSubstr("no --mod leads to a folder of the mod moths"));
}

} // namespace
} // namespace stockade
