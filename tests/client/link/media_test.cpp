// A mod's media, from a real replicator to real links.
#include "client/link/media/media_download.hpp"
#include "client/link/replay.hpp"
#include "server/content/layered_rules.hpp"
#include "server/sim/rules/mod.hpp"
#include "server/sim/rules/rulebook.hpp"
#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "shared/protocol/media/media_check.hpp"
#include "tests/client/playtest/playtest.hpp"
#include "tests/sample_media/sample_media.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

using SampleFiles = std::map<std::string, Bytes>;

/// Each file is a picture or a sound of a kind of its own, but for those that only come with a picture.
Rulebook bookWith(const SampleFiles& files) {
    auto mod = std::make_shared<Mod>();
    for (const auto& [path, bytes] : files) mod->files.push_back({path, {bytes.begin(), bytes.end()}});
    Rulebook book;
    book.mods = {mod};
    for (const ModFile& file : mod->files) {
        if (file.path.ends_with(".glow.png") || file.path.ends_with(".lua")) continue;
        const auto purpose = file.path.ends_with(".png") ? MediaUse::Purpose::Sprite : MediaUse::Purpose::HurtSound;
        book.media.push_back({MediaUse::Owner::Kind, book.rules.kinds.size(), purpose, &file});
        book.rules.kinds.push_back({.name = "kind_" + std::to_string(book.rules.kinds.size())});
    }
    return book;
}

SampleFiles filesOf(const Feed& feed) {
    SampleFiles files;
    const std::shared_ptr<const MatchMedia> media = feed.media();
    for (std::size_t row = 0; media && row < media->manifest().files.size(); ++row) {
        if (media->file(row)) files[media->manifest().files[row].path] = *media->file(row);
    }
    return files;
}

std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder) {
    return {std::filesystem::directory_iterator(folder), {}};
}

class Media : public testing::Test {
protected:
    Media() {
        test.mediaCache = scratch / "cache";
        test.tamper = [this](PeerMessage& message) {
            if (message.channel != Channel::Control) return;
            const auto messages = decodeFromClient(message.bytes);
            if (const auto* request = std::get_if<MediaRequest>(&messages->front())) asked += request->files.size();
        };
        offer();
    }

    void offer(const SampleFiles& offered) {
        const Rulebook book = bookWith(offered);
        test.replicator().offerMedia(book, book.mods);
    }
    void offer() { offer(files); }
    bool fetches(const Tester& tester, float seconds = 10) {
        return test.runUntil([&] { return !tester.link.mediaProgress() && filesOf(tester.link) == files; }, seconds);
    }
    void visit(const std::filesystem::path& record = {}) {
        Tester& visitor = test.join(1, {"Ada"}, record);
        EXPECT_TRUE(fetches(visitor));
        test.run(1);
        test.quit(visitor);
    }

