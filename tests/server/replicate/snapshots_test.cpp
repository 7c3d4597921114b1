#include "server/replicate/snapshots/snapshot_stream.hpp"
#include "shared/math/random.hpp"
#include "shared/protocol/snapshots/snapshot_codec.hpp"

#include <gtest/gtest.h>

#include <map>
#include <thread>

namespace stockade {
namespace {

/// What the server keeps for one client.
struct ServerEnd {
    InterestArea area;
    SnapshotStream stream;

    Bytes makeSnapshot(Tick tick, const QuantisedWorld& world, std::size_t maxBytes, bool busy,
                       SnapshotScratch& scratch) {
        const ByteView bytes = stream.make({.tick = tick}, world, area, maxBytes, busy, scratch).bytes;
        return {bytes.begin(), bytes.end()};
    }
};

/// One client's snapshots of made-up units, and a client that takes them over a link that loses and reorders.
class SnapshotRig {
public:
    /// A move has 16 bits, and at this many pixels they wrap round.
    static constexpr Vec2 focus{32'768, 32'768};

    explicit SnapshotRig(std::uint64_t seed) : random(seed) {}

    Random random;
    std::vector<UnitSighting> units;
    std::size_t maxBytes = 1154;
    bool busy = false;
    float loss = 0;
    int minDelay = 0; ///< In snapshots, each way.
    int maxDelay = 1; ///< Less than this is added to that.

    std::map<Slot, UnitState> known;
    std::map<std::uint32_t, int> heardAt; ///< By serial.
    int round = 0;
    int restarts = 0;
    std::size_t lastSize = 0;

    UnitSighting newUnit(std::uint32_t index, Vec2 reach) {
        return {.serial = Serial{++serials_},
                .index = index,
                .position = focus + Vec2{random.between(-reach.x, reach.x), random.between(-reach.y, reach.y)},
                .kind = KindId{static_cast<std::uint8_t>(random.below(20))}};
    }

    void populate(std::uint32_t count, Vec2 reach) {
        while (count-- > 0) units.push_back(newUnit(static_cast<std::uint32_t>(units.size()), reach));
    }

    void jostle(UnitSighting& unit) { unit.position += Vec2{random.between(-4, 4), random.between(-4, 4)}; }

    void step() {
        const Tick tick{static_cast<std::uint32_t>(ticksPerSnapshot * ++round)};
        world_.capture(tick, units, std::array{server_.area.exit});
        const Bytes bytes = server_.makeSnapshot(tick, world_, maxBytes, busy, scratch_);
        ASSERT_LE(lastSize = bytes.size(), maxBytes);
        if (!random.chance(loss)) down_.emplace(round + minDelay + random.below(maxDelay), InFlight{bytes, units});
        while (!down_.empty() && down_.begin()->first <= round) take(down_.extract(down_.begin()).mapped());
        if (!random.chance(loss)) up_.emplace(round + minDelay + random.below(maxDelay), reader_.ack());
        while (!up_.empty() && up_.begin()->first <= round)
            server_.stream.acknowledge(up_.extract(up_.begin()).mapped());
    }

    /// The client has every unit in view as it is, and nothing else but units at the edge.
    void expectAgreement() const {
        std::map<std::uint32_t, UnitState> bySerial;
        for (const auto& [slot, state] : known) EXPECT_TRUE(bySerial.emplace(state.serial, state).second);
        for (const UnitSighting& unit : units) {
            const UnitState state = quantised(unit);
            const auto held = bySerial.extract(state.serial);
            if (held) {
                EXPECT_TRUE(held.mapped() == state && server_.area.exit.contains(state.x, state.y));
            } else {
                EXPECT_FALSE(server_.area.entry.contains(state.x, state.y));
            }
        }
        EXPECT_TRUE(bySerial.empty()) << "ghosts";
    }

private:
    struct InFlight {
        Bytes bytes;
        std::vector<UnitSighting> truth;
    };

