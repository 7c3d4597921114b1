// The reliable messages. A packet holds any number of them, each as its type, its length and its fields.
//
// docs/protocol.md has the steps for adding one.
// Changing the fields of a server's message also raises replayVersion, and old replays then need a migration like that
// of client/link/recording/replay_v1.cpp.
#pragma once

#include "shared/net/bytes.hpp"
#include "shared/protocol/lobby_messages.hpp"
#include "shared/protocol/media/media_manifest.hpp"
#include "shared/world/chronicle.hpp"
#include "shared/world/map/danger_map.hpp"
#include "shared/world/players/order.hpp"
#include "shared/world/standing.hpp"
#include "shared/world/view/ai_overlay.hpp"
#include "shared/world/view/sightings.hpp"

#include <variant>

namespace stockade {

/// Counts a server's matches, so that a datagram left over from an earlier match can be dropped.
enum class Epoch : std::uint8_t {};

/// The most bytes that the fields of one message may take.
inline constexpr std::size_t maxProtocolMessageBytes = std::size_t{1} << 20U;

/// Sent inside the handshake. All of a client's other messages go on the Control channel.
struct Hello {
    std::string name;
    bool spectate = false;
};

/// A line of chat.
struct Say {
    std::string text;
};

/// Flags a place on everyone's map.
struct MapPingRequest {
    Vec2 place;
};

struct KickVote {
    PlayerId against = PlayerId::None;
};

/// Each alternative of Order travels as a message of its own, with types from 64 up.
using ClientMessage =
    std::variant<Hello, Say, MapPingRequest, KickVote, AiOverlayRequest, Order, LobbyReady, MapVote, MediaRequest>;

/// Begins a match: the client forgets the last one. Rules, MapChunks, the match's present state and Loaded follow.
struct Welcome {
    Epoch epoch{};
    PlayerId seat = PlayerId::None; ///< None for a spectator.
    std::string serverName;
    std::string mapName;
    int width = 0; ///< Tiles.
    int height = 0;
    bool overlayAllowed = false;
    bool returning = false; ///< The seat is one that the server had kept for this identity.
};

/// The next tiles of terrain, row by row.
struct MapChunk {
    Bytes runs; ///< Run-length coded by packRuns().
};

/// The client has all that it needs, and may send input. Snapshots start after its first input packet.
struct Loaded {};

struct StructureChanges {
    Tick tick{};
    std::vector<StructureSighting> changes; ///< Each replaces the one with its serial. Health 0 removes it.
};

struct RosterChanges {
    std::vector<PlayerId> left;
    std::vector<RosterEntry> changed;
};

struct PlayerPlace {
    static constexpr float grain = 4; ///< The position travels rounded to this many pixels.

    PlayerId id = PlayerId::None;
    Vec2 position;
    float health = 1;
};

/// The part of the roster that changes all the time, for the minimap.
struct RosterPlaces {
    std::vector<PlayerPlace> places;
};

struct VillagerNames {
    std::vector<VillagerName> names; ///< The whole list, which replaces the last.
};

/// The part of OwnCharacter that seldom changes. Snapshots carry the rest.
struct Character {
    Serial serial{};
    Abilities abilities;
    std::vector<UpgradeId> offers;
    std::vector<UpgradeId> upgrades;
    Tally tally; ///< Sent here too, since the roster's copy lags on a crowded server.

    friend bool operator==(const Character&, const Character&) = default;
};

struct ChatLine {
    PlayerId from = PlayerId::None; ///< None for a spectator, or the server.
    std::string name;               ///< Empty for the server.
    std::string text;
};

struct MapPing {
    PlayerId from = PlayerId::None;
    Vec2 place;
};

/// These go on the Bulk channel, as one stream that may be cut into packets anywhere. ChatLine, MapPing and
/// Announcement may also go on Control.
using ServerMessage = std::variant<Welcome, Rules, MapChunk, Loaded, StructureChanges, Standing, RosterChanges,
                                   RosterPlaces, VillagerNames, Density, Character, Announcement, ChatLine, MapPing,
                                   AiOverlay, HordeBelief, LobbyState, MediaManifest, MediaChunk, Chronicle>;

/// A set of ServerMessage's alternatives, with a bit for each.
enum class ServerMessageTypes : std::uint64_t { All = ~std::uint64_t{0} };

template <class... Messages>
[[nodiscard]] ServerMessageTypes serverMessageTypes() {
    static const ServerMessageTypes types{((std::uint64_t{1} << ServerMessage(Messages{}).index()) | ...)};
    return types;
}

/// One message as a packet. Packets may be joined end to end.
[[nodiscard]] Bytes encodeFromClient(const ClientMessage& message);
[[nodiscard]] Bytes encodeFromServer(const ServerMessage& message);
void appendMessage(Bytes& stream, const ServerMessage& message);

/// The messages of a packet; nothing if it is malformed. Every float in them is finite.
[[nodiscard]] std::optional<std::vector<ClientMessage>> decodeFromClient(ByteView packet);
/// Those that are not wanted are passed over unread.
[[nodiscard]] std::optional<std::vector<ServerMessage>>
decodeFromServer(ByteView packet, ServerMessageTypes wanted = ServerMessageTypes::All);

/// How many bytes at the start of a stream are whole messages; nothing if one is malformed or over the limit.
[[nodiscard]] std::optional<std::size_t> wholeMessagesIn(ByteView stream);

} // namespace stockade
