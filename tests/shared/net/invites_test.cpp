#include "shared/net/address.hpp"
#include "shared/net/channel.hpp"
#include "shared/net/hub/hub_messages.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Invite, ItsCodeIsTheFirstSixtyBitsOfTheFingerprint) {
    const PublicKey key{1, 2, 3};
    EXPECT_EQ(static_cast<std::uint64_t>(inviteCodeOf(key)),
              std::stoull(fingerprintOf(key).substr(0, 15), nullptr, 16));
    EXPECT_EQ(toString(InviteCode{0x443214C7427E0U}), "0123-4567-89Z0");
}

TEST(Invite, IsReadAsPeopleWriteItDown) {
    for (const char* typed :
         {"10KM-Q9TD-X2AB@hub.example.org", "10kmq9tdx2ab@HUB.example.org:7770", " iOKM Q9TD X2AB @ hub.example.org\n",
          "l0KM\u2013Q9TD\u2011X2AB@hub.example.org\u00A0", "stockade://10KM-Q9TD-X2AB@hub.example.org/"}) {
        EXPECT_EQ(toString(parseServerAddress(typed)), "10KM-Q9TD-X2AB@hub.example.org") << typed;
    }
    for (const char* invite :
         {"10KM-Q9TD-X2AB@[2001:db8::1]", "10KM-Q9TD-X2AB@[2001:db8::1]:7777", "10KM-Q9TD-X2AB@192.0.2.1:1"}) {
        EXPECT_EQ(toString(parseServerAddress(invite)), invite);
    }
}

TEST(Invite, AFaultIsNamed) {
    for (const auto& [typed, cause] : {std::pair{"10KM-Q9TD-X2A@hub", "has 11 letters and digits, and should have 12"},
                                       {"10KM-Q9TD-X2AU@hub", "letter U"},
                                       {"10KM-Q9TD-X2AB@", "the hub after @ is missing"},
                                       {"10KM-Q9TD-X2AB@hub:0", "port"}}) {
        const std::string text = typed;
        EXPECT_THAT([&] { return parseServerAddress(text); }, ThrowsMessage<BadInput>(HasSubstr(cause)));
    }
    EXPECT_THAT([] { return parseHubAddress("10KM-Q9TD-X2AB@hub"); }, ThrowsMessage<BadInput>(HasSubstr("not a hub")));
    EXPECT_EQ(parseHubAddress("hub").port, defaultHubPort);
}

TEST(HubMessages, AreLaidOutAsDocumented) {
    const Bytes find{0xFF, 0xFF, 'S', 'T', 'K', 'H', 1, 0, 0, 0, 0, 0, 0, 0, 9, 5, 0,
                     0,    0,    0,   0,   0,   1,   2, 0, 0, 0, 0, 0, 0, 0, 3, 1};
    EXPECT_EQ(hub::encode({9, hub::Find{0x0102, InviteCode{3}, true}}), find);
    EXPECT_EQ(std::get<hub::Find>(hub::decode(find).value().body).cookie, 0x0102);
    EXPECT_FALSE(hub::decode(ByteView(find).first(find.size() - 1)));
}

TEST(HubMessages, ForJoiningFitTheSmallestPath) {
    const Listing longest{std::string(64, 'n'), std::string(64, 'm'), std::string(300, 'o')};
    EXPECT_LE(
        hub::encode({1, hub::Register{.listing = longest, .addresses = std::vector<Endpoint>(maxOwnAddresses)}}).size(),
        minDatagramBytes);
    EXPECT_LE(hub::encode({1, hub::Found{.listing = longest, .addresses = std::vector<Endpoint>(maxOwnAddresses + 1)}})
                  .size(),
              minDatagramBytes);
}

} // namespace
} // namespace stockade
