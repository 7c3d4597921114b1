#include "client/ui/hud/status_plates.hpp"

#include "client/ui/hud/stock.hpp"
#include "client/ui/roles/role_marks.hpp"
#include "client/ui/widgets/theme.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/fort.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr std::size_t maxTeammatesShown = 5;
constexpr std::size_t maxKindsForecast = 8;
constexpr TextStyle plateTitle{18, cream, Face::Title};
constexpr TextStyle plateNote{13, oldParchment};

Colour healthColour(float share) { return share > 0.5F ? leaf : share > 0.25F ? gold : blood; }

void drawTeammate(Canvas& canvas, const MatchView& view, Box box, const RosterEntry& player) {
    drawPlate(canvas, box, 0.85F);
    box = inset(box, 7, 4);
    fillDisc(canvas, cutLeft(box, 12, 5).centre(), 5, canvas.playerColour(player.id));
    drawRoleBadge(canvas, view.scene->rules, player.role, box);
    const Box badge = cutRight(box, 18, 3);
    if (player.down) canvas.sprite("icon.skull", badge, white.mixed(blood, view.pulse()));
    const bool pinned = view.isPinned(player.id);
    if (pinned) canvas.sprite("icon.lock", badge, white.mixed(blood, view.pulse()));
    if (!player.down && !pinned && player.ready) canvas.sprite("icon.check", badge);
    drawBar(canvas, cutBottom(box, 5), player.down ? 0 : player.health, healthColour(player.health));
    label(canvas, player.name + (player.away ? " (away)" : pinned ? " (pinned)" : ""), box, plateNote.in(cream));
}

void drawTeammates(Canvas& canvas, const MatchView& view, Box space) {
    std::vector<const RosterEntry*> others;
    for (const RosterEntry& player : view.scene->roster) {
        if (&player != view.self()) others.push_back(&player);
    }
    // If not all fit, those who are present and nearest are shown.
    const std::size_t shown = std::min(others.size(), heightOf(canvas.bounds()) < 720 ? 3 : maxTeammatesShown);
    if (shown < others.size()) {
        std::ranges::partial_sort(others, others.begin() + std::ssize(std::span(others).first(shown)), {},
                                  [&](const RosterEntry* player) {
                                      return std::pair(player->away, distance(player->position, view.world.centre()));
                                  });
    }
    for (const RosterEntry* player : std::span(others).first(shown)) {
        drawTeammate(canvas, view, cutTop(space, 31, 3), *player);
    }
    if (shown < others.size()) {
        label(canvas, fmt::format("and {} more", others.size() - shown), cutTop(space, 18), lightText.sized(13));
    }
}

/// Two directions are named unless it must be `brief`.
std::string directionsOf(const MatchView& view, bool brief) {
    constexpr std::array<std::string_view, 8> names{"east", "south-east", "south", "south-west",
                                                    "west", "north-west", "north", "north-east"};
    const std::optional<Footprint> centre = findTownCentre(*view.scene);
    const Vec2 home = centre ? centre->centre() : view.scene->grid.bounds().centre();
    std::vector<std::string_view> ways;
    for (const Vec2 lair : view.scene->standing.forecast.lairs) {
        const std::string_view way =
            names[static_cast<std::size_t>(std::lround(angleOf(lair - home) / 45)) % names.size()];
        if (std::ranges::count(ways, way) == 0) ways.push_back(way);
    }
    if (ways.size() == 1) return fmt::format("from the {}", ways[0]);
    return ways.size() == 2 && !brief ? fmt::format("from {} and {}", ways[0], ways[1])
                                      : fmt::format("from {} sides", ways.size());
}

