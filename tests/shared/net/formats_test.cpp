#include "shared/net/secure/connection_gate.hpp"
#include "shared/net/secure/known_servers.hpp"
#include "shared/os/files.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/loopback/loopback.hpp"
#include "tests/support/systems.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string someFingerprint = "0123456789abcdef0123456789abcdef";

Bytes pinnedBytes(const std::string& name) { return bytesOf(readFile(fixture("net/" + name), 4096)); }

Identity pinnedIdentity() { return Identity::loadOrCreate(fixture("net/key-1")); }

Bytes sealedBy(Cipher& cipher, Channel channel, const Bytes& plain) {
    Bytes sealed(plain.size() + sealBytes);
    cipher.seal(channel, plain, sealed);
    return sealed;
}

TEST(Address, ReadsEachForm) {
    EXPECT_EQ(parseServerAddress("example.org"), (ServerAddress{"example.org", 7777}));
    EXPECT_EQ(parseServerAddress(" Example.ORG:80\r\n"), (ServerAddress{"example.org", 80}));
    EXPECT_EQ(parseServerAddress("10.0.0.1#0123456789ABCDEF0123456789abcdef"),
              (ServerAddress{"10.0.0.1", 7777, someFingerprint}));
    EXPECT_EQ(parseServerAddress("a:65535#" + someFingerprint), (ServerAddress{"a", 65535, someFingerprint}));
    EXPECT_EQ(toString(parseIpAddress("192.168.0.255").value()), "192.168.0.255");
    EXPECT_EQ(resolveBindAddress(""), IpAddress::Any);
    EXPECT_EQ(resolveBindAddress("127.0.0.1"), IpAddress::Loopback);
    for (const char* wrong : {"", "1.2.3", "1.2.3.256", "a.b.c.d"}) EXPECT_FALSE(parseIpAddress(wrong)) << wrong;
}

TEST(Address, GivesEachFormOfAnIpv6AddressOneSpelling) {
    for (const char* form : {"2001:db8::1", "[2001:DB8:0::01]", "[2001:db8::1]:7777", "udp://[2001:db8::1]/"}) {
        EXPECT_EQ(parseServerAddress(form), (ServerAddress{"2001:db8::1", 7777})) << form;
    }
    EXPECT_EQ(parseServerAddress("[::1]:80#" + someFingerprint), (ServerAddress{"::1", 80, someFingerprint}));
    EXPECT_EQ(toString(parseServerAddress("1::1:80")), "[1::1:80]:7777");
    EXPECT_EQ(toString(parseServerAddress(onWindows ? "[fe80::1%1]:80" : "[fe80::1%LO]:80")), "[fe80::1%1]:80");
    EXPECT_EQ(toString(parseServerAddress("[::ffff:10.0.0.1]:80")), "10.0.0.1:80");
    EXPECT_EQ(resolveBindAddress("[::1]"), resolveBindAddress("::1"));
}

TEST(Address, IsReadAsItIsPasted) {
    for (const char* pasted :
         {"a.example:80\u00A0", "\u3000a.example:80\u202F", "\u200Ea.example:80\u200B", "a.example:80/",
          "udp://a.example:80", "HTTP://a.example:80/", " https://a.example:80/\u00A0\n"}) {
        EXPECT_EQ(parseServerAddress(pasted), (ServerAddress{"a.example", 80})) << pasted;
    }
    for (const std::string& pasted :
         {"http://a/#" + someFingerprint, "udp://a#" + someFingerprint + "/", "a #" + someFingerprint}) {
        EXPECT_EQ(parseServerAddress(pasted), (ServerAddress{"a", 7777, someFingerprint})) << pasted;
    }
}

TEST(Address, SaysWhichPartIsWrong) {
    const std::map<std::string, std::string> causes{{"", "missing"},
                                                    {":7777", "missing"},
                                                    {"a:", "port"},
                                                    {"a:0", "port"},
                                                    {"a:65536", "port"},
                                                    {"a:-1", "port"},
                                                    {"a:7x", "port"},
                                                    {"[::1]:0", "port"},
                                                    {"[::1", "IPv6"},
                                                    {"[::1]7777", "IPv6"},
                                                    {"[]", "IPv6"},
                                                    {"[a]:1", "IPv6"},
                                                    {"1::2::3", "IPv6"},
                                                    {"[fe80::1%nowhere]", "IPv6"},
                                                    {"a#", "fingerprint"},
                                                    {"a#12", "fingerprint"},
                                                    {"udp://a/b", "path"},
                                                    {"a b", "letters"},
                                                    {std::string(300, 'a'), "253"}};
    for (const auto& each : causes) {
        EXPECT_THAT([&] { return parseServerAddress(each.first); }, ThrowsMessage<BadInput>(HasSubstr(each.second)));
    }
}

