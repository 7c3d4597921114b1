#pragma once

#include "shared/nav/search/path_search.hpp"

#include <filesystem>

// The map and scenario files of the Moving AI Lab's grid benchmarks (Sturtevant, 2012).
namespace stockade {

struct Query {
    Tile from;
    Tile to;
};

/// These throw BadInput, naming the file and the line.
[[nodiscard]] Grid readMovingAiMap(const std::filesystem::path& file);
[[nodiscard]] std::vector<Query> readMovingAiScenario(const std::filesystem::path& file, const Grid& grid);

/// The server's search, asked as a scenario asks.
class QueryRunner {
public:
    /// The grid must outlive it.
    explicit QueryRunner(const Grid& grid) : grid_(grid), map_(grid, {}) {}

    /// Builds the shortest path and gives its length in tiles before straightening, or -1 if there is none.
    double length(Query query);

private:
    const Grid& grid_;
    WalkMap map_;
    PathSearch search_;
};

} // namespace stockade
