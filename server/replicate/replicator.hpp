#pragma once

#include "server/replicate/rate/load_governor.hpp"
#include "shared/net/server_transport.hpp"
#include "shared/protocol/input_packet.hpp"

#include <memory>
#include <optional>
#include <string>

namespace stockade {

class ClientInputs;
class Match;
struct Mod;
struct Rulebook;

/// What each client's Welcome says of the server and the match, and the most that it may be sent.
struct ReplicationSettings {
    Epoch epoch{}; ///< One more than that of the server's last match.
    std::string serverName;
    std::string mapName;
    bool overlayAllowed = false;
    int maxKbitPerSecond = 0; ///< 0 is no limit.
};

/// Keeps each client's copy of one match up to date, with reliable updates and snapshots. It only reads the match.
class Replicator {
public:
    Replicator(const Match& match, const ClientInputs& inputs, ServerTransport& transport,
               ReplicationSettings settings);
    Replicator(const Replicator&) = delete;
    Replicator& operator=(const Replicator&) = delete;
    ~Replicator();

    /// The next sendUpdates() welcomes the client, and sends it the match as it then stands.
    void add(PeerId peer, PlayerId seat, bool returning);
    void remove(PeerId peer);

    /// Notes which snapshots a client has, when, and where a spectator looks. The first call starts its snapshots.
    void acknowledge(PeerId peer, const InputPacket& packet);
    void requestAiOverlay(PeerId peer, const AiOverlayRequest& request);

    /// Encoded messages of the host's own, which every client is sent now, and each later one as it is welcomed. They
    /// replace the last.
    void setBulletin(Bytes messages);

    /// Offers clients the pictures and sounds that these rules use, in place of any that they were offered before.
    /// `mods` are those of the rules, as last reloaded.
    void offerMedia(const Rulebook& book, const std::vector<std::shared_ptr<const Mod>>& mods);
    void requestMedia(PeerId peer, const MediaRequest& request);

    /// Sends what is due, and gives the number of snapshots. Call it once after every step, paused or not.
    std::size_t sendUpdates(Instant now, SnapshotRation ration = {});
    /// Sends the reliable updates that pacing has held back. Call it before the clients move to another match, since
    /// one may have been sent only part of a message.
    void flushReliableUpdates();

    /// The units in view, summed over every snapshot so far.
    [[nodiscard]] std::uint64_t unitsViewed() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace stockade
