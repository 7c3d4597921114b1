#include "client/link/confirmed/message_validation.hpp"

#include "shared/protocol/media/media_check.hpp"
#include "shared/protocol/snapshots/snapshot.hpp"
#include "shared/text/player_text.hpp"

namespace stockade {
namespace {

constexpr float maxRuleSeconds = 3600;
constexpr float maxRadius = 512;
constexpr float maxRange = 4000;
constexpr float maxScale = 64;
constexpr int maxFootprintSide = 32;
constexpr int maxShots = 64;

template <class T>
void clampTo(T& value, std::type_identity_t<T> least, std::type_identity_t<T> most) {
    value = std::clamp(value, least, most);
}

/// For the texts of the rules and the AI overlay. The limit is longer than any line that a screen has room for.
void cleanTexts(std::same_as<std::string> auto&... texts) {
    ((texts = cleanText(texts, {.characters = 2000, .bytes = 2000})), ...);
}

void clampLook(Look& look) {
    cleanTexts(look.sprite);
    clampTo(look.scale, 0, maxScale);
}

bool isSeat(PlayerId player) { return rowOf(player) < maxPlayers; }

void clampTally(Tally& tally) {
    for (int* count : {&tally.score, &tally.kills, &tally.deaths, &tally.damage, &tally.wood, &tally.built,
                       &tally.repaired, &tally.revives}) {
        clampTo(*count, -maxCount, maxCount);
    }
}

bool fillsRows(std::size_t cells, int columns) {
    return cells == 0 ? columns >= 0 : columns > 0 && cells % static_cast<std::size_t>(columns) == 0;
}

bool nearMap(Tile tile) {
    return std::abs(std::int64_t{tile.x}) <= maxMapSide && std::abs(std::int64_t{tile.y}) <= maxMapSide;
}

/// One overload for each ServerMessage, with no default, so that a new message cannot go unchecked by oversight.
struct Validator {
    bool operator()(Welcome& welcome) const {
        welcome.serverName = cleanChat(welcome.serverName);
        welcome.mapName = cleanChat(welcome.mapName);
        return (welcome.seat == PlayerId::None || isSeat(welcome.seat)) &&
               std::min(welcome.width, welcome.height) > 0 && std::max(welcome.width, welcome.height) <= maxMapSide;
    }

    bool operator()(Rules& rules) const {
        for (Kind& kind : rules.kinds) {
            cleanTexts(kind.name, kind.title, kind.about);
            clampLook(kind.look);
            clampTo(kind.radius, 1, maxRadius);
            clampTo(kind.speed, 0, maxSimulatedSpeed);
            clampTo(kind.side, 1, maxFootprintSide);
            for (float* reach : {&kind.range, &kind.minRange, &kind.light}) clampTo(*reach, 0, maxRange);
            clampTo(kind.cone, 0, 360);
        }
        for (Weapon& weapon : rules.weapons) {
            cleanTexts(weapon.name, weapon.title, weapon.about);
            clampLook(weapon.look);
            clampTo(weapon.cooldown, 0, maxRuleSeconds);
            clampTo(weapon.reach, 0, maxMapSide * tileSize);
            clampTo(weapon.shots, 1, maxShots);
        }
        for (Upgrade& upgrade : rules.upgrades) cleanTexts(upgrade.name, upgrade.title, upgrade.about, upgrade.icon);
        for (Quest& quest : rules.quests) cleanTexts(quest.name, quest.title, quest.about, quest.counts);
        for (PlayerRole& role : rules.roles) {
            cleanTexts(role.name, role.title, role.about, role.icon, role.abilityTitle, role.abilityAbout);
            clampTo(role.abilityCooldown, tickSeconds, maxRuleSeconds);
        }
        for (Mutator& mutator : rules.mutators) {
            cleanTexts(mutator.name, mutator.title, mutator.about);
            clampTo(mutator.score, 0, 10);
        }
        for (std::string& page : rules.story) cleanTexts(page);
        clampTo(rules.player.dashSpeed, 0, maxSimulatedSpeed);
        clampTo(rules.player.dashSeconds, 0, maxRuleSeconds);
        clampTo(rules.player.dashCooldown, 0, maxRuleSeconds);
        clampTo(rules.darkSight, 0, 1);
        clampTo(rules.breachCost, 0, 100);
        return std::max({rules.kinds.size(), rules.weapons.size(), rules.upgrades.size(), rules.roles.size(),
                         rules.mutators.size()}) <= maxTableRows;
    }

