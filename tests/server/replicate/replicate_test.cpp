#include "server/replicate/input/input_buffer.hpp"
#include "server/replicate/snapshots/interest.hpp"
#include "shared/math/random.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace stockade {
namespace {

/// Inputs from one number to another, each with its number as its aim.
InputPacket numbered(std::uint32_t first, std::uint32_t last) {
    InputPacket packet{.first = first};
    for (std::uint32_t number = first; number <= last; ++number) {
        packet.inputs.push_back({{.aim = static_cast<std::uint16_t>(number)}});
    }
    return packet;
}

std::vector<int> runTicks(InputBuffer& buffer, int ticks) {
    std::vector<int> run;
    for (int tick = 0; tick < ticks; ++tick) {
        for (const StampedInput& stamped : buffer.due()) run.push_back(stamped.input.aim);
    }
    return run;
}

TEST(InputBuffer, RunsEachInputOnceInOrderHoweverOftenItComes) {
    InputBuffer buffer;
    for (const auto& packet : {numbered(1, 4), numbered(1, 2), numbered(3, 6), numbered(1, 4)}) {
        ASSERT_TRUE(buffer.take(packet));
    }
    EXPECT_EQ(runTicks(buffer, 4), (std::vector{1, 2, 3, 4}));
    ASSERT_TRUE(buffer.take(numbered(1, 6)));
    EXPECT_EQ(runTicks(buffer, 10), (std::vector{5, 6})) << "none is made up";
    EXPECT_EQ(buffer.receipt().applied, 6);
}

TEST(InputBuffer, RefusesAGapInTheNumbers) { EXPECT_FALSE(InputBuffer().take(numbered(2, 3))); }

TEST(InputBuffer, SendingFasterGainsNothing) {
    InputBuffer buffer;
    std::size_t run = 0;
    for (std::uint32_t tick = 0; tick < 600; ++tick) {
        ASSERT_TRUE(buffer.take(numbered(3 * tick + 1, 3 * tick + 3)));
        run += buffer.due().size();
        ASSERT_LE(run, tick + 1);
    }
    EXPECT_TRUE(buffer.receipt().tooFast);
}

TEST(InputBuffer, WaitingSavesUpNoMoreThanHalfASecond) {
    InputBuffer buffer;
    runTicks(buffer, 1000);
    std::size_t run = 0;
    for (std::uint32_t tick = 0; tick < 600; ++tick) {
        ASSERT_TRUE(buffer.take(numbered(3 * tick + 1, 3 * tick + 3)));
        run += buffer.due().size();
    }
    EXPECT_NEAR(static_cast<double>(run), 600 + InputBuffer::mostSavedTicks - 1, 1);
}

TEST(InputBuffer, DeepensAfterALateInputAndThenGivesTheDelayBack) {
    InputBuffer buffer;
    std::vector<int> waits;
    for (std::uint32_t tick = 1; tick <= 300; ++tick) {
        const bool late = tick >= 50 && tick < 56;
        ASSERT_TRUE(late || buffer.take(numbered(tick > 10 ? tick - 10 : 1, tick)));
        runTicks(buffer, 1);
        waits.push_back(buffer.receipt().buffered / 2);
    }
    EXPECT_EQ(waits[40], 0);
    EXPECT_EQ(waits[100], 6);
    EXPECT_EQ(waits.back(), 0);
}

/// One viewer's snapshots of made-up units, and a client that takes them over a link that loses and reorders.
class Broadcast {
public:
    static constexpr Vec2 focus{1600, 1600};

    explicit Broadcast(std::uint64_t seed) : dice(seed) {}

    Random dice;
    std::vector<UnitSighting> units;
    Allowance allowance{.bytes = 1154};
    float loss = 0;
    int mostDelay = 1; ///< In snapshots, each way.

    std::map<Slot, UnitState> known;
    std::map<std::uint32_t, int> heardAt; ///< By serial.
    int round = 0;
    int restarts = 0;
    std::size_t lastSize = 0;

    UnitSighting newUnit(std::uint32_t index, Vec2 reach) {
        return {.serial = Serial{++serials_},
                .index = index,
                .position = focus + Vec2{dice.between(-reach.x, reach.x), dice.between(-reach.y, reach.y)},
                .kind = KindId{static_cast<std::uint8_t>(dice.below(20))}};
    }

    void populate(std::uint32_t count, Vec2 reach) {
        while (count-- > 0) units.push_back(newUnit(static_cast<std::uint32_t>(units.size()), reach));
    }

    void jostle(UnitSighting& unit) { unit.position += Vec2{dice.between(-4, 4), dice.between(-4, 4)}; }

