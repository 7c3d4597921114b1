#include "server/match/pilots.hpp"
#include "server/replicate/match_clients.hpp"
#include "shared/math/angle.hpp"
#include "shared/math/random.hpp"
#include "shared/protocol/input_packet.hpp"
#include "shared/protocol/snapshots/snapshot_codec.hpp"
#include "shared/world/view/view_area.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/horde_scenes.hpp"
#include "tests/link_sim/outbox.hpp"

#include <array>
#include <stdexcept>
#include <utility>

namespace stockade {
namespace {

constexpr int settlingTicks = 2 * ticksPerSecond;
constexpr int timedTicks = 10 * ticksPerSecond;
constexpr std::size_t ticksInFlight = 6; ///< A round trip of 100 ms.

/// A client that reads every snapshot, acknowledges it, and walks about.
class Walker {
public:
    explicit Walker(PlayerId player) : seat(player), random_(rowOf(player)) {}

    PlayerId seat;

    /// Reads a snapshot, and gives the input packet that answers it.
    Bytes answer(ByteView snapshot, Instant now) {
        if (reader_.read(snapshot) > SnapshotReader::Verdict::Restarted) throw std::runtime_error("a bad snapshot");
        if (random_.chance(0.02F) || next_ == 1) input_.setMove(directionOf(random_.between(0, 360)));
        const InputPacket packet{.ack = reader_.ack(),
                                 .first = next_,
                                 .inputs = {{input_}, {input_}},
                                 .arrival = arrivalStampOf(now.time_since_epoch())};
        next_ += ticksPerSnapshot;
        return encodeInput(packet);
    }

    [[nodiscard]] std::size_t updatesTaken() const { return reader_.taken().updates.size(); }

private:
    Random random_;
    SnapshotReader reader_;
    PlayerInput input_;
    std::uint32_t next_ = 1;
};

/// Means, for a snapshot unless the name says otherwise.
struct Replication {
    double inView = 0;
    double onScreen = 0;
    double updates = 0;
    double bytes = 0;
    double secondsPerTick = 0;
    double nanosecondsInView = 0; ///< For each unit.
};

/// Times the receiving of input and the sending of updates. Running the input is the simulation's work, and is left
/// out. The units "in view" are those in a client's interest area: on screen, or in the margin round it.
Replication measure(int players) {
    Match match(mixedHorde(10'000));
    Pilots pilots(match);
    Outbox outbox;
    MatchClients clients(match, outbox, {});
    std::vector<Walker> walkers;
    std::deque<std::vector<PeerMessage>> inFlight(ticksInFlight);
    for (int number = 0; number < players; ++number) {
        const PlayerId seat = walkers.emplace_back(match.lowestFreeSeat()).seat;
        match.step({.commands = {{seat, Join{"Bot" + std::to_string(number)}}}, .paused = true});
        clients.add(static_cast<PeerId>(number + 1), walkers.back().seat);
        inFlight.front().push_back({static_cast<PeerId>(number + 1), Channel::Unreliable, encodeInput({})});
    }

    double seconds = 0;
    double snapshots = 0;
    double updates = 0;
    double bytes = 0;
    double onScreen = 0;
    std::vector<UnitSighting> seen;
    std::uint64_t viewedBefore = 0;
    Instant now;
    for (int tick = -settlingTicks; tick < timedTicks; ++tick) {
        now += Duration(std::chrono::seconds(1)) / ticksPerSecond;
        if (tick == 0) {
            seconds = snapshots = updates = bytes = onScreen = 0;
            viewedBefore = clients.replicator.unitsViewed();
        }
        seconds += threadSecondsOf([&] {
            for (const PeerMessage& message : inFlight.front()) {
                if (!clients.receive(message)) throw std::runtime_error("a bad input");
            }
        });
        inFlight.pop_front();
        match.step(pilots.play(match, clients.inputs.addDue(match.now())));
        seconds += threadSecondsOf([&] { clients.replicator.sendUpdates(now); });

        inFlight.emplace_back();
        for (const PeerMessage& message : std::exchange(outbox.sent, {})) {
            if (message.channel != Channel::Unreliable) continue;
            Walker& walker = walkers.at(rowOf(message.peer) - 1);
            inFlight.back().push_back({message.peer, Channel::Unreliable, walker.answer(message.bytes, now)});
            ++snapshots;
            seen.clear();
            match.collectSightings(viewAbout(match.character(walker.seat).motion.position, match.grid()), seen);
            onScreen += static_cast<double>(seen.size());
            updates += static_cast<double>(walker.updatesTaken());
            bytes += static_cast<double>(message.bytes.size());
        }
    }
    const auto viewed = static_cast<double>(clients.replicator.unitsViewed() - viewedBefore);
    return {viewed / snapshots, onScreen / snapshots, updates / snapshots,
            bytes / snapshots,  seconds / timedTicks, seconds * 1e9 / viewed};
}

} // namespace

void benchReplication(Report& report) {
    for (const int players : {16, 256}) {
        std::array<Replication, 5> runs;
        for (Replication& run : runs) run = measure(players);
        std::ranges::sort(runs, {}, &Replication::nanosecondsInView);
        const Replication& median = runs[runs.size() / 2];
        const std::string name = "replication." + std::to_string(players) + "_players.";
        report.add(name + "units_in_view", median.inView);
        report.add(name + "units_on_screen", median.onScreen);
        report.add(name + "updates_per_snapshot", median.updates);
        report.add(name + "snapshot_bytes", median.bytes);
        report.add(name + "tick_us", median.secondsPerTick * 1e6);
        report.addJudged(name + "per_unit_in_view_ns", median.nanosecondsInView, median.nanosecondsInView <= 35);
        report.add(name + "per_unit_on_screen_ns", median.nanosecondsInView * median.inView / median.onScreen);
    }
}

} // namespace stockade
