#include "shared/net/hub/hub_messages.hpp"

#include "shared/net/field_codec.hpp"

namespace stockade {
namespace {

using Magic = std::array<std::uint8_t, 6>;
constexpr Magic magic{0xFF, 0xFF, 'S', 'T', 'K', 'H'};
constexpr std::uint8_t hubVersion = 1;

constexpr TextLimit nameOnList{.characters = 40, .bytes = 64};
constexpr TextLimit mapOnList{.characters = 40, .bytes = 64};
constexpr TextLimit modeOnList{.characters = 16, .bytes = 16};
constexpr std::size_t maxPageEntries = 64;

} // namespace

// The fields of each message, in the order that they travel.

void visitFields(auto& field, Listing& listing) {
    field(listing.protocol, listing.players, listing.maxPlayers, listing.night, listing.hubRoundTripMs,
          listing.needsPassword, listing.full);
    field.text(listing.name, nameOnList);
    field.text(listing.map, mapOnList);
    field.text(listing.mode, modeOnList);
}

namespace hub {

void visitFields(auto& field, Refused& message) { field(message.reason); }
void visitFields(auto& field, Retry& message) { field(message.cookie); }
void visitFields(auto& field, Registered& message) { field(message.cookie, message.seenAs); }
void visitFields(auto& field, Unregister& message) { field(message.code); }
void visitFields(auto& field, Find& message) { field(message.cookie, message.code, message.wantsRelay); }
void visitFields(auto& field, Introduce& message) { field(message.relay, message.relayOffered, message.client); }
void visitFields(auto& field, Accept& message) { field(message.relay); }
void visitFields(auto& /*field*/, Punch& /*message*/) {}
void visitFields(auto& field, List& message) { field(message.cookie, message.from); }
void visitFields(auto& field, Page::Entry& entry) { field(entry.code, entry.listing); }

void visitFields(auto& field, Register& message) {
    field(message.cookie, message.key, message.signature, message.listed, message.listing);
    field.list(message.addresses, maxOwnAddresses);
}

void visitFields(auto& field, Found& message) {
    field(message.cookie, message.relay, message.relayOffered, message.listing);
    field.list(message.addresses, maxOwnAddresses + 1);
}

void visitFields(auto& field, Page& message) {
    field(message.cookie, message.from, message.last);
    field.list(message.entries, maxPageEntries);
}

Bytes encode(const Message& message) {
    WireWriter out;
    out(magic, hubVersion, message.token, message.body);
    return out.take();
}

std::optional<Message> decode(ByteView datagram) {
    WireReader in(datagram);
    Magic start{};
    std::uint8_t version = 0;
    Message message;
    in(start, version, message.token);
    if (start != magic) return std::nullopt;
    if (version == hubVersion) in(message.body);
    return in.ok() ? std::optional(std::move(message)) : std::nullopt;
}

Bytes registrationClaim(Token token, Cookie cookie) {
    return OctetWriter().bytes(octetsOf("stockade hub registration")).number(token).number(cookie).take();
}

bool mayBeSentTo(Endpoint named, IpAddress hub) {
    const IpAddress ip = named.ip;
    const bool oneHost = !ip.isUnspecified() && !ip.isMulticast() && ip != IpAddress::v4(UINT32_MAX);
    return named.port != 0 && oneHost && !ip.isLinkLocal() && (!ip.isLoopback() || hub.isLoopback());
}

std::size_t encodedSize(const Page::Entry& entry) {
    WireWriter out;
    out(entry);
    return out.take().size();
}

} // namespace hub
} // namespace stockade
