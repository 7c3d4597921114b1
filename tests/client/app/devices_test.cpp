#include "client/app/window/devices.hpp"
#include "client/render/text/bidirectional_text.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

class Events : public testing::Test {
protected:
    void send(sf::Event::EventType type) { devices.take({type}); }

    void key(sf::Event::EventType type, sf::Keyboard::Key code) {
        sf::Event event{type};
        event.key = {code};
        devices.take(event);
    }

    void tilt(sf::Joystick::Axis axis, float position) {
        sf::Event event{sf::Event::JoystickMoved};
        event.joystickMove = {0, axis, position};
        devices.take(event);
    }

    Doings frame(float seconds = 0.016F) { return devices.collect(seconds); }

    Devices devices;
};

TEST_F(Events, ATapWithinAFrameIsNotLost) {
    key(sf::Event::KeyPressed, sf::Keyboard::Space);
    key(sf::Event::KeyReleased, sf::Keyboard::Space);
    const Doings doings = frame();
    ASSERT_EQ(doings.gestures.size(), 1U);
    EXPECT_EQ(doings.gestures[0].key, "Space"_key);
    EXPECT_TRUE(doings.hands.held.none());
}

TEST_F(Events, LosingFocusReleasesEverything) {
    key(sf::Event::KeyPressed, sf::Keyboard::W);
    tilt(sf::Joystick::X, 100);
    EXPECT_EQ(frame().hands.held.count(), 2U);
    send(sf::Event::LostFocus);
    tilt(sf::Joystick::X, -100);
    const Doings doings = frame();
    EXPECT_TRUE(doings.hands.held.none());
    EXPECT_EQ(doings.hands.leftStick, Vec2{});
}

TEST_F(Events, TextGoesWithTheKeyThatTypedIt) {
    key(sf::Event::KeyPressed, sf::Keyboard::E);
    sf::Event typed{sf::Event::TextEntered};
    typed.text.unicode = U'é';
    devices.take(typed);
    const Doings doings = frame();
    ASSERT_EQ(doings.gestures.size(), 1U);
    EXPECT_EQ(doings.gestures[0].text, "é");
}

TEST_F(Events, AStickHasADeadZoneAndIsAnalogueBeyondIt) {
    tilt(sf::Joystick::X, 15);
    EXPECT_EQ(frame().hands.leftStick, Vec2{});
    tilt(sf::Joystick::X, 56);
    EXPECT_NEAR(frame().hands.leftStick.x, 0.5F, 0.01F);
}

TEST_F(Events, AHeldDirectionOnAGamepadRepeatsAsAKeyDoes) {
    tilt(sf::Joystick::PovY, 100);
    EXPECT_EQ(frame().gestures.at(0).key, "Pad Down"_key);
    EXPECT_TRUE(frame(0.2F).gestures.empty());
    EXPECT_TRUE(frame(0.3F).gestures.empty());
    EXPECT_TRUE(frame().gestures.at(0).repeated);
}

TEST_F(Events, ATriggerAtRestIsNotPressed) {
    tilt(sf::Joystick::R, -100);
    EXPECT_TRUE(frame().gestures.empty());
    tilt(sf::Joystick::R, 80);
    EXPECT_EQ(frame().gestures.at(0).key, "Pad RT"_key);
}

std::u32string drawn(std::string_view text) {
    const sf::String letters = lettersToDraw(text);
    return {letters.begin(), letters.end()};
}

TEST(Script, TurnsHebrewRoundAndJoinsArabic) {
    EXPECT_EQ(drawn(""), U"");
    EXPECT_EQ(drawn("Åsa Ольга"), U"Åsa Ольга");
    EXPECT_EQ(drawn("\u05D3\u05DF wins."), U"\u05DF\u05D3 wins.");
    // Seen, lam, alef and meem: the middle two make one ligature.
    EXPECT_EQ(drawn("\u0633\u0644\u0627\u0645"), U"\uFEE1\uFEFC\uFEB3");
}

} // namespace
} // namespace stockade
