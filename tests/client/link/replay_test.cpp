#include "client/link/recording/recorder.hpp"
#include "client/link/recording/replay_v1.hpp"
#include "client/link/replay.hpp"
#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/client/playtest/playtest.hpp"
#include "tests/support/systems.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Where each unit was on the server, by tick.
using History = std::map<Tick, std::map<Serial, Vec2>>;

struct Recording {
    std::string bytes;
    History history;
};

/// Ada walks east among wisps for 8 s and says hello, and then a match on a smaller map goes on for 3 s.
Recording record(int wisps) {
    const ScratchFolder folder;
    Recording made;
    Playtest test(openGround(36, 20), badLink, {.rules = "kinds.player.health = 1e6", .spawns = {{"wisp", wisps}}});
    test.beforeStep = [&] {
        for (const Unit& unit : test.arena().world().units)
            made.history[test.arena().match.now()][unit.serial] = unit.position;
    };
    Tester& ada = test.join(1, {"Ada"}, folder / "new" / "match.replay");
    ada.held.moveX = 40;
    test.run(2);
    ada.link.send(Say{"hello"});
    test.run(6);
    test.beforeStep = {};
    test.startMatch(openGround(10, 10));
    test.run(3);
    test.quit(ada);
    made.bytes = readFile(folder / "new" / "match.replay", maxReplayBytes);
    return made;
}

class Viewing {
public:
    explicit Viewing(std::string bytes) : replay(std::move(bytes), "match.replay") { replay.update(now_); }

    Replay replay;

    void watch(float seconds) {
        for (int frame = 0; frame < ticksIn(seconds); ++frame) replay.update(now_ += tickSpan);
    }

    /// The mean distance of what is drawn from where it really was. A unit that a snapshot or two have left out is
    /// drawn that much further back.
    [[nodiscard]] float errorAgainst(const History& history) const {
        const Scene scene = replay.scene().value();
        float sum = 0;
        for (const UnitSighting& unit : scene.units) {
            float least = distance(unit.position, history.at(scene.now).at(unit.serial));
            for (auto past = history.lower_bound(scene.now - 2 * ticksPerSnapshot); past->first < scene.now; ++past)
                least = std::min(least, distance(unit.position, past->second.at(unit.serial)));
            sum += least;
        }
        return sum / static_cast<float>(scene.units.size());
    }

private:
    Instant now_;
};

TEST(Replay, ShowsTheMatchAsItWasAtAnySpeedAndStopsAtItsEnd) {
    const Recording made = record(10);
    Viewing viewing(made.bytes);
    Replay& replay = viewing.replay;
    EXPECT_NEAR(replay.length(), 11, 0.3);
    EXPECT_EQ(replay.scene().value().units.size(), 11U) << "the first frame is not empty";

    viewing.watch(4);
    EXPECT_LT(viewing.errorAgainst(made.history), 1.5);
    EXPECT_EQ(replay.focus(), drawn(*replay.scene(), replay.scene()->own->serial)->position);
    EXPECT_EQ(replay.takeEvents().chat.at(0).text, "hello");

    replay.setPaused(true);
    const Tick stopped = replay.scene()->now;
    viewing.watch(1);
    EXPECT_EQ(replay.scene()->now, stopped);

    replay.setPaused(false);
    for (const float speed : {0.25F, 2.0F}) {
        const Tick before = replay.scene()->now;
        replay.setSpeed(speed);
        viewing.watch(1);
        EXPECT_NEAR(replay.scene()->now - before, speed * ticksPerSecond, 3);
        EXPECT_LT(viewing.errorAgainst(made.history), 1.5);
    }

    viewing.watch(5);
    EXPECT_EQ(replay.position(), replay.length());
    EXPECT_EQ(replay.scene()->grid.width(), 10);
}

TEST(Replay, SeeksBothWaysAcrossMatchesAndBookmarks) {
    const Recording made = record(500);
    ASSERT_GT(made.bytes.size(), 128U * 1024);
    Viewing viewing(made.bytes);
    Replay& replay = viewing.replay;
    const Tick start = replay.scene()->now;
    for (const double goal : {7.0, 1.0, 100.0, 6.0, 6.1, 2.0, 7.5, -5.0}) {
        replay.seek(goal);
        const FeedEvents events = replay.takeEvents();
        EXPECT_TRUE(events.newMatch && events.chat.empty() && events.departed.empty());
        EXPECT_EQ(replay.position(), std::clamp(goal, 0.0, replay.length()));
        ASSERT_EQ(replay.scene().value().grid.width(), goal > 9 ? 10 : 36) << goal;
        if (goal > 9) continue;
        EXPECT_NEAR(replay.scene()->now - start, replay.position() * ticksPerSecond, 6) << goal;
        EXPECT_LT(viewing.errorAgainst(made.history), 3) << goal;
    }
}