    ScratchFolder scratch;
    Playtest test{
        openGround(36, 20), {.delay = 20ms}, {.rules = "kinds.player.health = 1e6", .spawns = {{"wisp", 20}}}};
    SampleFiles files{{"sounds/flap.wav", rampWav(100'000)},
                      {"sprites/moth.png", plainPng(40, 30)},
                      {"sprites/moth.glow.png", plainPng(40, 30, 0xFFFF00FF)}};
    std::size_t asked = 0; ///< Files, by all clients.
};

TEST_F(Media, ArriveWithRisingProgressOverABadLink) {
    test.network.setConditions(badLink);
    Tester& ada = test.dial(1);
    std::set<std::size_t> steps;
    ada.eachFrame = [&](const Scene& /*scene*/) {
        const std::optional<MediaProgress> progress = ada.link.mediaProgress();
        if (!progress) return;
        EXPECT_LT(progress->fetched, progress->total);
        EXPECT_TRUE(steps.empty() || progress->fetched >= *steps.rbegin());
        steps.insert(progress->fetched);
    };
    ASSERT_TRUE(fetches(ada, 30));
    EXPECT_GT(steps.size(), 5U);
    EXPECT_EQ(ada.link.media()->manifest().bindings.back(),
              (MediaBinding{MediaOwner::Kind, "kind_1", MediaPurpose::Glow, 2}));
}

TEST_F(Media, ASecondJoinFetchesNothingAndADamagedCopyIsFetchedAgain) {
    visit();
    EXPECT_EQ(asked, 3U);
    const std::uint64_t before = test.transport().traffic().bytesOut;
    visit();
    EXPECT_EQ(asked, 3U);
    EXPECT_LT(test.transport().traffic().bytesOut - before, 60'000U);

    writeFile(entriesOf(test.mediaCache).at(0), "damaged");
    visit();
    EXPECT_EQ(asked, 4U);
    visit();
    EXPECT_EQ(asked, 4U);
}

TEST_F(Media, AClientWithNoCacheFolderAsksForNothing) {
    test.mediaCache.clear();
    const Tester& bot = test.join(1);
    test.run(2);
    EXPECT_EQ(asked, 0U);
    EXPECT_FALSE(bot.link.media() || bot.link.mediaProgress());
}

TEST_F(Media, StillArriveIfTheCacheCannotBeWritten) {
    scratch.write("cache", "a file is in the way");
    const Tester& ada = test.join(1);
    EXPECT_TRUE(fetches(ada));
    test.run(0.1F);
    const auto tells = [](const Announcement& one) { return one.text.find("again next time") != std::string::npos; };
    EXPECT_EQ(std::ranges::count_if(ada.events.announcements, tells), 1);
}

TEST_F(Media, ChangesReachThoseWhoAreConnected) {
    const Tester& ada = test.join(1);
    ASSERT_TRUE(test.runUntil([&] { return ada.link.mediaProgress().value_or(MediaProgress{}).fetched > 0; }, 2));
    files["sounds/flap.wav"] = rampWav(50'000, 7); // In the middle of the old one.
    offer();
    ASSERT_TRUE(fetches(ada));

    asked = 0;
    files["sprites/moth.png"] = plainPng(9, 9);
    offer();
    ASSERT_TRUE(fetches(ada));
    EXPECT_EQ(asked, 1U);

    const auto before = ada.link.media();
    test.startMatch(openGround(10, 10));
    offer();
    test.run(2);
    EXPECT_EQ(ada.link.media(), before) << "the same media are not loaded again";
    test.startMatch(openGround(12, 12));
    test.run(2);
    EXPECT_FALSE(ada.link.media());
}

TEST_F(Media, AreReadAgainFromAModsFolder) {
    const auto save = [&] {
        for (const auto& [path, bytes] : files)
            writeFile(scratch / "moths" / path, std::string(bytes.begin(), bytes.end()));
    };
    save();
    writeFile(scratch / "moths/mod.toml", "name = 'moths'\napi = 1");
    writeFile(scratch / "moths/rules.toml", "[kinds.moth]\nlike = 'wisp'\nsprite = 'moth'\nhurt_sound = 'flap'");
    const std::vector<RuleLayer> layers{{RuleLayer::Type::Mod, pathText(scratch / "moths")}};
    const std::shared_ptr<const Rulebook> book = loadLayers(layers);
    test.replicator().offerMedia(*book, book->mods);
    const Tester& ada = test.join(1);
    ASSERT_TRUE(fetches(ada));

    files["sprites/moth.png"] = plainPng(7, 7);
    files["sprites/moth.left.png"] = plainPng(8, 8);
    save();
    remove(scratch / "moths/sounds/flap.wav");
    test.replicator().offerMedia(*book, rereadMods(book->mods, layers).mods);
    EXPECT_TRUE(fetches(ada));
}

TEST_F(Media, BadFilesAreRefusedByNameAndTheRestArrive) {
    SampleFiles offered = files;
    offered["../../settings.png"] = plainPng(2, 2);
    offered["sounds/long.wav"] = Bytes(maxMediaFileBytes + 1);
    offered["sprites/broken.png"] = Bytes(50, 7);
    offer(offered);
    const Tester& ada = test.join(1);
    ASSERT_TRUE(fetches(ada));
    EXPECT_THAT(ada.link.media()->faults(), ElementsAre(HasSubstr("../../settings.png: the name must be"),
                                                        HasSubstr("sounds/long.wav: the file has 1048577 bytes"),
                                                        "sprites/broken.png: it is not a PNG picture"));
    EXPECT_EQ(ada.link.state(), LinkState::Playing);
    EXPECT_THAT(entriesOf(scratch.path()), ElementsAre(test.mediaCache));
    EXPECT_EQ(entriesOf(test.mediaCache).size(), 3U);
}

TEST_F(Media, AreSentOnceHoweverOftenTheyAreAskedForAndScriptsNever) {
    SampleFiles offered = files;
    offered["scripts/moth.lua"] = Bytes(100'000, 'x');
    offer(offered);
    Tester& ada = test.join(1);
    ASSERT_TRUE(fetches(ada));
    const std::uint64_t before = test.transport().traffic().bytesOut;
    MediaRequest all;
    for (const auto& [path, bytes] : offered) all.files.push_back(mediaHashOf(bytes));
    ada.link.send(all);
    test.run(2);
    EXPECT_LT(test.transport().traffic().bytesOut - before, 40'000U);
}

TEST_F(Media, DoNotHoldUpPlayOnAThinLink) {
    test.network.setConditions({.delay = 40ms, .kbitPerSecond = 256});
    Tester& ada = test.join(1);
    test.run(2);
    std::ignore = test.network.takeLongestWaits();
    Duration silence{};
    ada.eachFrame = [&](const Scene& /*scene*/) { silence = std::max(silence, ada.link.silence()); };
    const std::size_t structures = ada.scene().structures.size();
    test.arena().build("wall", {3, 3});
    EXPECT_TRUE(test.runUntil([&] { return ada.scene().structures.size() > structures; }, 0.4F));
    EXPECT_TRUE(ada.link.mediaProgress());
    EXPECT_TRUE(fetches(ada, 14));
    EXPECT_LT(silence / 1ms, 200);
    EXPECT_LT(test.network.takeLongestWaits().down / 1ms, 200);
}

TEST_F(Media, KeepWithinTheServersRateForEachClient) {
    test.maxKbitPerSecond = 200;
    test.startMatch(openGround(10, 10));
    offer();
    const Tester& ada = test.join(1);
    const std::uint64_t before = test.transport().traffic().bytesOut;
    test.run(4);
    EXPECT_NEAR(static_cast<double>(test.transport().traffic().bytesOut - before), 85'000, 18'000);
    EXPECT_TRUE(fetches(ada));
}

TEST_F(Media, AReplayKeepsThemOnceWhetherFetchedOrCached) {
    visit(scratch / "fetched.replay");
    visit(scratch / "cached.replay");
    remove_all(test.mediaCache);
    for (const char* name : {"fetched.replay", "cached.replay"}) {
        Replay replay(scratch / name);
        EXPECT_TRUE(filesOf(replay) == files) << name << ", from its first frame";
        const auto first = replay.media();
        replay.seek(replay.length());
        replay.seek(0);
        EXPECT_EQ(replay.media(), first);
        EXPECT_LT(file_size(scratch / name), 300'000U);
    }
}

TEST_F(Media, AFloodOfManifestsIsFollowedSlowlyAndRecordedOnce) {
    Tester& ada = test.join(1, {"Ada"}, scratch / "flood.replay");
    ASSERT_TRUE(fetches(ada));
    int changes = 0;
    auto shown = ada.link.media();
    for (int turn = 0; turn < 61; ++turn) {
        offer(turn % 2 == 0 ? SampleFiles{} : files);
        test.run(0.07F);
        changes += std::exchange(shown, ada.link.media()) != ada.link.media() ? 1 : 0;
    }
    EXPECT_THAT(changes, testing::AllOf(testing::Ge(2), testing::Le(10)));
    files["sprites/moth.png"] = plainPng(9, 9);
    offer();
    EXPECT_TRUE(fetches(ada, 0.75F));
    test.quit(ada);
    EXPECT_LT(file_size(scratch / "flood.replay"), files["sounds/flap.wav"].size() + 150'000);
}

TEST(MediaDownload, KeepsChunksThatComeWhileTheirManifestWaits) {
    MediaDownload download(std::nullopt);
    const Bytes png = plainPng(2, 2);
    download.expect(manifestOf({{"sprites/a.png", png}}));
    EXPECT_EQ(download.beginIfDue({}).files.size(), 1U);
    download.expect(manifestOf({{"sprites/b.png", png}}));
    download.take({0, png});
    std::ignore = download.beginIfDue(Instant{} + 499ms);
    EXPECT_FALSE(download.media());
    std::ignore = download.beginIfDue(Instant{} + 500ms);
    ASSERT_TRUE(download.media());
    EXPECT_EQ(download.media()->manifest().files.at(0).path, "sprites/b.png");
    EXPECT_EQ(download.takeNewFiles().size(), 1U);
}

TEST(MediaDownload, RefusesBytesThatAreNotTheFileNamed) {
    MediaDownload download(std::nullopt);
    const Bytes png = plainPng(2, 2);
    EXPECT_EQ(download.begin(manifestOf({{"sprites/a.png", png}})).files.size(), 1U);
    download.take({9, png});
    EXPECT_EQ(download.progress()->fetched, 0U);
    download.take({0, Bytes(5000, 1)});
    EXPECT_THAT(download.media()->faults(), ElementsAre("sprites/a.png: it is not the file that the server named"));
    EXPECT_TRUE(download.takeNewFiles().empty());
}

TEST(MediaCache, DropsWhatWasUsedLongestAgoAndNothingOfAnothers) {
    const ScratchFolder folder;
    const MediaCache cache(folder.path(), 250'000);
    const Bytes first(100'000, 1);
    const Bytes second(100'000, 2);
    folder.write("notes.txt", "mine");
    for (const Bytes& file : {first, second}) EXPECT_FALSE(cache.keep(mediaHashOf(file), file));
    for (const auto& file : entriesOf(folder.path())) last_write_time(file, last_write_time(file) - 1h);
    EXPECT_TRUE(cache.find(mediaHashOf(first)) == first);
    cache.makeRoom(std::array{100'000U});
    EXPECT_TRUE(cache.find(mediaHashOf(first)));
    EXPECT_FALSE(cache.find(mediaHashOf(second)));
    EXPECT_TRUE(exists(folder / "notes.txt"));
}

} // namespace
} // namespace stockade
