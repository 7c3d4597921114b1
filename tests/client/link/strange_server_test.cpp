// A client against servers that are later than it, or are broken.
#include "shared/protocol/bits.hpp"
#include "shared/protocol/input_packet.hpp"
#include "shared/protocol/runs.hpp"
#include "tests/client/playtest/playtest.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

/// A real link to a server that sends only what a test tells it to.
class Puppet {
public:
    Puppet() {
        runFrames(2);
        rules.kinds = {{.name = "player", .role = Role::Player, .speed = 150}};
    }

    Welcome welcome{.seat = PlayerId{0}, .width = 20, .height = 20};
    Rules rules;
    std::optional<InputPacket> lastInput;

    [[nodiscard]] const Link& link() const { return link_; }
    [[nodiscard]] FeedEvents takeEvents() { return link_.takeEvents(); }

    void send(Channel channel, ByteView bytes) {
        server_->send(PeerId{1}, channel, bytes);
        runFrames(2);
    }
    void send(const ServerMessage& message) { send(Channel::Bulk, encodeFromServer(message)); }

    void load() {
        send(welcome);
        send(rules);
        send(MapChunk{packRuns(Bytes(400))});
        send(Character{.serial = Serial{1}, .abilities = startingAbilities(rules)});
        send(Loaded{});
    }

    void runFrames(int count, const PlayerInput& held = {}) {
        while (count-- > 0) {
            now_ += tickSpan;
            for (const PeerEvent& event : server_->receive(now_)) {
                if (const auto* message = std::get_if<PeerMessage>(&event)) lastInput = decodeInput(message->bytes);
            }
            link_.update(now_, held);
        }
    }

private:
    Instant now_;
    SimulatedNetwork network_;
    std::unique_ptr<ServerTransport> server_ = network_.listen();
    Link link_{{network_.dialer(1), {"Ada"}}, now_};
};

// These snapshots are written out as docs/protocol.md describes them, and not by the server's own code.

void flagged(BitWriter& out, std::uint32_t value, int bits) {
    out.flag(true);
    out.bits(value, bits);
}

/// Sequence 1 is fresh, at tick 100. Sequence 2 is coded against it, at tick 102.
BitWriter snapshotHead(std::uint32_t sequence) {
    BitWriter out;
    out.bits(0, 8);
    out.bits(sequence, 16);
    out.bits(0, 6);
    out.flag(sequence == 1);
    sequence == 1 ? out.bits(100, 32) : out.small(2, 2);
    out.bits(0, 1 + 8 + 6 + 1);
    return out;
}

/// Of a character at (x, 64) by the usual table, and no units.
BitWriter snapshotAt(float x) {
    BitWriter out = snapshotHead(1);
    out.flag(true);
    flagged(out, std::bit_cast<std::uint32_t>(x), 32);
    flagged(out, std::bit_cast<std::uint32_t>(64.0F), 32);
    out.bits(0, 10);
    out.small(0);
    return out;
}

TEST(LaterServer, ItsUnknownSnapshotFieldsKindsAndStatesArePassedOver) {
    Puppet server;
    server.welcome.fields = {.unit = {{UnitField{77}, 11, Coding::Residual},
                                      {UnitField::X, 20, Coding::Residual},
                                      {UnitField{78}, 5, Coding::Flagged},
                                      {UnitField::State, 7, Coding::Flagged},
                                      {UnitField{79}, 32, Coding::Once},
                                      {UnitField::Kind, 8, Coding::Once},
                                      {UnitField::Serial, 32, Coding::Once}},
                             .own = {{OwnField{55}, 13}, {OwnField::X, 32}}};
    server.load();

    BitWriter first = snapshotHead(1);
    first.flag(true);
    flagged(first, 8000, 13);
    flagged(first, std::bit_cast<std::uint32_t>(250.0F), 32);
    first.small(1);      // One update,
    first.bits(0x21, 8); // with orders 1 and 2,
    first.small(3);      // into slot 3.
    first.flag(false);
    for (const auto& [value, bits] :
         {std::pair{2000, 11}, {600, 20}, {31, 5}, {2, 7}, {12345, 32}, {200, 8}, {9, 32}}) {
        flagged(first, value, bits);
    }
    server.send(Channel::Unreliable, first.bytes());

    BitWriter second = snapshotHead(2);
    second.flag(false);
    second.small(1);
    second.bits(0x21, 8);
    second.small(3);
    second.bits(0b01, 2); // Rare, and not gone.
    second.small(zigzag(-300), 1);
    second.small(zigzag(0), 2);
    flagged(second, 7, 5);
    flagged(second, 100, 7);
    server.send(Channel::Unreliable, second.bytes());
    server.runFrames(10);

    ASSERT_EQ(server.link().state(), LinkState::Playing);
    const Scene scene = server.link().scene().value();
    EXPECT_EQ(scene.own->motion.position.x, 250);
    const UnitSighting* stranger = drawn(scene, Serial{9});
    ASSERT_NE(stranger, nullptr);
    EXPECT_EQ(stranger->position.x, 300);
    EXPECT_EQ(scene.rules[stranger->kind].name, "unknown");
    EXPECT_EQ(stranger->state, State{100});
    EXPECT_EQ(nameOf(stranger->state), "unknown");
}

