#include "server/store/storage_thread.hpp"
#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/support/drawn_grid.hpp"
#include "tests/support/full_disk.hpp"
#include "tests/support/systems.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

#include <future>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::ThrowsMessage;

constexpr Date today{1'900'000'000s};

Save sampleSave(std::uint32_t tick = 4321) {
    Level level{"mill", Mode::Survival, drawnGrid({"#..~", "...~"}), {{"dummy", {48, 16}, 90.0F, {}, 1.5F}}};
    level.ground.setTerrain({1, 1}, Terrain::Dirt);
    level.ground.setTerrain({2, 1}, Terrain::Floor);
    return {.map = "/maps/mill.tmx",
            .level = std::make_shared<Level>(level),
            .rules = "[kinds.brute]\nhealth = 3\n",
            .mode = Mode::Survival,
            .difficulty = Difficulty::Hard,
            .seed = UINT64_MAX,
            .match = {.tick = Tick{tick},
                      .phase = Phase::Night,
                      .outcome = Outcome::Won,
                      .phaseBegan = Tick{4000},
                      .night = 3,
                      .wood = 120,
                      .things = {{"lumberjack", {33.3F, 0.1F}, {5, 6}, 271.5F, 7, 9, true, 2, true, 1.5F, "Åsa"}},
                      .players = {{PlayerId{2}, "Ada \"A\"", true, {1, 2}, 5, {"axe"}, 1, {1, 2, 3, 4, 5, 6, 7, 8}}}},
            .seats = {{PlayerId{2}, "ada"}}};
}

void expectSample(const Save& save) {
    const Save sample = sampleSave();
    EXPECT_EQ(
        std::tie(save.map, save.rules, save.mode, save.difficulty, save.seed, save.match, save.seats),
        std::tie(sample.map, sample.rules, sample.mode, sample.difficulty, sample.seed, sample.match, sample.seats));
    EXPECT_EQ(std::tie(save.level->name, save.level->mode, save.level->objects),
              std::tie(sample.level->name, sample.level->mode, sample.level->objects));
    ASSERT_EQ(save.level->ground.area(), 8U);
    for (int at = 0; at < 8; ++at) {
        EXPECT_EQ(save.level->ground.terrain({at % 4, at / 4}), sample.level->ground.terrain({at % 4, at / 4}));
    }
}

TEST(Save, KeepsTheFortTheErrandAndWhatTheHordeKnows) {
    Save save = sampleSave();
    SavedMatch& match = save.match;
    match.things.front().duty = 2;
    match.stone = 17;
    match.bell = true;
    match.trades = {{"mason", 2}};
    match.errand = Errand{Errand::Type::Rescue, Outcome::Won, {1, 2}, {3, 4}, 0.25F, PlayerId{2}, true};
    match.memory = {{{"tower", {5, 6}, 0.6F}}, {0, 1.5F}, {3, 0}, {{"catapult", {7, 8}, 1}}, 90};
    match.director = {-40, 12, 0.75F, Pace::Relief, Tick{4100}, {1, 6}};
    EXPECT_EQ(decodeSave(encodeSave(save)).match, match);
}

class StoreTest : public testing::Test {
protected:
    void expectRefusedUntouched(const std::string& complaint) const {
        const std::string before = readFile(file, 1 << 20);
        EXPECT_THAT([&] { Store{folder.path()}; },
                    ThrowsMessage<BadInput>(AllOf(HasSubstr(file), HasSubstr(complaint))));
        EXPECT_TRUE(readFile(file, 1 << 20) == before);
        EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
    }

    ScratchFolder folder;
    std::string file = pathText(folder / Store::fileName);
};

TEST_F(StoreTest, ASaveComesBackWholeAndReplacesTheLast) {
    EXPECT_FALSE(Store(folder.path()).runningMatch());
    Store(folder.path()).saveMatch(sampleSave(1), {}, today);
    Store(folder.path()).saveMatch(sampleSave(), {}, today);
    Store store(folder.path());
    expectSample(store.runningMatch().value());
    EXPECT_THAT(store.saves(), SizeIs(1));
}

TEST_F(StoreTest, OpensTheFirstReleasesDatabase) {
    std::filesystem::copy_file(fixture("store/v1.db"), file);
    Store store(folder.path());
    expectSample(store.runningMatch().value());
    EXPECT_THAT(store.entries(Access::Banned),
                ElementsAre(AccessEntry{"192.0.2.7", "", "spam", today + 1h}, AccessEntry{"eve", "Eve", ""}));
    EXPECT_THAT(store.leaders(5), ElementsAre(PlayerRecord{"ada", "Ada", 2, 1, 10, 900, 80, 7}));
    EXPECT_THAT(store.formerIdentities(), ElementsAre("ada", "eve"));
}

TEST_F(StoreTest, AnIdentityThatOnlyASaveOfTheFirstReleaseHoldsIsAFormerOneToo) {
    std::filesystem::copy_file(fixture("store/v1.db"), file);
    SQLite::Database(file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec("DELETE FROM records; DELETE FROM bans");
    Store store(folder.path());
    store.finishMatch(std::vector<PlayerRecord>{{"newcomer", "Bob"}});
    EXPECT_THAT(store.formerIdentities(), ElementsAre("ada"));
}

TEST_F(StoreTest, OpensADatabaseOfVersionTwo) {
    std::filesystem::copy_file(fixture("store/v2.db"), file);
    Store store(folder.path());
    const Save save = store.runningMatch().value();
    expectSample(save);
    EXPECT_THAT(save.absent, ElementsAre(AbsentPlayer{"bob", sampleSave().match.players[0]}));
    EXPECT_EQ(save.settings, (MatchSettings{{"/maps/caf\xE9.tmx"}, Mode::Hunt, "/rules.toml"}));
    EXPECT_THAT(store.entries(Access::Allowed), ElementsAre(AccessEntry{"192.0.2.0/24", "", "office"}));
    EXPECT_THAT(store.history("bob", 5), ElementsAre(testing::Field(&HistoryEntry::event, "joined")));
}

TEST_F(StoreTest, KeepsEveryOldSaveThatFitsTheSizeAndNoFinishedOne) {
    Store store(folder.path());
    for (std::uint32_t tick = 1; tick <= 30; ++tick) {
        store.saveMatch(sampleSave(tick), {}, today);
        store.shelveMatch();
    }
    store.saveMatch(sampleSave(), {}, today);
    store.finishMatch({});
    EXPECT_FALSE(store.runningMatch());
    EXPECT_THAT(store.pruneOldSaves(1'000'000), IsEmpty());
    const std::vector<SaveHeading> all = store.saves();
    ASSERT_THAT(all, SizeIs(30));
    EXPECT_THAT(store.pruneOldSaves(all[0].bytes + all[1].bytes), SizeIs(28));
    store.saveMatch(sampleSave(99), {}, today);
    store.pruneOldSaves(1);
    EXPECT_THAT(store.saves(),
                ElementsAre(testing::Field(&SaveHeading::tick, 99), testing::Field(&SaveHeading::tick, 30)));
}

TEST(Save, KeepsTheChronicle) {
    Save save = sampleSave();
    save.match.chronicle = {UINT64_MAX,
                            "marsh",
                            1,
                            Tick{5},
                            Tick{120},
                            60,
                            {{ChronicleLine::Subject::Score, PlayerId{2}, "Åsa", {1, 4}}},
                            {{1, Tick{60}, Tick{120}}},
                            {{Tick{90}, ChronicleMoment::Topic::Breach, 1, "A breach", 2}},
                            3,
                            4,
                            5};
    EXPECT_EQ(decodeSave(encodeSave(save)).match.chronicle, save.match.chronicle);
}

TEST(Save, OfManyBlocksComesBackWhole) {
    Save save = sampleSave();
    save.rules.assign(300'000, '#');
    for (int count = 0; count < 3000; ++count) save.match.things.push_back({.kind = "tree", .wood = count});
    const Save read = decodeSave(encodeSave(save));
    EXPECT_TRUE(read.rules == save.rules && read.match == save.match);
}

TEST_F(StoreTest, RecordsAddUpAndNamesStayText) {
    Store store(folder.path());
    const std::string name = "'); DROP TABLE records;";
    store.finishMatch(
        std::vector<PlayerRecord>{{"a", "Ada", 1, 1, 10, 50, 5, 1}, {"b", "Bob", 1, 0, 2, 70, 7, 3}, {"c", ""}});
    store.finishMatch(std::vector<PlayerRecord>{{"a", name, 1, 0, 4, 30, 3, 2}});
    EXPECT_THAT(store.leaders(2),
                ElementsAre(PlayerRecord{"a", name, 2, 1, 10, 80, 8, 3}, PlayerRecord{"b", "Bob", 1, 0, 2, 70, 7, 3}));
}

TEST_F(StoreTest, BansAreReplacedLiftedAndForgottenOnceExpired) {
    Store store(folder.path());
    store.add(Access::Banned, {"brief", "", "", today + 1min}, today);
    store.add(Access::Banned, {"lifted"}, today);
    store.add(Access::Banned, {"kept", "Eve", "first"}, today);
    store.remove(Access::Banned, "lifted");
    store.add(Access::Banned, {"kept", "Eve", "second", today + 2h}, today + 1h);
    EXPECT_THAT(store.entries(Access::Banned), ElementsAre(AccessEntry{"kept", "Eve", "second", today + 2h}));
}

TEST_F(StoreTest, RefusesWhatIsNotADatabase) {
    writeFile(file, std::string(5000, 'x'));
    expectRefusedUntouched("damaged");
}

TEST_F(StoreTest, RefusesADatabaseThatHasBeenEmptied) {
    for (const char* left : {"", "S"}) {
        writeFile(file, left);
        expectRefusedUntouched("damaged");
    }
}

TEST_F(StoreTest, AFirstStartOnAFullDiskLeavesNothingThatIsRefusedLater) {
    SKIP_ON_WINDOWS("limit on a file's size");
    {
        const FullDisk full;
        EXPECT_THROW(Store{folder.path()}, std::runtime_error);
    }
    EXPECT_FALSE(Store(folder.path()).runningMatch());
}

TEST_F(StoreTest, RefusesADatabaseThatIsCutShortOrScribbledOn) {
    const std::string whole = readFile(fixture("store/v1.db"), 1 << 20);
    writeFile(file, whole.substr(0, whole.size() / 2));
    expectRefusedUntouched("damaged");
    writeFile(file, std::string(whole).replace(8192, 4096, 4096, 'x'));
    expectRefusedUntouched("damaged");
}

TEST_F(StoreTest, RefusesANewerDatabase) {
    std::filesystem::copy_file(fixture("store/v1.db"), file);
    SQLite::Database(file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec("PRAGMA user_version = 99");
    expectRefusedUntouched("newer");
}

TEST_F(StoreTest, RefusesAnotherProgramsDatabase) {
    SQLite::Database(file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec("CREATE TABLE recipes (name)");
    expectRefusedUntouched("not a Stockade database");
}

TEST(Save, NoFlippedBitOrCutGoesUnnoticed) {
    const std::string bytes = encodeSave(sampleSave());
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        EXPECT_THROW(std::ignore = decodeSave(bytes.substr(0, at)), BadInput);
        std::string flipped = bytes;
        flipped[at] ^= 1;
        try {
            // A few bits of a frame mean nothing.
            expectSample(decodeSave(flipped));
        } catch (const BadInput& fault) {
            EXPECT_THAT(fault.what(), HasSubstr("damaged"));
        }
    }
}

TEST(Save, ANewerOneIsRefusedAsSuch) {
    // A zstd frame of one raw block.
    const std::string frame = std::string("\x28\xB5\x2F\xFD\x20\x0D\x69\x00\x00", 9) + R"({"version":9})";
    EXPECT_THAT([&] { return decodeSave(frame); }, ThrowsMessage<BadInput>(HasSubstr("newer")));
}

TEST_F(StoreTest, AFullDiskLosesNothingThatWasStored) {
    SKIP_ON_WINDOWS("limit on a file's size");
    Store store(folder.path());
    store.saveMatch(sampleSave(), {}, today);
    {
        const FullDisk full;
        EXPECT_THROW(store.saveMatch(sampleSave(1), std::vector<PlayerRecord>{{"a", "Ada", 1}}, today),
                     SQLite::Exception);
        EXPECT_THROW(store.shelveMatch(), SQLite::Exception);
    }
    EXPECT_THAT(store.leaders(5), IsEmpty());
    store.saveMatch(sampleSave(2), {}, today);
    ASSERT_THAT(store.saves(), SizeIs(2));
    expectSample(store.save(store.saves().back().id).value());
}

TEST_F(StoreTest, TheStorageThreadNeverHoldsUpItsCallerAndReportsInOrder) {
    StorageThread storage{Store(folder.path())};
    std::promise<void> diskReady;
    std::vector<std::string> outcomes;
    const auto note = [&](const StorageThread::Failure& failure) { outcomes.push_back(failure.value_or("stored")); };
    storage.post([&](Store&) { diskReady.get_future().wait(); }, note);
    storage.post([](Store&) { throw std::runtime_error("no room"); }, note);
    storage.post([](Store& store) { store.add(Access::Banned, {"eve"}, today); }, note);
    storage.collect();
    EXPECT_THAT(outcomes, IsEmpty());
    diskReady.set_value();
    storage.finish();
    EXPECT_THAT(outcomes, ElementsAre("stored", "no room", "stored"));
    EXPECT_THAT(Store(folder.path()).entries(Access::Banned), SizeIs(1));
}

} // namespace
} // namespace stockade
