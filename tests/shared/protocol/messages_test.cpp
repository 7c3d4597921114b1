#include "shared/os/files.hpp"
#include "shared/protocol/input_packet.hpp"
#include "shared/protocol/messages.hpp"
#include "tests/support/test_files.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

Bytes operator+(Bytes left, const Bytes& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
}

Bytes fixtureBytes(std::string_view name) {
    const std::string text = readFile(fixture(name), maxProtocolMessageBytes);
    return {text.begin(), text.end()};
}

// The fixtures are this version's bytes. A change that makes these tests fail must raise the version.

TEST(Client, ItsMessagesAreUnderstood) {
    const auto messages = decodeFromClient(fixtureBytes("protocol/v2/client_messages.bin")).value();
    ASSERT_EQ(messages.size(), std::variant_size_v<ClientMessage> - 1 + std::variant_size_v<Order>) << "one of each";
    EXPECT_EQ(std::get<Hello>(messages[0]).name, "Zoë");
    EXPECT_TRUE(std::get<Hello>(messages[0]).spectate);
    EXPECT_EQ(std::get<Say>(messages[1]).text, "To the gate!");
    EXPECT_EQ(std::get<MapPingRequest>(messages[2]).place, (Vec2{320.5F, 96}));
    EXPECT_EQ(std::get<KickVote>(messages[3]).against, PlayerId{300});
    EXPECT_EQ(
        std::get<AiOverlayRequest>(messages[4]),
        (AiOverlayRequest{.minds = true, .flow = true, .view = {{0, 32}, {1280, 752}}, .pointer = Vec2{64, 128}}));
    EXPECT_EQ(std::get<MediaRequest>(messages.back()).files.at(0), mediaHashOf(Bytes{'h', 'i'}));
    const auto order = [&](std::size_t row) { return std::get<Order>(messages[row]); };
    EXPECT_EQ(std::get<BuildOrder>(order(5)).kind, KindId{12});
    EXPECT_EQ(std::get<BuildOrder>(order(5)).corner, (Tile{70, 3}));
    EXPECT_EQ(std::get<DemolishOrder>(order(6)).tile, (Tile{5, -1}));
    EXPECT_EQ(std::get<PickOrder>(order(7)).upgrade, UpgradeId{4});
    EXPECT_FALSE(std::get<ReadyOrder>(order(8)).ready);
    EXPECT_EQ(std::get<AssignOrder>(order(9)).trade, KindId{33});
    EXPECT_EQ(std::get<AssignOrder>(order(9)).wanted, 3);
    EXPECT_FALSE(std::get<BellOrder>(order(10)).ringing);
    EXPECT_EQ(std::get<RoleOrder>(order(11)).role, RoleId{2});
    EXPECT_TRUE(std::holds_alternative<AbilityOrder>(order(12)));
    EXPECT_TRUE(std::get<LobbyReady>(messages[13]).ready && std::get<LobbyReady>(messages[13]).bot);
    EXPECT_EQ(std::get<MapVote>(messages[14]).row, 3);
}

