// How play feels over a link: the clock, interpolation, prediction and lag compensation.
#include "server/sim/combat/combat.hpp"
#include "server/sim/players.hpp"
#include "shared/math/angle.hpp"
#include "shared/protocol/input_packet.hpp"
#include "tests/client/playtest/playtest.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;

constexpr Vec2 middle{640, 360};
constexpr float circuitRadius = 150;
constexpr float targetSpeed = 150;
constexpr float tireless = 1e6F;

Drawing field() { return openGround(40, 23); }

Vec2 onCircuit(double tick) {
    const double radians = tick * tickSeconds * targetSpeed / circuitRadius;
    return middle + Vec2{static_cast<float>(std::cos(radians)), static_cast<float>(std::sin(radians))} * circuitRadius;
}

/// To and fro past the middle, at the same speed.
Vec2 onBeat(double tick) {
    const double along = std::fmod(tick * tickSeconds * targetSpeed, 470);
    return middle + Vec2{static_cast<float>(std::abs(along - 235) - 117), 30};
}

/// Adds a dummy that is wherever `path` says at each tick.
UnitHandle addRunner(Playtest& test, Vec2 (*path)(double)) {
    const UnitHandle runner = test.arena().add("dummy", path(0), 0, tireless);
    test.beforeStep = [&test, runner, path] {
        test.arena().put(runner, path(countOf(test.arena().match.now()) + 1.0));
    };
    return runner;
}

/// Changes direction a few times a second, and dashes now and then.
void fidget(Tester& tester) {
    tester.eachFrame = [&tester, random = Random(7)](const Scene&) mutable {
        if (random.chance(0.05F)) tester.held.setMove(directionOf(random.between(0, 360)));
        tester.held.dash = random.chance(0.01F);
    };
}

/// How far a unit is drawn from where it was the frame before, at least and at most.
std::pair<float, float> stridesOf(Playtest& test, Tester& tester, Serial serial, float seconds) {
    std::pair strides{1e9F, 0.0F};
    Vec2 last = drawn(tester.scene(), serial)->position;
    tester.eachFrame = [&](const Scene& scene) {
        const Vec2 now = drawn(scene, serial)->position;
        const float stride = distance(now, std::exchange(last, now));
        strides = {std::min(strides.first, stride), std::max(strides.second, stride)};
    };
    test.run(seconds);
    tester.eachFrame = {};
    return strides;
}

TEST(BadLink, KeepsEveryFigureWithinItsTarget) {
    Drawing rows = field();
    for (int x = 4; x < 36; x += 4) rows[8][x] = rows[15][x + 1] = '#';
    Playtest test(rows, badLink);
    addRunner(test, onCircuit);
    Tester& ada = test.join(1);
    fidget(ada);
    test.run(60);

    const LinkTotals& totals = ada.link.totals();
    EXPECT_EQ(totals.correctionPx.quantile(1), 0) << "nothing but its own input moves a character";
    EXPECT_LE(totals.interpolationMs.value(), 150);
    EXPECT_LE(totals.inputBufferMs.value(), 100);
    EXPECT_LE(static_cast<double>(totals.positionsExtrapolated) / static_cast<double>(totals.positionsDrawn), 0.02);
    EXPECT_NEAR(static_cast<double>(totals.snapshots) / totals.seconds, 26.5, 1.5);
}

TEST(Clock, AddsLittleDelayOnAGoodLinkMoreOnABadOneAndGivesItBack) {
    Playtest test(field(), {.delay = 100ms});
    Tester& ada = test.join(1);
    test.run(10);
    EXPECT_LT(ada.link.gauges().interpolationMs, 50);
    EXPECT_LT(ada.link.gauges().inputBufferMs, 35);

    test.network.setConditions({.delay = 100ms, .jitter = 70ms});
    test.run(10);
    EXPECT_GT(ada.link.gauges().interpolationMs, 80);

    test.network.setConditions({.delay = 100ms});
    test.run(15);
    EXPECT_LT(ada.link.gauges().interpolationMs, 50);
    EXPECT_LT(ada.link.gauges().inputBufferMs, 35);
}

class DriftingServer : public testing::TestWithParam<double> {};

TEST_P(DriftingServer, IsFollowedWithoutDelayBuildingUp) {
    Playtest test(field(), {.delay = 50ms});
    test.tickPeriod = std::chrono::duration_cast<Duration>(tickSpan * GetParam());
    Tester& ada = test.join(1);
    fidget(ada);
    test.run(90);

    EXPECT_NEAR(test.arena().match.now() - ada.scene().now, 7, 3);
    EXPECT_LT(ada.link.gauges().inputBufferMs, 80);
    EXPECT_EQ(ada.link.totals().correctionPx.quantile(1), 0);
}

