#pragma once

#include "server/content/rules_file.hpp"
#include "server/match/pilots.hpp"
#include "server/sim/state/world.hpp"
#include "tests/support/drawn_grid.hpp"

namespace stockade {

/// What every arena's rules begin with. A test program may fill it, to play all of its scenes with a mod.
[[nodiscard]] std::vector<RulesText>& commonLayers();

struct ArenaOptions {
    std::string rules; ///< TOML, laid over the default rules.
    Mode mode = Mode::Hunt;
    Difficulty difficulty = Difficulty::Normal;
    std::uint64_t seed = 1;
    std::vector<ExtraSpawn> spawns;
    int computerPlayers = 0;
    int startNight = 1;
    int threads = 1;
    std::vector<RulesText> layers = commonLayers(); ///< Under `rules`.
};

/// A map drawn as rows of text. '#' is rock and '~' water. Things stand in the middle of their tiles, facing east:
///
///     s stalker   p spitter   w wisp   c scout   r ranger   b brute   z swarmling   l lumberjack   d dummy
///     T tree   W wall   G gate   Y tower   H house   M sawmill   C town centre   @ player spawn   L lair
///
/// A building of two tiles a side reaches east and south of its letter. Other letters only mark places.
[[nodiscard]] Level drawnLevel(const Drawing& rows);
[[nodiscard]] Drawing openGround(int width, int height);
[[nodiscard]] MatchSetup setupOf(Level level, const ArenaOptions& options = {});

/// Seats a player in the lowest free seat, at once.
PlayerId joinNow(Match& match, std::string name);

/// A real match on a drawn map, for tests that run some seconds and look at what a player would see.
class Arena {
public:
    explicit Arena(const Drawing& rows, const ArenaOptions& options = {});

    Match match;
    Pilots pilots{match};

    [[nodiscard]] World& world() { return match.world(); }
    /// The middle of the first tile drawn with that letter.
    [[nodiscard]] Vec2 at(char letter) const { return centreOf(tileMarked(rows_, letter)); }

    UnitHandle add(std::string_view kind, Vec2 position, float facing = 0, std::optional<float> health = {});
    StructureHandle build(std::string_view kind, Tile corner);
    PlayerId join(Vec2 position);
    /// Runs a command at once, in a step in which no time passes.
    void command(PlayerId player, decltype(SeatCommand::what) what);
    /// The player gives this input on the next tick.
    void press(PlayerId player, const PlayerInput& input) { pressed_.push_back({player, input}); }
    /// The player gives this input on every tick from now on.
    void hold(PlayerId player, const PlayerInput& input);
    void put(UnitHandle unit, Vec2 position);

    /// The oldest living one. These throw if there is none. A reference holds until the next step or spawn.
    [[nodiscard]] Unit& the(std::string_view kind);
    [[nodiscard]] Unit& operator[](UnitHandle unit);
    [[nodiscard]] Unit& operator[](PlayerId player) { return (*this)[world().player(player)->unit]; }
    /// Of units, structures and projectiles.
    [[nodiscard]] int count(std::string_view kind) const;

    /// One tick, with the players' and the pilots' inputs added to `input`.
    void step(TickInput input = {});
    void run(float seconds);
    /// The seconds that it took, or nothing if the condition has not held by the limit.
    std::optional<float> runUntil(const std::function<bool()>& condition, float limit);

private:
    Drawing rows_;
    std::vector<SeatInput> pressed_;
    std::vector<SeatInput> held_;
};

} // namespace stockade