const InputPacket sampleInput{
    .epoch = Epoch{3},
    .ack = {1000, 0x8000'0000'0000'00FD},
    .view = Vec2{1500, 70'000},
    .first = 70'001,
    .inputs = {{},
               {{.moveX = -127, .moveY = 90, .aim = 1023, .aiming = true, .strike = true}, RenderStamp{40'000}},
               {{.moveX = -127, .moveY = 90, .aim = 1023, .aiming = true, .strike = true}, RenderStamp{40'016}},
               {{.classic = true, .dash = true}},
               {{.shoot = true, .use = true}, RenderStamp{5}}},
    .arrival = ArrivalStamp{54'321}};

TEST(Client, ItsInputIsUnderstood) { EXPECT_EQ(decodeInput(fixtureBytes("protocol/v2/input.bin")), sampleInput); }

TEST(Messages, FromAClientAreWrittenAsTheyAreRead) {
    const Bytes packet = fixtureBytes("protocol/v2/client_messages.bin");
    const auto messages = decodeFromClient(packet);
    Bytes again;
    for (const ClientMessage& message : messages.value()) again = again + encodeFromClient(message);
    EXPECT_EQ(again, packet);
}

// The fixture holds one message of each type, in order.
TEST(Messages, FromAServerAreLaidOutAsDocumented) {
    const Bytes stream = fixtureBytes("protocol/v2/server_messages.bin");
    const auto messages = decodeFromServer(stream).value();
    ASSERT_EQ(messages.size(), std::variant_size_v<ServerMessage>);
    Bytes again;
    for (std::size_t type = 0; type < messages.size(); ++type) {
        EXPECT_EQ(messages[type].index(), type);
        again = again + encodeFromServer(messages[type]);
    }
    EXPECT_EQ(again, stream);
    EXPECT_EQ(std::get<Welcome>(messages[0]).mapName, "meadow");
    EXPECT_EQ(std::get<Rules>(messages[1]).weapons.at(0).reach, 50);
    EXPECT_EQ(std::get<Standing>(messages[5]).wood, 120);
    EXPECT_EQ(std::get<RosterChanges>(messages[6]).changed.at(0).tally.kills, 2);
    EXPECT_EQ(std::get<RosterPlaces>(messages[7]).places.at(0).position, (Vec2{102, 2002}));
    EXPECT_EQ(std::get<ChatLine>(messages[12]).text, "To the gate!");
    EXPECT_EQ(std::get<HordeBelief>(messages[15]), (HordeBelief{{2, 2, {0, 0, 0, 24}}, {{48, 80}}}));
    EXPECT_EQ(std::get<LobbyState>(messages[16]),
              (LobbyState{true, 30, {PlayerId{0}, PlayerId{2}}, PlayerId{0}, {{"riverford", {PlayerId{2}}, true}}}));
    const Bytes file = std::get<MediaChunk>(messages[18]).bytes;
    EXPECT_EQ(std::get<MediaManifest>(messages[17]),
              (MediaManifest{{{"sprites/moth.png", 2, mediaHashOf(file)}}, {{MediaOwner::Kind, "moth"}}}));
    const Chronicle chronicle{.seed = 7,
                              .land = "marsh",
                              .firstNight = 1,
                              .ended = Tick{120},
                              .sampleTicks = 60,
                              .lines = {{.samples = {100, 40}}},
                              .nights = {{1, Tick{60}, Tick{120}}},
                              .moments = {{Tick{90}, ChronicleMoment::Topic::Breach, 1, "A breach", 2}},
                              .wallsLost = 3,
                              .villagersLost = 1};
    EXPECT_EQ(std::get<Chronicle>(messages[19]), chronicle);
}

TEST(Messages, CarryTheWholeOfAStanding) {
    const Standing standing{.forecast = {{{1, 2}}, {KindId{3}}, {40}, "A siege"},
                            .stone = 5,
                            .bell = true,
                            .trades = {{KindId{9}, 2, 1}},
                            .errand =
                                Errand{Errand::Type::Relic, Outcome::Lost, {3, 4}, {5, 6}, 0.5F, PlayerId{7}, true},
                            .pace = Pace::Relief,
                            .stress = 8};
    EXPECT_EQ(std::get<Standing>(decodeFromServer(encodeFromServer(standing)).value().at(0)), standing);
}

TEST(Messages, OfUnknownTypeAreRefusedAtBothEnds) {
    for (const Bytes& unknown : {Bytes{40, 3, 0xFF, 0xFF, 0xFF}, Bytes{63, 0}, Bytes{99, 1, 0}, Bytes{0x90, 0x4E, 0}}) {
        EXPECT_FALSE(decodeFromClient(unknown + encodeFromClient(Say{"hi"})));
        EXPECT_FALSE(decodeFromServer(unknown + encodeFromServer(ChatLine{.text = "hi"})));
    }
}

TEST(Messages, AreTakenWholeFromAStreamCutAnywhere) {
    const Bytes first = encodeFromServer(ChatLine{.text = std::string(200, 'a')});
    const Bytes stream = first + encodeFromServer(Loaded{});
    for (std::size_t cut = 0; cut <= stream.size(); ++cut) {
        const std::size_t whole = cut == stream.size() ? cut : (cut >= first.size() ? first.size() : 0);
        EXPECT_EQ(wholeMessagesIn(ByteView(stream).first(cut)), whole);
    }
}

TEST(Messages, OverTheLimitAreRefusedFromTheirFirstBytes) {
    EXPECT_EQ(wholeMessagesIn(Bytes{1, 0x80, 0x80, 0x40}), 0U);
    EXPECT_FALSE(wholeMessagesIn(Bytes{1, 0x81, 0x80, 0x40}));
    EXPECT_FALSE(wholeMessagesIn(Bytes{1, 0x80, 0x80, 0x80}));
}

TEST(Input, IsRefusedWhenCutShort) {
    const Bytes whole = encodeInput(sampleInput);
    for (std::size_t cut = 0; cut < whole.size(); ++cut) EXPECT_FALSE(decodeInput(ByteView(whole).first(cut)));
}

TEST(Input, OfASecondsSteadyFightingIsSmall) {
    InputPacket packet{.arrival = ArrivalStamp{}};
    for (std::uint16_t tick = 0; tick < maxInputsInFlight; ++tick) {
        const auto aim = static_cast<std::uint16_t>((1000 + 2 * tick) % PlayerInput::aimSteps);
        packet.inputs.push_back({{.moveX = 127, .aim = aim, .aiming = true, .strike = true}, stampOf(4090 + tick)});
    }
    EXPECT_LE(encodeInput(packet).size(), 120U);
    EXPECT_EQ(decodeInput(encodeInput(packet)), packet);
}

TEST(Input, AtItsLargestIsCutToFitTheDatagram) {
    InputPacket whole;
    for (std::uint16_t tick = 0; tick < maxInputsInFlight; ++tick) {
        const bool odd = tick % 2 == 1;
        const auto move = static_cast<std::int8_t>(odd ? -128 : 0);
        const PlayerInput input{.moveX = move,
                                .moveY = move,
                                .aim = static_cast<std::uint16_t>(odd ? 512 : 0),
                                .strike = true,
                                .dash = odd};
        whole.inputs.push_back({input, stampOf(tick * 2000)});
    }
    ASSERT_GT(encodeInput(whole).size(), 480U);
    EXPECT_EQ(decodeInput(encodeInput(whole)), whole);

    InputPacket cut = whole;
    const Bytes bytes = encodeInputWithin(cut, 480);
    EXPECT_LE(bytes.size(), 480U);
    ASSERT_GT(cut.inputs.size(), 30U);
    whole.inputs.resize(cut.inputs.size());
    EXPECT_EQ(decodeInput(bytes), whole);
}

TEST(Input, AStampNamesItsMomentAcrossTheWrap) {
    for (const std::uint32_t now : {10U, 4096U, 4099U, 100'000'000U}) {
        EXPECT_EQ(ticksSince(stampOf(now - 7.25), Tick{now}), 7.25F);
        EXPECT_EQ(ticksSince(stampOf(now + 2.0), Tick{now}), -2);
    }
}

} // namespace
} // namespace stockade