void drawForecast(Canvas& canvas, const MatchView& view, Box space) {
    const Forecast& forecast = view.scene->standing.forecast;
    if (forecast.lairs.empty()) return;
    const bool counted = forecast.counts.size() == forecast.kinds.size();
    const std::string theme = forecast.theme.empty() ? "Tonight, " : forecast.theme + ", ";
    std::string heading = theme + directionsOf(view, false);
    if (canvas.width(heading, plateNote) + 20 > widthOf(space)) heading = theme + directionsOf(view, true);
    const std::size_t count = std::min(forecast.kinds.size(), maxKindsForecast);
    const float wanted = std::max({canvas.width(heading, plateNote) + 20, 37 * static_cast<float>(count) + 24, 264.0F});
    const Box strip = cutTop(space, counted ? 76 : 62);
    Box plate = centredIn(strip, {std::min(wanted, widthOf(strip)), heightOf(strip)});
    drawPlate(canvas, plate, 0.85F);
    plate = inset(plate, 8, 4);
    label(canvas, heading, cutTop(plate, 19), plateNote.in(cream), Align::Centre);
    const Box row = centredIn(plate, {std::min(37 * static_cast<float>(count), widthOf(plate) - 8), heightOf(plate)});
    fillBox(canvas, inset(row, -4, 1), 8, {parchment, oldParchment}); // A light strip for dark sprites.
    for (std::size_t kind = 0; kind < count; ++kind) {
        Box column = inset(columnOf(row, kind, count, 1), 0, 3);
        if (counted)
            label(canvas, shortCount(forecast.counts[kind]), cutBottom(column, 14), {12, ink, Face::Bold},
                  Align::Centre);
        drawKind(canvas, view.scene->rules[forecast.kinds[kind]], column);
    }
}

void drawNightPlate(Canvas& canvas, const MatchView& view, Box space) {
    const Standing& standing = view.scene->standing;
    const bool day = standing.phase == Phase::Day;
    Box plate = centredIn(cutTop(space, 76, 4), {280, 76});
    drawPlate(canvas, plate);
    plate = inset(plate, 10, 7);

    Box keep = cutBottom(plate, 18, 3);
    const StructureSighting* centre = view.townCentre();
    const float health = centre != nullptr ? centre->health : 0;
    drawBar(canvas, keep, health, healthColour(health).mixed(white, health < 0.25F ? view.pulse() * 0.4F : 0));
    label(canvas, fmt::format("Town centre {:.0f}%", std::ceil(health * 100)), keep, lightText.sized(12),
          Align::Centre);

    const float left = standing.phaseEnds ? secondsIn(*standing.phaseEnds - view.scene->now) : 0;
    const Vec2 dial = cutLeft(plate, 40, 8).centre();
    canvas.sprite(day ? "icon.sun" : "icon.moon", Box::around(dial, 14));
    if (standing.phaseEnds) {
        const float whole = secondsIn(std::max(*standing.phaseEnds - standing.phaseBegan, 1));
        strokeArc(canvas, dial, 18, left / whole, 3, day ? gold : frost);
    }
    const Box figure = cutRight(plate, 72);
    if (day) {
        const Colour colour = left < 10 ? cream.mixed(blood, view.pulse()) : cream;
        label(canvas, clockTime(left), figure, {24, colour, Face::Bold}, Align::Right);
    } else if (standing.phase == Phase::Night) {
        Box count = figure;
        label(canvas, std::to_string(standing.monstersLeft), cutTop(count, 23), {20, frost, Face::Bold}, Align::Right);
        label(canvas, "to defeat", count, plateNote, Align::Right);
    }
    label(canvas, fmt::format("{} {}", day ? "Day" : "Night", standing.night), cutTop(plate, 23), plateTitle);
    const bool endless = standing.night > standing.lastNight;
    label(canvas, endless ? "Endless" : fmt::format("of {}", standing.lastNight), plate, plateNote);
    if (day) drawForecast(canvas, view, space);
}

std::string leadIn(const Scene& scene) {
    const auto score = [](const RosterEntry& player) { return player.tally.score; };
    const auto leader = std::ranges::max_element(scene.roster, {}, score);
    if (leader == scene.roster.end() || score(*leader) <= 0) return "Nobody has scored";
    const auto level = std::ranges::count(scene.roster, score(*leader), score);
    return level > 1 ? fmt::format("{} are level on {}", level, score(*leader))
                     : fmt::format("{} leads with {}", leader->name, score(*leader));
}

