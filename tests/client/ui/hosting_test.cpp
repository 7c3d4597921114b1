#include "tests/client/ui/ui_harness.hpp"

#include <gtest/gtest.h>

namespace stockade::ui {
namespace {

class Hosting : public testing::Test, public UiHarness {
protected:
    [[nodiscard]] const PlayRequest& request() const { return std::get<PlayRequest>(requests.at(0)); }
    void report() {
        screen->setInvitation(invitation);
        wait(0.5F);
    }

    Preferences& chosen = profile.preferences;
    Invitation invitation{.addresses = {"192.168.1.20:7777"}, .port = 7777, .fingerprint = "abcd"};
};

TEST_F(Hosting, TheHubAndTheTicksAreSetByKeyboardAndRemembered) {
    tap("Down,Enter,Up,Space,Up,Space,Down,Down,Enter");
    EXPECT_EQ(title(), "Cannot host") << "a listing needs a hub";
    tap("Enter,Up,Up,Up");
    type("hub.example");
    tap("Enter");
    EXPECT_EQ(request().hub, parseHubAddress("hub.example"));
    EXPECT_EQ(chosen.hub, "hub.example");
    EXPECT_TRUE(chosen.hostPublicly && chosen.hostUpnp);
}

TEST_F(Hosting, TheHubOfTheFlagIsUsedButNotKept) {
    chosen.hub = "usual.example";
    context.hubFlag = "other.example";
    tap("Down,Enter,Enter");
    EXPECT_EQ(request().hub, parseHubAddress("other.example"));
    EXPECT_EQ(chosen.hub, "usual.example");
}

TEST_F(Hosting, AMatchForThisComputerTellsNoHub) {
    chosen.hub = "hub.example";
    chosen.hostLocally = true;
    tap("Down,Enter,Enter");
    EXPECT_EQ(request().hub, std::nullopt);
}

TEST_F(Hosting, TheInviteOpensAtOnceAndFollowsTheHub) {
    invitation.hub = HubStatus{"7K3M-Q9TD-X2AB@hub.example"};
    enter(true, invitation);
    EXPECT_TRUE(shows("7K3M-Q9TD-X2AB") && shows("@hub.example") && shows("Calling the hub"));
    invitation.hub->registered = true;
    report();
    EXPECT_TRUE(shows("The hub is ready"));
    tap("Enter");
    EXPECT_EQ(clipboard(), "7K3M-Q9TD-X2AB@hub.example");

    tap("Escape");
    invitation.hub = HubStatus{invitation.hub->invite, false, "It is silent."};
    report();
    EXPECT_TRUE(shows("The invite does not work"));
    tap("Escape,Down,Enter");
    EXPECT_TRUE(shows("It is silent."));
}

TEST_F(Hosting, WithoutAHubTheBestAddressIsCopied) {
    invitation.router.emplace();
    enter(true, invitation);
    tap("Enter");
    EXPECT_EQ(clipboard(), "192.168.1.20:7777#abcd");
    invitation.router = {true, "203.0.113.5:7777", "The port is open."};
    report();
    EXPECT_TRUE(shows("The port is open.") && !shows("Copied"));
    tap("Enter");
    EXPECT_EQ(clipboard(), "203.0.113.5:7777#abcd");
}

TEST_F(Hosting, TheGraphsSayWhenPlayIsRelayed) {
    enter();
    for (const bool relayed : {true, false}) {
        screen->graphs.record(1, {.relayed = relayed});
        tap(relayed ? "F3" : "");
        EXPECT_EQ(shows("Relayed"), relayed);
    }
}

} // namespace
} // namespace stockade::ui
