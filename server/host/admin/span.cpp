#include "server/host/admin/span.hpp"

#include "server/host/admin/command.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "shared/world/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace stockade {
namespace {

constexpr std::string_view digits = "0123456789";

std::optional<std::chrono::seconds> spanIn(std::string_view word) {
    using namespace std::chrono;
    unsigned count = 0;
    const char* unit = std::from_chars(word.data(), word.data() + word.size(), count).ptr;
    if (count == 0 || count > 999'999 || unit != &word.back()) return std::nullopt;
    // A capital M could as well be months.
    switch (*unit == 'M' ? 0 : std::tolower(static_cast<unsigned char>(*unit))) {
    case 's': return seconds(count);
    case 'm': return minutes(count);
    case 'h': return hours(count);
    case 'd': return days(count);
    case 'w': return weeks(count);
    default: return std::nullopt;
    }
}

bool isForever(const std::string& word) { return canonicalName(word) == "forever"; }

/// Whether a number stands before a unit of time anywhere in it, as in "7 days", "(2wks)" or "1h30m".
bool speaksOfASpan(std::string_view text) {
    static constexpr std::string_view units[] = {"s",  "sec",   "second", "m",   "min", "minute", "h",
                                                 "hr", "hour",  "d",      "day", "w",   "wk",     "week",
                                                 "mo", "month", "y",      "yr",  "year"};
    for (std::size_t at = text.find_first_of(digits); at != text.npos; at = text.find_first_of(digits, at + 1)) {
        const std::string_view rest = text.substr(std::min(text.find_first_not_of(" -", at + 1), text.size()));
        std::string unit = canonicalName(
            std::string(rest.begin(), std::ranges::find_if_not(rest, [](unsigned char c) { return std::isalpha(c); })));
        if (unit.size() > 2 && unit.ends_with('s')) unit.pop_back();
        if (std::ranges::count(units, unit) > 0) return true;
    }
    return false;
}

} // namespace

std::chrono::seconds parseSpan(std::string_view word) {
    if (const auto span = spanIn(word)) return *span;
    throw BadInput(fmt::format("expected a span such as 30m, 12h or 7d, not {}", word));
}

BanTerms parseBanTerms(std::span<const std::string> words) {
    if (words.empty()) return {};
    if (isForever(words.front())) return {.reason = textOf(words.subspan(1))};
    if (words.front().find_first_of(digits) == 0 && words.front().find(' ') == std::string::npos) {
        return {parseSpan(words.front()), textOf(words.subspan(1))};
    }
    const auto span = spanIn(words.back());
    if (span || isForever(words.back())) return {span, textOf(words.first(words.size() - 1))};
    if (speaksOfASpan(fmt::to_string(fmt::join(words, " ")))) {
        throw BadInput("the reason seems to hold a span of time; say how long before it, as 30m, 12h, 7d or forever");
    }
    return {.reason = textOf(words)};
}

} // namespace stockade
