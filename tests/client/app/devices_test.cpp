#include "client/app/window/devices.hpp"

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

    DeviceInput frame(float seconds = 0.016F) { return devices.collect(seconds); }

    Devices devices;
};

TEST_F(Events, ATapWithinAFrameIsNotLost) {
    key(sf::Event::KeyPressed, sf::Keyboard::Space);
    key(sf::Event::KeyReleased, sf::Keyboard::Space);
    const DeviceInput input = frame();
    ASSERT_EQ(input.events.size(), 1U);
    EXPECT_EQ(input.events[0].key, "Space"_key);
    EXPECT_TRUE(input.held.keys.none());
}

TEST_F(Events, LosingFocusReleasesEverything) {
    key(sf::Event::KeyPressed, sf::Keyboard::W);
    tilt(sf::Joystick::X, 100);
    EXPECT_EQ(frame().held.keys.count(), 2U);
    send(sf::Event::LostFocus);
    tilt(sf::Joystick::X, -100);
    const DeviceInput input = frame();
    EXPECT_TRUE(input.held.keys.none());
    EXPECT_EQ(input.held.leftStick, Vec2{});
}

TEST_F(Events, TextGoesWithTheKeyThatTypedIt) {
    key(sf::Event::KeyPressed, sf::Keyboard::E);
    sf::Event typed{sf::Event::TextEntered};
    typed.text.unicode = U'é';
    devices.take(typed);
    const DeviceInput input = frame();
    ASSERT_EQ(input.events.size(), 1U);
    EXPECT_EQ(input.events[0].text, "é");
}

TEST_F(Events, AStickHasADeadZoneAndIsAnalogueBeyondIt) {
    tilt(sf::Joystick::X, 15);
    EXPECT_EQ(frame().held.leftStick, Vec2{});
    tilt(sf::Joystick::X, 56);
    EXPECT_NEAR(frame().held.leftStick.x, 0.5F, 0.01F);
}

TEST_F(Events, AHeldDirectionOnAGamepadRepeatsAsAKeyDoes) {
    tilt(sf::Joystick::PovY, 100);
    EXPECT_EQ(frame().events.at(0).key, "Pad Down"_key);
    EXPECT_TRUE(frame(0.2F).events.empty());
    EXPECT_TRUE(frame(0.3F).events.empty());
    EXPECT_TRUE(frame().events.at(0).repeated);
}

TEST_F(Events, ATriggerAtRestIsNotPressed) {
    tilt(sf::Joystick::R, -100);
    EXPECT_TRUE(frame().events.empty());
    tilt(sf::Joystick::R, 80);
    EXPECT_EQ(frame().events.at(0).key, "Pad RT"_key);
}

} // namespace
} // namespace stockade
