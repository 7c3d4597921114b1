#include "server/host/admin/targets.hpp"

#include "server/host/admin/command.hpp"
#include "shared/net/secure/identity.hpp"
#include "shared/text/player_text.hpp"

#include <fmt/format.h>

#include <set>

namespace stockade {
namespace {

constexpr std::string_view namePrefix = "name:";
constexpr std::string_view addressPrefix = "address:";

std::vector<KnownPlayer> allCalled(std::string_view name, std::span<const KnownPlayer> candidates) {
    const std::string folded = foldName(name);
    std::set<std::string> seen;
    std::vector<KnownPlayer> called;
    for (const KnownPlayer& one : candidates) {
        if (!one.name.empty() && foldName(one.name) == folded && seen.insert(one.identity).second)
            called.push_back(one);
    }
    return called;
}

} // namespace

std::vector<KnownPlayer> playersHere(const GuestList& guestList) {
    std::vector<KnownPlayer> here;
    for (const auto& [peer, guest] : guestList.guests()) here.push_back(guest.known());
    for (const auto& [identity, seat] : guestList.hosted().seats.all()) {
        if (seat.awaySince) here.push_back({identity, seat.name});
    }
    return here;
}

std::optional<KnownPlayer> findPlayer(std::string_view word, std::span<const KnownPlayer> candidates) {
    if (const std::optional<std::string> identity = parseFingerprint(word)) {
        const auto found = std::ranges::find(candidates, *identity, &KnownPlayer::identity);
        return found == candidates.end() ? std::nullopt : std::optional(*found);
    }
    const std::vector<KnownPlayer> called =
        allCalled(word.starts_with(namePrefix) ? word.substr(namePrefix.size()) : word, candidates);
    if (called.size() <= 1) return called.empty() ? std::nullopt : std::optional(called.front());
    std::vector<std::string> identities;
    identities.reserve(called.size());
    for (const KnownPlayer& one : called) identities.push_back(one.identity);
    throw BadInput(
        fmt::format("several are called {}; give one of the identities {}", word, fmt::join(identities, ", ")));
}

std::optional<AccessEntry> findTarget(std::string_view word, std::span<const KnownPlayer> first,
                                      std::span<const KnownPlayer> others) {
    if (word.starts_with(addressPrefix)) {
        if (const auto target = parseAddressTarget(word.substr(addressPrefix.size()))) return AccessEntry{*target};
        throw BadInput(fmt::format("expected an address, or a range such as 192.0.2.0/24, not {}", word));
    }
    std::optional<KnownPlayer> player = findPlayer(word, first);
    if (!player) player = findPlayer(word, others);
    const std::optional<std::string> address = parseAddressTarget(word);
    if (player && address) {
        throw BadInput(fmt::format("{0} is an address and also a player's name; write address:{0} or name:{0}", word));
    }
    if (player) return AccessEntry{player->identity, player->name};
    const std::optional<std::string> target = address ? address : parseFingerprint(word);
    return target ? std::optional(AccessEntry{*target}) : std::nullopt;
}

void refuseSplitName(std::span<const std::string> words, std::span<const KnownPlayer> candidates) {
    const std::size_t maxWords = std::min(words.size(), nameLimit.characters / 2 + 1);
    for (std::size_t count = 2; count <= maxWords; ++count) {
        const std::string name = textOf(words.first(count));
        if (name == textOf(words.first(1)) || allCalled(name, candidates).empty()) continue;
        throw BadInput(fmt::format("a player is called {}; put that name in quotes, or give an identity", name));
    }
}

} // namespace stockade
