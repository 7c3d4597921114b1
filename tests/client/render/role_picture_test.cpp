// Roles, their abilities, and the habits of bosses.
#include "tests/client/render/picture.hpp"

namespace stockade {
namespace {

using RolePicture = Picture;

TEST_F(RolePicture, EachRoleHasAFigureOfItsOwn) {
    join("Ada");
    draw();
    EXPECT_GT(count("player"), 0U);
    ASSERT_FALSE(rules.roles.empty());
    for (const PlayerRole& role : rules.roles) {
        roster[0].role = rules.roleNamed(role.name);
        draw();
        EXPECT_GT(count("player." + role.icon), 0U) << role.name;
        EXPECT_EQ(count("player"), 0U);
    }
    rules.roles.back().icon = "sword"; // As a rules file's own role may have.
    draw();
    EXPECT_GT(count("player"), 0U);
}

TEST_F(RolePicture, AMarkIsATargetOnAMonsterAndAShieldOnAFriend) {
    add("brute").flags = static_cast<std::uint8_t>(UnitFlag::Marked);
    add("lumberjack", middle + Vec2{200, 0}).flags = static_cast<std::uint8_t>(UnitFlag::Marked);
    add("stalker", middle - Vec2{200, 0});
    draw();
    ASSERT_EQ(count("target"), 1U);
    ASSERT_EQ(count("ward"), 1U);
    EXPECT_NEAR(first("target").centre.x, middle.x, 1);
    EXPECT_NEAR(first("ward").centre.x, middle.x + 200, 1);
}

TEST_F(RolePicture, AnAbilityIsNotRedAndBurstsWithoutCrackingTheGround) {
    for (const PlayerRole& role : rules.roles) {
        const std::string area = rules[role.abilityMark].name;
        UnitSighting& mark = add(area);
        mark.state = State::WindUp;
        mark.player = PlayerId{1};
        mark.health = 0.5F;
        draw();
        EXPECT_GT(first(area).colour.g, 0.7 * first(area).colour.r);
        EXPECT_TRUE(std::ranges::none_of(frame->air.vertices(), [](const sf::Vertex& vertex) {
            return vertex.color.r > 2 * vertex.color.g + 20;
        })) << area;
        remove(0, true);
        draw();
        EXPECT_GT(count(area + ".burst"), 0U);
        EXPECT_EQ(count("fissure"), 0U);
    }
}

TEST_F(RolePicture, ASerpentUnderWaterShowsOnlyItsBackAndARootedElderItsRoots) {
    add("serpent").state = State::Dive;
    add("elder", middle + Vec2{300, 0}).state = State::Root;
    draw();
    EXPECT_EQ(count("serpent"), 0U);
    EXPECT_EQ(count("serpent.dived"), 1U);
    EXPECT_GT(count("roots.burst"), 0U);
}

} // namespace
} // namespace stockade
