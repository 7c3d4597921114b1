#include "server/ops/agones.hpp"

#include "server/ops/http_client.hpp"
#include "shared/os/process/signals.hpp"
#include "shared/text/player_text.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <charconv>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

namespace stockade {
namespace {

constexpr int accepted = 200;
/// The sidecar's answer to a duplicate, a full list and a missing value alike.
constexpr int declined = 500;
/// For this long after a match, a shutdown takes nothing from those who are still there.
constexpr std::chrono::seconds betweenMatches{5};

/// Brings the sidecar's list of players in line with ours.
class PlayerList {
public:
    explicit PlayerList(HttpClient& sidecar) : sidecar_(sidecar) {}

    /// Stops at the first call that fails, or when `mayContinue` says so. The next round takes up the rest.
    void synchronise(const std::set<std::string>& players, const std::function<bool()>& mayContinue) {
        for (auto each = offered_.begin(); each != offered_.end();) {
            if (players.contains(*each)) {
                ++each;
                continue;
            }
            if (!mayContinue() || !change("removeValue", *each)) return;
            std::erase(unconfirmed_, *each);
            each = offered_.erase(each);
        }
        // Only one is retried in each round, so that a list which stays full costs little.
        if (!unconfirmed_.empty() && mayContinue()) {
            const std::string player = std::move(unconfirmed_.front());
            unconfirmed_.pop_front();
            if (!add(player)) return;
        }
        for (const std::string& player : players) {
            if (!offered_.contains(player) && (!mayContinue() || !add(player))) return;
        }
    }

    [[nodiscard]] bool complete() const { return unconfirmed_.empty(); }

private:
    bool add(const std::string& player) {
        offered_.insert(player);
        const std::optional<int> answer = change("addValue", player);
        if (answer != accepted) unconfirmed_.push_back(player);
        return answer.has_value();
    }

    /// Empty unless the sidecar accepted or declined it.
    std::optional<int> change(std::string_view verb, const std::string& player) {
        const auto reply =
            sidecar_.post(fmt::format("/v1beta1/lists/players:{}", verb), nlohmann::json{{"value", player}}.dump());
        if (!reply || (reply->status != accepted && reply->status != declined)) return std::nullopt;
        return reply->status;
    }

    HttpClient& sidecar_;
    std::set<std::string> offered_;       ///< Players who may be on the sidecar's list, since a reply can be lost.
    std::deque<std::string> unconfirmed_; ///< Offered players whom the sidecar has not confirmed.
};

std::optional<std::string> stateIn(const std::string& gameServer) {
    const nlohmann::json whole = nlohmann::json::parse(gameServer, nullptr, false);
    const nlohmann::json::json_pointer state("/status/state");
    if (!whole.contains(state) || !whole[state].is_string()) return std::nullopt;
    return cleanText(whole[state].get<std::string>(), nameLimit);
}

} // namespace

class Agones::Reporter {
public:
    /// What the server's loop has reported, for the sidecar to be told.
    struct GameState {
        std::set<std::string> players;
        int matchesOver = 0;
        Instant lastMatchOver;
        bool shutdownHeld = false;
    };

    Reporter(AgonesSettings settings, const Heartbeat& heartbeat)
        : settings_(std::move(settings)), heartbeat_(heartbeat), sidecar_(settings_.port),
          thread_([this](const std::stop_token& stop) { run(stop); }) {}

    Reporter(const Reporter&) = delete;
    Reporter& operator=(const Reporter&) = delete;

    ~Reporter() {
        thread_.request_stop();
        sidecar_.interrupt();
    }

    void update(const std::function<void(GameState&)>& change) {
        const std::scoped_lock lock(mutex_);
        change(game_);
        changed_ = true;
        wake_.notify_one();
    }

    [[nodiscard]] Instant gameTime() const { return settings_.now(); }

private:
    void run(const std::stop_token& stop) {
        // A sidecar that hangs up in mid-request must not end the program.
        blockSignalsOnThisThread();

        stop_ = stop;
        std::unique_lock lock(mutex_);
        while (!stop.stop_requested()) {
            const GameState game = game_;
            changed_ = false;
            lock.unlock();
            const Instant next = Instant::clock::now() + settings_.interval;
            synchronise(game, next);
            lock.lock();
            // The first heartbeat comes just after construction, and Ready should not wait a whole interval for it.
            const Instant due = started_ ? next : Instant::clock::now() + std::chrono::milliseconds(20);
            wake_.wait_until(lock, stop, due, [this] { return changed_; });
        }
    }

