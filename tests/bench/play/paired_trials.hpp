#pragma once

#include <cmath>
#include <span>

namespace stockade {

/// How far `changed` lies above `usual`, which were played on the same seeds. It is the mean of the pairs' differences
/// over its standard error: Student's t.
[[nodiscard]] inline double pairedShift(std::span<const double> usual, std::span<const double> changed) {
    const auto count = static_cast<double>(usual.size());
    double sum = 0;
    double squares = 0;
    for (std::size_t trial = 0; trial < usual.size(); ++trial) {
        const double difference = changed[trial] - usual[trial];
        sum += difference;
        squares += difference * difference;
    }
    const double variance = (squares - sum * sum / count) / (count - 1);
    return variance > 0 ? sum / count / std::sqrt(variance / count) : 0;
}

} // namespace stockade
