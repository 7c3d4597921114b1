#include "tests/server/host/hosted_server.hpp"

#include "shared/os/files.hpp"

#include <algorithm>
#include <thread>

namespace stockade {
namespace {

using namespace std::chrono_literals;

void listenAs(Visitor& visitor, Instant now) {
    const auto keep = [&](ByteView bytes) {
        const std::vector<ServerMessage> messages = decodeFromServer(bytes).value();
        visitor.told.insert(visitor.told.end(), messages.begin(), messages.end());
    };
    for (const ReceivedMessage& message : visitor.link->receive(now)) {
        if (message.channel == Channel::Control) keep(message.bytes);
        if (message.channel != Channel::Bulk) continue;
        visitor.unread.insert(visitor.unread.end(), message.bytes.begin(), message.bytes.end());
        const std::size_t whole = wholeMessagesIn(visitor.unread).value();
        keep(std::span(visitor.unread).first(whole));
        visitor.unread.erase(visitor.unread.begin(), visitor.unread.begin() + static_cast<std::ptrdiff_t>(whole));
    }
    visitor.link->flush(now);
}

} // namespace

std::optional<CloseReason> Visitor::closed() const {
    return link->progress() == LinkProgress::Closed ? std::optional(link->failure().reason) : std::nullopt;
}

void HostedServer::start() {
    host.reset();
    settings.dataFolder = folder.path();
    transport_ = network.listen();
    env_.emplace(HostEnvironment{settings, *transport_, log_, [this] { return now; },
                                 [this] { return Date(floor<std::chrono::seconds>(now.time_since_epoch())); }});
    env_->ledger = ledger.get();
    env_->saveEnded = [this](const auto& failure) { saveFailures += failure ? 1 : 0; };
    host.emplace(*env_, Rotation(settings, log_), Store(folder.path()));
}

void HostedServer::restart() {
    if (const Storage::Failure failure = host->close()) throw std::runtime_error(*failure);
    run(100ms);
    start();
}

void HostedServer::run(Duration time) {
    for (const Instant end = now + time; now < end;) {
        now = std::clamp(host->nextTick().value_or(now + 10ms), now, end);
        for (Visitor& visitor : visitors_) {
            if (visitor.link) listenAs(visitor, now);
        }
        host->runOnce();
        while (loadsTakeNoTime && host->loadingMatch()) {
            std::this_thread::sleep_for(1ms);
            host->runOnce();
        }
    }
}

Visitor& HostedServer::dial(int player, ByteView hello, IpAddress from) {
    visitors_.push_back({simulatedIdentity(player), network.dialer(player, from)(hello, now)});
    run(200ms);
    return visitors_.back();
}

Visitor& HostedServer::join(int player, const std::string& name, bool spectate, IpAddress from) {
    return dial(player, encodeFromClient(Hello{name, spectate}), from);
}

void HostedServer::leave(Visitor& visitor) {
    visitor.link.reset();
    run(100ms);
}

Reply HostedServer::command(const std::string& line) {
    std::optional<Reply> reply;
    host->obey({splitWords(line), [&](const Reply& answer) { reply = answer; }});
    while (!reply) {
        std::this_thread::sleep_for(1ms);
        host->runOnce();
    }
    run(100ms);
    return *reply;
}

std::vector<std::string> HostedServer::names() const {
    std::vector<std::string> names;
    for (const RosterEntry& entry : match().roster()) names.push_back(entry.name + (entry.away ? " (away)" : ""));
    return names;
}

std::string HostedServer::logged() const {
    log_.flush(1min);
    return readFile(folder / "log", 1 << 24);
}

} // namespace stockade
