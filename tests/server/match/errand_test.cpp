#include "shared/math/angle.hpp"
#include "tests/server/match/hamlet.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <set>

namespace stockade {
namespace {

using testing::HasSubstr;

constexpr Tile middle{40, 20};

Drawing country() {
    Drawing rows = openGround(81, 41);
    rows[middle.y][middle.x] = 'C';
    rows[2][2] = 'L';
    rows[38][78] = 'L';
    return rows;
}

ArenaOptions optionsFor(Errand::Type type, int guards) {
    ArenaOptions options{.rules = "errands.guards = " + std::to_string(guards), .mode = Mode::Survival};
    for (;; ++options.seed) {
        Arena trial(country(), options);
        trial.run(4);
        if (trial.match.standing().errand.value().type == type) return options;
    }
}

/// A first day whose errand is of that type, and has just been offered.
class ErrandDay : public Arena {
public:
    explicit ErrandDay(Errand::Type type, int guards = 0) : ErrandDay(optionsFor(type, guards)) {}

    const PlayerId ada = join(centreOf(middle + Tile{0, 3}));

    [[nodiscard]] const Errand& errand() const { return match.standing().errand.value(); }
    void goTo(Vec2 place) { put(world().player(ada)->unit, place); }
    std::string waitForDusk() { return heardOver(*this, secondsIn(*match.standing().phaseEnds - match.now()) + 0.1F); }
    void saveAndResume() {
        match = Match(setupOf(drawnLevel(country()), options_), match.save());
        command(ada, SetAway{false});
    }

private:
    explicit ErrandDay(const ArenaOptions& options) : Arena(country(), options), options_(options) { run(4); }

    ArenaOptions options_;
};

int sizeOf(const Forecast& forecast) { return std::accumulate(forecast.counts.begin(), forecast.counts.end(), 0); }

TEST(Errands, ComeOneADayAndEachKindInItsTurn) {
    std::set<Errand::Type> types;
    for (int night = 1; night <= 3; ++night) {
        Arena arena(country(), {.mode = Mode::Survival, .startNight = night});
        arena.run(4);
        types.insert(arena.match.standing().errand.value().type);
    }
    EXPECT_EQ(types.size(), 3U);
}

TEST(Errands, ThatAreLeftUndoneAreLostAtDuskAndLeaveNobodyBehind) {
    for (const Errand::Type type : {Errand::Type::BurnLair, Errand::Type::Rescue, Errand::Type::Relic}) {
        ErrandDay day(type, 3);
        EXPECT_EQ(day.count("stalker"), 3);
        EXPECT_THAT(day.waitForDusk(), HasSubstr("Dusk has come"));
        EXPECT_EQ(day.errand().outcome, Outcome::Lost);
        EXPECT_TRUE(
            std::ranges::all_of(day.world().units, [](const Unit& unit) { return unit.inWave || unit.isPlayer(); }));
    }
}

TEST(BurningALair, ShutsItForTheNightAndTheForecastSaysSoEvenAfterAResume) {
    ErrandDay day(Errand::Type::BurnLair);
    const Forecast before = day.match.standing().forecast;
    day.goTo(day.errand().site);
    day.hold(day.ada, {.use = true});
    EXPECT_THAT(heardOver(day, 3.5F), HasSubstr("is burnt shut for tonight"));
    const Forecast after = day.match.standing().forecast;
    EXPECT_THAT(after.lairs, testing::AllOf(testing::SizeIs(1), testing::Not(testing::Contains(day.errand().site))));
    EXPECT_LT(sizeOf(after), sizeOf(before));
    day.saveAndResume();
    EXPECT_EQ(day.match.standing().forecast, after);
}

TEST(BurningALair, IsLostIfAGuardSeesThePlayerButNotIfTheyKeepBehindIt) {
    for (const bool inFront : {false, true}) {
        ErrandDay day(Errand::Type::BurnLair, 1);
        day.saveAndResume();
        const Unit& guard = day.the("stalker");
        EXPECT_NE(guard.flags & static_cast<unsigned>(UnitFlag::OnGuard), 0U);
        day.goTo(inFront ? guard.position + directionOf(guard.facing) * 20 : day.errand().site);
        day.hold(day.ada, {.use = true});
        const std::string heard = heardOver(day, 4);
        EXPECT_EQ(day.errand().outcome, inFront ? Outcome::Lost : Outcome::Won) << heard;
        EXPECT_EQ(day.count("swarmling") > 0, inFront);
    }
}

TEST(ARelic, IsDroppedByWhoeverFallsAndGivesAPickOnceItIsHome) {
    ErrandDay day(Errand::Type::Relic);
    day.goTo(day.errand().site);
    day.hold(day.ada, {.use = true});
    EXPECT_THAT(heardOver(day, 2.5F), HasSubstr("has the relic"));
    const Vec2 halfWay = centreOf(tileAt(lerp(day.errand().site, centreOf(middle), 0.5F)));
    day.goTo(halfWay);
    day.step();
    maul(day, day[day.ada], 1000);
    EXPECT_THAT(heardOver(day, 13), HasSubstr("The relic has been dropped"));
    EXPECT_EQ(day.errand().place, halfWay);
    EXPECT_EQ(day.errand().outcome, Outcome::Running);

    day.goTo(halfWay);
    day.run(2.5F);
    day.goTo(centreOf(middle + Tile{0, 3}));
    day.step();
    EXPECT_EQ(day.errand().outcome, Outcome::Won);
    EXPECT_EQ(day.match.character(day.ada).offers.size(), 3U);
}

TEST(TheStranded, FollowTheirRescuerHomeAndStayAsLumberjacks) {
    ErrandDay day(Errand::Type::Rescue);
    day.goTo(day.errand().place);
    day.step();
    day.goTo(centreOf(middle + Tile{0, 3}));
    EXPECT_THAT(heardOver(day, 15), HasSubstr("3 villagers have come to stay"));
    EXPECT_EQ(day.count("lumberjack"), 3);
    EXPECT_EQ(day.count("wayfarer"), 0);
}

TEST(TheStranded, AreLostIfAllAreKilled) {
    ErrandDay day(Errand::Type::Rescue);
    while (day.count("wayfarer") > 0) {
        maul(day, day.the("wayfarer"), 1000);
        day.step();
    }
    EXPECT_EQ(day.errand().outcome, Outcome::Lost);
}

TEST(Pilot, RunsEachKindOfErrand) {
    for (const Errand::Type type : {Errand::Type::BurnLair, Errand::Type::Rescue, Errand::Type::Relic}) {
        ArenaOptions options = optionsFor(type, 0);
        options.computerPlayers = 2;
        Arena arena(country(), options);
        arena.run(4);
        EXPECT_TRUE(arena.runUntil([&] { return arena.match.standing().errand->outcome == Outcome::Won; }, 50))
            << static_cast<int>(type);
    }
}

} // namespace
} // namespace stockade