TEST(KeyFile, IsMadeOnceAndForItsOwnerAlone) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder / "new/key";
    const PublicKey made = Identity::loadOrCreate(file).publicKey();
    EXPECT_EQ(Identity::loadOrCreate(file).publicKey(), made);
    EXPECT_NE(Identity::loadOrCreate(folder / "other").publicKey(), made);
    EXPECT_TRUE(isOwnersAlone(file));
    EXPECT_TRUE(isOwnersAlone(file.parent_path()));
}

// The seed and its public key are the first test vector of RFC 8032.
TEST(KeyFile, OfTheFirstReleaseOpensHoweverItWasSaved) {
    const PublicKey key = pinnedIdentity().publicKey();
    EXPECT_THAT(ByteView(key).first(4), testing::ElementsAre(0xD7, 0x5A, 0x98, 0x01));
    EXPECT_EQ(fingerprintOf(key), "7849ac3049680be1ef762efe0d36e017");
    const std::string_view resaved =
        "\xEF\xBB\xBFStockade Key 1\r\n\r\n 9D61B19DEFFD5A60BA844AF492EC2CC44449C5697B326919703BAC031CAE7F60 ";
    EXPECT_EQ(Identity::parse(resaved, "key").publicKey(), key);
    const std::string_view pasted =
        "stockade\u00A0key 1\r9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60\u200B\r";
    EXPECT_EQ(Identity::parse(pasted, "key").publicKey(), key);
}

TEST(KeyFile, InAnotherEncodingIsRefusedWithThatCause) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write("utf16", std::string_view("\xFF\xFEs\0t\0", 6));
    EXPECT_THAT([&] { return Identity::loadOrCreate(file); }, ThrowsMessage<BadInput>(HasSubstr("UTF-8")));
    EXPECT_THAT([&] { return pinnedFingerprint(file, {"a"}); }, ThrowsMessage<BadInput>(HasSubstr("UTF-8")));
}

TEST(KeyFile, ThatCannotBeReadIsNamedAndLeftAlone) {
    const ScratchFolder folder;
    const std::map<std::string, std::string> causes{{"", "not a key file"},
                                                    {"stockade key 1\n9d61b1", "damaged"},
                                                    {"stockade key 1\n" + std::string(64, 'g'), "damaged"},
                                                    {"stockade key 2\n", "written by a newer"}};
    for (const auto& [text, cause] : causes) {
        const std::filesystem::path file = folder.write("key", text);
        EXPECT_THAT([&] { return Identity::loadOrCreate(file); },
                    ThrowsMessage<BadInput>(HasSubstr(file.string() + ": " + cause)));
        EXPECT_EQ(readFile(file, 1000), text);
    }
}

TEST(KnownServersFile, OfTheFirstReleaseOpensAndKeepsItsEntries) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.write("known", readFile(fixture("net/known-servers-1"), 4096));
    pinFingerprint(file, {"new.example"}, std::string(32, 'f'));
    EXPECT_EQ(pinnedFingerprint(file, {"play.example"}), someFingerprint);
    EXPECT_EQ(pinnedFingerprint(file, {"new.example"}), std::string(32, 'f'));
    EXPECT_EQ(pinnedFingerprint(file, {"play.example", 7778}), "");
    EXPECT_EQ(pinnedFingerprint(folder.write("emptied", "\n"), {"play.example"}), "");
}

TEST(KnownServersFile, ThatIsDamagedNamesTheLineAndIsNotOverwritten) {
    const ScratchFolder folder;
    const std::string text = "stockade known-servers 1\n\nplay.example:7777 0123\n";
    const std::filesystem::path file = folder.write("known", text);
    EXPECT_THAT([&] { pinFingerprint(file, {"a"}, someFingerprint); }, ThrowsMessage<BadInput>(HasSubstr("known:3: ")));
    EXPECT_EQ(readFile(file, 1000), text);
}

