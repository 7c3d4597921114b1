// The manual and the annotations must agree with the code.
#include "server/script/script_names.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "tests/server/script/scripted_scene.hpp"

#include <gmock/gmock.h>

#include <sstream>

namespace stockade {
namespace {

using namespace testing;

std::string page(const char* name) { return readTextFile(std::filesystem::path(STOCKADE_DOCS) / name, 1 << 20); }

/// From the end of `start` to the first of `ends`. Empty unless the line begins so.
std::string wordAfter(const std::string& line, const std::string& start, const char* ends) {
    return line.starts_with(start) ? line.substr(start.size(), line.find_first_of(ends, start.size()) - start.size())
                                   : "";
}

std::vector<std::string> blocksOf(const std::string& text, const std::string& language) {
    std::vector<std::string> blocks;
    const std::string fence = "```" + language + "\n";
    for (std::size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
        at += fence.size();
        blocks.push_back(text.substr(at, text.find("```", at) - at));
    }
    return blocks;
}

TEST(ScriptReference, TheAnnotationsDeclareExactlyWhatTheGameOffers) {
    const std::string text = readTextFile(assetFolder() / "mods" / "stockade.lua", 1 << 20);
    std::istringstream lines(text);
    std::vector<std::string> declared;
    std::string owner;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("---@class ")) owner = wordAfter(line, "---@class ", ":");
        if (line.starts_with("function ")) declared.push_back(wordAfter(line, "function ", "("));
        if (!line.starts_with("---@field ") || owner == "Point" || owner == "SpawnOptions") continue;
        declared.push_back((owner == "Match" ? "match" : owner) + "." + wordAfter(line, "---@field ", "? "));
    }
    EXPECT_THAT(declared, UnorderedElementsAreArray(scriptNames()));
    EXPECT_THAT(ScriptedScene(ScriptTexts{{"annotations", text}}).notes(), IsEmpty());
}

TEST(ScriptReference, TheManualListsExactlyWhatTheGameOffers) {
    const std::pair<const char*, const char*> owners[] = {{"thing", "Thing"},    {"self", "Creature"},
                                                          {"match", "match"},    {"geometry", "geometry"},
                                                          {"on_", "Script.on_"}, {"think", "Script.think"}};
    std::istringstream lines(page("script-reference.md"));
    std::vector<std::string> listed;
    for (std::string line; std::getline(lines, line);) {
        for (const auto& [written, owner] : owners) {
            const std::string start = std::string("| `") + written;
            if (line.starts_with(start)) listed.push_back(owner + wordAfter(line, start, "(`"));
        }
    }
    EXPECT_THAT(listed, UnorderedElementsAreArray(scriptNames()));
}

TEST(ScriptReference, TheTutorialsMothsComeFollowAndThenBite) {
    const std::vector<std::string> scripts = blocksOf(page("first-mod.md"), "lua");
    ScriptedScene scene({{"moth", scripts.at(0)}, {"welcome", scripts.at(1)}},
                        {.rules = blocksOf(page("first-mod.md"), "toml").at(1)});
    const PlayerId player = scene.join(ScriptedScene::middle);
    scene.step();
    EXPECT_EQ(scene.count("moth"), 3);
    scene.put(scene[player].handle, scene.the("moth").position + Vec2{1, 1});
    scene.run(2);
    EXPECT_EQ(scene.traced(scene.the("moth").handle).stateName, "follow");
    const float whole = scene[player].health;

    ASSERT_THAT(scene.match.reloadScripts({modOf({{"moth", scripts.at(2)}})}), IsEmpty());
    scene.run(1);
    EXPECT_LT(scene[player].health, whole);
    EXPECT_EQ(scene.traced(scene.the("moth").handle).reason, "it has had a bite");
    EXPECT_THAT(scene.notes(), IsEmpty());
}

} // namespace
} // namespace stockade
