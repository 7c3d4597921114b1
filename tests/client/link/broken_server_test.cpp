// A client against servers that are broken.
#include "shared/protocol/encoding/bits.hpp"
#include "shared/protocol/encoding/run_length.hpp"
#include "tests/client/playtest/playtest.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

/// A real link to a server that sends only what a test tells it to.
class ScriptedServer {
public:
    ScriptedServer() {
        runFrames(2);
        rules.kinds = {{.name = "player", .role = Role::Player, .speed = 150}};
    }

    Welcome welcome{.seat = PlayerId{0}, .width = 20, .height = 20};
    Rules rules;

    [[nodiscard]] const Link& link() const { return link_; }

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

    void runFrames(int count) {
        while (count-- > 0) {
            now_ += tickSpan;
            std::ignore = server_->receive(now_);
            link_.update(now_, PlayerInput{});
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
    sequence == 1 ? out.bits(100, 32) : out.golomb(2, 2);
    out.bits(0, 1 + 8 + 6 + 1);
    return out;
}

/// A snapshot of a character at (x, 64), and no units.
BitWriter snapshotAt(float x) {
    BitWriter out = snapshotHead(1);
    out.flag(true);
    flagged(out, std::bit_cast<std::uint32_t>(x), 32);
    flagged(out, std::bit_cast<std::uint32_t>(64.0F), 32);
    out.bits(0, 10);
    out.golomb(0);
    return out;
}

TEST(BrokenServer, AUnitOfNoKindOrStateIsDrawnAsAPlaceholder) {
    ScriptedServer server;
    server.load();
    BitWriter snapshot = snapshotHead(1);
    snapshot.flag(false);
    snapshot.golomb(1);       // One slot,
    snapshot.bits(0b010, 3);  // which has a rare update, and is not gone.
    snapshot.golomb(1200, 9); // The zigzags of x and y.
    snapshot.golomb(160, 9);
    snapshot.bits(0, 6);
    snapshot.bits(5, 6); // The width of the serial's zigzag.
    snapshot.bits(18, 5);
    for (const auto& [value, bits] : {std::pair{200, 8}, {0, 10}, {255, 8}, {60, 6}, {0, 2}, {0, 8}, {0, 4}})
        flagged(snapshot, value, bits);
    snapshot.bits(0, 3); // No move, and no chained one.
    server.send(Channel::Unreliable, snapshot.bytes());
    server.runFrames(20);

    const Scene scene = server.link().scene().value();
    const UnitSighting* stranger = drawn(scene, Serial{9});
    ASSERT_NE(stranger, nullptr);
    EXPECT_EQ(stranger->position, (Vec2{300, 40}));
    EXPECT_EQ(scene.rules[stranger->kind].name, "unknown");
    EXPECT_EQ(nameOf(stranger->state), "unknown");
}

TEST(BrokenServer, ThatSendsNoSuchTerrainIsLeft) {
    ScriptedServer server;
    server.send(server.welcome);
    server.send(MapChunk{packRuns(Bytes(400, 99))});
    EXPECT_EQ(server.link().state(), LinkState::Failed);
}

TEST(BrokenServer, IsLeftWithAnExplanation) {
    const std::map<std::string, std::function<void(ScriptedServer&)>> faults{
        {"a vast map", [](ScriptedServer& server) { server.send(Welcome{.width = 100'000, .height = 1}); }},
        {"no map", [](ScriptedServer& server) { server.send(Welcome{.width = 0, .height = 5}); }},
        {"no such seat",
         [](ScriptedServer& server) { server.send(Welcome{.seat = PlayerId{5000}, .width = 1, .height = 1}); }},
        {"no such message", [](ScriptedServer& server) { server.send(Channel::Bulk, Bytes{60, 2, 0xFF, 0xFF}); }},
        {"no such mode", [](ScriptedServer& server) { server.send(Standing{.mode = Mode{9}}); }},
        {"terrain past the end", [](ScriptedServer& server) { server.send(MapChunk{packRuns(Bytes(400))}); }},
        {"new rules in play", [](ScriptedServer& server) { server.send(Rules{}); }},
        {"a ragged table", [](ScriptedServer& server) { server.send(Density{.columns = 3, .monsters = {1, 2}}); }},
        {"an endless message",
         [](ScriptedServer& server) { server.send(Channel::Bulk, Bytes{1, 0xFF, 0xFF, 0xFF, 0x7F}); }},
        {"a cut message", [](ScriptedServer& server) { server.send(Channel::Control, Bytes{12, 9, 0}); }},
        {"a cut snapshot", [](ScriptedServer& server) { server.send(Channel::Unreliable, snapshotHead(1).bytes()); }},
        {"an unknown basis", [](ScriptedServer& server) { server.send(Channel::Unreliable, snapshotHead(2).bytes()); }},
        {"a position of NaN",
         [](ScriptedServer& server) { server.send(Channel::Unreliable, snapshotAt(NAN).bytes()); }},
    };
    for (const auto& [name, fault] : faults) {
        ScriptedServer server;
        server.load();
        ASSERT_EQ(server.link().state(), LinkState::Loading);
        fault(server);
        EXPECT_EQ(server.link().state(), LinkState::Failed) << name;
        EXPECT_EQ(server.link().failure().reason, CloseReason::Malformed) << name;
    }
}

TEST(BrokenServer, ItsRulesAreBroughtWithinBoundsAndItsTextIsCleaned) {
    ScriptedServer server;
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
