#pragma once

#include "shared/math/vec2.hpp"
#include "shared/world/ids.hpp"
#include "shared/world/tick.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// How the match stands: what the HUD, the scoreboard and the minimap show. The numbers of the enums are on the wire.
namespace stockade {

enum class Mode : std::uint8_t { Survival, Hunt, Versus };
enum class Difficulty : std::uint8_t { Easy, Normal, Hard };
enum class Phase : std::uint8_t { Day, Night, Over };
enum class Outcome : std::uint8_t { Running, Won, Lost };

[[nodiscard]] std::string_view nameOf(Mode mode);
[[nodiscard]] std::string_view nameOf(Difficulty difficulty);
[[nodiscard]] std::string_view nameOf(Phase phase);
[[nodiscard]] std::string_view nameOf(Outcome outcome);
/// In any letter case.
[[nodiscard]] std::optional<Mode> modeNamed(std::string_view name);
[[nodiscard]] std::optional<Difficulty> difficultyNamed(std::string_view name);

/// What a mode has in it. The server sends this, so that a client shows what applies without knowing the mode.
struct ModeFeatures {
    bool nights = false;   ///< Days and nights alternate, and waves come from lairs. Players can be ready for dusk.
    bool building = false; ///< There is a village: players gather wood, and build.
    bool rivals = false;   ///< Players fight each other, and not side by side.

    friend bool operator==(const ModeFeatures&, const ModeFeatures&) = default;
};

[[nodiscard]] constexpr ModeFeatures featuresOf(Mode mode) {
    return {.nights = mode == Mode::Survival, .building = mode == Mode::Survival, .rivals = mode == Mode::Versus};
}

/// Where wood, scores and the other tallies stop.
inline constexpr int maxCount = 1'000'000'000;

/// Adds the whole part of an amount that is not negative, and stops at maxCount.
constexpr void addToCount(int& count, double amount) {
    if (count < maxCount) count = count + amount < maxCount ? static_cast<int>(count + amount) : maxCount;
}

/// The same for an amount with a fraction, which `uncounted` keeps for next time.
constexpr void addToCount(int& count, float& uncounted, float amount) {
    const double owed = std::min<double>(double{uncounted} + amount, maxCount);
    addToCount(count, owed);
    uncounted = static_cast<float>(owed - static_cast<int>(owed));
}

/// The wave that is coming, or has come. Every lair and kind in it will send monsters, and no other.
struct Forecast {
    std::vector<Vec2> lairs;
    std::vector<KindId> kinds;
    std::vector<int> counts; ///< Of each kind, for those who are playing now. An old replay has none.
    std::string theme;       ///< Its title, such as "A siege". Empty for a night that the rules list.

    friend bool operator==(const Forecast&, const Forecast&) = default;
};

/// Where the director is in its cycle. Monsters leave the lairs only in the build-up.
enum class Pace : std::uint8_t { BuildUp, Peak, Relief };

/// One line of work that villagers can be assigned to.
struct Trade {
    KindId kind{};
    int wanted = 0;  ///< Ignored for the first trade, which takes whoever is left.
    int working = 0; ///< Indoors or out.

    friend bool operator==(const Trade&, const Trade&) = default;
};

/// The day's task out in the wild, which must be done by dusk.
struct Errand {
    enum class Type : std::uint8_t {
        BurnLair, ///< Hold `use` at a lair, unseen by its guards. It sends nothing tonight.
        Rescue,   ///< Reach stranded villagers, and lead them to the town centre. They stay.
        Relic,    ///< Hold `use` to take a relic, and carry it to the town centre. Everyone gets an upgrade.
    };
    static constexpr float reach = 64;      ///< From `place`, within which a player can work at it.
    static constexpr float homeRange = 160; ///< From the town centre's edge, within which a load has been brought in.

