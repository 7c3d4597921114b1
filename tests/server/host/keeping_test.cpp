#include "server/sim/state/world.hpp"
#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "tests/server/host/hosted_server.hpp"
#include "tests/support/full_disk.hpp"
#include "tests/support/systems.hpp"

#include <gmock/gmock.h>

#include <fstream>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

class Keeping : public testing::Test, public HostedServer {
protected:
    /// The database as another program finds it, once all writes so far are on the disk.
    Store stored() {
        command("saves");
        return Store(folder.path());
    }

    void useRules(const std::filesystem::path& file) { settings.match.layers = {{.name = pathText(file)}}; }

    /// Matches of versus that last five seconds, with a summary of one.
    void playBriefMatches() {
        settings.match.mode = Mode::Versus;
        useRules(folder.write("brief.toml", "summary_seconds = 1\n[versus]\ntime_limit = 5"));
    }

    /// A map outside the game's own folder.
    std::string writeMap(const std::string& name) const {
        return pathText(folder.write(
            name, R"(<map orientation="orthogonal" width="20" height="20" tilewidth="32" tileheight="32"/>)"));
    }

    [[nodiscard]] Tally& tallyOf(const Visitor& visitor) const { return match().world().player(visitor.seat())->tally; }
    [[nodiscard]] const std::string& mapName() const { return network.status().map; }
};

TEST_F(Keeping, ARestartResumesAtTheSameTickPausedAndPlayersFindTheirCharacters) {
    settings.match.allies = 1;
    start();
    const Visitor& ada = join(1, "Ada");
    join(2, "Bob");
    tallyOf(ada).built = 7;
    run(3s);
    const SavedMatch before = match().save();
    restart();
    EXPECT_EQ(ada.closed(), CloseReason::Shutdown);
    run(10min);
    EXPECT_EQ(match().now(), before.tick);
    EXPECT_THAT(match().save().players, testing::ContainerEq(before.players));

    join(3, "Cy");
    const Visitor& back = join(1, "Ada");
    EXPECT_EQ(tallyOf(back).built, 7);
    EXPECT_THAT(names(), ElementsAre(testing::_, "Ada", "Bob (away)", "Cy"));
    EXPECT_GT(match().now(), before.tick);
}

TEST_F(Keeping, ACrashLosesAtMostThirtySeconds) {
    start();
    join(1, "Ada");
    run(25s);
    EXPECT_THAT(stored().saves(), IsEmpty());
    run(10s);
    command("saves");
    start();
    EXPECT_NEAR(countOf(match().now()), 30 * ticksPerSecond, 2);
}

TEST_F(Keeping, AnIdleServerWritesNothing) {
    start();
    leave(join(1, "Ada"));
    run(31s);
    const Date written = stored().saves().at(0).savedAt;
    run(10min);
    restart();
    EXPECT_EQ(stored().saves().at(0).savedAt, written);
}

TEST_F(Keeping, DawnIsSavedAndGoesInTheRecords) {
    settings.lobby = false;
    settings.match.mode = Mode::Survival;
    useRules(folder.write("short.toml", "[survival]\nfirst_day_seconds = 2\n"
                                        "[waves]\nsurge_seconds = 1\nlull_seconds = 1\n"
                                        "linger_seconds = 1"));
    start();
    join(1, "Ada");
    run(20s);
    ASSERT_EQ(match().standing().night, 2);
    const Save save = stored().runningMatch().value();
    EXPECT_EQ(save.match.tick, match().standing().phaseBegan);
    EXPECT_THAT(stored().leaders(5), ElementsAre(testing::Field(&PlayerRecord::bestNight, 1)));
}

TEST_F(Keeping, FreshOrAnotherMapOrModeStartsAnewAndKeepsTheOldSave) {
    const auto expectANewMatch = [&](const std::string& because, std::size_t kept) {
        restart();
        EXPECT_EQ(match().now(), Tick{});
        EXPECT_THAT(logged(), HasSubstr("starting anew because=\"" + because));
        EXPECT_THAT(stored().saves(), SizeIs(kept));
        join(1, "Ada");
    };
    start();
    join(1, "Ada");
    settings.match.map = "arena";
    expectANewMatch("the save is of another map", 1);
    settings.match.mode = Mode::Versus;
    expectANewMatch("the save is of another mode", 2);
    settings.fresh = true;
    expectANewMatch("--fresh", 3);

    EXPECT_EQ(command("restore 1").verdict, Verdict::Done);
    EXPECT_EQ(mapName(), "starter");
    EXPECT_THAT(names(), ElementsAre("Ada"));
    EXPECT_EQ(stored().runningMatch().value().map, "starter");
}

