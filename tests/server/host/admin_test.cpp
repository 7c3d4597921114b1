#include "server/host/admin/admin_socket.hpp"
#include "shared/os/folders.hpp"
#include "tests/server/host/hosted_server.hpp"
#include "tests/support/systems.hpp"

#include <gmock/gmock.h>

#include <future>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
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
    const IpAddress home = IpAddress::v4(0x7F000005);
    const Visitor& decoy = join(1, "127.0.0.5");
    const Visitor& eve = join(2, "Eve", false, home);
    const Visitor& flo = join(3, "Flo", true, home);
    EXPECT_THAT(jsonOf("ban 127.0.0.5"), HasSubstr("address:127.0.0.5 or name:127.0.0.5"));
    EXPECT_FALSE(eve.closed());
    command("ban address:127.0.0.5");
    EXPECT_FALSE(decoy.closed());
    EXPECT_EQ(eve.closed(), CloseReason::Banned);
    EXPECT_EQ(flo.closed(), CloseReason::Banned);
    EXPECT_EQ(join(4, "Gus", false, home).closed(), CloseReason::Banned);
    EXPECT_EQ(command("unban 127.0.0.5").verdict, Verdict::Done);
    start();
    EXPECT_FALSE(join(2, "Eve", false, home).closed());
}

TEST_F(Commands, APlayerNamedAsAnAddressCanBeBannedAndUnbannedByThatName) {
    const Visitor& decoy = join(1, "127.0.0.5");
    const Visitor& other = join(2, "Ada", false, IpAddress::v4(0x7F000005));
    command("ban name:127.0.0.5");
    EXPECT_EQ(decoy.closed(), CloseReason::Banned);
    EXPECT_FALSE(other.closed());
    EXPECT_EQ(command("unban name:127.0.0.5").verdict, Verdict::Done);
}

TEST_F(Commands, ARangeCoversItsAddressesAndNoOthers) {
    const Visitor& inside = join(1, "Eve", false, IpAddress::v4(0x7F0001FF));
    const Visitor& outside = join(2, "Ada", false, IpAddress::v4(0x7F000200));
    EXPECT_THAT(jsonOf("ban 127.0.1.9/24"), HasSubstr(R"("target":"127.0.1.0/24")"));
    EXPECT_EQ(inside.closed(), CloseReason::Banned);
    EXPECT_FALSE(outside.closed());
    start();
    EXPECT_EQ(join(3, "Flo", false, IpAddress::v4(0x7F000101)).closed(), CloseReason::Banned);
    EXPECT_THAT(jsonOf("unban 127.0.1.1"), HasSubstr("the range 127.0.1.0/24 holds it"));
    command("ban 127.0.1.1");
    EXPECT_THAT(jsonOf("unban 127.0.1.1"), HasSubstr(R"("still_banned_by":"127.0.1.0/24")"));
    command("unban 127.0.1.0/24");
    EXPECT_FALSE(join(3, "Flo", false, IpAddress::v4(0x7F000101)).closed());
    EXPECT_EQ(command("ban 127.0.1.0/33").verdict, Verdict::Failed);
}

TEST_F(Commands, AnIpv6AddressStandsForItsNetwork) {
    const auto from = [&](const char* address) { return join(1, "Eve", false, *parseIpAddress(address)).closed(); };
    EXPECT_THAT(jsonOf("ban 2001:DB8:0:1::9"), HasSubstr(R"("target":"2001:db8:0:1::/64")"));
    command("ban 2001:db8:0:2::9/128");
    start();
    EXPECT_EQ(from("2001:db8:0:1:ffff::"), CloseReason::Banned);
    EXPECT_EQ(from("2001:db8:0:2::9"), CloseReason::Banned);
    EXPECT_FALSE(from("2001:db8:0:2::8"));

    command("ban ::/0");
    EXPECT_EQ(from("2001:db8:0:2::8"), CloseReason::Banned);
    EXPECT_FALSE(from("192.0.2.1"));
    EXPECT_THAT(jsonOf("unban 2001:db8:0:1::77"), HasSubstr(R"("still_banned_by":"::/0")"));
    EXPECT_THAT(jsonOf("unban 2001:db8:0:1::77"), HasSubstr("the range ::/0 holds it"));
    EXPECT_EQ(command("ban 2001:db8::/129").verdict, Verdict::Failed);
}