    bool operator()(const StructureChanges& message) const {
        return std::all_of(message.changes.begin(), message.changes.end(),
                           [](const StructureSighting& structure) { return nearMap(structure.corner); });
    }

    bool operator()(Standing& standing) const {
        for (int* count : {&standing.night, &standing.lastNight, &standing.wood, &standing.stone})
            clampTo(*count, 0, maxCount);
        Forecast& forecast = standing.forecast;
        cleanTexts(forecast.theme);
        for (int& count : forecast.counts) clampTo(count, 0, maxCount);
        for (Trade& trade : standing.trades) {
            for (int* count : {&trade.wanted, &trade.working}) clampTo(*count, 0, maxCount);
        }
        if (standing.errand) clampTo(standing.errand->progress, 0, 1);
        clampTo(standing.stress, 0, 10);
        return standing.trades.size() <= maxTableRows &&
               (forecast.counts.empty() || forecast.counts.size() == forecast.kinds.size());
    }

    bool operator()(HordeBelief& belief) const {
        clampTo(belief.danger.cellTiles, 1, maxMapSide);
        return fillsRows(belief.danger.cells.size(), belief.danger.columns);
    }

    bool operator()(Chronicle& chronicle) const {
        if (!chronicle.wellFormed()) return false;
        cleanTexts(chronicle.land);
        for (ChronicleLine& line : chronicle.lines) line.name = cleanText(line.name, nameLimit);
        for (ChronicleMoment& moment : chronicle.moments) moment.text = cleanChat(moment.text);
        return true;
    }

    bool operator()(RosterChanges& roster) const {
        for (RosterEntry& entry : roster.changed) {
            if (!isSeat(entry.id)) return false;
            entry.name = cleanName(entry.name);
            clampTo(entry.health, 0, 1);
            clampTally(entry.tally);
        }
        return true;
    }

    bool operator()(VillagerNames& villagers) const {
        for (VillagerName& villager : villagers.names) villager.name = cleanName(villager.name);
        return true;
    }

    bool operator()(Density& density) const {
        clampTo(density.cellTiles, 1, maxMapSide);
        return fillsRows(density.monsters.size(), density.columns);
    }

    bool operator()(Character& character) const {
        clampTo(character.abilities.speed, 0, maxSimulatedSpeed);
        clampTally(character.tally);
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

    bool operator()(LobbyState& lobby) const {
        if (lobby.secondsLeft) clampTo(*lobby.secondsLeft, 0, static_cast<int>(maxRuleSeconds));
        const auto areSeats = [](const std::vector<PlayerId>& players) {
            return std::ssize(players) <= maxPlayers && std::ranges::all_of(players, isSeat);
        };
        for (BallotRow& row : lobby.ballot) {
            row.map = cleanChat(row.map);
            if (!areSeats(row.voters)) return false;
        }
        return areSeats(lobby.ready) && lobby.ballot.size() <= maxBallotMaps;
    }

    bool operator()(AiOverlay& aiOverlay) const {
        for (UnitOverlay& unit : aiOverlay.units) {
            for (std::string& line : unit.variables) cleanTexts(line);
            for (StateChange& change : unit.changes) cleanTexts(change.reason);
        }
        for (std::uint8_t& heading : aiOverlay.flow.headings) heading = std::min(heading, FlowOverlay::nowhere);
        return nearMap(aiOverlay.flow.corner) && fillsRows(aiOverlay.flow.headings.size(), aiOverlay.flow.columns);
    }

    /// A file with a bad name or size is no reason to leave. MatchMedia refuses it.
    bool operator()(MediaManifest& manifest) const {
        if (manifest.files.size() > maxMediaFiles || manifest.bindings.size() > maxMediaBindings) return false;
        for (MediaEntry& entry : manifest.files) entry.path = cleanText(entry.path, {.characters = 80, .bytes = 80});
        return std::ranges::all_of(manifest.bindings,
                                   [&](const MediaBinding& binding) { return binding.file < manifest.files.size(); });
    }

    bool operator()(const MediaChunk& /*chunk*/) const { return true; }
    bool operator()(const MapChunk& /*chunk*/) const { return true; }
    bool operator()(const Loaded& /*loaded*/) const { return true; }
    bool operator()(const RosterPlaces& /*roster*/) const { return true; }
    bool operator()(const MapPing& /*ping*/) const { return true; }
};

} // namespace

bool validate(ServerMessage& message) { return std::visit(Validator{}, message); }

} // namespace stockade
