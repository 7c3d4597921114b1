#pragma once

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

/// Collects what the benchmarks measure. As text it prints each figure at once; as JSON, all of them at the end.
class Report {
public:
    explicit Report(bool json) : json_(json) {}

    /// `name` is dotted and ends with the unit, as in "search.maze.boost_us".
    void add(std::string name, double value);
    void finish() const;

private:
    bool json_;
    std::vector<std::pair<std::string, double>> figures_;
};

} // namespace stockade
