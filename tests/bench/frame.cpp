#include "client/audio/listener.hpp"
#include "client/cues/cue_watcher.hpp"
#include "client/link/link.hpp"
#include "client/render/world/frame_builder.hpp"
#include "server/content/rules_file.hpp"
#include "server/match/match.hpp"
#include "server/match/pilots.hpp"
#include "server/replicate/match_clients.hpp"
#include "shared/os/folders.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/link_sim/simulated_network.hpp"

#include <algorithm>
#include <numeric>

namespace stockade {
namespace {

constexpr int unitsWanted = 2000;
constexpr int warmUpFrames = 4 * ticksPerSecond;
constexpr int timedFrames = 10 * ticksPerSecond;
constexpr float unbreakable = 1e6F;

/// A map the size of the view, at night. Monsters of every kind fill it, round a village with torches and players.
MatchSetup crowdedNight() {
    Level level{.name = "one view", .ground = Grid(40, 22)};
    const Tile middle{20, 11};
    const auto place = [&](const char* kind, Tile tile) {
        level.objects.push_back({.kind = kind, .position = centreOf(tile), .health = unbreakable});
    };
    place("town_centre", middle - Tile{0, 1});
    Footprint{middle - Tile{3, 3}, 7}.forEachTile([&](Tile tile) {
        level.ground.setTerrain(tile, Terrain::Floor);
        if (std::max(std::abs(tile.x - middle.x), std::abs(tile.y - middle.y)) == 3) place("wall", tile);
    });
    for (int x = 0; x < level.ground.width(); x += 2) place("tree", {x, 0});
    level.objects.push_back({"player_spawn", centreOf(middle + Tile{0, 1})});
    level.objects.push_back({"lair", centreOf({1, middle.y})});
    constexpr std::string_view rules = "survival.first_day_seconds = 1\nkinds.player.health = 1e6";
    MatchSetup setup{.level = std::make_shared<Level>(std::move(level)),
                     .rulebook = parseRules(rules, "the benchmark's rules"),
                     .mode = Mode::Survival,
                     .computerPlayers = 3};
    const int monsters = unitsWanted * 23 / 20; // Some will be killed.
    setup.spawns.push_back({"swarmling", monsters * 7 / 10});
    for (const char* kind : {"stalker", "spitter", "wisp", "scout", "ranger", "brute"})
        setup.spawns.push_back({kind, monsters / 20});
    return setup;
}

/// The server's side, which is not timed.
class CrowdedServer {
public:
    explicit CrowdedServer(SimulatedNetwork& network) : transport_(network.listen()) {}

    void tick(Instant now) {
        TickInput input;
        for (const PeerEvent& event : transport_->receive(now)) {
            if (const auto* joined = std::get_if<PeerJoined>(&event)) {
                input.commands.push_back({match_.lowestFreeSeat(), Join{"Ada"}});
                clients_.add(joined->peer, input.commands.back().player);
            }
            if (const auto* message = std::get_if<PeerMessage>(&event)) std::ignore = clients_.receive(*message);
        }
        match_.step(pilots_.play(match_, clients_.inputs.addDue(match_.now(), std::move(input))));
        clients_.replicator.sendUpdates(now);
        transport_->flush(now);
    }

private:
    Match match_{crowdedNight()};
    Pilots pilots_{match_};
    std::unique_ptr<ServerTransport> transport_;
    MatchClients clients_{match_, *transport_, {}};
};

double meanOf(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

} // namespace

void benchFrame(Report& report) {
    SimulatedNetwork network;
    CrowdedServer server(network);
    Instant now{};
    Link link({network.dialer(1), {"Ada"}}, now);
    const Atlas atlas(assetFolder() / "art/atlas.txt");
    FrameBuilder builder(atlas);
    CueWatcher watcher;
    Listener listener;

    std::vector<double> linking;
    std::vector<double> whole;
    std::ptrdiff_t fewestUnits = maxCreatures;
    int maxCalls = 0;
    for (int frame = -warmUpFrames; frame < timedFrames; ++frame) {
        now += std::chrono::microseconds(1'000'000 / ticksPerSecond);
        server.tick(now);
        const double start = threadSeconds();
        link.update(now, PlayerInput{.strike = true});
        const FeedEvents events = link.takeEvents();
        const std::optional<Scene> scene = link.scene();
        const double linked = threadSeconds();
        if (!scene && frame >= 0) throw std::runtime_error("frame: the client did not get into the match");
        if (!scene) continue;
        const Box view = Box::around(scene->grid.bounds().centre(), viewSize / 2);
        const std::span<const Cue> cues = watcher.watch(*scene, events.departed);
        listener.listen(cues, scene->rules, view.centre(), tickSeconds);
        const Frame& picture = builder.build({*scene, view, tickSeconds, cues});
        if (frame < 0) continue;
        whole.push_back(1000 * (threadSeconds() - start));
        linking.push_back(1000 * (linked - start));
        maxCalls = std::max(maxCalls, picture.drawCalls());
        fewestUnits = std::min(fewestUnits, std::ranges::count_if(scene->units, [&](const UnitSighting& unit) {
                                   return view.contains(unit.position);
                               }));
    }
    if (fewestUnits < unitsWanted) throw std::runtime_error("frame: only " + std::to_string(fewestUnits) + " in view");
    std::ranges::sort(whole);
    report.add("frame.fewest_units_in_view", static_cast<double>(fewestUnits));
    report.add("frame.mean_ms", meanOf(whole));
    report.add("frame.p99_ms", whole[whole.size() * 99 / 100]);
    report.add("frame.link_mean_ms", meanOf(linking));
    report.add("frame.most_draw_calls", maxCalls);
}

} // namespace stockade
