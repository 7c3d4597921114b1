#include "tests/bench/benchmarks.hpp"
#include "tests/bench/moving_ai.hpp"

#include <fmt/format.h>

namespace stockade {

void runPaths(const std::filesystem::path& map, const std::filesystem::path& scenario, bool json) {
    const Grid grid = readMovingAiMap(map);
    const std::vector<Query> queries = readMovingAiScenario(scenario, grid);
    QueryRunner runner(grid);
    std::vector<double> lengths;
    lengths.reserve(queries.size());
    const double seconds = threadSecondsOf([&] {
        for (const Query query : queries) lengths.push_back(runner.length(query));
    });
    const double microseconds = queries.empty() ? 0 : seconds * 1e6 / static_cast<double>(queries.size());
    if (json) {
        fmt::print(R"({{"queries": {}, "lengths": [{}], "us_per_query": {:.3f}}})"
                   "\n",
                   queries.size(), fmt::join(lengths, ", "), microseconds);
    } else {
        fmt::print("{} queries, {} with no path, {:.1f} µs each\n", queries.size(),
                   std::count(lengths.begin(), lengths.end(), -1), microseconds);
    }
}

} // namespace stockade
