#include "tests/bench/boost_search.hpp"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <numbers>

namespace stockade {
namespace {

struct Edge {
    double length = 0;
};

using Vertex = std::uint32_t;
using Graph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge, boost::no_property, Vertex, Vertex>;

/// Boost.Graph's way to end a search early is to throw.
struct Arrived {};

struct StopAtGoal : boost::default_astar_visitor {
    Vertex goal = 0;

    // NOLINTNEXTLINE(readability-identifier-naming): Boost.Graph calls it by this name.
    void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
        if (vertex == goal) throw Arrived{};
    }
};

} // namespace

/// Only open tiles are vertices, since astar_search resets every vertex for each query.
struct BoostSearch::Parts {
    int width = 0;
    std::vector<Tile> tiles;
    std::vector<std::optional<Vertex>> vertices;
    Graph graph;
    std::vector<Vertex> predecessors;
    std::vector<double> distances;
    std::vector<double> ranks;
    std::vector<boost::default_color_type> colours;
    std::vector<Tile> path;

    [[nodiscard]] std::optional<Vertex> vertexAt(Tile tile) const { return vertices[tile.y * width + tile.x]; }
};

BoostSearch::BoostSearch(const Grid& grid) : parts_(std::make_unique<Parts>()) {
    Parts& parts = *parts_;
    const WalkMap map(grid, {});
    parts.width = grid.width();
    parts.vertices.resize(grid.area());
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x) {
            if (!map.open({x, y})) continue;
            parts.vertices[grid.indexOf({x, y})] = static_cast<Vertex>(parts.tiles.size());
            parts.tiles.push_back({x, y});
        }
    }
    std::vector<std::pair<Vertex, Vertex>> ends;
    std::vector<Edge> edges;
    for (const Tile tile : parts.tiles) {
        for (int heading = 0; heading < 8; ++heading) {
            if ((map.moves(tile) & (1U << heading)) == 0) continue;
            ends.emplace_back(*parts.vertexAt(tile), *parts.vertexAt(tile + compass[heading]));
            edges.push_back({heading % 2 == 0 ? 1 : std::numbers::sqrt2});
        }
    }
    const auto count = static_cast<Vertex>(parts.tiles.size());
    parts.graph = Graph(boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(), count);
    parts.predecessors.resize(count);
    parts.distances.resize(count);
    parts.ranks.resize(count);
    parts.colours.resize(count);
}

BoostSearch::~BoostSearch() = default;

double BoostSearch::length(Query query) {
    Parts& parts = *parts_;
    const auto start = parts.vertexAt(query.from);
    const auto goal = parts.vertexAt(query.to);
    if (!start || !goal) return -1;
    const auto octile = [&](Vertex vertex) {
        const int columns = std::abs(parts.tiles[vertex].x - query.to.x);
        const int rows = std::abs(parts.tiles[vertex].y - query.to.y);
        return std::max(columns, rows) + (std::numbers::sqrt2 - 1) * std::min(columns, rows);
    };
    try {
        boost::astar_search(parts.graph, *start, octile,
                            boost::weight_map(get(&Edge::length, parts.graph))
                                .predecessor_map(parts.predecessors.data())
                                .distance_map(parts.distances.data())
                                .rank_map(parts.ranks.data())
                                .color_map(parts.colours.data())
                                .visitor(StopAtGoal{.goal = *goal}));
    } catch (const Arrived&) {
        parts.path.clear();
        for (Vertex at = *goal; at != *start; at = parts.predecessors[at]) parts.path.push_back(parts.tiles[at]);
        return parts.distances[*goal];
    }
    return -1;
}

} // namespace stockade
