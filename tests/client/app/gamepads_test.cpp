#include "client/app/window/gamepads.hpp"
#include "tests/client/virtual_pad/virtual_pad.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

class Pads : public testing::Test {
protected:
    DeviceInput frame() {
        gamepads.poll(devices);
        return devices.collect(0.016F);
    }

    /// The key that a press of the control gives.
    Key tap(VirtualPad& pad, const char* control, float value = 1) {
        frame();
        pad.set(control, value);
        const DeviceInput input = frame();
        pad.set(control, 0);
        EXPECT_TRUE(frame().held.keys.none()) << control;
        return input.events.size() == 1 ? input.events[0].key : Key::None;
    }

    Devices devices;
    Gamepads gamepads;
};

TEST_F(Pads, EveryMakeHasTheSameButtonsUnderItsOwnNames) {
    for (const auto& [make, expected] : std::vector<std::pair<PadMake, std::string>>{
             {xbox360Pad, "A B X Y LB RB LT RT Back Start LS RS "},
             {xboxSeriesPad, "A B X Y LB RB LT RT View Menu LS RS "},
             {dualShock4, "Cross Circle Square Triangle L1 R1 L2 R2 Share Options L3 R3 "},
             {dualSense, "Cross Circle Square Triangle L1 R1 L2 R2 Create Options L3 R3 "},
             {switchProPad, "A B X Y L R ZL ZR − + LS RS "},
             {steamDeck, "A B X Y L1 R1 L2 R2 View Menu L3 R3 "},
             {{0x1234, 0x5678}, "A B X Y LB RB LT RT View Menu LS RS "}}) {
        VirtualPad pad(make);
        std::string labels;
        for (const char* control : {"a", "b", "x", "y", "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger",
                                    "back", "start", "leftstick", "rightstick"}) {
            const Key key = tap(pad, control);
            labels += devices.labels().labelOf(key) + " ";
        }
        EXPECT_EQ(labels, expected);
        EXPECT_EQ(tap(pad, "dpup"), "Pad Up"_key);
        EXPECT_EQ(tap(pad, "dpdown"), "Pad Down"_key);
        EXPECT_EQ(tap(pad, "dpleft"), "Pad Left"_key);
        EXPECT_EQ(tap(pad, "dpright"), "Pad Right"_key);
        EXPECT_EQ(tap(pad, "lefty", -1), "Stick Up"_key);
    }
}

TEST_F(Pads, UnpluggingReleasesThePadAloneAndInterruptsPlay) {
    std::optional<VirtualPad> pad(dualSense);
    frame();
    devices.take(Keystroke{"W"_key});
    pad->set("x", 1);
    pad->set("rightx", 1);
    DeviceInput input = frame();
    EXPECT_EQ(input.held.keys.count(), 2U);
    EXPECT_EQ(input.held.rightStick, (Vec2{1, 0}));
    EXPECT_TRUE(input.held.gamepad);

    pad.reset();
    input = frame();
    EXPECT_EQ(input.held.keys, ui::KeySet().set(rowOf("W"_key)));
    EXPECT_EQ(input.held.rightStick, Vec2{});
    EXPECT_TRUE(input.interrupted);
    EXPECT_FALSE(input.held.gamepad);

    devices.take(Keystroke{"W"_key, false});
    pad.emplace(switchProPad);
    EXPECT_EQ(tap(*pad, "a"), "Pad A"_key);
    EXPECT_EQ(devices.labels().pad, PadFamily::Switch);
}

TEST_F(Pads, AnIdlePadDisturbsNothingUntilItIsPickedUp) {
    VirtualPad held(xboxSeriesPad);
    VirtualPad idle(dualShock4);
    std::optional<VirtualPad> spare(steamDeck);
    frame();
    held.set("leftx", 1);
    frame();
    idle.set("leftx", -0.3F);
    spare.reset();
    const DeviceInput input = frame();
    EXPECT_EQ(input.held.leftStick, (Vec2{1, 0}));
    EXPECT_FALSE(input.interrupted);
    EXPECT_EQ(devices.labels().pad, PadFamily::Xbox);

    EXPECT_EQ(tap(idle, "a"), "Pad A"_key);
    EXPECT_EQ(devices.labels().pad, PadFamily::PlayStation4);
    EXPECT_EQ(frame().held.leftStick, Vec2{});
}

} // namespace
} // namespace stockade