TEST_F(Commands, ASpanCountsBeforeOrAfterTheReasonAndIsNeverTakenForPartOfIt) {
    const std::string ban = "ban 192.0.2.9 ";
    for (const char* terms : {"7d griefing", "griefing 7d", "griefing 7D"}) {
        EXPECT_THAT(jsonOf(ban + terms), AllOf(HasSubstr("1970-01-08T01:00"), HasSubstr(R"("reason":"griefing")")));
    }
    for (const char* terms : {"broke 3 walls", "forever afk for 5m", "\"3 strikes\""}) {
        EXPECT_THAT(jsonOf(ban + terms), HasSubstr(R"("until":null)")) << terms;
    }
    for (const char* terms :
         {"griefing 7 days", "griefing 7d again", "\"griefing 7d\"", "spam (2wks)", "spam 1y", "spam 1M"}) {
        EXPECT_EQ(command(ban + terms).verdict, Verdict::Misused) << terms;
    }
}

TEST_F(Commands, ANameThatCouldMeanTwoPlayersHitsNeither) {
    const Visitor& eve = join(1, "Eve");
    join(2, "Eve Online");
    EXPECT_THAT(jsonOf("ban Eve Online 7d"), HasSubstr("in quotes"));
    EXPECT_THAT(jsonOf("kick Eve Online"), HasSubstr("in quotes"));
    EXPECT_FALSE(eve.closed());
    for (const int player : {3, 4}) {
        join(player, "Sam");
        command("kick Sam");
    }
    EXPECT_THAT(jsonOf("ban Sam"), HasSubstr("several are called Sam"));
}

TEST_F(Commands, AnAllowListLetsInOnlyThoseOnItAndOutlastsARestart) {
    settings.allowList = true;
    const Visitor& knocking = join(1, "Ada");
    EXPECT_EQ(knocking.closed(), CloseReason::NotAllowed);
    EXPECT_THAT(knocking.link->failure().text, HasSubstr(knocking.identity));
    EXPECT_THAT(jsonOf("allowed"), HasSubstr(R"("turned_away":[{"name":"Ada")"));
    EXPECT_EQ(command("allow ada from work").verdict, Verdict::Done);
    command("allow 127.0.1.0/24");
    start();
    const Visitor& ada = join(1, "Ada");
    const Visitor& neighbour = join(2, "Bob", false, IpAddress::v4(0x7F000107));
    EXPECT_FALSE(ada.closed() || neighbour.closed());
    EXPECT_EQ(join(3, "Ada", true).closed(), CloseReason::NotAllowed);
    EXPECT_THAT(jsonOf("allow Ada"), HasSubstr("several"));
    command("disallow Ada");
    EXPECT_EQ(ada.closed(), CloseReason::NotAllowed);
    command("ban Bob");
    EXPECT_EQ(join(2, "Bob", false, IpAddress::v4(0x7F000107)).closed(), CloseReason::Banned);
}

TEST_F(Commands, HistoryFollowsAPlayerThroughNamesAndRestarts) {
    leave(join(1, "Eve"));
    join(2, "Bob", false, IpAddress::v4(0x7F000002));
    join(1, "Innocent");
    command("kick Innocent spam");
    restart();
    EXPECT_THAT(jsonOf("history EVE"), AllOf(HasSubstr(R"("event":"kicked","name":"Innocent")"), HasSubstr("spam"),
                                             HasSubstr(R"("event":"joined","name":"Eve")"), Not(HasSubstr("Bob"))));
    EXPECT_THAT(jsonOf("history 127.0.0.2"), AllOf(HasSubstr("Bob"), Not(HasSubstr("Eve"))));
    EXPECT_THAT(jsonOf("history"), AllOf(HasSubstr("Bob"), HasSubstr("Eve")));
}

TEST_F(Commands, AStopWithASpanWarnsThePlayersAndCanBeCalledOff) {
    const Visitor& ada = join(1, "Ada");
    command("restart 5s");
    command("restart cancel");
    command("stop 2m");
    run(119s);
    EXPECT_FALSE(host->ending());
    run(1s);
    EXPECT_EQ(host->ending(), Ending::Stop);
    const auto says = [](const char* text) { return testing::Field(&ChatLine::text, HasSubstr(text)); };
    EXPECT_THAT(ada.heard<ChatLine>(), ElementsAre(says("restart in 5 seconds"), says("keep running"),
                                                   says("stop in 2 minutes"), says("60 seconds"), says("10 seconds")));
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
    const auto folder = scratch / std::string(150, 'x');
    makePrivateFolder(folder);
    AdminSocket socket(folder);
    EXPECT_TRUE(isOwnersAlone(folder / "admin.sock"));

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

} // namespace
} // namespace stockade