TEST(LaterServer, ItsUnknownMessagesFieldsAndTerrainArePassedOver) {
    Puppet server;
    server.send(Channel::Bulk, Bytes{60, 2, 0xFF, 0xFF});
    server.send(server.welcome);
    server.send(MapChunk{packRuns(Bytes(400, 99))});
    server.send(Standing{.mode = Mode{9}, .wood = 7});
    server.send(Loaded{});
    server.send(Channel::Unreliable, snapshotAt(64).bytes());

    Bytes grown = encodeFromServer(ChatLine{.text = "hello"});
    grown[1] += 3;
    grown.insert(grown.end(), {0xFF, 0xFF, 0xFF, 61, 0});
    server.send(Channel::Control, grown);

    ASSERT_EQ(server.link().state(), LinkState::Playing);
    EXPECT_EQ(server.takeEvents().chat.at(0).text, "hello");
    const Scene scene = server.link().scene().value();
    EXPECT_EQ(scene.grid.terrain({3, 3}), Terrain::Grass);
    EXPECT_EQ(scene.standing.mode, Mode::Hunt);
    EXPECT_EQ(scene.standing.wood, 7);
}

TEST(LaterServer, ItsUnknownMovementIsPlayedWithoutPrediction) {
    for (const int movement : {1, 2}) {
        Puppet server;
        server.welcome.movement = movement;
        server.load();
        server.send(Channel::Unreliable, snapshotAt(64).bytes());
        server.runFrames(20, {.moveX = 127});

        EXPECT_EQ(server.link().focus().x > 64, movement == 1);
        EXPECT_EQ(server.lastInput.value().inputs.back().input.moveX, 127);
    }
}

TEST(BrokenServer, IsLeftWithAnExplanation) {
    const std::map<std::string, std::function<void(Puppet&)>> faults{
        {"a vast map", [](Puppet& server) { server.send(Welcome{.width = 100'000, .height = 1}); }},
        {"no map", [](Puppet& server) { server.send(Welcome{.width = 0, .height = 5}); }},
        {"no such seat", [](Puppet& server) { server.send(Welcome{.seat = PlayerId{5000}, .width = 1, .height = 1}); }},
        {"a field of no width",
         [](Puppet& server) { server.send(Welcome{.fields = {.unit = {{}}}, .width = 1, .height = 1}); }},
        {"terrain past the end", [](Puppet& server) { server.send(MapChunk{packRuns(Bytes(400))}); }},
        {"new rules in play", [](Puppet& server) { server.send(Rules{}); }},
        {"a ragged table", [](Puppet& server) { server.send(Density{.columns = 3, .monsters = {1, 2}}); }},
        {"an endless message", [](Puppet& server) { server.send(Channel::Bulk, Bytes{1, 0xFF, 0xFF, 0xFF, 0x7F}); }},
        {"a cut message", [](Puppet& server) { server.send(Channel::Control, Bytes{12, 9, 0}); }},
        {"a cut snapshot", [](Puppet& server) { server.send(Channel::Unreliable, snapshotHead(1).bytes()); }},
        {"an unknown basis", [](Puppet& server) { server.send(Channel::Unreliable, snapshotHead(2).bytes()); }},
        {"a position of NaN", [](Puppet& server) { server.send(Channel::Unreliable, snapshotAt(NAN).bytes()); }},
    };
    for (const auto& [name, fault] : faults) {
        Puppet server;
        server.load();
        ASSERT_EQ(server.link().state(), LinkState::Loading);
        fault(server);
        EXPECT_EQ(server.link().state(), LinkState::Failed) << name;
        EXPECT_EQ(server.link().failure().reason, CloseReason::Malformed) << name;
    }
}

TEST(BrokenServer, ItsRulesAreBroughtWithinBoundsAndItsTextIsCleaned) {
    Puppet server;
    server.rules.kinds[0].radius = 1e8F;
    server.rules.kinds[0].title = "a\x1b[2J\xFF";
    server.rules.weapons = {{.shots = 1'000'000}};
    server.load();
    server.send(Channel::Unreliable, snapshotAt(64).bytes());

    const Rules& rules = server.link().scene().value().rules;
    EXPECT_EQ(rules.kinds[0].radius, 512);
    EXPECT_EQ(rules.kinds[0].title, "a[2J\uFFFD");
    EXPECT_EQ(rules.weapons[0].shots, 64);
}

} // namespace
} // namespace stockade
