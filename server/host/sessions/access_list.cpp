#include "server/host/sessions/access_list.hpp"

#include <fmt/chrono.h>

#include <charconv>

namespace stockade {
namespace {

bool expired(const AccessEntry& entry, Date now) { return entry.until && *entry.until <= now; }

/// A single address is a range too.
struct Range {
    IpAddress address;
    unsigned prefixBits = 0;
};

std::optional<Range> parseRange(std::string_view text) {
    const std::size_t slash = text.find('/');
    const std::optional<IpAddress> address = parseIpAddress(text.substr(0, slash));
    if (!address) return std::nullopt;
    if (slash == std::string_view::npos) return Range{*address, address->networkBits()};
    unsigned bits = 0;
    const auto [end, fault] = std::from_chars(text.data() + slash + 1, text.data() + text.size(), bits);
    if (fault != std::errc{} || end != text.data() + text.size() || bits > address->bitCount()) return std::nullopt;
    return Range{*address, bits};
}

std::string targetOf(Range range) {
    const std::string first = toString(range.address.masked(range.prefixBits));
    const bool single = range.address.isV4() && range.prefixBits == range.address.bitCount();
    return single ? first : fmt::format("{}/{}", first, range.prefixBits);
}

} // namespace

AccessList::AccessList(const std::vector<AccessEntry>& entries) {
    for (const AccessEntry& entry : entries) add(entry);
}

void AccessList::add(const AccessEntry& entry) {
    entries_.insert_or_assign(entry.target, entry);
    if (const std::optional<Range> range = parseRange(entry.target)) prefixesUsed_.set(range->prefixBits);
}

const AccessEntry* AccessList::find(const std::string& identity, IpAddress address, Date now) const {
    const AccessEntry* entry = findExactly(identity, now);
    return entry != nullptr ? entry : findRange(address, address.bitCount(), now);
}

const AccessEntry* AccessList::findCover(const std::string& target, Date now) const {
    const std::optional<Range> range = parseRange(target);
    return range ? findRange(range->address, range->prefixBits, now) : findExactly(target, now);
}

const AccessEntry* AccessList::findExactly(const std::string& target, Date now) const {
    const auto found = entries_.find(target);
    return found == entries_.end() || expired(found->second, now) ? nullptr : &found->second;
}

const AccessEntry* AccessList::findRange(IpAddress address, unsigned prefixBits, Date now) const {
    for (unsigned bits = prefixBits + 1; bits-- > 0;) {
        if (!prefixesUsed_[bits]) continue;
        if (const AccessEntry* entry = findExactly(targetOf({address, bits}), now)) return entry;
    }
    return nullptr;
}

std::vector<AccessEntry> AccessList::inForce(Date now) {
    std::erase_if(entries_, [&](const auto& entry) { return expired(entry.second, now); });
    std::vector<AccessEntry> entries;
    entries.reserve(entries_.size());
    for (const auto& [target, entry] : entries_) entries.push_back(entry);
    return entries;
}

void AccessLists::apply(const AccessChange& change) {
    if (change.kind == AccessChange::Kind::Remove) return of(change.list).remove(change.entry.target);
    of(change.list).add(change.entry);
}

std::optional<std::string> parseAddressTarget(std::string_view text) {
    const std::optional<Range> range = parseRange(text);
    return range ? std::optional(targetOf(*range)) : std::nullopt;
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
