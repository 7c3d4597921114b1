#pragma once

#include "server/host/output/fields.hpp"
#include "server/store/store.hpp"
#include "shared/net/address.hpp"

#include <bitset>
#include <map>

namespace stockade {

/// The bans, or the allow list. It is held in memory, so that a join never waits for the disk.
class AccessList {
public:
    AccessList() = default;
    explicit AccessList(const std::vector<AccessEntry>& entries);

    void add(const AccessEntry& entry);
    void remove(const std::string& target) { entries_.erase(target); }
    [[nodiscard]] bool has(const std::string& target, Date now) const { return findExactly(target, now) != nullptr; }

    /// An entry in force for the identity, the address, or a range that holds the address. Null if there is none.
    [[nodiscard]] const AccessEntry* find(const std::string& identity, IpAddress address, Date now) const;
    /// The target's own entry in force, or else that of the narrowest range that holds it. Null if there is none.
    [[nodiscard]] const AccessEntry* findCover(const std::string& target, Date now) const;
    /// Forgets those that have expired.
    [[nodiscard]] std::vector<AccessEntry> inForce(Date now);

private:
    [[nodiscard]] const AccessEntry* findExactly(const std::string& target, Date now) const;
    [[nodiscard]] const AccessEntry* findRange(IpAddress address, unsigned prefixBits, Date now) const;

    std::map<std::string, AccessEntry> entries_;
    std::bitset<129> prefixesUsed_; ///< The prefix lengths that any range has had, so that a search can skip the rest.
};

struct AccessLists {
    AccessList bans;
    AccessList allowed;

    [[nodiscard]] AccessList& of(Access list) { return list == Access::Banned ? bans : allowed; }
    void apply(const AccessChange& change);
};

/// An address, or a range such as 192.0.2.0/24, in the one spelling that an entry's target has. An IPv6 address
/// stands for its /64, unless it is written with /128.
[[nodiscard]] std::optional<std::string> parseAddressTarget(std::string_view text);

/// In UTC, as "2030-01-31T18:00:00Z".
[[nodiscard]] std::string toString(Date date);
/// The reason and the expiry, for the banned player to read.
[[nodiscard]] std::string termsOf(const AccessEntry& ban);
/// For the log and the admin.
[[nodiscard]] Fields fieldsOf(const AccessEntry& entry);

} // namespace stockade
