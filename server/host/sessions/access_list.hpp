#pragma once

#include "server/host/output/fields.hpp"
#include "server/store/store.hpp"
#include "shared/net/address.hpp"

#include <map>

namespace stockade {

/// The bans, or the allow list. It is held in memory, so that a join never waits for the disk.
class AccessList {
public:
    explicit AccessList(const std::vector<AccessEntry>& entries);

    void add(const AccessEntry& entry) { entries_.insert_or_assign(entry.target, entry); }
    void remove(const std::string& target) { entries_.erase(target); }

    /// An entry in force for the identity, the address, or a range that holds the address. Null if there is none.
    [[nodiscard]] const AccessEntry* find(const std::string& identity, std::optional<IpAddress> address,
                                          Date now) const;
    /// Forgets those that have expired.
    [[nodiscard]] std::vector<AccessEntry> inForce(Date now);

private:
    std::map<std::string, AccessEntry> entries_;
};

/// An address, or a range such as 192.0.2.0/24, in the one spelling that an entry's target has.
[[nodiscard]] std::optional<std::string> parseAddressTarget(std::string_view text);

/// In UTC, as "2030-01-31T18:00:00Z".
[[nodiscard]] std::string toString(Date date);
/// The reason and the expiry, for the banned player to read.
[[nodiscard]] std::string termsOf(const AccessEntry& ban);
/// For the log and the admin.
[[nodiscard]] Fields fieldsOf(const AccessEntry& entry);

} // namespace stockade
