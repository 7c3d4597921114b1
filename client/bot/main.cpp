#include "client/bot/report.hpp"
#include "shared/net/datagrams/udp_client.hpp"
#include "shared/os/huge_pages.hpp"
#include "shared/os/process/resources.hpp"
#include "shared/os/process/scheduling.hpp"
#include "shared/os/process/signals.hpp"
#include "shared/os/program.hpp"
#include "shared/os/version.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <algorithm>

namespace stockade {
namespace {

using Clock = Instant::clock;

constexpr Duration botTick = Duration(std::chrono::seconds(1)) / ticksPerSecond;
constexpr std::chrono::seconds joinPatience{120};

struct BotFlags {
    std::string address;
    int count = 1;
    double seconds = 10;
    std::string name = "Bot";
    std::string password;
    bool light = false;
    bool json = false;
};

/// Sleeps between ticks, and hears SIGINT and SIGTERM, which end the run early but with its report.
class Metronome {
public:
    Metronome() { holdStopSignals(OnHangUp::Default); }

    /// False if told to stop.
    bool awaitTick() {
        const Instant now = Clock::now();
        due_ = std::max(due_ + botTick, now);
        return !awaitStopSignal(due_ - now);
    }

private:
    Instant due_;
};

int runBots(const BotFlags& flags) {
    const ServerAddress server = parseServerAddress(flags.address);
    const Password password(flags.password);
    raiseOpenFileLimit(); // Each bot has a socket.
    if (flags.light) {    // They stand for players on other machines, and often share the server's.
        lowerOwnPriority();
        scheduleAsBatchThread();
    }
    BotGroup group(
        {flags.count, flags.name, [&] { return udpDialer({server, Identity::generate(), password}); }, flags.light});

    Metronome metronome;
    const auto span = std::chrono::duration_cast<Duration>(std::chrono::duration<double>(flags.seconds));
    bool doneJoining = false;
    bool secondHalf = false;
    for (Instant end = Clock::now() + joinPatience;
         !group.allFailed() && metronome.awaitTick() && Clock::now() < end;) {
        group.update(Clock::now);
        if (!doneJoining && group.doneJoining()) {
            doneJoining = true;
            end = Clock::now() + span;
        } else if (doneJoining && !secondHalf && Clock::now() >= end - span / 2) {
            secondHalf = true;
            group.forgetRoundTrips();
        }
    }

    const BotGroupReport report = group.report();
    fmt::print("{}", flags.json ? jsonOf(report) : tableOf(report));
    for (const auto& [failure, bots] : report.failures) {
        fmt::print(stderr, "stockade-bot: {} of {}: {}\n", bots, flags.count, failure);
    }
    return report.failures.empty() ? 0 : 1;
}

int runCommand(std::vector<std::string> arguments) {
    BotFlags flags;
    CLI::App app("Plays on a Stockade server as many real clients, and measures their connections.", "stockade-bot");
    app.set_version_flag("--version", std::string("stockade-bot ") + version());
    app.add_option("address", flags.address, "HOST or HOST:PORT, with an optional #FINGERPRINT")->required();
    app.add_option("--count", flags.count, "How many bots")->check(CLI::Range(1, maxPlayers))->capture_default_str();
    app.add_option("--seconds", flags.seconds, "How long to play, once all have joined")->capture_default_str();
    app.add_option("--name", flags.name, "Bots are called this and a number")->capture_default_str();
    app.add_option("--password", flags.password, "The server's password. A server that asks for none is not joined");
    app.add_flag("--light", flags.light, "For load tests: walk and attack blindly, and decode no units");
    app.add_flag("--json", flags.json, "Print the figures as one JSON object");
    try {
        std::ranges::reverse(arguments); // CLI11 takes them from the back.
        app.parse(arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    if (flags.seconds > 0 && flags.seconds <= 1e8) return runBots(flags);
    throw BadInput("--seconds must be above 0 and at most 100000000");
}

} // namespace
} // namespace stockade

int main(int count, char** arguments) {
    stockade::preferHugePages();
    return stockade::runProgram("stockade-bot", count, arguments, stockade::runCommand);
}
