#include "client/app/window/keyboard.hpp"
#include "tests/window/game_window.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

// Last, since it defines macros with everyday names.
#include <X11/XKBlib.h>

namespace stockade {
namespace {

TEST(LabelsOfKeys, FollowTheLayoutInUse) {
    const VirtualScreen screen;
    setenv("DISPLAY", screen.name().c_str(), 1);
    const auto install = [&](const char* layouts) {
        EXPECT_EQ(runToEnd({"setxkbmap", layouts}, {{"DISPLAY", screen.name()}}).status, 0);
    };
    Keyboard keyboard;
    const auto shows = [&](std::string_view expected) {
        return eventually([&] {
            std::ignore = keyboard.poll();
            std::string labels;
            for (const Key key : {"W"_key, "A"_key, "4"_key, "["_key})
                labels += KeyLabels{keyboard.layout()}.labelOf(key);
            return labels == expected;
        });
    };
    EXPECT_TRUE(shows("WA4["));
    install("ru,fr,il,th");
    EXPECT_EQ(KeyLabels{latinLayout()}.labelOf("W"_key), "Z");

    ::Display* desktop = XOpenDisplay(nullptr);
    unsigned group = 0;
    for (const char* expected : {"ЦФ4Х", "ZQ4^", "'ש4]", "ไฟภบ"}) {
        XkbLockGroup(desktop, XkbUseCoreKbd, group++);
        XFlush(desktop);
        EXPECT_TRUE(shows(expected)) << expected;
    }
    XCloseDisplay(desktop);
}

} // namespace
} // namespace stockade
