#include "client/link/confirmed/message_validation.hpp"

#include "shared/protocol/snapshots/snapshot.hpp"
#include "shared/text/player_text.hpp"

namespace stockade {
namespace {

constexpr float mostRuleSeconds = 3600;
constexpr float mostRadius = 512;
constexpr float mostScale = 64;
constexpr int mostFootprintSide = 32;
constexpr int mostShots = 64;

template <class T>
void confine(T& value, std::type_identity_t<T> least, std::type_identity_t<T> most) {
    value = std::clamp(value, least, most);
}

/// For what rules and the overlay say. It is longer than any line that a screen has room for.
void cleanProse(std::same_as<std::string> auto&... texts) {
    ((texts = cleanText(texts, {.characters = 2000, .bytes = 2000})), ...);
}

void confineLook(Look& look) {
    cleanProse(look.sprite);
    confine(look.scale, 0, mostScale);
}

bool isSeat(PlayerId player) { return rowOf(player) < maxPlayers; }

void confineTally(Tally& tally) {
    for (int* count : {&tally.score, &tally.kills, &tally.deaths, &tally.damage, &tally.wood, &tally.built,
                       &tally.repaired, &tally.revives}) {
        confine(*count, -mostCount, mostCount);
    }
}

bool makesRows(std::size_t cells, int columns) {
    return cells == 0 ? columns >= 0 : columns > 0 && cells % static_cast<std::size_t>(columns) == 0;
}

bool nearMap(Tile tile) {
    return std::abs(std::int64_t{tile.x}) <= maxMapSide && std::abs(std::int64_t{tile.y}) <= maxMapSide;
}

struct Vetter {
    bool operator()(Welcome& welcome) const {
        welcome.serverName = cleanChat(welcome.serverName);
        welcome.mapName = cleanChat(welcome.mapName);
        return (welcome.seat == PlayerId::None || isSeat(welcome.seat)) &&
               std::min(welcome.width, welcome.height) > 0 && std::max(welcome.width, welcome.height) <= maxMapSide;
    }

    bool operator()(Rules& rules) const {
        for (Kind& kind : rules.kinds) {
            cleanProse(kind.name, kind.title, kind.about);
            confineLook(kind.look);
            confine(kind.radius, 1, mostRadius);
            confine(kind.speed, 0, mostSpeed);
            confine(kind.side, 1, mostFootprintSide);
        }
        for (Weapon& weapon : rules.weapons) {
            cleanProse(weapon.name, weapon.title, weapon.about);
            confineLook(weapon.look);
            confine(weapon.cooldown, 0, mostRuleSeconds);
            confine(weapon.reach, 0, maxMapSide * tileSize);
            confine(weapon.shots, 1, mostShots);
        }
        for (Upgrade& upgrade : rules.upgrades) cleanProse(upgrade.name, upgrade.title, upgrade.about, upgrade.icon);
        for (Quest& quest : rules.quests) cleanProse(quest.name, quest.title, quest.about, quest.counts);
        for (std::string& page : rules.story) cleanProse(page);
        confine(rules.player.dashSpeed, 0, mostSpeed);
        confine(rules.player.dashSeconds, 0, mostRuleSeconds);
        confine(rules.player.dashCooldown, 0, mostRuleSeconds);
        return std::max({rules.kinds.size(), rules.weapons.size(), rules.upgrades.size()}) <= maxTableRows;
    }

    bool operator()(const StructureChanges& news) const {
        return std::all_of(news.changes.begin(), news.changes.end(),
                           [](const StructureSighting& structure) { return nearMap(structure.corner); });
    }

    bool operator()(Standing& standing) const {
        for (int* count : {&standing.night, &standing.lastNight, &standing.wood}) confine(*count, 0, mostCount);
        return true;
    }

    bool operator()(RosterChanges& roster) const {
        for (RosterEntry& entry : roster.changed) {
            if (!isSeat(entry.id)) return false;
            entry.name = cleanName(entry.name);
            confine(entry.health, 0, 1);
            confineTally(entry.tally);
        }
        return true;
    }

    bool operator()(VillagerNames& villagers) const {
        for (VillagerName& villager : villagers.names) villager.name = cleanName(villager.name);
        return true;
    }

    bool operator()(Density& density) const {
        confine(density.cellTiles, 1, maxMapSide);
        return makesRows(density.monsters.size(), density.columns);
    }

    bool operator()(Character& character) const {
        confine(character.abilities.speed, 0, mostSpeed);
        confineTally(character.tally);
        return character.abilities.maxHealth > 0;
    }

    bool operator()(Announcement& announcement) const {
        announcement.text = cleanChat(announcement.text);
        return true;
    }

    bool operator()(ChatLine& line) const {
        line.name = cleanText(line.name, nameLimit);
        line.text = cleanChat(line.text);
        return true;
    }

    bool operator()(AiOverlay& aiOverlay) const {
        for (UnitOverlay& unit : aiOverlay.units) {
            for (std::string& line : unit.variables) cleanProse(line);
            for (StateChange& change : unit.changes) cleanProse(change.reason);
        }
        for (std::uint8_t& heading : aiOverlay.flow.headings) heading = std::min(heading, FlowOverlay::nowhere);
        return nearMap(aiOverlay.flow.corner) && makesRows(aiOverlay.flow.headings.size(), aiOverlay.flow.columns);
    }

    bool operator()(const MapChunk& /*chunk*/) const { return true; }
    bool operator()(const Loaded& /*loaded*/) const { return true; }
    bool operator()(const RosterPlaces& /*roster*/) const { return true; }
    bool operator()(const MapPing& /*ping*/) const { return true; }
};

} // namespace

bool vet(ServerMessage& message) { return std::visit(Vetter{}, message); }

} // namespace stockade