TEST(Query, KeepsTheLayoutOfTheFirstRelease) {
    const ServerStatus status{"Our village",
                              "0.1.0",
                              "greenvale",
                              "survival",
                              3,
                              16,
                              70000,
                              2,
                              4,
                              120,
                              900,
                              true,
                              false,
                              1,
                              true,
                              false,
                              pinnedIdentity().publicKey()};
    EXPECT_EQ(encodeQuery(0x0102030405060708), pinnedBytes("query"));
    Bytes answer = pinnedBytes("answer");
    EXPECT_EQ(encodeAnswer({0x0102030405060708, 0xC00C1E, status}), answer);

    for (std::size_t size = 0; size < answer.size(); ++size) EXPECT_FALSE(decodeAnswer(ByteView(answer).first(size)));
    answer.push_back(42);
    EXPECT_EQ(decodeAnswer(answer).value().status, status);
}

// The first release tests only the flags that it knows, so it reads the rest of such an answer as before.
TEST(Query, APauseChangesOneNewFlagAndNoOtherByte) {
    constexpr std::size_t flagsAt = 22;
    Bytes expected = pinnedBytes("answer");
    QueryAnswer answer = decodeAnswer(expected).value();
    EXPECT_FALSE(answer.status.paused);
    answer.status.paused = true;
    expected[flagsAt] += 8;
    EXPECT_EQ(encodeAnswer(answer), expected);
    EXPECT_EQ(decodeAnswer(expected).value().status, answer.status);
}

TEST(Query, AnAnswerIsSafeToPrint) {
    Bytes answer = encodeAnswer({.status = {.mode = "a?b"}});
    answer[answer.size() - 2] = 0x1B;
    EXPECT_EQ(decodeAnswer(answer).value().status.mode, "ab");
}

TEST(Query, OnlyARecentAnswerToOurOwnCounts) {
    QueryScheduler ours(1s);
    const Instant start;
    const QueryAnswer answer{.token = decodeQuery(ours.ask(start).value()).value()};
    EXPECT_FALSE(ours.ask(start + 999ms));
    EXPECT_EQ(ours.roundTripOf(answer, start + 80ms), 80ms);
    EXPECT_FALSE(ours.roundTripOf(answer, start + 6s));
    EXPECT_FALSE(QueryScheduler(1s).roundTripOf(answer, start + 80ms));
}

TEST(ConnectionGate, ACookieIsForOneAddressPortServerAndMinute) {
    const ConnectionGate gate;
    const Endpoint asker{IpAddress::Loopback, 5000};
    const Instant now = Instant() + 1000s;
    const std::uint32_t cookie = gate.cookieFor(asker, now);
    EXPECT_TRUE(gate.isValid(cookie, asker, now + 30s));
    EXPECT_FALSE(gate.isValid(cookie, asker, now + 60s));
    EXPECT_FALSE(gate.isValid(cookie, {asker.ip, 5001}, now));
    EXPECT_FALSE(gate.isValid(cookie, {IpAddress::v4(9), asker.port}, now));
    EXPECT_FALSE(ConnectionGate().isValid(cookie, asker, now));
}

