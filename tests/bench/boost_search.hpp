#pragma once

#include "tests/bench/moving_ai.hpp"

namespace stockade {

/// The peer for path search: Boost.Graph's astar_search with the octile heuristic, over a compressed sparse row
/// graph and property maps that are made once.
class BoostSearch {
public:
    explicit BoostSearch(const Grid& grid);
    BoostSearch(const BoostSearch&) = delete;
    BoostSearch& operator=(const BoostSearch&) = delete;
    ~BoostSearch();

    /// As QueryRunner::length.
    double length(Query query);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace stockade
