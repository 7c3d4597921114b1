#include "client/app/window/devices.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

class Events : public testing::Test {
protected:
    void send(sf::Event::EventType type) { devices.take(sf::Event{type}); }

    DeviceInput frame(float seconds = 0.016F) { return devices.collect(seconds); }

    Devices devices;
};

TEST_F(Events, ATapWithinAFrameIsNotLost) {
    devices.take(Keystroke{"Space"_key});
    devices.take(Keystroke{"Space"_key, false});
    const DeviceInput input = frame();
    ASSERT_EQ(input.events.size(), 1U);
    EXPECT_EQ(input.events[0].key, "Space"_key);
    EXPECT_TRUE(input.held.keys.none());
}

TEST_F(Events, LosingFocusReleasesEverything) {
    devices.take(Keystroke{"W"_key});
    devices.tilt(PadAxis::LeftX, 1);
    EXPECT_EQ(frame().held.keys.count(), 2U);
    send(sf::Event::LostFocus);
    devices.tilt(PadAxis::LeftX, -1);
    const DeviceInput input = frame();
    EXPECT_TRUE(input.held.keys.none());
    EXPECT_EQ(input.held.leftStick, Vec2{});
}

TEST_F(Events, TextGoesWithTheKeyThatTypedIt) {
    devices.take(Keystroke{.key = "E"_key, .text = "é"});
    const DeviceInput input = frame();
    ASSERT_EQ(input.events.size(), 1U);
    EXPECT_EQ(input.events[0].text, "é");
}

TEST_F(Events, AStickHasADeadZoneAndIsAnalogueBeyondIt) {
    devices.tilt(PadAxis::LeftX, 0.15F);
    EXPECT_EQ(frame().held.leftStick, Vec2{});
    devices.tilt(PadAxis::LeftX, 0.56F);
    EXPECT_NEAR(frame().held.leftStick.x, 0.5F, 0.01F);
}

TEST_F(Events, AHeldDirectionOnAGamepadRepeatsAsAKeyDoes) {
    devices.set("Pad Down"_key, true);
    EXPECT_EQ(frame().events.at(0).key, "Pad Down"_key);
    EXPECT_TRUE(frame(0.2F).events.empty());
    EXPECT_TRUE(frame(0.3F).events.empty());
    EXPECT_TRUE(frame().events.at(0).repeated);
}

TEST_F(Events, ATriggerAtRestIsNotPressed) {
    devices.tilt(PadAxis::RightTrigger, 0);
    EXPECT_TRUE(frame().events.empty());
    devices.tilt(PadAxis::RightTrigger, 0.9F);
    EXPECT_EQ(frame().events.at(0).key, "Pad RT"_key);
}

} // namespace
} // namespace stockade
