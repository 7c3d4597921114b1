#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace stockade {

/// The match that everyone is offered on one day: survival on normal, on a generated map. It follows from the date
/// alone.
struct DailySeed {
    std::chrono::sys_days day;
    int seed = 0; ///< The date in digits, such as 20270131, so a match's seed tells which day it is of.
    std::string land;
    std::vector<std::string> mutators; ///< One or two, in alphabetical order.

    /// Such as "2027-01-31".
    [[nodiscard]] std::string date() const;
};

/// Days begin at midnight UTC.
[[nodiscard]] DailySeed seedOfDay(std::chrono::sys_days day);
/// Nothing unless the seed is a date.
[[nodiscard]] std::optional<DailySeed> dayOfSeed(std::uint64_t seed);

} // namespace stockade
