#include "server/host/admin/admin_socket.hpp"
#include "shared/os/files.hpp"
#include "tests/server/host/hosted_server.hpp"

#include <gmock/gmock.h>

#include <future>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Commands : public testing::Test, public HostedServer {
protected:
    void SetUp() override { start(); }

    std::string jsonOf(const std::string& line) { return asJson(command(line).fields); }
};

TEST_F(Commands, PlayersListsWhoIsOnAndWhoIsAway) {
    const Visitor& ada = join(1, "Ada");
    leave(join(2, "Bob"));
    EXPECT_THAT(jsonOf("players"), AllOf(HasSubstr(R"({"players":[{"name":"Ada","identity":")" + ada.identity +
                                                   R"(","address":"127.0.0.1")"),
                                         HasSubstr(R"("away":[{"name":"Bob")")));
}

TEST_F(Commands, SayReachesEveryone) {
    const Visitor& ada = join(1, "Ada");
    command("say back \"in five");
    EXPECT_EQ(ada.heard<ChatLine>().at(0).text, "back in five");
}

TEST_F(Commands, AKickedPlayerLosesTheCharacterButMayReturn) {
    const Visitor& eve = join(1, "Eve Online");
    EXPECT_EQ(command("kick Eve").verdict, Verdict::Failed);
    EXPECT_EQ(command(R"(kick "eve online" be nice)").verdict, Verdict::Done);
    EXPECT_EQ(eve.closed(), CloseReason::Kicked);
    EXPECT_THAT(eve.link->failure().text, HasSubstr("be nice"));
    EXPECT_THAT(names(), IsEmpty());
    EXPECT_FALSE(join(1, "Eve").closed());
}

TEST_F(Commands, APlayerWhoWasKickedCanStillBeBannedByName) {
    join(1, "Eve");
    command("kick Eve");
    EXPECT_EQ(command("kick Eve").verdict, Verdict::Failed);
    EXPECT_EQ(command("ban Eve").verdict, Verdict::Done);
    EXPECT_EQ(join(1, "Eve").closed(), CloseReason::Banned);
}

TEST_F(Commands, ARestoreKeepsNamesUnique) {
    Visitor& first = join(1, "Sam");
    leave(first);
    command("map starter");
    join(2, "Sam");
    ASSERT_EQ(command("restore 1").verdict, Verdict::Done);
    EXPECT_THAT(names(), testing::ElementsAre("Sam (away)", "Sam 2"));
}

TEST_F(Commands, ARestoreWhoseAlliesLeaveNoRoomIsRefused) {
    settings.match.allies = maxPlayers - 1;
    start();
    join(3, "Eve");
    command("save");
    settings.match.allies = 0;
    settings.fresh = true;
    start();
    const Visitor& ada = join(1, "Ada");
    join(2, "Bob");
    EXPECT_THAT(jsonOf("restore 1"), HasSubstr("no room"));
    EXPECT_FALSE(ada.closed());
}

TEST_F(Commands, NothingIsBuiltDuringAPause) {
    const Visitor& ada = join(1, "Ada");
    command("pause");
    ada.send(Order{BuildOrder{}});
    run(1s);
    EXPECT_THAT(ada.heard<Announcement>(),
                testing::Contains(testing::Field(&Announcement::text, HasSubstr("is paused"))));
}

TEST_F(Commands, ABanOfAnIdentityOutlastsACrashAndExpires) {
    const Visitor& eve = join(1, "Eve");
    EXPECT_EQ(command("ban eve 2h rude words").verdict, Verdict::Done);
    EXPECT_EQ(eve.closed(), CloseReason::Banned);
    start();
    EXPECT_THAT(join(1, "Not Eve", true).link->failure().text, HasSubstr("rude words (until 1970-01-01T03:00:00Z)"));
    EXPECT_FALSE(join(2, "Eve").closed());
    now += 2h;
    EXPECT_FALSE(join(1, "Eve").closed());
    EXPECT_EQ(jsonOf("bans"), R"({"bans":[]})");
}

TEST_F(Commands, ABanOfAnAddressCoversAllWhoShareItUntilLifted) {
    const IpAddress home{0x7F000005};
    const Visitor& decoy = join(1, "127.0.0.5");
    const Visitor& eve = join(2, "Eve", false, home);
    const Visitor& flo = join(3, "Flo", true, home);
    command("ban 127.0.0.5");
    EXPECT_FALSE(decoy.closed());
    EXPECT_EQ(eve.closed(), CloseReason::Banned);
    EXPECT_EQ(flo.closed(), CloseReason::Banned);
    EXPECT_EQ(join(4, "Gus", false, home).closed(), CloseReason::Banned);
    EXPECT_EQ(command("unban 127.0.0.5").verdict, Verdict::Done);
    start();
    EXPECT_FALSE(join(2, "Eve", false, home).closed());
}