TEST(ConnectionGate, AnswersOnlySoManyQueriesFromOneAddressAndInAll) {
    ConnectionGate gate;
    const auto answered = [&](Instant now, std::uint32_t addresses) {
        int count = 0;
        for (std::uint32_t each = 0; each < 10'000; ++each)
            count += gate.takeQuery(IpAddress::v4(each % addresses), now);
        return count;
    };
    EXPECT_EQ(answered(Instant{}, 1), 1024);
    EXPECT_EQ(answered(Instant{}, 10'000), 2048 - 1024);
    EXPECT_EQ(answered(Instant{} + std::chrono::milliseconds(100), 10'000), 500);
}

TEST(ConnectionGate, SlowsOnlyAnAddressThatKeepsGuessing) {
    ConnectionGate gate;
    const IpAddress guesser = IpAddress::v4(1);
    const Instant now;
    for (int each = 0; each < 1000; ++each) EXPECT_FALSE(gate.judgePassword(true, guesser, now));
    for (int each = 0; each < 10; ++each)
        EXPECT_EQ(gate.judgePassword(false, guesser, now), CloseReason::WrongPassword);
    EXPECT_EQ(gate.judgePassword(true, guesser, now), CloseReason::TooManyAttempts);
    EXPECT_FALSE(gate.judgePassword(true, IpAddress::v4(2), now));
    EXPECT_FALSE(gate.judgePassword(true, guesser, now + 6s));
}

TEST(ConnectionGate, LimitsConnectsAndForgetsQuietAddresses) {
    ConnectionGate gate;
    const Instant now;
    for (int each = 0; each < maxPendingPerAddress; ++each) EXPECT_TRUE(gate.takeConnect(IpAddress::v4(1), now));
    EXPECT_FALSE(gate.takeConnect(IpAddress::v4(1), now));
    EXPECT_TRUE(gate.takeConnect(IpAddress::v4(2), now + 1min));
    EXPECT_EQ(gate.addressesRemembered(), 1);
}

TEST(ConnectionGate, CountsAnIpv6NetworkAsOneAddressButGivesEachItsOwnCookie) {
    ConnectionGate gate;
    const Instant now;
    const IpAddress first = parseIpAddress("2001:db8:0:1::1").value();
    const IpAddress second = parseIpAddress("2001:db8:0:1:8000::2").value();
    while (gate.takeConnect(first, now)) std::ignore = gate.judgePassword(false, first, now);
    while (gate.takeQuery(first, now)) continue;
    EXPECT_FALSE(gate.takeConnect(second, now));
    EXPECT_FALSE(gate.takeQuery(second, now));
    EXPECT_EQ(gate.judgePassword(true, second, now), CloseReason::TooManyAttempts);
    EXPECT_TRUE(gate.takeConnect(parseIpAddress("2001:db8:0:2::1").value(), now));
    EXPECT_FALSE(gate.isValid(gate.cookieFor({first, 1}, now), {second, 1}, now));
}

TEST(CloseFrame, OfAnUnknownReasonIsARefusal) {
    EXPECT_EQ(decodeCloseFrame(encodeCloseFrame(CloseReason::Banned, "")).reason, CloseReason::Banned);
    EXPECT_EQ(decodeCloseFrame(encodeCloseFrame(CloseReason::NotAllowed, "")).reason, CloseReason::NotAllowed);
    EXPECT_EQ(decodeCloseFrame(encodeCloseFrame(CloseReason{99}, "why")).detail, "why");
    EXPECT_EQ(decodeCloseFrame(encodeCloseFrame(CloseReason::KeyChanged, "")).reason, CloseReason::Refused);
}

class Sealing : public testing::Test {
protected:
    Cipher sender{{.receiving = {1}, .sending = {2}}};
    Cipher receiver{{.receiving = {2}, .sending = {1}}};
    const Bytes plain = bytesOf("move north");
};

TEST_F(Sealing, APayloadOpensOnlyWholeOnItsChannelAndInItsDirection) {
    const Bytes sealed = sealedBy(sender, Channel::Unreliable, plain);
    for (std::size_t at = 0; at < sealed.size(); ++at) {
        Bytes changed = sealed;
        changed[at] ^= 0x40U;
        EXPECT_FALSE(receiver.open(Channel::Unreliable, changed));
        EXPECT_FALSE(receiver.open(Channel::Unreliable, ByteView(sealed).first(at)));
    }
    EXPECT_FALSE(receiver.open(Channel::Control, sealed));
    EXPECT_FALSE(sender.open(Channel::Unreliable, sealed));
    EXPECT_EQ(receiver.open(Channel::Unreliable, sealed), plain);
    EXPECT_FALSE(receiver.open(Channel::Unreliable, sealed));
}

TEST_F(Sealing, LatePayloadsOpenOnceWithinTheWindow) {
    std::vector<Bytes> sealed(ReplayWindow::width + 1);
    for (Bytes& each : sealed) each = sealedBy(sender, Channel::Unreliable, plain);
    for (std::size_t each = sealed.size() - 1; each > 0; --each) {
        EXPECT_TRUE(receiver.open(Channel::Unreliable, sealed[each]));
        EXPECT_FALSE(receiver.open(Channel::Unreliable, sealed[each]));
    }
    EXPECT_FALSE(receiver.open(Channel::Unreliable, sealed[0]));
}

TEST_F(Sealing, AReplayDoesNotOpenWhenTheCounterComesRound) {
    const Bytes first = sealedBy(sender, Channel::Unreliable, plain);
    for (int each = 1; each < 0x10000; ++each) {
        const Bytes sealed = sealedBy(sender, Channel::Unreliable, {});
        ASSERT_TRUE(each % 1000 != 0 || receiver.open(Channel::Unreliable, sealed));
    }
    EXPECT_FALSE(receiver.open(Channel::Unreliable, first));
    EXPECT_TRUE(receiver.open(Channel::Unreliable, sealedBy(sender, Channel::Unreliable, plain)));
}

TEST_F(Sealing, AReliableChannelNeverSkipsAMessageQuietly) {
    sealedBy(sender, Channel::Bulk, plain);
    EXPECT_FALSE(receiver.open(Channel::Bulk, sealedBy(sender, Channel::Bulk, plain)));
    EXPECT_TRUE(receiver.broken());
}

} // namespace
} // namespace stockade