INSTANTIATE_TEST_SUITE_P(Clock, DriftingServer, testing::Values(0.99, 1.01));

TEST(Clock, NeverRunsBackwardsAndRecoversFromAStallOrANewRoute) {
    Playtest test(field(), {.delay = 20ms});
    Tester& ada = test.join(1);
    ada.eachFrame = [last = Tick{}](const Scene& scene) mutable {
        EXPECT_GE(scene.now, std::exchange(last, scene.now));
    };
    const auto ticksBehind = [&] { return test.arena().match.now() - ada.scene().now; };

    test.stall(3s);
    test.run(10);
    EXPECT_NEAR(ticksBehind(), 4, 2);
    EXPECT_LT(ada.link.gauges().inputBufferMs, 50);

    test.network.setConditions({.delay = 300ms});
    test.run(10);
    EXPECT_NEAR(ticksBehind(), 21, 2);

    test.network.setConditions({.delay = 20ms});
    test.run(10);
    EXPECT_NEAR(ticksBehind(), 4, 2);
    EXPECT_LE(ada.link.gauges().inputBufferMs, 50);
}

class FrameRate : public testing::TestWithParam<int> {};

TEST_P(FrameRate, OthersMoveEvenlyOverABadLink) {
    Playtest test(field(), badLink);
    const Serial runner = test.arena()[addRunner(test, onCircuit)].serial;
    Tester& ada = test.join(1);
    ada.framePeriod = Duration(1s) / GetParam();
    test.run(6);

    const float even = targetSpeed / static_cast<float>(GetParam());
    const auto [least, most] = stridesOf(test, ada, runner, 10);
    EXPECT_GT(least, 0.6F * even);
    EXPECT_LT(most, 1.4F * even);
}

TEST_P(FrameRate, AKeyIsAnsweredOnTheNextFrameAndNoStepIsTakenBack) {
    Playtest test(field(), badLink);
    Tester& ada = test.join(1);
    ada.framePeriod = Duration(1s) / GetParam();
    test.run(1);

    int frame = 0;
    int presses = 0;
    float last = ada.link.focus().x;
    ada.eachFrame = [&](const Scene& scene) {
        const float now = drawn(scene, scene.own->serial)->position.x;
        EXPECT_GE(now - std::exchange(last, now), ada.held.moveX != 0 ? 0.001F : -0.001F) << "frame " << frame;
        ada.held.setMove({++frame % 23 < 4 ? 1.0F : 0.0F, 0});
        presses += frame % 23 == 0 ? 1 : 0;
    };
    ASSERT_TRUE(test.runUntil([&] { return presses == 5; }, 10));
}

INSTANTIATE_TEST_SUITE_P(Frames, FrameRate, testing::Values(25, 60, 144));

TEST(Interpolation, CarriesOnBrieflyInASilenceAndThenStands) {
    Playtest test(field());
    const Serial runner = test.arena()[addRunner(test, onCircuit)].serial;
    Tester& ada = test.join(1);
    test.run(2);
    const Vec2 lastHeard = onCircuit(countOf(test.arena().match.now()));
    test.network.setConditions({.loss = 1});
    test.run(1);

    EXPECT_NEAR(distance(drawn(ada.scene(), runner)->position, lastHeard), 12, 5);
    EXPECT_EQ(stridesOf(test, ada, runner, 1).second, 0);
    EXPECT_GT(ada.link.silence(), 1900ms);
}

TEST(Interpolation, NobodysArrowIsDrawnPastWhatItHit) {
    Playtest test(field(), {.delay = 50ms, .loss = 0.2F});
    const Vec2 target = middle + Vec2{200, 0};
    test.arena().add("dummy", target, 0, tireless);
    test.arena().hold(test.arena().join(middle), {.aiming = true, .shoot = true});
    Tester& eve = test.join(1, {"Eve", true});
    test.run(5);
    float farthest = 0;
    eve.eachFrame = [&](const Scene& scene) {
        for (const UnitSighting& unit : scene.units) {
            if (unit.state == State::Fly) farthest = std::max(farthest, unit.position.x);
        }
    };
    test.run(20);
    EXPECT_GT(eve.events.departed.size(), 40U);
    EXPECT_NEAR(farthest, target.x - 20, 20);
}

