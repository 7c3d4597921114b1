#include "server/content/map_survey.hpp"

#include "server/content/spelling.hpp"
#include "server/sim/spawning.hpp"
#include "shared/nav/map/walk_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace stockade {
namespace {

constexpr int maxOfASort = 20;
constexpr const char* movedSort = "objects that will be moved";

bool isMarker(std::string_view kind) { return kind == "player_spawn" || kind == "lair"; }
bool isStructure(const Kind& kind) { return kind.role == Role::Building || kind.role == Role::Tree; }
bool isPlaceable(const Kind& kind) { return kind.role != Role::Player && kind.role != Role::Projectile; }

/// What stops a walker on a tile, as the end of a sentence.
std::string_view hindrance(const Grid& grid, Tile tile) {
    if (!grid.contains(tile)) return "outside the map";
    if (grid.terrain(tile) == Terrain::Rock) return "in rock";
    if (grid.terrain(tile) == Terrain::Water) return "in water";
    return grid.obstacle(tile) == Obstacle::Tree ? "on a tree" : "on a building";
}

/// The regions from which a walker can touch a structure.
template <class Visit>
void forEachRegionBeside(const WalkMap& map, Footprint footprint, Visit visit) {
    for (int along = 0; along < footprint.side; ++along) {
        for (const Tile offset :
             {Tile{along, -1}, Tile{-1, along}, Tile{along, footprint.side}, Tile{footprint.side, along}}) {
            if (const Region region = map.region(footprint.corner + offset); region != Region::None) visit(region);
        }
    }
}

class Surveyor {
public:
    Surveyor(const Level& level, const Rules& rules) : rules_(rules), grid_(level.ground), survey_{level.objects} {
        for (const Kind& kind : rules.kinds) {
            if (!isPlaceable(kind)) continue;
            kinds_[kind.name] = &kind;
            names_.push_back(kind.name);
        }
        names_.insert(names_.end(), {"player_spawn", "lair"});
    }

    MapSurvey survey(Mode mode) {
        for (LevelObject& object : survey_.objects) raiseIfStructure(object);
        for (const LevelObject& object : survey_.objects) checkIfLoose(object);
        checkNeeds(mode);
        checkWalks();
        checkLairs();
        for (const auto& [sort, count] : counts_) {
            if (count > maxOfASort) survey_.flaws.push_back({fmt::format("and {} more {}", count - maxOfASort, sort)});
        }
        return std::move(survey_);
    }

private:
    using Objects = std::vector<const LevelObject*>;

    [[nodiscard]] const Kind* kindOf(const LevelObject& object) const {
        const auto found = kinds_.find(object.kind);
        return found == kinds_.end() ? nullptr : found->second;
    }
    [[nodiscard]] Footprint footprintOf(const LevelObject& object) const {
        return Footprint::around(object.position, kindOf(object)->side);
    }

    void raiseIfStructure(LevelObject& object) {
        const Kind* kind = kindOf(object);
        if (kind == nullptr || !isStructure(*kind)) return;
        const Footprint footprint = footprintOf(object);
        object.position = footprint.centre();
        std::optional<Tile> taken;
        footprint.forEachTile([&](Tile tile) {
            if (grid_.blocks(tile, Mover::Monster)) taken = tile;
        });
        if (taken) {
            flaw("buildings or trees with no room", object,
                 fmt::format("has no room to stand: it is {}", hindrance(grid_, *taken)));
            return;
        }
        grid_.setObstacle(footprint, kind->obstacle);
        (kind->role == Role::Tree ? trees_ : standing_[object.kind]).push_back(&object);
    }