void drawScoreRace(Canvas& canvas, const MatchView& view, Box space) {
    const Scene& scene = *view.scene;
    Box plate = centredIn(cutTop(space, 58), {280, 58});
    drawPlate(canvas, plate);
    plate = inset(plate, 12, 7);
    if (const std::optional<Tick> ends = scene.standing.phaseEnds) {
        label(canvas, clockTime(secondsIn(*ends - scene.now)), cutRight(plate, 76), {22, cream, Face::Bold},
              Align::Right);
    }
    label(canvas, fmt::format("First to {}", scene.standing.scoreLimit), cutTop(plate, 24), plateTitle);
    label(canvas, leadIn(scene), plate, plateNote);
}

void drawVitals(Canvas& canvas, const OwnCharacter& own, Box row) {
    canvas.sprite("icon.heart", cutLeft(row, 28, 6));
    drawBar(canvas, inset(row, 0, 3), own.health / own.abilities.maxHealth, blood);
    label(canvas, fmt::format("{:.0f} / {:.0f}", std::ceil(own.health), std::ceil(own.abilities.maxHealth)), row,
          lightText, Align::Centre);
}

void drawWatched(Canvas& canvas, const RosterEntry* followed, Box row) {
    if (followed == nullptr) return label(canvas, "Watching", inset(row, 4, 0), plateTitle);
    fillDisc(canvas, cutLeft(row, 28, 6).centre(), 8, canvas.playerColour(followed->id));
    label(canvas, "Watching", cutTop(row, 12), plateNote.sized(12));
    label(canvas, followed->name, row, {15, cream, Face::Bold});
}

/// Draws the team's wood and stone and the player's kills, or among rivals the player's score.
void drawCounts(Canvas& canvas, const Scene& scene, const RosterEntry* player, Box row) {
    const Standing& standing = scene.standing;
    const auto count = [&](std::string_view icon, int amount, Colour colour, Box box) {
        canvas.sprite(icon, cutLeft(box, 22, 2));
        label(canvas, shortCount(amount), box, {16, colour, Face::Bold});
    };
    if (standing.features.rivals) {
        canvas.sprite("icon.star", cutLeft(row, 28, 6).grown(-3), gold);
        label(canvas, fmt::format("{} of {}", player->tally.score, standing.scoreLimit), row, {18, cream, Face::Bold});
        return;
    }
    const bool stone = standing.features.building &&
                       std::ranges::any_of(scene.rules.kinds, [](const Kind& kind) { return kind.stone > 0; });
    count("icon.wood", standing.wood, gold, cutLeft(row, stone ? 70 : 113, 6));
    if (stone) count("icon.stone", standing.stone, silver, cutLeft(row, 64, 4));
    if (player != nullptr) count("icon.skull", player->tally.kills, cream, row);
}

void drawBell(Canvas& canvas, const MatchView& view, Box plate) {
    fillBox(canvas, plate.grown(1), 9, {gold.faded(0.4F + 0.5F * view.pulse()), 3});
    drawPlate(canvas, plate);
    plate = inset(plate, 9, 3);
    canvas.sprite("icon.bell", moved(cutLeft(plate, 22, 7), {3 * view.pulse() - 1.5F, 0}));
    label(canvas, "Villagers keep indoors", plate, {13, gold, Face::Bold});
}

void drawPinned(Canvas& canvas, const MatchView& view) {
    Box plate = Box::around(canvas.bounds().centre() + Vec2{0, 92}, {124, 42});
    drawPlate(canvas, plate);
    plate = inset(plate, 14, 7);
    label(canvas, "Pinned! Struggle!", cutTop(plate, 26),
          plateTitle.sized(22).in(blood.mixed(cream, 0.5F * view.pulse())), Align::Centre);
    drawPrompt(canvas, fmt::format("Hold {{{}}} or {{{}}}", view.keyFor(Action::Strike), view.keyFor(Action::Dash)),
               cutTop(plate, 28, 2).centre(), lightText);
    drawBar(canvas, cutTop(plate, 12), view.scene->own->revival, leaf);
}

} // namespace