TEST(Prediction, ATapBetweenTwoTicksReachesTheServerOnce) {
    Playtest test(field(), badLink);
    Tester& ada = test.join(1);
    ada.framePeriod = 2ms;
    int frame = 0;
    ada.eachFrame = [&](const Scene&) {
        ++frame;
        ada.held.strike = frame % 401 == 0 && frame < 1300;
    };
    test.run(4);
    EXPECT_EQ(test.arena()[ada.seat()].attacks, 3);
    EXPECT_EQ(drawn(ada.scene(), ada.scene().own->serial)->attacks, 3);
}

TEST(Prediction, ShowsASwingAndAnArrowAtOnceAndOnlyOnce) {
    Playtest test(field(), {.delay = 150ms});
    Tester& ada = test.join(1);
    test.run(1);
    std::vector<std::ptrdiff_t> arrows;
    ada.held.setAim(0);
    ada.held.shoot = true;
    ada.eachFrame = [&](const Scene& scene) {
        ada.held.shoot = false;
        arrows.push_back(std::ranges::count(scene.units, State::Fly, &UnitSighting::state));
        EXPECT_EQ(drawn(scene, scene.own->serial)->attacks, 1);
    };
    test.run(2);

    EXPECT_EQ(arrows.front(), 1);
    EXPECT_EQ(std::ranges::max(arrows), 1);
    EXPECT_EQ(arrows.back(), 0);
    EXPECT_EQ(ada.events.departed.size(), 1U);
    EXPECT_EQ(test.arena()[ada.seat()].attacks, 1);
}

TEST(Prediction, SpreadsACorrectionOverSeveralFrames) {
    Playtest test(field(), {.delay = 100ms});
    Tester& ada = test.join(1);
    test.run(1);
    const Vec2 moved = ada.link.focus() + Vec2{40, 0};
    test.arena().put(test.arena()[ada.seat()].handle, moved);

    EXPECT_LT(stridesOf(test, ada, ada.scene().own->serial, 1).second, 10);
    EXPECT_NEAR(ada.link.totals().correctionPx.quantile(1), 40, 2);
    EXPECT_LT(distance(ada.link.focus(), moved), 0.1F);
}

void strikeDown(Playtest& test, const Tester& tester) {
    hurt(test.arena().world(), test.arena()[tester.seat()], {.damage = tireless}, {}, {});
}

TEST(Prediction, LeavesABodyWhereItWasSeenToFallAndReturnsItWithNoCorrection) {
    Playtest test(openGround(200, 23), {.delay = 150ms});
    Tester& ada = test.join(1);
    const Vec2 spawn = ada.link.focus();
    const Serial neighbour = test.arena()[test.arena().add("dummy", spawn + Vec2{0, 100})].serial;
    ada.held.setMove({1, 0});
    test.run(8);
    strikeDown(test, ada);
    ASSERT_TRUE(test.runUntil([&] { return ada.scene().own->downUntil.has_value(); }, 1));
    const Vec2 fell = ada.link.focus();
    EXPECT_GT(fell.x, test.arena()[ada.seat()].position.x + 40);
    ASSERT_EQ(drawn(ada.scene(), neighbour), nullptr);

    ASSERT_TRUE(test.runUntil([&] { return ada.link.focus() != fell; }, 4));
    EXPECT_TRUE(within(ada.link.focus(), spawn, 3));
    EXPECT_FALSE(ada.scene().own->downUntil);
    EXPECT_EQ(ada.scene().own->health, ada.scene().own->abilities.maxHealth);
    EXPECT_EQ(test.arena()[ada.seat()].state, State::Down) << "the server has yet to get there";
    test.run(0.05F);
    EXPECT_NE(drawn(ada.scene(), neighbour), nullptr);

    test.run(1);
    ada.held = {};
    test.run(1);
    EXPECT_EQ(ada.link.focus(), test.arena()[ada.seat()].position);
    EXPECT_EQ(ada.link.totals().correctionPx.quantile(1), 0);
}

TEST(Prediction, GivesARevivedPlayerTheServersPosition) {
    Playtest test(field(), {.delay = 150ms});
    Tester& ada = test.join(1);
    ada.held.setMove({1, 0});
    test.run(1);
    strikeDown(test, ada);
    test.run(1);
    ada.held = {};
    const Vec2 body = test.arena()[ada.seat()].position;
    standUp(test.arena().world(), *test.arena().world().player(ada.seat()), body, 10);
    test.run(3);
    EXPECT_EQ(ada.link.focus(), body);
    EXPECT_EQ(ada.scene().own->health, 10);
}

