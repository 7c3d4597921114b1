#include "server/host/sessions/access_list.hpp"

#include <fmt/chrono.h>

#include <charconv>

namespace stockade {
namespace {

bool expired(const Ban& ban, Date now) { return ban.until && *ban.until <= now; }

} // namespace

AccessList::AccessList(const std::vector<Ban>& bans) {
    for (const Ban& ban : bans) add(ban);
}

const Ban* AccessList::find(const std::string& target, Date now) const {
    const auto found = bans_.find(target);
    return found == bans_.end() || expired(found->second, now) ? nullptr : &found->second;
}

std::vector<Ban> AccessList::inForce(Date now) {
    std::erase_if(bans_, [&](const auto& entry) { return expired(entry.second, now); });
    std::vector<Ban> bans;
    bans.reserve(bans_.size());
    for (const auto& [target, ban] : bans_) bans.push_back(ban);
    return bans;
}

std::optional<std::chrono::seconds> parseSpan(std::string_view text) {
    using namespace std::chrono;
    unsigned count = 0;
    const char* unit = std::from_chars(text.data(), text.data() + text.size(), count).ptr;
    if (count == 0 || count > 999'999 || unit != &text.back()) return std::nullopt;
    switch (*unit) {
    case 's': return seconds(count);
    case 'm': return minutes(count);
    case 'h': return hours(count);
    case 'd': return days(count);
    case 'w': return weeks(count);
    default: return std::nullopt;
    }
}

std::string toString(Date date) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(date.time_since_epoch().count()));
}

std::string termsOf(const Ban& ban) {
    if (!ban.until) return ban.reason;
    return fmt::format("{}{}(until {})", ban.reason, ban.reason.empty() ? "" : " ", toString(*ban.until));
}

Fields fieldsOf(const Ban& ban) {
    return {{"target", ban.target},
            {"name", ban.name},
            ban.until ? Field("until", toString(*ban.until)) : Field("until", nullptr),
            {"reason", ban.reason}};
}

} // namespace stockade