    void checkIfLoose(const LevelObject& object) {
        const Kind* kind = kindOf(object);
        if (kind == nullptr && !isMarker(object.kind)) return noteUnknown(object);
        checkProperties(object, kind);
        if (kind != nullptr && isStructure(*kind)) return;
        standing_[object.kind].push_back(&object);

        if (kind != nullptr && !kind->flies) return checkFit(object, bodyOf(*kind));

        const Tile tile = tileAt(object.position);
        const Mover mover = object.kind == "player_spawn" ? Mover::Friend : Mover::Monster;
        if (kind != nullptr ? !grid_.contains(tile) : grid_.blocks(tile, mover)) {
            flaw(movedSort, object,
                 fmt::format("is {}, and will be moved to the nearest free spot", hindrance(grid_, tile)));
        }
    }

    void checkProperties(const LevelObject& object, const Kind* kind) {
        const auto idle = [&](std::string_view property) {
            flaw("properties with no effect", object,
                 fmt::format("has the property {}, which has no effect on it", property));
        };
        if (object.shootEvery && (kind == nullptr || kind->role != Role::Dummy)) idle("shoot_every");
        if (object.health && kind == nullptr) idle("health");
        if (object.facing.value_or(0) != 0 && (kind == nullptr || isStructure(*kind))) idle("facing");
    }

    /// Judges a creature as a match does when it places one.
    void checkFit(const LevelObject& object, Body body) {
        if (grid_.bounds().contains(object.position) && fits(grid_, object.position, body)) return;
        // The search for a spot may cross the whole map, so it is made only for those that are told of.
        const bool homeless = counts_[movedSort] < maxOfASort && !nearestFit(grid_, object.position, body);
        const Tile tile = tileAt(object.position);
        flaw(movedSort, object,
             fmt::format(
                 "is {}, and {}", grid_.blocks(tile, body.mover) ? hindrance(grid_, tile) : "too near an obstacle",
                 homeless ? "fits nowhere on the map, so it is left out" : "will be moved to the nearest free spot"));
    }

    void noteUnknown(const LevelObject& object) {
        // Each unknown name is reported once, even if many warnings of another name came first.
        const bool fresh = unknown_.insert(object.kind).second;
        const char* sort = fresh ? "unknown kinds" : "objects of those unknown kinds";
        const bool told = counts_[sort] < maxOfASort;
        flaw(sort, object,
             fmt::format("is an unknown kind, and is left out; the nearest known is {}",
                         told ? nearestName(object.kind, names_) : ""));
    }

    void checkNeeds(Mode mode) {
        const auto note = [&](std::string text) { survey_.flaws.push_back({std::move(text)}); };
        bool ground = false;
        for (int y = 0; y < grid_.height() && !ground; ++y) {
            for (int x = 0; x < grid_.width(); ++x) ground = ground || !grid_.blocks({x, y}, Mover::Friend);
        }
        if (!ground) note("there is no free ground to play on");
        if (standing_["player_spawn"].empty()) note("there is no player_spawn, so the game picks where players start");
        for (const std::string& needed : {centre_, std::string("lair")}) {
            if (mode != Mode::Survival || !standing_[needed].empty()) continue;
            const bool drawn = std::ranges::count(survey_.objects, needed, &LevelObject::kind) > 0;
            note(fmt::format("there is no {}{}, which survival needs{}", needed, drawn ? " with room to stand" : "",
                             drawn ? "" : "; for another mode, set the map's mode property"));
        }
        const Objects& centres = standing_[centre_];
        for (std::size_t n = 1; n < centres.size() && mode == Mode::Survival; ++n) {
            flaw("spare town centres", *centres[n], "is not the only one, and survival is fought over one");
        }
    }

