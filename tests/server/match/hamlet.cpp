#include "tests/server/match/hamlet.hpp"

#include "server/sim/combat/combat.hpp"

namespace stockade {
namespace {

const ArenaOptions& asSurvival(ArenaOptions& options) {
    options.mode = Mode::Survival;
    return options;
}

} // namespace

Drawing Hamlet::meadow() {
    Drawing rows = openGround(64, 33);
    rows[middle.y][middle.x] = 'C';
    rows[middle.y][middle.x + 28] = 'L';
    return rows;
}

Hamlet::Hamlet(ArenaOptions options) : Arena(meadow(), asSurvival(options)), options_(options) {}

void Hamlet::runTo(Phase phase) {
    if (!runUntil([&] { return standing().phase == phase; }, 600)) throw std::runtime_error("the phase never came");
}

void Hamlet::saveAndResume() {
    match = Match(setupOf(drawnLevel(meadow()), options_), match.save());
    pilots = Pilots(match);
    for (const RosterEntry& entry : match.roster()) command(entry.id, SetAway{false});
}

std::string refusalOf(Arena& arena, PlayerId player, const Order& order) {
    arena.command(player, order);
    arena.step();
    for (const Announcement& news : arena.match.announcements()) {
        if (news.topic == Announcement::Topic::Refusal && news.only == player) return news.text;
    }
    return "";
}

std::string heardOver(Arena& arena, float seconds) {
    std::string heard;
    for (int tick = 0; tick < ticksIn(seconds); ++tick) {
        arena.step();
        for (const Announcement& news : arena.match.announcements()) {
            if (news.only == PlayerId::None) heard += news.text + '\n';
        }
    }
    return heard;
}

void maul(Arena& arena, Unit& victim, float damage) {
    const Vec2 from = victim.position - Vec2{tileSize, 0};
    hurt(arena.world(), victim, {.damage = damage}, {.position = from, .monster = true}, from);
}

void grant(Arena& arena, PlayerId player, std::string_view upgrade) {
    Player& seat = *arena.world().player(player);
    seat.offers = {arena.match.rules().upgradeNamed(upgrade).value()};
    ++seat.picksDue;
    arena.command(player, PickOrder{seat.offers.front()});
}

} // namespace stockade
