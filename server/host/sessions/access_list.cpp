#include "server/host/sessions/access_list.hpp"

#include <fmt/chrono.h>

#include <charconv>

namespace stockade {
namespace {

constexpr unsigned addressBits = 32;

bool expired(const AccessEntry& entry, Date now) { return entry.until && *entry.until <= now; }

std::string rangeOf(IpAddress address, unsigned prefixBits) {
    if (prefixBits == addressBits) return toString(address);
    const std::uint32_t first = static_cast<std::uint32_t>(address) & ~(UINT32_MAX >> prefixBits);
    return fmt::format("{}/{}", toString(IpAddress{first}), prefixBits);
}

} // namespace

AccessList::AccessList(const std::vector<AccessEntry>& entries) {
    for (const AccessEntry& entry : entries) add(entry);
}

const AccessEntry* AccessList::find(const std::string& identity, std::optional<IpAddress> address, Date now) const {
    const auto inForce = [&](const std::string& target) -> const AccessEntry* {
        const auto found = entries_.find(target);
        return found == entries_.end() || expired(found->second, now) ? nullptr : &found->second;
    };
    const AccessEntry* entry = inForce(identity);
    if (entries_.empty() || !address) return entry;
    for (unsigned hostBits = 0; entry == nullptr && hostBits <= addressBits; ++hostBits) {
        entry = inForce(rangeOf(*address, addressBits - hostBits));
    }
    return entry;
}

std::vector<AccessEntry> AccessList::inForce(Date now) {
    std::erase_if(entries_, [&](const auto& entry) { return expired(entry.second, now); });
    std::vector<AccessEntry> entries;
    entries.reserve(entries_.size());
    for (const auto& [target, entry] : entries_) entries.push_back(entry);
    return entries;
}

std::optional<std::string> parseAddressTarget(std::string_view text) {
    const std::size_t slash = text.find('/');
    const std::optional<IpAddress> address = parseIpAddress(text.substr(0, slash));
    if (!address) return std::nullopt;
    if (slash == std::string_view::npos) return toString(*address);
    unsigned prefixBits = 0;
    const auto [end, fault] = std::from_chars(text.data() + slash + 1, text.data() + text.size(), prefixBits);
    if (fault != std::errc{} || end != text.data() + text.size() || prefixBits > addressBits) return std::nullopt;
    return rangeOf(*address, prefixBits);
}

std::string toString(Date date) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(date.time_since_epoch().count()));
}

std::string termsOf(const AccessEntry& ban) {
    if (!ban.until) return ban.reason;
    return fmt::format("{}{}(until {})", ban.reason, ban.reason.empty() ? "" : " ", toString(*ban.until));
}

Fields fieldsOf(const AccessEntry& entry) {
    return {{"target", entry.target},
            {"name", entry.name},
            entry.until ? Field("until", toString(*entry.until)) : Field("until", nullptr),
            {"reason", entry.reason}};
}

} // namespace stockade
