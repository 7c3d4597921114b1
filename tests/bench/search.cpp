#include "shared/world/errors/bad_input.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/boost_search.hpp"
#include "tests/bench/made_maps.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

constexpr std::size_t queriesPerMap = 100;

struct Trial {
    std::string name;
    Grid grid;
    std::vector<Query> queries;
};

Trial randomTrial(std::string name, Grid grid, Random& random) {
    const WalkMap map(grid, {});
    const auto anywhere = [&] { return Tile{random.below(grid.width()), random.below(grid.height())}; };
    std::vector<Query> queries;
    while (queries.size() < queriesPerMap) {
        const Query query{anywhere(), anywhere()};
        if (map.open(query.from) && map.region(query.from) == map.region(query.to)) queries.push_back(query);
    }
    return {std::move(name), std::move(grid), std::move(queries)};
}

std::vector<Trial> madeTrials() {
    Random random(1);
    std::vector<Trial> trials;
    trials.push_back(randomTrial("crags", scatteredMap(512, 0.35F, 40, random), random));
    trials.push_back(randomTrial("maze", roomsMap(512, 8, 8, 0, random), random));
    trials.push_back(randomTrial("rooms", roomsMap(512, 15, 1, 0.6F, random), random));
    trials.push_back(randomTrial("scree", scatteredMap(512, 0.1F, 1, random), random));
    return trials;
}

/// Scenarios run from short queries to long, so the sample is evenly spaced.
std::vector<Trial> trialsIn(const std::filesystem::path& folder) {
    std::vector<Trial> trials;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        const std::filesystem::path& file = entry.path();
        if (file.extension() != ".scen") continue;
        Trial trial{file.stem().stem().string(), readMovingAiMap(folder / file.stem())};
        const std::vector<Query> queries = readMovingAiScenario(file, trial.grid);
        const std::size_t count = std::min(queriesPerMap, queries.size());
        for (std::size_t pick = 0; pick < count; ++pick)
            trial.queries.push_back(queries[pick * queries.size() / count]);
        if (count > 0) trials.push_back(std::move(trial));
    }
    if (error) throw BadInput(fmt::format("{}: {}", folder.string(), error.message()));
    if (trials.empty()) throw BadInput(fmt::format("{}: there is no NAME.map.scen with queries", folder.string()));
    std::sort(trials.begin(), trials.end(), [](const Trial& a, const Trial& b) { return a.name < b.name; });
    return trials;
}

/// Microseconds a query. One query first, so that neither side is timed making its tables.
template <class Search>
double timeQueries(Search search, std::span<const Query> queries, std::vector<double>& lengths) {
    search.length(queries.back());
    lengths.reserve(queries.size());
    const double seconds = threadSecondsOf([&] {
        for (const Query query : queries) lengths.push_back(search.length(query));
    });
    return seconds * 1e6 / static_cast<double>(queries.size());
}

} // namespace

void benchSearch(Report& report, const std::optional<std::filesystem::path>& folder) {
    const std::vector<Trial> trials = folder ? trialsIn(*folder) : madeTrials();
    double logSum = 0;
    for (const auto& [name, grid, queries] : trials) {
        std::vector<double> ourLengths;
        std::vector<double> theirLengths;
        const double ours = timeQueries(QueryRunner(grid), queries, ourLengths);
        const double theirs = timeQueries(BoostSearch(grid), queries, theirLengths);
        const auto agree = [](double a, double b) { return std::abs(a - b) < 0.01; };
        if (!std::equal(ourLengths.begin(), ourLengths.end(), theirLengths.begin(), agree)) {
            throw std::runtime_error(fmt::format("on {}, a path's length differs from Boost.Graph's", name));
        }
        report.add(fmt::format("search.{}.stockade_us", name), ours);
        report.add(fmt::format("search.{}.boost_us", name), theirs);
        logSum += std::log(theirs / ours);
    }
    report.add("search.times_faster", std::exp(logSum / static_cast<double>(trials.size())));
}

} // namespace stockade