TEST(Replay, CutAnywherePlaysUpToTheCut) {
    const std::string whole = record(10).bytes;
    double longest = -1;
    for (std::size_t cut = 0; cut < whole.size(); cut += 499) {
        try {
            Replay replay(whole.substr(0, cut), "cut.replay");
            EXPECT_GE(replay.length(), std::exchange(longest, replay.length()));
            replay.seek(replay.length());
            EXPECT_EQ(replay.position(), longest);
        } catch (const BadInput& refusal) {
            EXPECT_LT(longest, 0) << "only a cut before the match begins is refused";
            EXPECT_THAT(refusal.what(), HasSubstr("cut.replay"));
        }
    }
    EXPECT_GT(longest, 10);
    EXPECT_EQ(Replay(whole + std::string(4096, '\0'), "crashed.replay").length(), Replay(whole, "").length());
}

TEST(Replay, EndsWhereItIsDamaged) {
    std::string bytes = record(10).bytes;
    const auto records = recordsIn({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
    const Record& victim = *std::ranges::find_if(
        records, [](const Record& record) { return record.type == RecordType::Messages && record.seconds > 5; });
    std::fill_n(bytes.begin() + (reinterpret_cast<const char*>(victim.bytes.data()) - bytes.data()),
                victim.bytes.size(), '\xFF');

    Viewing viewing(bytes);
    viewing.watch(8);
    EXPECT_LT(viewing.replay.length(), 5.5);
    EXPECT_EQ(viewing.replay.position(), viewing.replay.length());
    viewing.replay.seek(1);
    EXPECT_EQ(viewing.replay.scene().value().units.size(), 11U);
}

TEST(Replay, FollowsWhereASpectatorLooked) {
    const ScratchFolder folder;
    Playtest test(openGround(100, 30));
    Tester& eve = test.join(1, {"Eve", true}, folder / "watched.replay");
    eve.link.lookAt({700, 400});
    test.run(2);
    eve.link.lookAt({2500, 500});
    test.run(2);
    test.quit(eve);

    Replay replay(folder / "watched.replay");
    replay.seek(3.5);
    EXPECT_LT(distance(replay.focus(), {2500, 500}), 1);
    replay.seek(1.5);
    EXPECT_LT(distance(replay.focus(), {700, 400}), 1);
}

TEST(Replay, OfTheFirstVersionStillPlays) {
    Replay replay(fixture("replay/v1.replay"));
    EXPECT_NEAR(replay.length(), 2.9, 0.1);
    EXPECT_EQ(replay.welcome().serverName, "Home");
    replay.seek(0.8);
    Instant now;
    for (int frame = 0; frame < 200; ++frame) replay.update(now += tickSpan);

    const Scene scene = replay.scene().value();
    EXPECT_EQ(replay.takeEvents().chat.at(0).text, "To the gate!");
    EXPECT_EQ(scene.standing.mode, Mode::Survival);
    EXPECT_EQ(scene.roster.front().name, "Ada");
    EXPECT_EQ(scene.grid.terrain({3, 4}), Terrain::Water);
    EXPECT_EQ(scene.grid.obstacle({0, 3}), Obstacle::Wall);
    const UnitSighting* own = drawn(scene, scene.own->serial);
    ASSERT_NE(own, nullptr);
    EXPECT_EQ(scene.rules[own->kind].name, "player");
    EXPECT_EQ(scene.rules[scene.rules.townCentre.value()].name, "town_centre");
    EXPECT_NEAR(replay.position(), 2.9, 0.1) << "no record was taken for damage";
    EXPECT_EQ(own->position, (Vec2{247, 148})) << "a second east from the spawn, and then south to the edge";
}

// In both fixtures a warlord is in view at the end. The first was recorded by the first release's window.
TEST(Replay, OfEachVersionPlaysToItsEndAndShowsItsBoss) {
    for (const char* name : {"replay/v1_warlord.replay", "replay/v2.replay"}) {
        Viewing viewing(readFile(fixture(name), maxReplayBytes));
        const double length = viewing.replay.length();
        ASSERT_GT(length, 1) << name;
        viewing.watch(static_cast<float>(length) + 1);
        EXPECT_EQ(viewing.replay.position(), length) << name;

        const Scene scene = viewing.replay.scene().value();
        const auto isBoss = [](const UnitSighting& unit) { return unit.has(UnitFlag::Boss); };
        ASSERT_EQ(std::ranges::count_if(scene.units, isBoss), 1) << name;
        EXPECT_EQ(scene.rules[std::ranges::find_if(scene.units, isBoss)->kind].name, "warlord");
    }
}

TEST(Replay, MigratesEveryMessageOfTheFirstVersion) {
    const auto bytesOf = [](std::string_view name) {
        const std::string text = readFile(fixture(name), maxReplayBytes);
        return Bytes(text.begin(), text.end());
    };
    const Bytes old = bytesOf("protocol/v1/server_messages.bin");
    const Bytes migrated = replay_v1::migrateMessages(old).value();
    Bytes expected = bytesOf("protocol/v2/server_messages.bin");
    expected.resize(migrated.size()); // Messages that were added since come last.
    EXPECT_EQ(migrated, expected);
    EXPECT_EQ(decodeFromServer(migrated).value().size(), 15U);
    EXPECT_FALSE(decodeFromServer(old)) << "the live decoder speaks one version";
    EXPECT_FALSE(replay_v1::migrateMessages(ByteView(old).first(old.size() - 1)));
}

TEST(Replay, OfTheFirstVersionGetsTheFeaturesOfItsMode) {
    const std::pair<Mode, ModeFeatures> modes[] = {
        {Mode::Survival, {.nights = true, .building = true}}, {Mode::Hunt, {}}, {Mode::Versus, {.rivals = true}}};
    for (const auto& [mode, features] : modes) {
        // A Standing of version 1, with 7 wood, no winner and an empty forecast.
        const Bytes old{5, 17, static_cast<std::uint8_t>(mode), 1, 0, 0, 0, 0, 0, 0, 14, 0, 0, 0xFF, 0xFF, 3, 2, 0, 0};
        const auto standing =
            std::get<Standing>(decodeFromServer(replay_v1::migrateMessages(old).value()).value().at(0));
        EXPECT_EQ(standing, (Standing{.mode = mode, .features = features, .wood = 7}));
    }
    EXPECT_EQ(Replay(fixture("replay/v1.replay")).scene()->standing.features, modes[0].second);
}

TEST(Replay, ThatCannotBePlayedIsRefusedByName) {
    const auto open = [](std::string bytes) { return [bytes = std::move(bytes)] { Replay(bytes, "x.replay"); }; };
    using namespace std::string_literals;
    EXPECT_THAT(open("<map></map>                 "),
                ThrowsMessage<BadInput>(HasSubstr("x.replay: not a Stockade replay")));
    EXPECT_THAT(open("STOCKADE REPLAY\n\3\0\0\0"s), ThrowsMessage<BadInput>(HasSubstr("later Stockade")));
    EXPECT_THAT(open("STOCKADE REPLAY\n\1\0\0\0"s), ThrowsMessage<BadInput>(HasSubstr("before its match begins")));
}

const Bytes someBytes{'n', 'e', 'w'};

TEST(Recording, RefusesAFileThatHoldsSomething) {
    const ScratchFolder folder;
    const auto file = folder.write("old.replay", "precious");
    EXPECT_THAT([&] { Recorder{file}; },
                ThrowsMessage<BadInput>(HasSubstr("old.replay: cannot record there: it exists")));
    EXPECT_THAT([&] { Recorder{file / "under"}; }, ThrowsMessage<BadInput>(HasSubstr(pathText(file / "under"))));
    EXPECT_EQ(readFile(file, 100), "precious");

    const auto empty = folder.write("empty.replay", "");
    EXPECT_EQ(Spool(empty).append(someBytes), "");
    EXPECT_EQ(readFile(empty, 100), "new");
}

TEST(Recording, GoesBesideAFileThatTookItsNameMeanwhile) {
    const ScratchFolder folder;
    {
        Spool spool(folder / "match.replay");
        folder.write("match.replay", "precious");
        EXPECT_EQ(spool.append(someBytes), "");
    }
    EXPECT_EQ(readFile(folder / "match.replay", 100), "precious");
    EXPECT_EQ(readFile(folder / "match-2.replay", 100), "new");
}

TEST(Recording, MakesPrivateFoldersAndNoFileUntilThereIsAMatch) {
    const ScratchFolder folder;
    {
        const Recorder unused(folder / "new" / "match.replay");
    }
    EXPECT_TRUE(isOwnersAlone(folder / "new"));
    EXPECT_TRUE(is_empty(folder / "new"));
}

TEST(Recording, NeverWaitsForAStalledDiskAndSaysOnceThatItHasGivenUp) {
    SKIP_ON_WINDOWS("FIFOs");
    const ScratchFolder folder;
    const auto pipe = folder / "stalled";
    makeFifo(pipe);
    std::jthread reader;
    Recorder recorder(pipe);
    std::vector<std::string> told;
    const Bytes megabyte(std::size_t{1} << 20U);
    for (int count = 0; count < 80; ++count) {
        if (const auto failure = recorder.add(RecordType::Snapshot, megabyte, {})) told.push_back(*failure);
    }
    EXPECT_THAT(told, testing::ElementsAre(HasSubstr("cannot keep up")));
    reader = std::jthread([pipe] { EXPECT_GT(readFile(pipe, maxReplayBytes).size(), Spool::maxBacklog / 2); });
}

TEST(Recording, OntoAFullDiskSaysWhyAndThePlayGoesOn) {
    SKIP_ON_WINDOWS("/dev/full");
    Playtest test(openGround(9, 9));
    Tester& ada = test.join(1, {"Ada"}, "/dev/full");
    const auto told = [&] {
        std::this_thread::yield(); // To the thread that writes.
        return !ada.events.announcements.empty();
    };
    ASSERT_TRUE(test.runUntil(told, 3600));
    EXPECT_THAT(ada.events.announcements.at(0).text, HasSubstr("Recording has stopped: No space left"));
    EXPECT_EQ(ada.link.state(), LinkState::Playing);
}

} // namespace
} // namespace stockade