TEST_F(Keeping, MatchesThatNobodyPlayedAreNotKept) {
    start();
    leave(join(1, "Ada"));
    for (int change = 0; change < 3; ++change) command("map arena");
    EXPECT_THAT(stored().saves(),
                ElementsAre(testing::Field(&SaveHeading::running, true), testing::Field(&SaveHeading::map, "starter")));
}

TEST_F(Keeping, OnlyAChangedSettingEndsTheMatchThatAnAdminChose) {
    start();
    join(1, "Ada");
    command("map arena versus");
    const Tick played = match().now();
    restart();
    restart();
    EXPECT_EQ(mapName(), "arena");
    EXPECT_EQ(match().now(), played);
    settings.match.map = "village";
    restart();
    EXPECT_EQ(mapName(), "village");
}

TEST_F(Keeping, AMatchResumesAndIsPlayedAgainWithItsFilesGone) {
    playBriefMatches();
    settings.match.map = writeMap("caf\xE9.tmx");
    start();
    join(1, "Ada");
    const Tick played = match().now();
    restart();
    EXPECT_EQ(match().now(), played);
    std::filesystem::remove(*settings.match.map);
    std::filesystem::remove(settings.match.layers.at(0).name);
    restart();
    EXPECT_EQ(match().now(), played);
    EXPECT_THAT(logged(), HasSubstr("next match unreadable"));
    const Visitor& ada = join(1, "Ada");
    run(7s);
    EXPECT_THAT(ada.heard<Welcome>(), SizeIs(2));

    useRules(folder / "mistyped.toml");
    EXPECT_THAT([&] { restart(); }, testing::ThrowsMessage<BadInput>(HasSubstr("mistyped.toml")));
}

TEST_F(Keeping, OneWhoComesBackMuchLaterHasTheirPurchasesAndTallyAcrossARestart) {
    settings.lobby = false;
    settings.match = {.mode = Mode::Survival, .seed = 1, .startNight = 3};
    useRules(folder.write("calm.toml", "[survival]\nfirst_day_seconds = 600"));
    start();
    join(2, "Bob");
    Visitor& ada = join(1, "Ada");
    const UpgradeId bought = match().character(ada.seat()).offers.at(1);
    ada.send(Order{PickOrder{bought}});
    tallyOf(ada).score = 7;
    run(1s);
    leave(ada);
    run(122s);
    ASSERT_THAT(names(), ElementsAre("Bob"));
    restart();
    join(3, "Cy");
    const Visitor& back = join(1, "Ada");
    EXPECT_TRUE(back.heard<Welcome>().at(0).returning);
    EXPECT_THAT(match().character(back.seat()).upgrades, ElementsAre(bought));
    EXPECT_THAT(match().character(back.seat()).offers, Not(IsEmpty()));
    EXPECT_EQ(tallyOf(back).score, 7);
    command("save");
    EXPECT_EQ(stored().leaders(1).at(0).score, 7) << "credited twice";
}

TEST_F(Keeping, OneWhoseSeatWasTakenKeepsTheirCharacter) {
    settings.maxPlayers = 1;
    start();
    Visitor& ada = join(1, "Ada");
    tallyOf(ada).built = 7;
    leave(ada);
    leave(join(2, "Bob"));
    EXPECT_EQ(tallyOf(join(1, "Ada")).built, 7);
}

TEST_F(Keeping, PlayGoesOnWhileAMapIsSlowToRead) {
    SKIP_ON_WINDOWS("FIFOs");
    start();
    join(1, "Ada");
    const std::filesystem::path slow = folder / "slow.tmx";
    makeFifo(slow);
    loadsTakeNoTime = false;
    host->obey({{"map", pathText(slow)}, [](const Reply&) {}});
    const Tick before = match().now();
    run(1s);
    EXPECT_EQ(match().now() - before, ticksPerSecond);
    EXPECT_THAT(asJson(command("map arena").fields), HasSubstr("being loaded"));
    std::ofstream(slow) << readFile(writeMap("ready.tmx"), 1000);
    loadsTakeNoTime = true;
    run(100ms);
    EXPECT_EQ(mapName(), "slow");
}

TEST_F(Keeping, AFailedSaveIsCountedAndTriedAgainAndTheLastIsReported) {
    SKIP_ON_WINDOWS("limit on a file's size");
    start();
    join(1, "Ada");
    stored();
    {
        const FullDisk full;
        EXPECT_EQ(command("save").verdict, Verdict::Failed);
        EXPECT_EQ(saveFailures, 1);
    }
    run(Autosave::saveInterval + 1s);
    EXPECT_THAT(stored().saves(), SizeIs(1));
    const FullDisk full;
    EXPECT_TRUE(host->close());
}

