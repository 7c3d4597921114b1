#include "client/profile/campaign/daily_seed.hpp"

#include "shared/math/random.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace stockade {
namespace {

// These lists are not read from the assets: a mutator that a player adds must not give them another day than everyone
// else. A change to either changes every day.
constexpr std::array<std::string_view, 4> lands{"forest", "river", "pass", "marsh"};
constexpr std::array<std::string_view, 11> mutators{"brittle",    "ironhide",  "lean_years", "long_memory",
                                                    "moonless",   "no_choice", "no_return",  "rotten_timber",
                                                    "short_days", "swift",     "teeming"};

constexpr std::uint64_t minSeed = 1970'01'01;
constexpr std::uint64_t maxSeed = 9999'12'31;

} // namespace

std::string DailySeed::date() const {
    return fmt::format("{:04}-{:02}-{:02}", seed / 10000, seed / 100 % 100, seed % 100);
}

DailySeed seedOfDay(std::chrono::sys_days day) {
    const std::chrono::year_month_day date(day);
    const auto withinYear = static_cast<int>(unsigned{date.month()} * 100 + unsigned{date.day()});
    DailySeed daily{.day = day, .seed = int{date.year()} * 10000 + withinYear};
    daily.land = lands[static_cast<std::size_t>(day.time_since_epoch().count()) % lands.size()];

    Random random(static_cast<std::uint64_t>(daily.seed));
    constexpr int count = static_cast<int>(mutators.size());
    const int first = random.below(count);
    daily.mutators.emplace_back(mutators[first]);
    if (random.below(2) == 1) daily.mutators.emplace_back(mutators[(first + 1 + random.below(count - 1)) % count]);
    std::ranges::sort(daily.mutators);
    return daily;
}

std::optional<DailySeed> dayOfSeed(std::uint64_t seed) {
    if (seed < minSeed || seed > maxSeed) return std::nullopt;
    const auto digits = static_cast<int>(seed);
    const std::chrono::year_month_day date = std::chrono::year(digits / 10000) / (digits / 100 % 100) / (digits % 100);
    return date.ok() ? std::optional(seedOfDay(date)) : std::nullopt;
}

} // namespace stockade
