#include "client/ui/hud/builder.hpp"
#include "tests/client/ui/ui_harness.hpp"

#include <gtest/gtest.h>

#include <set>

namespace stockade::ui {
namespace {

/// Rules with 20 kinds to build: the usual five, and then "Fort A" to "Fort O".
class ManyBuildings : public testing::Test, public UiHarness {
protected:
    ManyBuildings() {
        Kind fort = match.rules[match.rules.kindNamed("house").value()];
        for (char letter = 'A'; letter <= 'O'; ++letter) {
            fort.name = fort.title = std::string("Fort ") + letter;
            ++fort.cost;
            match.rules.kinds.push_back(fort);
        }
        match.standing.wood = 1000;
        enter();
        tap("B");
    }

    /// Places what is in hand, and gives its name.
    std::string place(std::string_view key) {
        sent.clear();
        tap(key);
        wait(0);
        const std::vector<BuildOrder> placed = orders<BuildOrder>();
        return placed.empty() ? "nothing" : match.rules[placed.front().kind].name;
    }

    [[nodiscard]] std::string padKeyFor(Action action) const {
        return std::string(profile.preferences.bindings.label(action, true));
    }
};

TEST_F(ManyBuildings, AreAllOnTheNumberKeys) {
    std::set<std::string> built;
    for (int page = 0; page < 3; ++page, tap("9")) {
        for (int key = 1; key <= (page < 2 ? 8 : 4); ++key) {
            tap(std::to_string(key));
            built.insert(place("Space"));
        }
    }
    EXPECT_EQ(built.size(), 20U);
    EXPECT_FALSE(built.contains("nothing"));
    EXPECT_TRUE(shows("1 / 3"));
}

TEST_F(ManyBuildings, AreAllOnTheGamepad) {
    std::set<std::string> built;
    for (int count = 0; count < 20; ++count, tap(padKeyFor(Action::NextBuilding))) {
        built.insert(place(padKeyFor(Action::Strike)));
    }
    EXPECT_EQ(built.size(), 20U);
    EXPECT_FALSE(built.contains("nothing"));
    EXPECT_TRUE(shows("Demolish"));
}

TEST_F(ManyBuildings, ShowALongTitleAndAHighPriceWhole) {
    match.rules.kinds.back().title = "Great northern ballista";
    match.rules.kinds.back().cost = 1200;
    tap("9,9,4");
    EXPECT_TRUE(shows("Great northern ballista") && shows("1200"));
}

TEST_F(ManyBuildings, AreAllUnderTheMouse) {
    EXPECT_FALSE(shows("Fort O"));
    click("More");
    click("More");
    click("Fort O");
    pointAt(canvas.size / 2 + Vec2{100, 0});
    EXPECT_EQ(place("Space"), "Fort O");
}

} // namespace
} // namespace stockade::ui