    void synchronise(const GameState& game, Instant next) {
        // Silence is how Agones learns that a server is stuck.
        if (!heartbeat_.alive(Instant::clock::now())) return;
        started_ = true;
        error_.clear();
        const bool heard = post("/health");
        if (heard && !ready_ && settings_.saysReady) ready_ = post("/ready");
        if (heard && ready_ && readState()) {
            considerShutdown(game);
            // The rest of a long list is left for the next round, so that the next health report is on time.
            list_.synchronise(game.players, [&] { return !stop_.stop_requested() && Instant::clock::now() < next; });
            if (!list_.complete() && error_.empty()) {
                error_ = "the list \"players\" lacks someone: is it declared in the Fleet, and large enough?";
            }
        }
        if (error_ != reportedError_) report(error_.empty() ? "the sidecar takes all our calls again" : error_);
        reportedError_ = error_;
    }

    bool readState() {
        const std::optional<HttpReply> reply = sidecar_.get("/gameserver");
        if (!succeeded("/gameserver", reply)) return false;
        const std::optional<std::string> state = stateIn(reply->body);
        if (!state) {
            error_ = "the sidecar's /gameserver has no status.state; trying on";
            return false;
        }
        if (std::exchange(state_, *state) != *state) report("the game server is " + state_);
        return true;
    }

    void considerShutdown(const GameState& game) {
        const Instant now = gameTime();
        const bool allocated = state_ == "Allocated";
        if (!allocated) matchesBeforeAllocation_ = game.matchesOver;
        if (!allocated || !game.players.empty() || !idleSince_) idleSince_ = now;
        const bool playingAgain = !game.players.empty() && now - game.lastMatchOver > betweenMatches;
        const bool played = game.matchesOver > matchesBeforeAllocation_ && !playingAgain;
        const bool unused = now - *idleSince_ > settings_.unusedLimit;
        if (!shuttingDown_ && !game.shutdownHeld && (played || unused) && post("/shutdown")) {
            shuttingDown_ = true;
            report(played ? "asked to be shut down: the match is over" : "asked to be shut down: nobody is playing");
        }
    }

    bool post(const std::string& path) { return !stop_.stop_requested() && succeeded(path, sidecar_.post(path, "{}")); }

    bool succeeded(std::string_view path, const std::optional<HttpReply>& reply) {
        if (reply && reply->status == accepted) return true;
        error_ = reply ? fmt::format("the sidecar answers {} with status {}; trying on", path, reply->status)
                       : fmt::format("no sidecar answers on port {}; trying on", settings_.port);
        return false;
    }

    void report(const std::string& line) const {
        if (settings_.report && !stop_.stop_requested()) settings_.report(line);
    }

    const AgonesSettings settings_;
    const Heartbeat& heartbeat_;
    HttpClient sidecar_;

    std::mutex mutex_;
    std::condition_variable_any wake_;
    GameState game_;
    bool changed_ = false;

    // Only the reporting thread uses these.
    std::stop_token stop_;
    PlayerList list_{sidecar_};
    bool started_ = false;
    bool ready_ = false;
    bool shuttingDown_ = false;
    std::string state_;
    int matchesBeforeAllocation_ = 0;
    std::optional<Instant> idleSince_;
    std::string error_;
    std::string reportedError_;

    std::jthread thread_;
};

std::uint16_t agonesPortFromEnvironment() {
    const char* variable = std::getenv("AGONES_SDK_HTTP_PORT");
    const std::string_view text = variable == nullptr ? "" : variable;
    std::uint16_t port = AgonesSettings{}.port;
    if (text.empty()) return port;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), port);
    if (error != std::errc{} || stop != text.data() + text.size() || port == 0) {
        throw BadInput(fmt::format("AGONES_SDK_HTTP_PORT: \"{}\" is not a port from 1 to 65535", cleanChat(text)));
    }
    return port;
}

Agones::Agones(AgonesSettings settings, const Heartbeat& heartbeat)
    : reporter_(std::make_unique<Reporter>(std::move(settings), heartbeat)) {}

Agones::~Agones() = default;

void Agones::setPlayers(const std::vector<std::string>& players) {
    reporter_->update([&](Reporter::GameState& game) { game.players = {players.begin(), players.end()}; });
}

void Agones::matchOver() {
    reporter_->update([now = reporter_->gameTime()](Reporter::GameState& game) {
        ++game.matchesOver;
        game.lastMatchOver = now;
    });
}

void Agones::holdShutdown(bool held) {
    reporter_->update([held](Reporter::GameState& game) { game.shutdownHeld = held; });
}

} // namespace stockade