TEST(Prediction, StopsAtAWallBuiltDuringTheMatch) {
    Playtest test(field(), badLink);
    Tester& ada = test.join(1);
    const Tile ahead = tileAt(ada.link.focus()) + Tile{4, 0};
    for (int y = -1; y <= 1; ++y) test.arena().build("wall", ahead + Tile{0, y});
    test.run(2);
    ada.held.setMove({1, 0});
    test.run(3);

    EXPECT_LT(ada.link.focus().x, cornerOf(ahead).x);
    EXPECT_EQ(ada.link.focus(), test.arena()[ada.seat()].position);
    EXPECT_EQ(ada.link.totals().correctionPx.quantile(1), 0);
}

TEST(Pause, StopsEveryoneAndLosesNoInput) {
    Playtest test(field(), badLink);
    Tester& ada = test.join(1);
    ada.held.setMove({1, 0});
    test.run(1);
    test.paused = true;
    test.run(2);
    EXPECT_TRUE(ada.link.paused());
    EXPECT_EQ(ada.scene().now, test.arena().match.now());
    EXPECT_EQ(stridesOf(test, ada, ada.scene().own->serial, 10).second, 0);

    const float stood = ada.link.focus().x;
    test.paused = false;
    test.run(1);
    EXPECT_GT(ada.link.focus().x, stood + 100);
    EXPECT_EQ(ada.link.totals().correctionPx.quantile(1), 0);
}

TEST(Pause, ShowsWhoJoinsDuringItAndNotWhoHasLeftAgain) {
    Playtest test(openGround(12, 12));
    const Tester& ada = test.join(1);
    test.paused = true;
    test.run(1);
    const Tester& bob = test.join(2, {"Bob"});
    test.run(1);
    const Serial serial = test.arena()[bob.seat()].serial;
    EXPECT_NE(drawn(ada.scene(), serial), nullptr);

    const PlayerId seat = joinNow(test.arena().match, "Cy");
    const Serial leaver = test.arena()[seat].serial;
    test.arena().command(seat, Leave{});
    test.run(1);
    EXPECT_EQ(drawn(ada.scene(), leaver), nullptr);
}

/// The share of attacks that land on a runner, at a round trip of 150 ms, when each is aimed by what is drawn.
float shareLanded(Hand hand, bool compensated) {
    Playtest test(field(), {.delay = 75ms, .jitter = 10ms, .loss = 0.02F});
    const UnitHandle runner = addRunner(test, hand == Hand::Strike ? onBeat : onCircuit);
    const Serial serial = test.arena()[runner].serial;
    test.tamper = [&](PeerMessage& message) {
        if (compensated || message.channel != Channel::Unreliable) return;
        InputPacket packet = decodeInput(message.bytes).value();
        for (StampedInput& input : packet.inputs) input.drawn = stampOf(countOf(test.arena().match.now()) + 100);
        message.bytes = encodeInput(packet);
    };
    Tester& ada = test.join(1);
    test.arena().put(test.arena()[ada.seat()].handle, middle);
    test.run(2);

    const Rules& rules = test.arena().match.rules();
    const Weapon& weapon = rules[hand == Hand::Strike ? rules.player.strike : rules.player.shoot];
    const float lead = targetSpeed / rules[rules[rules.player.shoot].projectile].speed * 57.3F;
    int attacks = 0;
    ada.eachFrame = [&, wait = 0](const Scene& scene) mutable {
        const Vec2 offset = drawn(scene, serial)->position - middle;
        const bool attack = --wait < 0 && length(offset) < weapon.reach - 1;
        ada.held = {.strike = attack && hand == Hand::Strike, .shoot = attack && hand == Hand::Shoot};
        ada.held.setAim(angleOf(offset) + (hand == Hand::Shoot ? lead : 0));
        if (!attack) return;
        wait = ticksIn(weapon.cooldown) + 3;
        ++attacks;
    };
    test.runUntil([&] { return attacks == 200; }, 300);
    ada.eachFrame = [&](const Scene&) { ada.held = {}; };
    test.run(2);
    const float share = (tireless - test.arena()[runner].health) / weapon.damage / 200;
    std::printf("%s, %s: %.1f%% landed\n", weapon.name.c_str(), compensated ? "compensated" : "not compensated",
                100.0 * share);
    return share;
}

TEST(LagCompensation, BlowsAtADrawnTargetLand) {
    EXPECT_GE(shareLanded(Hand::Strike, true), 0.95F);
    EXPECT_LE(shareLanded(Hand::Strike, false), 0.75F);
}

TEST(LagCompensation, ArrowsAtADrawnTargetLand) {
    EXPECT_GE(shareLanded(Hand::Shoot, true), 0.95F);
    EXPECT_LE(shareLanded(Hand::Shoot, false), 0.5F);
}

