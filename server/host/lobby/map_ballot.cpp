#include "server/host/lobby/map_ballot.hpp"

#include "server/content/mapgen/land.hpp"
#include "server/sim/rules/rulebook.hpp"
#include "shared/os/paths.hpp"

#include <algorithm>

namespace stockade {
namespace {

using mapgen::namesGeneratedMap;

std::vector<std::string> withTheLands(std::vector<std::string> maps) {
    for (const std::string_view land : mapgen::landNames)
        maps.push_back(mapgen::generatedMapName(mapgen::landNamed(land)));
    return maps;
}

std::vector<std::string> mapsLeftOpen(const Settings& settings, const MatchPlan& playing) {
    std::vector<std::string> named = settings.rotation;
    if (named.size() > 1) return named;
    if (!featuresOf(playing.setup.mode).nights) return {};
    if (named.empty() && settings.match.map && !settings.attached) named = {*settings.match.map};
    if (!named.empty()) return canonicalName(named.front()) == "generated" ? withTheLands(named) : named;
    if (std::ranges::any_of(playing.setup.rulebook->mods, [](const auto& mod) { return !mod->map.empty(); })) return {};
    std::vector<std::string> maps = withTheLands({"greenvale", "riverford", "highpass"});
    if (!namesGeneratedMap(playing.map)) maps.push_back(playing.map);
    return maps;
}

} // namespace

MapBallot::MapBallot(const Settings& settings, const MatchPlan& playing) {
    if (!settings.mapVote) return;
    for (const std::string& given : mapsLeftOpen(settings, playing)) {
        const std::string map = mapSource(given, settings.match.layers);
        if (maps_.size() == maxBallotMaps || std::ranges::count(maps_, map) > 0) continue;
        // A vote for a generated map is always for a new one.
        if (map == playing.map && !namesGeneratedMap(map)) current_ = maps_.size();
        maps_.push_back(map);
    }
    if (maps_.size() < 2) maps_.clear();
}

void MapBallot::cast(PlayerId player, std::optional<std::uint8_t> row) {
    votes_.erase(player);
    if (row && *row < maps_.size()) votes_[player] = *row;
}

int MapBallot::votesFor(std::size_t row) const {
    return static_cast<int>(std::ranges::count_if(votes_, [row](const auto& vote) { return vote.second == row; }));
}

std::optional<std::string> MapBallot::leader() const {
    std::optional<std::string> leader;
    int most = 0;
    for (std::size_t step = 0; step < maps_.size(); ++step) {
        const std::size_t row = ((current_ ? *current_ + 1 : 0) + step) % maps_.size();
        if (votesFor(row) <= most) continue;
        most = votesFor(row);
        leader = maps_[row];
    }
    return leader;
}

std::optional<std::string> MapBallot::carried(int people) const {
    for (std::size_t row = 0; row < maps_.size(); ++row) {
        if (row != current_ && 2 * votesFor(row) > people) return maps_[row];
    }
    return std::nullopt;
}

std::vector<BallotRow> MapBallot::rows() const {
    std::vector<BallotRow> rows;
    for (const std::string& map : maps_) {
        const bool current = rows.size() == current_;
        rows.push_back({namesGeneratedMap(map) ? map : pathText(std::filesystem::path(map).stem()), {}, current});
    }
    for (const auto& [player, row] : votes_) rows[row].voters.push_back(player);
    return rows;
}

} // namespace stockade