TEST_F(Commands, OneWhoHasJustLeftCanBeBannedAndUnbannedByName) {
    leave(join(1, "Eve"));
    command("ban Eve");
    EXPECT_THAT(names(), IsEmpty());
    EXPECT_EQ(join(1, "Eve").closed(), CloseReason::Banned);
    command("unban EVE");
    EXPECT_FALSE(join(1, "Eve").closed());
}

TEST_F(Commands, PauseStopsTheTickAndKeepsThePlayers) {
    const Visitor& ada = join(1, "Ada");
    command("pause");
    const Tick paused = match().now();
    run(30s);
    EXPECT_EQ(match().now(), paused);
    command("resume");
    EXPECT_EQ(match().now() - paused, 6);
    EXPECT_FALSE(ada.closed());
}

TEST_F(Commands, MisuseIsExplainedAndChangesNothing) {
    const Visitor& ada = join(1, "Ada");
    for (const char* line : {"dance", "kick", "bans all", "ban Ada 10", "ban Ada 0m", "ban Ada 9999999999999w", "top x",
                             "map nowhere", "map starter chess", "map stalker survival", "restore -1", "say \"\""}) {
        const Reply reply = command(line);
        EXPECT_EQ(reply.verdict, Verdict::Misused) << line;
        EXPECT_EQ(reply.fields.at(0).name, "error");
    }
    for (const char* line : {"ban Bob", "unban Ada", "restore 77"})
        EXPECT_EQ(command(line).verdict, Verdict::Failed) << line;
    EXPECT_FALSE(ada.closed());
    EXPECT_EQ(ada.heard<Welcome>().size(), 1U);
}

TEST(AdminSocket, OnlyItsOwnerCanOpenItAndLongPathsAndAnswersWork) {
    const ScratchFolder scratch;
    const auto folder = scratch / std::string(200, 'x');
    std::filesystem::create_directory(folder);
    AdminSocket socket(folder);
    using std::filesystem::perms;
    EXPECT_EQ(std::filesystem::status(folder / "admin.sock").permissions(), perms::owner_read | perms::owner_write);

    const std::string longText(1'000'000, 'a');
    const auto call = [&](const std::vector<std::string>& words) {
        auto answer = std::async(std::launch::async, callAdminSocket, folder, words, true);
        while (answer.wait_for(1ms) != std::future_status::ready) {
            for (const Command& command : socket.exchange({})) {
                EXPECT_THAT(command.words, ElementsAre("say", "two \"words\"", "one line"));
                command.answer({Verdict::Failed, {{"text", longText}}});
            }
        }
        return answer.get();
    };
    const AdminAnswer answer = call({"say", "two \"words\"", "one\nline"});
    EXPECT_EQ(answer.verdict, Verdict::Failed);
    EXPECT_TRUE(answer.text == "{\"text\":\"" + longText + "\"}\n");
    EXPECT_THAT(call({"say", std::string(10'000, 'a')}).text, HasSubstr("at most 4096 bytes"));
}

std::string logLine(LogFormat format, const std::string& text) {
    const ScratchFolder folder;
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen((folder / "log").c_str(), "w"), std::fclose);
    const Log log(file.get(), format);
    log.warn("chat", {{"text", text}, {"count", 2}});
    return readFile(folder / "log", 1000);
}

TEST(Log, PlayersTextStaysText) {
    const std::string sly = "a=\"b\"\n\x1b[2J\u009b{}%v\xFF";
    EXPECT_THAT(logLine(LogFormat::Text, sly), EndsWith(R"(Z warning chat text="a=\"b\"\n\x1b[2J\x9b{}%v\xff" count=2)"
                                                        "\n"));
    EXPECT_THAT(logLine(LogFormat::Json, sly),
                EndsWith(R"(Z","level":"warning","event":"chat","text":"a=\"b\"\n\u001b[2J\u009b{}%v\ufffd","count":2})"
                         "\n"));
    EXPECT_THAT(logLine(LogFormat::Text, "Åsa"), HasSubstr("text=Åsa count"));
    EXPECT_THAT(asReport({{"rows", Rows{{{"name", sly}}}}}), Not(HasSubstr("\x1b")));
}

} // namespace
} // namespace stockade
