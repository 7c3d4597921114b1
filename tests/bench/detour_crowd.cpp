#include "tests/bench/detour_crowd.hpp"

#include "shared/math/random.hpp"
#include "shared/world/tick.hpp"
#include "tests/bench/report.hpp"

#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>

// Detour's unit of length is a tile here, and its ground is the x-z plane.
namespace stockade {
namespace {

using Point = std::array<float, 3>;

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

constexpr float agentRadius = 8 / tileSize;
constexpr float agentSpeed = 80 / tileSize;
constexpr int agentHeight = 2;
constexpr int longestCorridor = 255; ///< What a dtCrowd holds.

Point pointAt(Vec2 position) { return {position.x / tileSize, 1, position.y / tileSize}; }

void require(bool done, const std::string& what) {
    if (!done) throw std::runtime_error("Recast and Detour could not " + what);
}

Owned<rcPolyMesh> polygonsOf(const Grid& grid) {
    rcContext context(false);
    const Point low{0, 0, 0};
    const Point high{static_cast<float>(grid.width()), 8, static_cast<float>(grid.height())};
    const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    require(rcCreateHeightfield(&context, *field, grid.width(), grid.height(), low.data(), high.data(), 1, 1), "start");
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x) {
            if (!grid.blocks({x, y}, Mover::Monster)) rcAddSpan(&context, *field, x, y, 0, 1, RC_WALKABLE_AREA, 0);
        }
    }
    const Owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    require(rcBuildCompactHeightfield(&context, agentHeight, 0, *field, *compact) &&
                rcBuildRegionsMonotone(&context, *compact, 0, 0, 0) &&
                rcBuildContours(&context, *compact, 0.1F, 0, *contours) &&
                rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons),
            "build polygons");
    std::fill_n(polygons->flags, polygons->npolys, 1);
    return polygons;
}

Owned<dtNavMesh> meshOf(const Grid& grid) {
    const Owned<rcPolyMesh> polygons = polygonsOf(grid);
    dtNavMeshCreateParams params{.verts = polygons->verts,
                                 .vertCount = polygons->nverts,
                                 .polys = polygons->polys,
                                 .polyFlags = polygons->flags,
                                 .polyAreas = polygons->areas,
                                 .polyCount = polygons->npolys,
                                 .nvp = polygons->nvp,
                                 .walkableHeight = agentHeight,
                                 .walkableRadius = agentRadius,
                                 .walkableClimb = 1,
                                 .cs = 1,
                                 .ch = 1,
                                 .buildBvTree = true};
    std::copy_n(polygons->bmin, 3, params.bmin);
    std::copy_n(polygons->bmax, 3, params.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    Owned<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
    require(dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)),
            "build a mesh");
    return mesh;
}

/// The crowd's own queue finds a few paths a tick, so this does what it would have done.
void handPath(dtCrowd& crowd, const dtNavMeshQuery& query, dtCrowdAgent& agent, Vec2 goal) {
    query.findNearestPoly(pointAt(goal).data(), crowd.getQueryHalfExtents(), crowd.getFilter(0), &agent.targetRef,
                          agent.targetPos);
    std::array<dtPolyRef, longestCorridor> path{};
    int length = 0;
    query.findPath(agent.corridor.getFirstPoly(), agent.targetRef, agent.npos, agent.targetPos, crowd.getFilter(0),
                   path.data(), &length, longestCorridor);
    require(length > 0, "find a path");
    Point end{};
    query.closestPointOnPoly(path[length - 1], agent.targetPos, end.data(), nullptr);
    agent.corridor.setCorridor(end.data(), path.data(), length);
    agent.targetState = DT_CROWDAGENT_TARGET_VALID;
}

} // namespace

double detourCrowdMicroseconds(const Grid& grid, int agents, std::span<const Vec2> goals, int ticks) {
    const Owned<dtNavMesh> mesh = meshOf(grid);
    const Owned<dtNavMeshQuery> query(dtAllocNavMeshQuery(), dtFreeNavMeshQuery);
    const Owned<dtCrowd> crowd(dtAllocCrowd(), dtFreeCrowd);
    require(dtStatusSucceed(query->init(mesh.get(), 16384)) && crowd->init(agents, agentRadius, mesh.get()), "start");

    const dtCrowdAgentParams params{.radius = agentRadius,
                                    .height = agentHeight,
                                    .maxAcceleration = 8 * agentSpeed,
                                    .maxSpeed = agentSpeed,
                                    .collisionQueryRange = 4 * agentRadius,
                                    .pathOptimizationRange = 30 * agentRadius,
                                    .separationWeight = 2,
                                    .updateFlags = DT_CROWD_SEPARATION};
    Random random(1);
    std::vector<Point> starts;
    while (std::ssize(starts) < agents) {
        const Vec2 start{random.between(0, grid.bounds().max.x), random.between(0, grid.bounds().max.y)};
        if (grid.blocks(tileAt(start), Mover::Monster)) continue;
        const auto nearer = [&](Vec2 a, Vec2 b) { return distance(a, start) < distance(b, start); };
        starts.push_back(pointAt(start));
        dtCrowdAgent& agent = *crowd->getEditableAgent(crowd->addAgent(starts.back().data(), &params));
        handPath(*crowd, *query, agent, *std::min_element(goals.begin(), goals.end(), nearer));
    }

    const double seconds = threadSecondsOf([&] {
        for (int tick = 0; tick < ticks; ++tick) crowd->update(tickSeconds, nullptr);
    });
    int walked = 0;
    for (int agent = 0; agent < agents; ++agent) {
        const float covered = rcVdist(crowd->getAgent(agent)->npos, starts[agent].data());
        walked += covered > agentSpeed * secondsIn(ticks) / 2 ? 1 : 0;
    }
    require(walked > agents * 9 / 10, "move its agents");
    return seconds * 1e6 / agents / ticks;
}

} // namespace stockade