TEST_F(Keeping, AResumedMatchKeepsItsOwnRulesAndSaysSo) {
    useRules(folder.write("rules.toml", "[kinds.player]\nhealth = 40"));
    start();
    join(1, "Ada");
    folder.write("rules.toml", "[kinds.player]\nhealth = 50");
    restart();
    EXPECT_THAT(logged(), HasSubstr("save differs in=rules"));
    join(2, "Bob");
    EXPECT_EQ(match().save().players.back().health, 40);
    command("map");
    EXPECT_EQ(match().save().players.back().health, 50);
}

TEST_F(Keeping, MapsComeInTurnWithEveryoneAlongAndARestartKeepsThePlace) {
    playBriefMatches();
    settings.match.map.reset();
    settings.rotation = {"starter", "Arena", "stalker"};
    start();
    const Visitor& ada = join(1, "Ada");
    run(6s);
    EXPECT_THAT(ada.heard<Welcome>(), SizeIs(2));
    restart();
    join(1, "Ada");
    for (const char* map : {"arena", "stalker", "starter"}) {
        EXPECT_EQ(mapName(), map);
        EXPECT_THAT(names(), ElementsAre("Ada"));
        run(6s);
    }
}

TEST_F(Keeping, EachMatchHasANewGeneratedMapAndARestartKeepsIt) {
    settings.match.map = "Generated:Marsh";
    start();
    std::vector<std::vector<LevelObject>> seen;
    const auto level = [&] { return *host->guestList().hosted().plan.setup.level; };
    for (int turn = 0; turn < 3; ++turn) {
        join(1, "Ada");
        const Level played = level();
        EXPECT_THAT(played.name, testing::EndsWith("_marsh"));
        EXPECT_EQ(std::ranges::count(seen, played.objects), 0);
        seen.push_back(played.objects);
        restart();
        EXPECT_TRUE(level().objects == played.objects);
        EXPECT_EQ(level().land, "marsh");
        command("map");
    }
    EXPECT_THAT(logged(), Not(HasSubstr("save differs")));
    command("map generated:pass");
    EXPECT_EQ(level().land, "pass");
}

TEST_F(Keeping, RulesSpoiltMeanwhileAreLoggedAndPlayGoesOn) {
    playBriefMatches();
    start();
    const Visitor& ada = join(1, "Ada");
    folder.write("brief.toml", "[versus");
    run(7s);
    EXPECT_THAT(logged(), HasSubstr("brief.toml:1"));
    EXPECT_THAT(ada.heard<Welcome>(), SizeIs(2));
    EXPECT_FALSE(ada.closed());
}

TEST_F(Keeping, RecordsAddUpOverMatchesAndCountNothingTwiceAfterACrash) {
    playBriefMatches();
    start();
    tallyOf(join(1, "Ada")).score = 3;
    tallyOf(join(2, "Bob")).score = 1;
    command("save");
    start();
    const Visitor& ada = join(1, "Ada");
    const Visitor& bob = join(2, "Bob");
    run(6s);
    tallyOf(bob).score = 4;
    run(6s);
    EXPECT_THAT(stored().leaders(5), ElementsAre(PlayerRecord{bob.identity, "Bob", 2, 1, 0, 5},
                                                 PlayerRecord{ada.identity, "Ada", 2, 1, 0, 3}));
    EXPECT_THAT(asReport(command("top 1").fields), testing::AllOf(HasSubstr("Bob"), Not(HasSubstr("Ada"))));
}

TEST_F(Keeping, ALockedDatabaseHoldsUpNoTickAndNoBanIsAcknowledgedUntilWritten) {
    start();
    join(1, "Ada");
    SQLite::Database backup(folder / Store::fileName, SQLite::OPEN_READWRITE, 5000);
    backup.exec("BEGIN EXCLUSIVE");
    std::optional<Verdict> verdict;
    host->obey({{"ban", "192.0.2.7"}, [&](const Reply& reply) { verdict = reply.verdict; }});
    const Tick before = match().now();
    run(1s);
    EXPECT_EQ(match().now() - before, ticksPerSecond);
    EXPECT_FALSE(verdict);
    backup.exec("COMMIT");
    EXPECT_THAT(stored().entries(Access::Banned), SizeIs(1));
    EXPECT_EQ(verdict, Verdict::Done);
}

} // namespace
} // namespace stockade