    void step() {
        const Tick tick{static_cast<std::uint32_t>(ticksPerSnapshot * ++round)};
        census_.begin(std::array{outlook_.exit});
        census_.take(units);
        const ByteView bytes = viewer_.write({.tick = tick}, outlook_, census_, allowance, scratch_);
        ASSERT_LE(lastSize = bytes.size(), allowance.bytes);
        if (!dice.chance(loss))
            down_.emplace(round + dice.below(mostDelay), Flight{{bytes.begin(), bytes.end()}, units});
        while (!down_.empty() && down_.begin()->first <= round) take(down_.extract(down_.begin()).mapped());
        if (!dice.chance(loss)) up_.emplace(round + dice.below(mostDelay), reader_.ack());
        while (!up_.empty() && up_.begin()->first <= round) viewer_.acknowledge(up_.extract(up_.begin()).mapped());
    }

    /// The client has every unit in view as it is, and nothing else but units at the edge.
    void expectAgreement() const {
        std::map<std::uint32_t, UnitState> bySerial;
        for (const auto& [slot, state] : known) EXPECT_TRUE(bySerial.emplace(state.serial, state).second);
        for (const UnitSighting& unit : units) {
            const UnitState state = quantised(unit);
            const auto held = bySerial.extract(state.serial);
            if (held) {
                EXPECT_TRUE(held.mapped() == state && outlook_.exit.contains(state.x, state.y));
            } else {
                EXPECT_FALSE(outlook_.entry.contains(state.x, state.y));
            }
        }
        EXPECT_TRUE(bySerial.empty()) << "ghosts";
    }

private:
    struct Flight {
        Bytes bytes;
        std::vector<UnitSighting> truth;
    };

    void take(const Flight& flight) {
        using Verdict = SnapshotReader::Verdict;
        const Verdict verdict = reader_.read(flight.bytes);
        ASSERT_NE(verdict, Verdict::Malformed);
        if (verdict == Verdict::Stale) return;
        if (verdict == Verdict::Restarted) {
            known.clear();
            ++restarts;
        }
        for (const UnitUpdate& update : reader_.taken().updates) {
            if (update.fate != Fate::Present) {
                known.erase(update.slot);
                continue;
            }
            const auto [held, arrived] = known.try_emplace(update.slot, update.state);
            ASSERT_EQ(held->second.serial, update.state.serial) << "a slot was reused before it was emptied";
            held->second = update.state;
            heardAt[update.state.serial] = round;
            if (flight.truth.size() > 200) continue;
            const auto unit = std::ranges::find(flight.truth, Serial{update.state.serial}, &UnitSighting::serial);
            ASSERT_TRUE(unit != flight.truth.end() && quantised(*unit) == update.state);
        }
    }

