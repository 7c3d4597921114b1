#include "tests/server/arena/arena.hpp"

#include "server/content/rules_file.hpp"
#include "server/sim/spawning.hpp"

#include <map>

namespace stockade {

Level drawnLevel(const Drawing& rows) {
    static const std::map<char, std::string> legend{
        {'s', "stalker"}, {'p', "spitter"},     {'w', "wisp"},        {'c', "scout"}, {'r', "ranger"},
        {'b', "brute"},   {'z', "swarmling"},   {'l', "lumberjack"},  {'d', "dummy"}, {'T', "tree"},
        {'W', "wall"},    {'G', "gate"},        {'Y', "tower"},       {'H', "house"}, {'M', "sawmill"},
        {'L', "lair"},    {'C', "town_centre"}, {'@', "player_spawn"}};
    Level level{.name = "drawn", .ground = drawnGrid(rows)};
    for (int y = 0; y < level.ground.height(); ++y) {
        for (int x = 0; x < level.ground.width(); ++x) {
            level.ground.setObstacle(Tile{x, y}, Obstacle::None);
            if (legend.contains(rows[y][x])) level.objects.push_back({legend.at(rows[y][x]), centreOf({x, y})});
        }
    }
    return level;
}

Drawing openGround(int width, int height) { return Drawing(height, std::string(width, '.')); }

std::vector<RulesText>& commonLayers() {
    static std::vector<RulesText> layers;
    return layers;
}

MatchSetup setupOf(Level level, const ArenaOptions& options) {
    std::vector<RulesText> layers = options.layers;
    layers.push_back({options.rules, "the test's rules"});
    return {.level = std::make_shared<Level>(std::move(level)),
            .rulebook = parseRules(layers),
            .mode = options.mode,
            .difficulty = options.difficulty,
            .seed = options.seed,
            .spawns = options.spawns,
            .computerPlayers = options.computerPlayers,
            .startNight = options.startNight,
            .threads = options.threads};
}

PlayerId joinNow(Match& match, std::string name) {
    const PlayerId seat = match.lowestFreeSeat();
    match.step({.commands = {{seat, Join{std::move(name)}}}, .paused = true});
    return seat;
}

Arena::Arena(const Drawing& rows, const ArenaOptions& options)
    : match(setupOf(drawnLevel(rows), options)), rows_(rows) {}

UnitHandle Arena::add(std::string_view kind, Vec2 position, float facing, std::optional<float> health) {
    const UnitHandle unit = spawn(world(), {match.rules().kindNamed(kind).value(), position, facing, health}).handle;
    reindex(world());
    return unit;
}

StructureHandle Arena::build(std::string_view kind, Tile corner) {
    const StructureHandle structure = placeStructure(world(), match.rules().kindNamed(kind).value(), corner).handle;
    reindex(world());
    return structure;
}

PlayerId Arena::join(Vec2 position) {
    const PlayerId player = joinNow(match, "Ada");
    put(world().player(player)->unit, position);
    return player;
}

void Arena::hold(PlayerId player, const PlayerInput& input) {
    std::erase_if(held_, [&](const auto& entry) { return entry.player == player; });
    held_.push_back({player, input});
}

void Arena::put(UnitHandle unit, Vec2 position) {
    relocate(world(), (*this)[unit], position);
    reindex(world());
}

Unit& Arena::the(std::string_view kind) {
    UnitHandle oldest;
    for (const Unit& unit : world().units) {
        const bool older = !world().units.holds(oldest) || unit.serial < (*this)[oldest].serial;
        if (unit.present && match.rules()[unit.kind].name == kind && older) oldest = unit.handle;
    }
    return (*this)[oldest];
}

Unit& Arena::operator[](UnitHandle unit) {
    if (!world().units.holds(unit)) throw std::out_of_range("there is no such unit");
    return *world().units.find(unit);
}

int Arena::count(std::string_view kind) const {
    int found = 0;
    for (const TracedUnit& unit : match.trace()) found += match.rules()[unit.kind].name == kind ? 1 : 0;
    return found;
}

void Arena::command(PlayerId player, decltype(SeatCommand::what) what) {
    match.step({.commands = {{player, std::move(what)}}, .paused = true});
}

void Arena::step(TickInput input) {
    input.inputs.insert(input.inputs.end(), pressed_.begin(), pressed_.end());
    input.inputs.insert(input.inputs.end(), held_.begin(), held_.end());
    pressed_.clear();
    match.step(pilots.play(match, std::move(input)));
}

void Arena::run(float seconds) {
    for (int tick = 0; tick < ticksIn(seconds); ++tick) step();
}

std::optional<float> Arena::runUntil(const std::function<bool()>& condition, float limit) {
    for (int tick = 0; tick <= ticksIn(limit); ++tick, step()) {
        if (condition()) return secondsIn(tick);
    }
    return std::nullopt;
}

} // namespace stockade