void drawTeam(Canvas& canvas, const MatchView& view, const RosterEntry* followed, Box space) {
    const Scene& scene = *view.scene;
    const bool rivals = scene.standing.features.rivals;
    const RosterEntry* player = scene.own != nullptr ? view.self() : followed;
    const bool counted = !rivals || player != nullptr;
    Box plate = cutTop(space, counted ? 76 : 44, 6);
    drawPlate(canvas, plate);
    plate = inset(plate, 9, 8);
    if (counted) drawCounts(canvas, scene, player, cutBottom(plate, 28, 4));
    if (scene.own != nullptr) {
        drawVitals(canvas, *scene.own, plate);
    } else {
        drawWatched(canvas, followed, plate);
    }
    if (scene.standing.bell) drawBell(canvas, view, cutTop(space, 28, 6));
    if (!rivals) drawTeammates(canvas, view, cutLeft(space, scene.rules.roles.empty() ? 160 : 188));
}

void drawStanding(Canvas& canvas, const MatchView& view, Box space) {
    if (view.scene->standing.features.nights) drawNightPlate(canvas, view, space);
    if (view.scene->standing.features.rivals) drawScoreRace(canvas, view, space);
}

void drawBoss(Canvas& canvas, const MatchView& view, Box& space) {
    const Scene& scene = *view.scene;
    const auto boss =
        std::ranges::find_if(scene.units, [](const UnitSighting& unit) { return unit.has(UnitFlag::Boss); });
    if (boss == scene.units.end()) return;
    Box plate = cutTop(space, 38, 8);
    drawPlate(canvas, plate);
    plate = inset(plate, 10, 9);
    canvas.sprite("icon.skull", cutLeft(plate, 20, 6));
    drawBar(canvas, plate, boss->health, Colour::of(0x9A5CD8));
    label(canvas, scene.rules[boss->kind].title, plate, lightText.sized(13), Align::Centre);
}

void drawDirector(Canvas& canvas, const Standing& standing, Box& space) {
    constexpr std::array<std::string_view, 3> paces{"Build-up", "Peak", "Relief"};
    Box plate = cutTop(space, 48, 8);
    drawPlate(canvas, plate);
    plate = inset(plate, 10, 5);
    Box head = cutTop(plate, 20);
    label(canvas, "Director", cutLeft(head, 90), plateNote);
    const std::string_view pace =
        standing.phase == Phase::Night ? paces[std::min(rowOf(standing.pace), paces.size() - 1)] : "Waits for dusk";
    label(canvas, pace, head, {13, gold, Face::Bold}, Align::Right);
    label(canvas, fmt::format("Stress {}", standing.stress), cutLeft(plate, 74), plateNote);
    const float stress = static_cast<float>(standing.stress) / 10;
    drawBar(canvas, inset(plate, 0, 3), stress, healthColour(1 - stress));
}

void drawHealthWarning(Canvas& canvas, const MatchView& view) {
    const OwnCharacter* own = view.scene->own;
    if (own == nullptr || view.scene->standing.phase == Phase::Over) return;
    const Box screen = canvas.bounds();
    if (own->downUntil || own->abilities.pinned || own->health < own->abilities.maxHealth * 0.3F) {
        const Paint glow{Colour::of(0x8A0F0A).faded(0.35F + 0.15F * view.pulse()), 90};
        Box outside = screen.grown(100);
        for (const auto cut : {cutTop, cutBottom, cutLeft, cutRight}) fillBox(canvas, cut(outside, 100, 0), 0, glow);
    }
    if (own->abilities.pinned && !own->downUntil) drawPinned(canvas, view);
    if (!own->downUntil) return;
    Box plate = Box::around(screen.centre() + Vec2{0, 95}, {124, 42});
    drawPlate(canvas, plate);
    plate = inset(plate, 14, 8);
    label(canvas, "You are down", cutTop(plate, 28), plateTitle.sized(22).in(blood.mixed(cream, 0.3F)), Align::Centre);
    if (own->revival > 0) {
        label(canvas, "A friend is reviving you", cutTop(plate, 22), plateNote.sized(14), Align::Centre);
        drawBar(canvas, cutTop(plate, 12), own->revival, leaf);
        return;
    }
    const float wait = std::max(0.0F, secondsIn(*own->downUntil - view.scene->now));
    label(canvas, fmt::format("Back on your feet in {:.0f} s", std::ceil(wait)), cutTop(plate, 20), lightText,
          Align::Centre);
    if (view.scene->roster.size() > 1 && !view.scene->standing.features.rivals) {
        label(canvas, "A friend can revive you sooner", plate, plateNote, Align::Centre);
    }
}

} // namespace stockade::ui
