#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace stockade {

/// Seconds of processor time that this thread has used, which other programs on the machine disturb least.
[[nodiscard]] double threadSeconds();
/// Seconds on a steady clock, for work that is spread over threads.
[[nodiscard]] double wallSeconds();

template <class Work>
[[nodiscard]] double threadSecondsOf(Work work) {
    const double start = threadSeconds();
    work();
    return threadSeconds() - start;
}

/// Of an odd number of figures.
[[nodiscard]] double medianOf(auto figures) {
    std::ranges::sort(figures);
    return figures[figures.size() / 2];
}

/// Collects what the benchmarks measure. As text it prints each figure at once; as JSON, all of them at the end.
class Report {
public:
    explicit Report(bool json) : json_(json) {}

    /// `name` is dotted and ends with the unit, as in "search.maze.boost_us".
    void add(std::string name, double value);
    /// A figure that has a target. A miss is named on standard error.
    void addJudged(const std::string& name, double value, bool onTarget);
    [[nodiscard]] bool allOnTarget() const { return allOnTarget_; }
    void finish() const;

private:
    bool json_;
    bool allOnTarget_ = true;
    std::vector<std::pair<std::string, double>> figures_;
};

} // namespace stockade
