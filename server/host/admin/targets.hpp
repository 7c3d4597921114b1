#pragma once

#include "server/host/sessions/access_list.hpp"
#include "server/host/sessions/guest_list.hpp"

// Whom an admin means. A word is an identity, an address, a range or a name, and `name:` or `address:` before it says
// which. Whatever could mean two of them throws BadInput, so that a command never hits one and misses the other.
namespace stockade {

/// Those who are connected, then those whose characters are held.
[[nodiscard]] std::vector<KnownPlayer> playersHere(const GuestList& guestList);

/// The one among the `candidates` who has that name or identity.
[[nodiscard]] std::optional<KnownPlayer> findPlayer(std::string_view word, std::span<const KnownPlayer> candidates);

/// A target, with its name if it has one. Names are looked up among the `first`, and failing that among the `others`.
[[nodiscard]] std::optional<AccessEntry> findTarget(std::string_view word, std::span<const KnownPlayer> first,
                                                    std::span<const KnownPlayer> others = {});

/// Throws BadInput if the first few words together are a name, which should have been in quotes.
void refuseSplitName(std::span<const std::string> words, std::span<const KnownPlayer> candidates);

} // namespace stockade