    void take(const InFlight& flight) {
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

    Grid grid_{1060, 1060};
    QuantisedWorld world_{grid_};
    ServerEnd server_{{focus, grid_}};
    SnapshotScratch scratch_;
    SnapshotReader reader_;
    std::multimap<int, InFlight> down_;
    std::multimap<int, SnapshotAck> up_;
    std::uint32_t serials_ = 0;
};

TEST(Snapshots, TheClientEndsUpRightUnderAnyLossReorderingAndSqueeze) {
    for (std::uint64_t seed = 1; seed <= 40 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        SnapshotRig rig(seed);
        Random& random = rig.random;
        rig.populate(40, {900, 600});
        rig.maxDelay = 1 + random.below(12);
        for (int round = 0; round < 300; ++round) {
            if (round % 75 == 0) rig.loss = std::array{0.0F, 0.2F, 0.6F, 1.0F}[random.below(4)];
            rig.maxBytes = 60 + random.below(300);
            for (UnitSighting& unit : rig.units) {
                if (random.chance(0.01F)) unit = rig.newUnit(unit.index, {900, 600});
                if (random.chance(0.01F)) unit.position = rig.newUnit(0, {900, 600}).position;
                if (random.chance(0.05F)) unit.health = random.chance(0.5F) ? 1 : 0.5F;
                if (unit.index % 2 == 0) rig.jostle(unit);
            }
            rig.step();
        }
        rig.loss = 0.2F;
        for (int round = 0; round < 200; ++round) rig.step();
        rig.expectAgreement();
        EXPECT_LT(rig.lastSize, 12U) << "what is acknowledged is not sent again";
    }
}

/// The bytes of the odd snapshots and of the even ones, of a wandering crowd on a link with a long round trip.
std::array<std::size_t, 2> bytesByParity(float loss) {
    SnapshotRig rig(1);
    rig.populate(200, {400, 200});
    rig.minDelay = 4;
    rig.loss = loss;
    std::vector<Vec2> velocities(rig.units.size());
    std::array<std::size_t, 2> bytes{};
    for (int round = 0; round < 300; ++round) {
        for (UnitSighting& unit : rig.units) {
            Vec2& velocity = velocities[unit.index];
            velocity = velocity * 0.9F + Vec2{rig.random.between(-1, 1), rig.random.between(-1, 1)};
            unit.position += velocity;
            if (rig.random.chance(0.005F)) unit.health = rig.random.between(0, 1);
        }
        rig.step();
        if (round >= 100) bytes.at(round % 2) += rig.lastSize;
    }
    for (int round = 0; round < 100; ++round) rig.step();
    rig.expectAgreement();
    return bytes;
}

TEST(DeltaEncoder, ChainsEverySecondSnapshotUnlessTheLinkLosesMany) {
    const auto [odd, even] = bytesByParity(0.05F);
    EXPECT_LT(even * 10, odd * 9);
    const auto [lossyOdd, lossyEven] = bytesByParity(0.5F);
    EXPECT_GT(lossyEven * 100, lossyOdd * 95);
}

TEST(DeltaEncoder, StartsAfreshAfterTwoSecondsWithoutAnAcknowledgement) {
    SnapshotRig rig(1);
    rig.populate(20, {600, 300});
    rig.step();
    rig.loss = 1;
    for (std::uint32_t round = 0; round < DeltaBaselines::window; ++round) rig.step();
    rig.units.resize(10);
    rig.loss = 0;
    rig.step();
    EXPECT_EQ(rig.restarts, 2);
    rig.expectAgreement();
}

TEST(DeltaEncoder, OutlastsItsSequenceNumbers) {
    SnapshotRig rig(1);
    rig.populate(1, {1, 1});
    rig.loss = 0.1F;
    rig.maxDelay = 3;
    for (int round = 0; round < 70'000 && !HasFailure(); ++round) {
        rig.units[0].facing = static_cast<float>(round % 360);
        rig.step();
    }
    EXPECT_EQ(rig.restarts, 1);
    EXPECT_GT(rig.heardAt.at(1), 69'990);
}

TEST(Priority, InACrowdTheNearGoEveryTimeTheDangerousOftenAndNobodyStarves) {
    SnapshotRig rig(1);
    rig.populate(3000, {620, 340});
    rig.units[0].position = SnapshotRig::focus + Vec2{40, 0};
    rig.units[1] = {
        .serial = Serial{2}, .index = 1, .position = SnapshotRig::focus + Vec2{500, 0}, .state = State::Fly};
    std::map<std::uint32_t, int> longestWait;
    for (int round = 0; round < 110; ++round) {
        for (UnitSighting& unit : rig.units) {
            unit.position.y += round % 2 == 0 ? 2.0F : -2.0F;
        }
        rig.step();
        EXPECT_TRUE(round < 10 || rig.heardAt.at(1) == rig.round) << "not even the crowd's arrival holds it up";
        if (round < 80) continue;
        for (const auto& [serial, heard] : rig.heardAt)
            longestWait[serial] = std::max(longestWait[serial], rig.round - heard);
    }
    ASSERT_EQ(rig.known.size(), 3000U);
    EXPECT_LE(longestWait[2], 2);
    const int worst = std::ranges::max_element(longestWait, {}, [](const auto& entry) { return entry.second; })->second;
    EXPECT_GT(worst, 2) << "the crowd must not fit";
    EXPECT_LE(worst, 10);
}

TEST(Priority, ACrowdArrivesAsFastAsItFitsWhileManyNearUnitsMove) {
    SnapshotRig rig(1);
    rig.populate(150, {100, 100});
    rig.populate(350, {620, 340});
    for (int round = 0; round < 9; ++round) {
        for (UnitSighting& unit : rig.units) unit.position.x += 1;
        rig.step();
    }
    EXPECT_EQ(rig.known.size(), 500U);
}

/// How many of 24 snapshots carry a moving unit that is `east` pixels from the player.
int timesSent(float east, std::uint32_t others, bool busy) {
    SnapshotRig rig(1);
    rig.busy = busy;
    rig.populate(1 + others, {620, 340});
    rig.units[0].position = SnapshotRig::focus + Vec2{east, 0};
    int times = 0;
    for (int round = -10; round < 24; ++round) {
        for (UnitSighting& unit : rig.units) unit.position.y += 1;
        rig.step();
        times += round >= 0 && rig.heardAt.at(1) == rig.round ? 1 : 0;
    }
    return times;
}

TEST(Priority, OnlyTheFarUnitsOfACrowdAreSentLessOften) {
    EXPECT_EQ(timesSent(700, 10, true), 24);
    EXPECT_EQ(timesSent(700, 300, false), 8);
    EXPECT_EQ(timesSent(500, 300, false), 24);
    EXPECT_EQ(timesSent(500, 300, true), 12);
    EXPECT_EQ(timesSent(100, 300, true), 24);
}

TEST(QuantisedRect, MergingCoversEveryPointAndNoneTwice) {
    Random random(1);
    const auto upTo = [&](int most) { return static_cast<std::uint32_t>(random.below(most)); };
    for (int trial = 0; trial < 50; ++trial) {
        std::vector<QuantisedRect> rects(1 + random.below(12));
        for (QuantisedRect& rect : rects) rect = {upTo(200), upTo(200), upTo(40), upTo(40)};
        const std::vector<QuantisedRect> merged = mergeOverlapping(rects);
        for (int probe = 0; probe < 500; ++probe) {
            const auto holds = [x = upTo(240), y = upTo(240)](QuantisedRect rect) { return rect.contains(x, y); };
            ASSERT_LE(std::ranges::count_if(merged, holds), 1);
            ASSERT_GE(std::ranges::any_of(merged, holds), std::ranges::any_of(rects, holds));
        }
    }
    EXPECT_EQ(mergeOverlapping(std::array{QuantisedRect{0, 0, 10, 10}, QuantisedRect{50, 0, 10, 10}}).size(), 2U);
}

TEST(Interest, AnAttackerIsSeenAtOnceEvenWhenThereAreMoreUnitsThanSlots) {
    SnapshotRig rig(1);
    rig.populate(maxSlots + 1000, {620, 340});
    std::erase_if(rig.units, [](const UnitSighting& unit) { return within(unit.position, SnapshotRig::focus, 210); });
    for (int round = 0; round < 150; ++round) rig.step();
    rig.units.push_back(rig.newUnit(maxSlots + 1000, {50, 50}));
    rig.step();
    EXPECT_TRUE(rig.heardAt.contains(static_cast<std::uint32_t>(rig.units.back().serial)));
    EXPECT_LT(rig.known.size(), rig.units.size());
}

TEST(Interest, UnitsThatFoundNoSlotComeInOnceSomeAreFree) {
    SnapshotRig rig(1);
    rig.populate(maxSlots + 1000, {620, 340});
    for (int round = 0; round < 5; ++round) rig.step();
    rig.units.resize(300);
    for (int round = 0; round < 150; ++round) rig.step();
    rig.expectAgreement();
}

TEST(Interest, AnAttackerIsSeenAtOnceEvenWithTheIndexOfAFarUnitThatHasJustGone) {
    SnapshotRig rig(1);
    rig.populate(3000, {620, 340});
    rig.units[0].position = SnapshotRig::focus + Vec2{700, 0};
    for (int round = 0; round < 100; ++round) {
        for (UnitSighting& unit : rig.units) unit.position.y += round % 2 == 0 ? 2.0F : -2.0F;
        if (round == 99) rig.units[0] = rig.newUnit(0, {50, 50});
        rig.step();
    }
    EXPECT_TRUE(rig.heardAt.contains(static_cast<std::uint32_t>(rig.units[0].serial)));
    for (int round = 0; round < 60; ++round) rig.step();
    rig.expectAgreement();
}

TEST(Interest, AUnitThatWalksInWithTheIndexOfOneThatHasJustGoneGetsASlot) {
    for (int wait = 0; wait < 3; ++wait) {
        SnapshotRig rig(1);
        rig.populate(300, {620, 340});
        rig.units[0].position = SnapshotRig::focus + Vec2{700, 0};
        // In the margin of a crowd, a slot whose unit moves is reviewed only in every third snapshot.
        for (int round = 0; round < 20 + wait; ++round) {
            rig.units[0].position.y += 1;
            rig.step();
        }
        rig.units[0] = rig.newUnit(0, {1, 1});
        rig.units[0].position = SnapshotRig::focus + Vec2{viewSize.x / 2 + InterestArea::entryMargin + 1, 0};
        for (int round = 0; round < 20; ++round) {
            rig.step();
            rig.units[0].position.x -= 11;
        }
        for (int round = 0; round < 10; ++round) rig.step();
        rig.expectAgreement();
    }
}

TEST(Interest, AShotWhoseOwnerHasLeftArrivesAsNobodys) {
    SnapshotRig rig(1);
    rig.populate(1, {1, 1});
    UnitSighting& shot = rig.units[0];
    shot.state = State::Fly;
    shot.player = PlayerId{};
    shot.position = SnapshotRig::focus + Vec2{viewSize.x / 2 + InterestArea::entryMargin + 5, 0};
    rig.step();
    shot.player = PlayerId::None;
    shot.position.x -= 10;
    rig.step();
    ASSERT_EQ(rig.known.size(), 1U);
    EXPECT_EQ(rig.known.begin()->second.player, 0);
}

/// Every snapshot of two clients with overlapping views of a moving crowd, which they acknowledge.
std::array<std::vector<Bytes>, 2> snapshotsOfTwoClients(bool onTwoThreads) {
    SnapshotRig crowd(1);
    crowd.populate(1500, {1100, 600});
    const Grid grid(1060, 1060);
    QuantisedWorld world(grid);
    std::array clients{ServerEnd{{SnapshotRig::focus - Vec2{300, 0}, grid}},
                       ServerEnd{{SnapshotRig::focus + Vec2{300, 0}, grid}}};
    std::array<SnapshotReader, 2> readers;
    std::array<SnapshotScratch, 2> scratch;
    std::array<std::vector<Bytes>, 2> sent;
    for (std::uint32_t round = 1; round <= 60; ++round) {
        for (UnitSighting& unit : crowd.units) {
            if (crowd.random.chance(0.01F)) unit = crowd.newUnit(unit.index, {1100, 600});
            crowd.jostle(unit);
        }
        const Tick tick{round * ticksPerSnapshot};
        world.capture(tick, crowd.units, std::array{clients[0].area.exit, clients[1].area.exit});
        const auto serve = [&](std::size_t client, std::size_t worker) {
            sent[client].push_back(clients[client].makeSnapshot(tick, world, 1154, false, scratch[worker]));
            EXPECT_NE(readers[client].read(sent[client].back()), SnapshotReader::Verdict::Malformed);
            clients[client].stream.acknowledge(readers[client].ack());
        };
        if (onTwoThreads) {
            // The clients swap workers in each round, so no scratch can be carrying anything for a client.
            const std::jthread first(serve, 0U, round % 2);
            const std::jthread second(serve, 1U, 1 - round % 2);
        } else {
            serve(0, 0);
            serve(1, 0);
        }
    }
    return sent;
}

TEST(Snapshots, AreTheSameBytesWhenMadeOnTwoThreads) {
    const auto onOneThread = snapshotsOfTwoClients(false);
    EXPECT_GT(onOneThread[0].back().size(), 900U);
    EXPECT_NE(onOneThread[0], onOneThread[1]);
    EXPECT_EQ(snapshotsOfTwoClients(true), onOneThread);
}

} // namespace
} // namespace stockade