TEST(LagCompensation, ArrowsLandOnAFarTargetThatACrowdDelays) {
    Playtest test(field(), {.delay = 30ms, .payloadBudget = 500});
    Arena& arena = test.arena();
    // It runs to and fro across her line of fire, while a crowd behind her fills the snapshots.
    const UnitHandle runner = arena.add("dummy", middle, 0, tireless);
    const Serial serial = arena[runner].serial;
    std::vector<UnitHandle> crowd(1000);
    for (UnitHandle& one : crowd) one = arena.add("dummy", {100, 100});
    test.beforeStep = [&, random = Random(1)]() mutable {
        const double along = std::fmod(countOf(arena.match.now()) * double{tickSeconds * targetSpeed}, 600);
        arena[runner].position = middle + Vec2{230, static_cast<float>(std::abs(along - 300) - 150)};
        for (const UnitHandle one : crowd) arena[one].position = {random.between(20, 400), random.between(20, 700)};
    };
    Tester& ada = test.join(1);
    arena.put(arena[ada.seat()].handle, middle);
    test.run(5);

    const Rules& rules = arena.match.rules();
    const Weapon& bow = rules[rules.player.shoot];
    int shots = 0;
    ada.eachFrame = [&, last = Vec2{}](const Scene& scene) mutable {
        const Vec2 offset = drawn(scene, serial)->position - middle;
        const float flight = offset.x / rules[bow.projectile].speed;
        const Vec2 meeting = offset + Vec2{0, std::copysign(targetSpeed * flight, offset.y - last.y)};
        ada.held.shoot = shots < 10 && meeting.y * (last.y + meeting.y - offset.y) < 0 && std::abs(meeting.y) < 10;
        ada.held.setAim(angleOf(meeting));
        shots += ada.held.shoot ? 1 : 0;
        last = offset;
    };
    ASSERT_TRUE(test.runUntil([&] { return shots == 10; }, 60));
    test.run(2);
    EXPECT_GE((tireless - arena[runner].health) / bow.damage, 9);
}

TEST(LagCompensation, ReachesNoFurtherBackThan400Milliseconds) {
    for (const auto& [ticksGone, lands] : {std::pair{15, true}, std::pair{28, false}}) {
        Playtest test(field());
        Tester& ada = test.join(1);
        const UnitHandle dummy = test.arena().add("dummy", ada.link.focus() + Vec2{40, 0});
        test.run(1);
        test.tamper = [&](PeerMessage& message) {
            InputPacket packet = decodeInput(message.bytes).value();
            for (StampedInput& input : packet.inputs) input.drawn = stampOf(countOf(test.arena().match.now()) - 50);
            message.bytes = encodeInput(packet);
        };
        test.arena().put(dummy, ada.link.focus() + Vec2{100, 0});
        test.run(secondsIn(ticksGone));
        ada.held.strike = true;
        test.run(0.1F);
        EXPECT_EQ(test.arena()[dummy].health < 100, lands) << ticksGone;
    }
}

TEST(LagCompensation, HitsARunnerWhereItIsDrawnAtEverySpeed) {
    for (const float speed : {700.0F, 2000.0F, fastestUnit}) {
        Playtest test(openGround(400, 21), {.delay = 75ms});
        Tester& ada = test.join(1);
        const Vec2 post = centreOf(Tile{200, 10});
        test.arena().put(test.arena()[ada.seat()].handle, post);
        test.run(1);
        // It passes to and fro, a little to the south of her.
        const UnitHandle runner = test.arena().add("dummy", post + Vec2{0, 30}, 0, 1000);
        const Serial serial = test.arena()[runner].serial;
        test.arena().match.world().allowForSpeed(speed); // As for a kind that has this speed by the rules.
        test.beforeStep = [&, way = 1.0F]() mutable {
            Unit& unit = test.arena()[runner];
            if ((unit.position.x - post.x) * way > speed * 0.37F) way = -way;
            unit.position.x += way * speed * tickSeconds;
        };
        int blows = 0;
        ada.eachFrame = [&, wait = 0](const Scene& scene) mutable {
            const UnitSighting* seen = drawn(scene, serial);
            ada.held.strike = --wait < 0 && blows < 20 && seen != nullptr && within(seen->position, post, 45);
            if (ada.held.strike) wait = 15;
            blows += ada.held.strike ? 1 : 0;
        };
        ASSERT_TRUE(test.runUntil([&] { return blows == 20; }, 120)) << speed;
        test.run(1);
        EXPECT_GE((1000 - test.arena()[runner].health) / 2, 19) << speed;
    }
}

} // namespace
} // namespace stockade
