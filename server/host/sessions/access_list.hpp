#pragma once

#include "server/host/output/fields.hpp"
#include "server/store/store.hpp"

#include <map>

namespace stockade {

/// The bans in force. It is held in memory, so that a join never waits for the disk.
class AccessList {
public:
    explicit AccessList(const std::vector<Ban>& bans);

    void add(const Ban& ban) { bans_.insert_or_assign(ban.target, ban); }
    void remove(const std::string& target) { bans_.erase(target); }

    /// Of an identity or an address. Null if there is none, or it has expired.
    [[nodiscard]] const Ban* find(const std::string& target, Date now) const;
    /// Forgets those that have expired.
    [[nodiscard]] std::vector<Ban> inForce(Date now);

private:
    std::map<std::string, Ban> bans_;
};

/// Reads a number and a unit (s, m, h, d or w), such as "90m". At most six digits.
[[nodiscard]] std::optional<std::chrono::seconds> parseSpan(std::string_view text);
/// In UTC, as "2030-01-31T18:00:00Z".
[[nodiscard]] std::string toString(Date date);
/// The reason and the expiry, for the banned player to read.
[[nodiscard]] std::string termsOf(const Ban& ban);
/// For the log and the admin.
[[nodiscard]] Fields fieldsOf(const Ban& ban);

} // namespace stockade
