#pragma once

#include "server/host/host.hpp"
#include "shared/os/paths.hpp"
#include "tests/link_sim/simulated_network.hpp"
#include "tests/support/test_files.hpp"

#include <list>

namespace stockade {

/// A client that only keeps what it is told.
struct Visitor {
    std::string identity;
    std::unique_ptr<ClientTransport> link;
    Bytes unread; ///< Of the Bulk stream.
    std::vector<ServerMessage> told;

    void send(const ClientMessage& message) const { link->send(Channel::Control, encodeFromClient(message)); }
    /// None while connected.
    [[nodiscard]] std::optional<CloseReason> closed() const;

    template <class Message>
    [[nodiscard]] std::vector<Message> heard() const {
        std::vector<Message> messages;
        for (const ServerMessage& message : told) {
            if (const auto* wanted = std::get_if<Message>(&message)) messages.push_back(*wanted);
        }
        return messages;
    }
    [[nodiscard]] PlayerId seat() const { return heard<Welcome>().at(heard<Welcome>().size() - 1).seat; }
};

/// A Host on a simulated network and clock, with a real database in a scratch folder.
class HostedServer {
public:
    /// Starts the server, or kills it and starts another.
    void start();
    /// As on SIGTERM, and then starts again.
    void restart();
    void run(Duration time);

    Visitor& dial(int player, ByteView hello, IpAddress from = IpAddress::Loopback);
    /// Dials, and runs until they are in or refused.
    Visitor& join(int player, const std::string& name, bool spectate = false, IpAddress from = IpAddress::Loopback);
    void leave(Visitor& visitor);
    /// Waits for the answer, which comes after every earlier write. The time stands still meanwhile.
    Reply command(const std::string& line);

    [[nodiscard]] Match& match() const { return host->guestList().hosted().match; }
    [[nodiscard]] std::vector<std::string> names() const;
    [[nodiscard]] const Log& log() const { return log_; }
    [[nodiscard]] std::string logged() const;

    ScratchFolder folder;
    Settings settings{.match = {.map = "starter", .mode = Mode::Hunt, .seed = 1}};
    SimulatedNetwork network;
    Instant now{std::chrono::hours(1)};
    bool loadsTakeNoTime = true; ///< The clock stands still while the next match is made.
    int saveFailures = 0;
    std::unique_ptr<LedgerLink> ledger; ///< For the next start, in a fleet.

private:
    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

    File logFile_{std::fopen(pathText(folder / "log").c_str(), "w"), std::fclose};
    Log log_{logFile_.get(), LogFormat::Text};
    std::unique_ptr<ServerTransport> transport_;
    std::optional<HostEnvironment> env_;
    std::list<Visitor> visitors_;

public:
    std::optional<Host> host; ///< Last, since it uses all the rest.
};

} // namespace stockade
