// What servers and clients say to a hub, and what it says back. docs/hub.md has the bytes.
//
//     server → hub   Register, every few seconds      hub → server   Registered
//     client → hub   Find                             hub → client   Found
//                                                     hub → server   Introduce
//     server → hub   Accept                           server → client   Punch
//     client → hub   List                             hub → client   Page
//
// A source address can be forged, so a request must carry a cookie that only its true sender can have seen. Until it
// does, the hub keeps nothing and answers only with a Retry, which is shorter than any request.
#pragma once

#include "shared/net/hub/invite_code.hpp"
#include "shared/net/paths/route.hpp"

#include <variant>

namespace stockade {

/// Of a server's own addresses, a hub keeps so many.
inline constexpr std::size_t maxOwnAddresses = 8;

/// What a list shows of a server. Texts are cut to fit, and arrive safe to print.
struct Listing {
    std::string name;
    std::string map;
    std::string mode;
    std::uint16_t protocol = 0;
    std::uint16_t players = 0;
    std::uint16_t maxPlayers = 0;
    std::uint16_t night = 0;
    std::uint16_t hubRoundTripMs = 0; ///< Between the server and the hub, by the server's word.
    bool needsPassword = false;
    bool full = false;

    bool operator==(const Listing&) const = default;
};

namespace hub {

/// A secret number that the asker chooses. Each answer carries it back, so one that lacks it is forged.
using Token = std::uint64_t;
using Cookie = std::uint64_t;

struct Register {
    Cookie cookie = 0;
    PublicKey key{};
    bool listed = false;
    Listing listing;
    std::vector<Endpoint> addresses;
    Signature signature{}; ///< Of registrationClaim().
};

/// The server is stopping.
struct Unregister {
    InviteCode code{};
};

/// The server agrees to a relay.
struct Accept {
    RelayId relay{};
};

struct Find {
    Cookie cookie = 0;
    InviteCode code{};
    bool wantsRelay = false;
};

struct List {
    Cookie cookie = 0;
    InviteCode from{}; ///< The lowest code wanted.
};

/// Ask again, with this cookie. A datagram for a relay that the hub does not have gets one too, with the relay's id as
/// its token.
struct Retry {
    Cookie cookie = 0;
};

struct Refused {
    enum class Reason : std::uint8_t { OtherVersion, UnknownCode, Full, TooManyFromAddress, CodeTaken };
    Reason reason = Reason::OtherVersion;
};

struct Registered {
    Cookie cookie = 0; ///< For the next time.
    Endpoint seenAs;   ///< Outside the server's router.
};

struct Introduce {
    RelayId relay{};
    bool relayOffered = false;
    Endpoint client;
};

struct Found {
    Cookie cookie = 0;
    RelayId relay{}; ///< The server's Punch has it as its token, even if no relay is offered.
    bool relayOffered = false;
    Listing listing;
    std::vector<Endpoint> addresses;
};

struct Page {
    struct Entry {
        InviteCode code{};
        Listing listing;
    };

    Cookie cookie = 0;
    InviteCode from{};
    bool last = false;
    std::vector<Entry> entries; ///< In order of code.
};

/// Opens the server's router to the client, and shows the client the address that the router chose.
struct Punch {};

/// The order gives the numbers on the wire, so add only at the end.
using Body =
    std::variant<Refused, Retry, Register, Registered, Unregister, Find, Found, Introduce, Accept, Punch, List, Page>;

struct Message {
    Token token = 0;
    Body body;
};

[[nodiscard]] Bytes encode(const Message& message);
/// A message of another version reads as Refused, for OtherVersion.
[[nodiscard]] std::optional<Message> decode(ByteView datagram);

/// What a server signs to register. The cookie ties it to one hub, one address and one minute.
[[nodiscard]] Bytes registrationClaim(Token token, Cookie cookie);
/// Whether to send to an address that a hub has named. It must be one host's, and on loopback only if the hub is.
[[nodiscard]] bool mayBeSentTo(Endpoint named, IpAddress hub);
/// The room that it takes in a Page.
[[nodiscard]] std::size_t encodedSize(const Page::Entry& entry);

} // namespace hub
} // namespace stockade