    Grid grid_{100, 100};
    Outlook outlook_{focus, grid_};
    Census census_{grid_};
    Viewer viewer_;
    ViewerScratch scratch_;
    SnapshotReader reader_;
    std::multimap<int, Flight> down_;
    std::multimap<int, SnapshotAck> up_;
    std::uint32_t serials_ = 0;
};

TEST(Viewer, TheClientEndsUpRightUnderAnyLossReorderingAndSqueeze) {
    for (std::uint64_t seed = 1; seed <= 40 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Broadcast cast(seed);
        Random& dice = cast.dice;
        cast.populate(40, {900, 600});
        cast.mostDelay = 1 + dice.below(12);
        for (int round = 0; round < 300; ++round) {
            if (round % 75 == 0) cast.loss = std::array{0.0F, 0.2F, 0.6F, 1.0F}[dice.below(4)];
            cast.allowance.bytes = 60 + dice.below(300);
            for (UnitSighting& unit : cast.units) {
                if (dice.chance(0.01F)) unit = cast.newUnit(unit.index, {900, 600});
                if (dice.chance(0.01F)) unit.position = cast.newUnit(0, {900, 600}).position;
                if (dice.chance(0.05F)) unit.health = dice.chance(0.5F) ? 1 : 0.5F;
                if (unit.index % 2 == 0) cast.jostle(unit);
            }
            cast.step();
        }
        cast.loss = 0.2F;
        for (int round = 0; round < 200; ++round) cast.step();
        cast.expectAgreement();
        EXPECT_LT(cast.lastSize, 12U) << "what is acknowledged is not sent again";
    }
}

TEST(Viewer, StartsAfreshAfterTwoSecondsWithoutAnAcknowledgement) {
    Broadcast cast(1);
    cast.populate(20, {600, 300});
    cast.step();
    cast.loss = 1;
    for (std::uint32_t round = 0; round < DeltaBaselines::window; ++round) cast.step();
    cast.units.resize(10);
    cast.loss = 0;
    cast.step();
    EXPECT_EQ(cast.restarts, 2);
    cast.expectAgreement();
}

TEST(Viewer, OutlastsItsSequenceNumbers) {
    Broadcast cast(1);
    cast.populate(1, {1, 1});
    cast.loss = 0.1F;
    cast.mostDelay = 3;
    for (int round = 0; round < 70'000 && !HasFailure(); ++round) {
        cast.units[0].facing = static_cast<float>(round % 360);
        cast.step();
    }
    EXPECT_EQ(cast.restarts, 1);
    EXPECT_GT(cast.heardAt.at(1), 69'990);
}

TEST(Viewer, InACrowdTheNearGoEveryTimeTheDangerousOftenAndNobodyStarves) {
    Broadcast cast(1);
    cast.populate(3000, {620, 340});
    cast.units[0].position = Broadcast::focus + Vec2{40, 0};
    cast.units[1] = {.serial = Serial{2}, .index = 1, .position = Broadcast::focus + Vec2{500, 0}, .state = State::Fly};
    std::map<std::uint32_t, int> longestWait;
    for (int round = 0; round < 110; ++round) {
        for (UnitSighting& unit : cast.units) {
            unit.position.y += round % 2 == 0 ? 2.0F : -2.0F;
        }
        cast.step();
        EXPECT_TRUE(round < 10 || cast.heardAt.at(1) == cast.round) << "not even the crowd's arrival holds it up";
        if (round < 80) continue;
        for (const auto& [serial, heard] : cast.heardAt)
            longestWait[serial] = std::max(longestWait[serial], cast.round - heard);
    }
    ASSERT_EQ(cast.known.size(), 3000U);
    EXPECT_LE(longestWait[2], 2);
    const int worst = std::ranges::max_element(longestWait, {}, [](const auto& entry) { return entry.second; })->second;
    EXPECT_GT(worst, 2) << "the crowd must not fit";
    EXPECT_LE(worst, 10);
}

TEST(Viewer, ACrowdArrivesAsFastAsItFitsWhileManyNearUnitsMove) {
    Broadcast cast(1);
    cast.populate(150, {100, 100});
    cast.populate(350, {620, 340});
    for (int round = 0; round < 9; ++round) {
        for (UnitSighting& unit : cast.units) unit.position.x += 1;
        cast.step();
    }
    EXPECT_EQ(cast.known.size(), 500U);
}

/// In how many of 24 snapshots a unit goes that moves so far east of the player.
int timesSent(float east, std::uint32_t others, bool busy) {
    Broadcast cast(1);
    cast.allowance.busy = busy;
    cast.populate(1 + others, {620, 340});
    cast.units[0].position = Broadcast::focus + Vec2{east, 0};
    int times = 0;
    for (int round = -10; round < 24; ++round) {
        for (UnitSighting& unit : cast.units) unit.position.y += 1;
        cast.step();
        times += round >= 0 && cast.heardAt.at(1) == cast.round ? 1 : 0;
    }
    return times;
}

TEST(Viewer, SparesItselfOnlyTheFarUnitsOfACrowd) {
    EXPECT_EQ(timesSent(700, 10, true), 24);
    EXPECT_EQ(timesSent(700, 300, false), 8);
    EXPECT_EQ(timesSent(500, 300, false), 24);
    EXPECT_EQ(timesSent(500, 300, true), 12);
    EXPECT_EQ(timesSent(100, 300, true), 24);
}

TEST(Census, ClustersCoverEveryPatchAndNoPointTwice) {
    Random dice(1);
    const auto upTo = [&](int most) { return static_cast<std::uint32_t>(dice.below(most)); };
    for (int trial = 0; trial < 50; ++trial) {
        std::vector<Patch> patches(1 + dice.below(12));
        for (Patch& patch : patches) patch = {upTo(200), upTo(200), upTo(40), upTo(40)};
        const std::vector<Patch> clusters = clustersOf(patches);
        for (int probe = 0; probe < 500; ++probe) {
            const auto holds = [x = upTo(240), y = upTo(240)](Patch patch) { return patch.contains(x, y); };
            ASSERT_LE(std::ranges::count_if(clusters, holds), 1);
            ASSERT_GE(std::ranges::any_of(clusters, holds), std::ranges::any_of(patches, holds));
        }
    }
    EXPECT_EQ(clustersOf(std::array{Patch{0, 0, 10, 10}, Patch{50, 0, 10, 10}}).size(), 2U);
}

TEST(Viewer, AnAttackerIsSeenAtOnceEvenWhenThereAreMoreUnitsThanSlots) {
    Broadcast cast(1);
    cast.populate(mostSlots + 1000, {620, 340});
    std::erase_if(cast.units, [](const UnitSighting& unit) { return within(unit.position, Broadcast::focus, 210); });
    for (int round = 0; round < 150; ++round) cast.step();
    cast.units.push_back(cast.newUnit(mostSlots + 1000, {50, 50}));
    cast.step();
    EXPECT_TRUE(cast.heardAt.contains(static_cast<std::uint32_t>(cast.units.back().serial)));
    EXPECT_LT(cast.known.size(), cast.units.size());
}

} // namespace
} // namespace stockade
