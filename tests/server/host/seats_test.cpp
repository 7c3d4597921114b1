// Seats change the match only through commands, so these cover what can happen before the commands have run.
#include "server/sim/state/world.hpp"
#include "tests/server/host/hosted_server.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class SeatsBetweenTicks : public testing::Test, public HostedServer {
protected:
    void SetUp() override { start(); }

    HostedMatch& hosted() const { return host->guestList().hosted(); }
    Seats& seats() const { return hosted().seats; }
};

TEST_F(SeatsBetweenTicks, TheMatchChangesOnlyInItsStep) {
    seats().take("ada", "Ada", 4);
    EXPECT_THAT(names(), IsEmpty());
    hosted().stepPaused();
    EXPECT_THAT(names(), ElementsAre("Ada"));
}

TEST_F(SeatsBetweenTicks, ASeatIsTakenGivenUpAndTakenAgainWithinOneTick) {
    const PlayerId first = seats().take("ada", "Ada", 4).player;
    seats().giveUp("ada");
    EXPECT_EQ(seats().take("bob", "Bob", 4).player, first);
    hosted().stepPaused();
    EXPECT_THAT(names(), ElementsAre("Bob"));
    EXPECT_FALSE(seats().hasCharacter("ada"));
}

TEST_F(SeatsBetweenTicks, ACharacterIsKeptThoughItLosesItsSeatBeforeItsJoinHasRun) {
    const PlayerId seat = seats().take("ada", "Ada", 1).player;
    hosted().stepPaused();
    match().world().player(seat)->tally.score = 7;
    for (const auto& [leaving, coming] : {std::pair{"ada", "bob"}, {"bob", "ada"}, {"ada", "cy"}, {"cy", "ada"}}) {
        seats().hold(leaving);
        seats().take(coming, coming, 1);
    }
    hosted().stepPaused();
    ASSERT_THAT(names(), ElementsAre("ada"));
    EXPECT_EQ(match().roster().front().tally.score, 7);
    EXPECT_THAT(seats().takeGains(), ElementsAre(testing::Field(&PlayerRecord::score, 7)));
}

TEST_F(SeatsBetweenTicks, ASaveHoldsWhatWasStillWaiting) {
    seats().take("ada", "Ada", 4);
    hosted().stepPaused();
    seats().take("bob", "Bob", 4);
    seats().giveUp("ada");
    const Save save = hosted().save();
    EXPECT_THAT(save.seats, ElementsAre(testing::Field(&SavedSeat::identity, "bob")));
    EXPECT_THAT(save.match.players, ElementsAre(testing::Field(&SavedPlayer::name, "Bob")));
}

} // namespace
} // namespace stockade