    Type type = Type::BurnLair;
    Outcome outcome = Outcome::Running;
    Vec2 site;                         ///< Where it began: the lair, the camp or the shrine.
    Vec2 place;                        ///< Where to go now. It follows a relic, or the villagers, to the nearest tile.
    float progress = 0;                ///< Of the work at `place`, 0 to 1.
    PlayerId carrier = PlayerId::None; ///< Who has the relic, or whom the villagers follow.
    bool alarmed = false;              ///< The guards have raised the alarm.

    friend bool operator==(const Errand&, const Errand&) = default;
};

/// The state of the match as a whole, which every client is sent.
struct Standing {
    Mode mode = Mode::Hunt; ///< Only to name it. What it means for play is in `features`.
    ModeFeatures features = featuresOf(mode);
    Difficulty difficulty = Difficulty::Normal;
    Phase phase = Phase::Day;
    Outcome outcome = Outcome::Running;
    int night = 0;     ///< The one being fought, or that this day leads to. 0 outside survival.
    int lastNight = 0; ///< Surviving this night wins the match. Endless play goes past it.
    Tick phaseBegan{};
    std::optional<Tick> phaseEnds; ///< Dusk, dawn at the latest, the time limit, or the end of the summary.
    int wood = 0;
    int monstersLeft = 0; ///< Monsters of tonight's wave that are alive, or yet to come.
    int scoreLimit = 0;   ///< The score that wins a match between rivals.
    PlayerId winner = PlayerId::None;
    Forecast forecast;
    int stone = 0;
    bool bell = false; ///< It is ringing, so all villagers but the guards keep indoors.
    std::vector<Trade> trades;
    std::optional<Errand> errand; ///< Today's. It stays through the night, with its outcome.
    Pace pace = Pace::BuildUp;
    int stress = 0; ///< How hard pressed the director finds the team, from 0 to 10.

    friend bool operator==(const Standing&, const Standing&) = default;
};

/// What one player has done in this match.
struct Tally {
    int score = 0;
    int kills = 0;
    int deaths = 0;
    int damage = 0;
    int wood = 0;
    int built = 0;
    int repaired = 0; ///< Health given back to buildings.
    int revives = 0;

    friend bool operator==(const Tally&, const Tally&) = default;
};

struct RosterEntry {
    PlayerId id = PlayerId::None;
    std::string name;
    bool computer = false;
    bool away = false;
    bool down = false;
    bool ready = false;
    Vec2 position;
    float health = 1; ///< A share of the whole.
    WeaponId strike{};
    WeaponId shoot{};
    Tally tally;
    std::optional<RoleId> role; ///< None where the mode or the rules have no roles.

    friend bool operator==(const RosterEntry&, const RosterEntry&) = default;
};

struct VillagerName {
    Serial serial{};
    std::string name;

    friend bool operator==(const VillagerName&, const VillagerName&) = default;
};

/// Where the monsters are, coarsely, for the minimap.
struct Density {
    static constexpr int maxCells = 32; ///< Across and down.

    int cellTiles = 1;
    int columns = 0;
    std::vector<std::uint8_t> monsters; ///< Row by row; 255 stands for more too.

    friend bool operator==(const Density&, const Density&) = default;
};

/// Something that happened, for the players to be told.
struct Announcement {
    enum class Topic : std::uint8_t {
        Notice,
        Refusal,
        Dusk,
        Dawn,
        Surge,
        Boss,
        Alarm,
        Loss,
        Downed,
        Revived,
        End,
        Scout,   ///< A scout is looking the village over.
        Learned, ///< The horde has learned something.
        Errand,  ///< One is offered, or has moved on a step.
        ErrandWon,
        ErrandLost,
        Bell,
        Seized,     ///< A player is pinned, or a villager is being carried off.
        Demolished, ///< A player has taken something down.
        Outwitted,  ///< A boss has fallen for the trick that works on it.
    };

    Topic topic = Topic::Notice;
    std::string text;               ///< Ready to show, so that a client need not know the topic.
    std::optional<Vec2> place;      ///< For an arrow or a mark on the map.
    PlayerId only = PlayerId::None; ///< Who is told, if not everyone.
};

} // namespace stockade
