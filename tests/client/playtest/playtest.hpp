#pragma once

#include "client/link/link.hpp"
#include "server/replicate/match_clients.hpp"
#include "tests/link_sim/simulated_network.hpp"
#include "tests/server/arena/arena.hpp"

#include <list>
#include <map>

namespace stockade {

inline constexpr Duration tickSpan = Duration(std::chrono::seconds(1)) / ticksPerSecond;

/// The link that the netcode is tuned for.
inline constexpr LinkConditions badLink{.delay = std::chrono::milliseconds(100),
                                        .jitter = std::chrono::milliseconds(20),
                                        .loss = 0.1F,
                                        .duplicates = 0.02F};

/// A real Link, and the person in front of it.
struct Tester {
    Tester(LinkSettings settings, Instant now) : link(std::move(settings), now), nextFrame(now) {}

    Link link;
    PlayerInput held;
    std::function<void(const Scene&)> eachFrame; ///< Called after each update that gives a scene.
    FeedEvents events;                           ///< Every event so far.
    Duration framePeriod = tickSpan;
    Instant nextFrame;

    [[nodiscard]] Scene scene() const { return link.scene().value(); }
    [[nodiscard]] PlayerId seat() const { return link.welcome().seat; }
};

/// A unit as a scene draws it, or null if it is not in the scene.
[[nodiscard]] const UnitSighting* drawn(const Scene& scene, Serial serial);

/// A real match, replicated to real clients over a simulated network, on a clock that only run() moves. It stands in
/// for the host: it seats by identity, keeps the seats of those who are cut off, and passes chat on.
class Playtest {
public:
    explicit Playtest(const Drawing& rows, const LinkConditions& conditions = {}, const ArenaOptions& options = {});

    SimulatedNetwork network;
    bool paused = false;
    int maxKbitPerSecond = 0;         ///< From the next match on.
    std::filesystem::path mediaCache; ///< For those who dial from now on.
    Duration tickPeriod = tickSpan;
    SnapshotRation ration;
    std::function<void()> beforeStep;
    std::function<void(PeerMessage&)> tamper; ///< May change what a client has sent.

    [[nodiscard]] Arena& arena() { return *arena_; }
    [[nodiscard]] Instant now() const { return now_; }
    [[nodiscard]] ServerTransport& transport() { return *transport_; }
    [[nodiscard]] Replicator& replicator() { return clients_->replicator; }
    /// How many the last tick made.
    [[nodiscard]] std::size_t lastSnapshots() const { return lastSnapshots_; }
    /// The newest connection of a player.
    [[nodiscard]] PeerId peerOf(int player) const;

    /// Starts to connect as simulatedIdentity(`player`).
    Tester& dial(int player, const Hello& hello = {"Ada"}, const std::filesystem::path& record = {});
    /// Dials, and runs until the tester plays. Throws if that takes over 20 s.
    Tester& join(int player, const Hello& hello = {"Ada"}, const std::filesystem::path& record = {});
    void quit(Tester& tester);
    /// Moves everyone on to a new match.
    void startMatch(const Drawing& rows, const ArenaOptions& options = {});
    /// The server does nothing for so long, and does not make up for it.
    void stall(Duration span) { nextTick_ += span; }

    void run(float seconds);
    /// False if the condition has not held within the seconds.
    bool runUntil(const std::function<bool()>& condition, float seconds);

private:
    struct Guest {
        std::string identity;
        Hello hello;
        PlayerId seat = PlayerId::None;
    };

    void advance();
    void tick();
    void take(const PeerJoined& arrival);
    void take(PeerMessage& message);
    void take(const PeerLeft& left);
    void take(const PeerMoved& /*move*/) {}
    void take(const PeerRefused& /*refusal*/) {}
    void bringIn(PeerId peer, Guest& guest);

    Instant now_;
    Instant nextTick_ = now_ + tickSpan / 3;
    std::unique_ptr<ServerTransport> transport_;
    std::unique_ptr<Arena> arena_;
    std::unique_ptr<MatchClients> clients_;
    std::uint8_t matches_ = 0;
    std::size_t lastSnapshots_ = 0;
    std::map<PeerId, Guest> guests_;
    std::map<std::string, PlayerId> seats_;
    std::list<Tester> testers_;
};

} // namespace stockade