    /// Where players and villagers can get to.
    void checkWalks() {
        const Objects& centres = standing_[centre_];
        if (centres.empty() && standing_["sawmill"].empty()) return;
        const WalkMap map(grid_, {.mover = Mover::Friend});

        for (const LevelObject* spawn : standing_["player_spawn"]) {
            if (centres.empty() || !cutOff(map, *spawn, *centres[0])) continue;
            flaw("spawns that are cut off", *spawn, "has no way to the town_centre");
        }

        std::set<Region> wooded;
        for (const LevelObject* tree : trees_) {
            forEachRegionBeside(map, footprintOf(*tree), [&](Region region) { wooded.insert(region); });
        }
        for (const LevelObject* sawmill : standing_["sawmill"]) {
            bool supplied = false;
            forEachRegionBeside(map, footprintOf(*sawmill),
                                [&](Region region) { supplied |= wooded.contains(region); });
            if (!supplied) flaw("sawmills with no tree", *sawmill, "has no tree that a lumberjack can reach");
        }
    }

    /// Walls and gates do not count, since waves break them.
    void checkLairs() {
        const Objects& centres = standing_[centre_];
        if (centres.empty() || standing_["lair"].empty()) return;
        const auto bulk = [](const Kind& kind) { return kind.role == Role::Monster && !kind.flies ? kind.radius : 0; };
        const Kind& widest = *std::ranges::max_element(rules_.kinds, {}, bulk);
        const WalkMap narrow(grid_, {.mover = Mover::Breacher});
        const WalkMap wide(grid_, {bulk(widest), Mover::Breacher});

        for (const LevelObject* lair : standing_["lair"]) {
            if (cutOff(narrow, *lair, *centres[0])) {
                flaw("lairs that are cut off", *lair, "has no way to the village's town_centre");
            } else if (cutOff(wide, *lair, *centres[0])) {
                flaw("lairs with too narrow a way", *lair,
                     fmt::format("has no way to the town_centre that is {} tiles wide, as the {} needs",
                                 2 * wide.margin() + 1, widest.name));
            }
        }
    }

    /// A body that does not fit at a marker sets out from a free spot near it.
    [[nodiscard]] bool cutOff(const WalkMap& map, const LevelObject& from, const LevelObject& to) const {
        const std::optional<Vec2> start = map.nearestFree(grid_.bounds().nearestTo(from.position), 4 * tileSize);
        return !start || !map.connected(*start, footprintOf(to));
    }

    void flaw(const char* sort, const LevelObject& object, std::string_view problem) {
        if (++counts_[sort] > maxOfASort) return;
        const Tile tile = tileAt(object.position);
        survey_.flaws.push_back({fmt::format("{} at ({:.0f}, {:.0f}), tile {},{}, {}", object.kind, object.position.x,
                                             object.position.y, tile.x, tile.y, problem),
                                 object.position});
    }

    const Rules& rules_;
    std::string centre_ = rules_.townCentre ? rules_[*rules_.townCentre].name : "town_centre"; ///< The kind's name.
    Grid grid_;
    MapSurvey survey_;
    std::map<std::string, const Kind*> kinds_; ///< Those that a map may place.
    std::vector<std::string> names_;
    std::map<std::string, Objects> standing_; ///< By kind, all that a match would keep but trees.
    Objects trees_;
    std::set<std::string> unknown_;
    std::map<std::string_view, int> counts_; ///< Of flaws, by sort.
};

} // namespace

MapSurvey surveyMap(const Level& level, const Rules& rules, Mode mode) { return Surveyor(level, rules).survey(mode); }

Mode intendedMode(const Level& level, std::optional<Mode> chosen) {
    const bool begun = std::ranges::any_of(
        level.objects, [](const LevelObject& object) { return object.kind == "town_centre" || object.kind == "lair"; });
    return chosen.value_or(level.mode.value_or(begun ? Mode::Survival : Mode::Hunt));
}

std::vector<std::string> mapWarnings(const LoadedMap& map, const Rules& rules, std::optional<Mode> chosen) {
    std::vector<std::string> warnings = map.warnings;
    MapSurvey survey = surveyMap(map.level, rules, intendedMode(map.level, chosen));
    for (MapFlaw& flaw : survey.flaws) warnings.push_back(std::move(flaw.text));
    return warnings;
}

} // namespace stockade
