// The fields of every message, in the order that they travel. A message's type is its place in its variant.
#include "shared/protocol/messages.hpp"

#include "shared/protocol/encoding/archive.hpp"
#include "shared/protocol/encoding/run_length.hpp"
#include "shared/protocol/snapshots/snapshot.hpp"

#include <utility>

namespace stockade {

// From clients.

void serialize(auto& archive, Hello& hello) { archive(hello.name, hello.spectate); }
void serialize(auto& archive, Say& say) { archive(say.text); }
void serialize(auto& archive, MapPingRequest& point) { archive(point.place); }
void serialize(auto& archive, KickVote& vote) { archive(vote.against); }
void serialize(auto& archive, BuildOrder& order) { archive(order.kind, order.corner); }
void serialize(auto& archive, DemolishOrder& order) { archive(order.tile); }
void serialize(auto& archive, PickOrder& order) { archive(order.upgrade); }
void serialize(auto& archive, ReadyOrder& order) { archive(order.ready); }
void serialize(auto& archive, AssignOrder& order) { archive(order.trade, order.wanted); }
void serialize(auto& archive, BellOrder& order) { archive(order.ringing); }
void serialize(auto& archive, RoleOrder& order) { archive(order.role); }
void serialize(auto& /*archive*/, AbilityOrder& /*order*/) {}

void serialize(auto& archive, AiOverlayRequest& request) {
    archive(request.minds, request.paths, request.flow, request.view.min, request.view.max, request.pointer);
}

// From the server: joining.

void serialize(auto& archive, MapChunk& chunk) { archive(chunk.runs); }
void serialize(auto& /*archive*/, Loaded& /*loaded*/) {}

void serialize(auto& archive, Welcome& welcome) {
    archive(welcome.epoch, welcome.seat, welcome.serverName, welcome.mapName, welcome.width, welcome.height,
            welcome.overlayAllowed, welcome.returning);
}

void serialize(auto& archive, Look& look) { archive(look.sprite, look.tint, look.scale); }

void serialize(auto& archive, Kind& kind) {
    archive(kind.name, kind.title, kind.about, upTo(kind.role, Role::Projectile), kind.look, kind.health, kind.radius,
            kind.speed, kind.flies, kind.side, upTo(kind.obstacle, Obstacle::Fixture), kind.cost, kind.stone,
            kind.improves, kind.remoteness, kind.range, kind.minRange, kind.cone, kind.light);
}

void serialize(auto& archive, Weapon& weapon) {
    archive(weapon.name, weapon.title, weapon.about, upTo(weapon.hand, Hand::Shoot), weapon.cooldown, weapon.damage,
            weapon.reach, weapon.arc, weapon.targets, weapon.knockBack, weapon.projectile, weapon.shots, weapon.spread,
            weapon.splash, weapon.slow, weapon.slowSeconds, weapon.burn, weapon.burnSeconds, weapon.look);
}

void serialize(auto& archive, Upgrade& upgrade) {
    archive(upgrade.name, upgrade.title, upgrade.about, upgrade.icon, upgrade.weapon, upgrade.fromNight, upgrade.most,
            upgrade.health, upgrade.speed, upgrade.damage, upgrade.haste, upgrade.dash, upgrade.work,
            upgrade.regeneration, upgrade.partners);
}

void serialize(auto& archive, PlayerRole& role) {
    archive(role.name, role.title, role.about, role.icon, role.kit, role.abilityTitle, role.abilityAbout,
            role.abilityCooldown, role.abilityMark);
}

void serialize(auto& archive, Mutator& mutator) { archive(mutator.name, mutator.title, mutator.about, mutator.score); }

void serialize(auto& archive, Quest& quest) { archive(quest.name, quest.title, quest.about, quest.counts, quest.goal); }

void serialize(auto& archive, PlayerRules& player) {
    archive(player.kind, player.strike, player.shoot, player.turnRate, player.dashSpeed, player.dashSeconds,
            player.dashCooldown, player.useReach, player.buildReach);
}

void serialize(auto& archive, Rules& rules) {
    archive(rules.kinds, rules.weapons, rules.upgrades, rules.quests, rules.story, rules.player, rules.townCentre,
            rules.darkSight, rules.breachCost, rules.roles, rules.mutators);
}

// From the server: the match's state.

void save(ArchiveWriter& archive, const std::same_as<StructureSighting> auto& structure) {
    archive(structure.serial, structure.kind, structure.corner, byteOfShare(structure.health));
}

void load(ArchiveReader& archive, std::same_as<StructureSighting> auto& structure) {
    std::uint8_t health = 0;
    archive(structure.serial, structure.kind, structure.corner, health);
    structure.health = shareOfByte(health);
}

namespace {

/// The cells of a coarse map, which travel run-length coded.
Bytes readCells(ArchiveReader& archive) {
    Bytes runs;
    archive(runs);
    auto cells = unpackRuns(runs, std::size_t{256} * 256);
    if (!cells) throw cereal::Exception("bad runs");
    return std::move(*cells);
}

} // namespace

void save(ArchiveWriter& archive, const std::same_as<Density> auto& density) {
    archive(density.cellTiles, density.columns, packRuns(density.monsters));
}

void load(ArchiveReader& archive, std::same_as<Density> auto& density) {
    archive(density.cellTiles, density.columns);
    density.monsters = readCells(archive);
}

void save(ArchiveWriter& archive, const std::same_as<HordeBelief> auto& belief) {
    archive(belief.towers, belief.danger.cellTiles, belief.danger.columns, packRuns(belief.danger.cells));
}

void load(ArchiveReader& archive, std::same_as<HordeBelief> auto& belief) {
    archive(belief.towers, belief.danger.cellTiles, belief.danger.columns);
    belief.danger.cells = readCells(archive);
}

void serialize(auto& archive, StructureChanges& changes) { archive(changes.tick, changes.changes); }
void serialize(auto& archive, Forecast& forecast) {
    archive(forecast.lairs, forecast.kinds, forecast.counts, forecast.theme);
}
void serialize(auto& archive, Trade& trade) { archive(trade.kind, trade.wanted, trade.working); }

void serialize(auto& archive, Errand& errand) {
    archive(upTo(errand.type, Errand::Type::Relic), upTo(errand.outcome, Outcome::Lost), errand.site, errand.place,
            errand.progress, errand.carrier, errand.alarmed);
}

void serialize(auto& archive, ModeFeatures& features) { archive(features.nights, features.building, features.rivals); }

void serialize(auto& archive, Standing& standing) {
    archive(upTo(standing.mode, Mode::Versus), upTo(standing.difficulty, Difficulty::Hard),
            upTo(standing.phase, Phase::Over), upTo(standing.outcome, Outcome::Lost), standing.night,
            standing.lastNight, standing.phaseBegan, standing.phaseEnds, standing.wood, standing.monstersLeft,
            standing.scoreLimit, standing.winner, standing.forecast, standing.features, standing.stone, standing.bell,
            standing.trades, standing.errand, upTo(standing.pace, Pace::Relief), standing.stress);
}

void serialize(auto& archive, Tally& tally) {
    archive(tally.score, tally.kills, tally.deaths, tally.damage, tally.wood, tally.built, tally.repaired,
            tally.revives);
}

void serialize(auto& archive, RosterEntry& entry) {
    archive(entry.id, entry.name, entry.computer, entry.away, entry.down, entry.ready, entry.position, entry.health,
            entry.strike, entry.shoot, entry.tally, entry.role);
}

void serialize(auto& archive, RosterChanges& changes) { archive(changes.left, changes.changed); }

void save(ArchiveWriter& archive, const std::same_as<PlayerPlace> auto& place) {
    const auto grains = [](float pixels) { return static_cast<std::uint16_t>(pixels / PlayerPlace::grain); };
    archive(place.id, grains(place.position.x), grains(place.position.y), byteOfShare(place.health));
}

void load(ArchiveReader& archive, std::same_as<PlayerPlace> auto& place) {
    std::uint16_t x = 0;
    std::uint16_t y = 0;
    std::uint8_t health = 0;
    archive(place.id, x, y, health);
    place.position = Vec2{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} * PlayerPlace::grain;
    place.health = shareOfByte(health);
}

void serialize(auto& archive, RosterPlaces& roster) { archive(roster.places); }
void serialize(auto& archive, VillagerName& villager) { archive(villager.serial, villager.name); }
void serialize(auto& archive, VillagerNames& villagers) { archive(villagers.names); }

void serialize(auto& archive, Abilities& abilities) {
    archive(abilities.speed, abilities.maxHealth, abilities.strike, abilities.shoot, abilities.strikeTicks,
            abilities.shootTicks, abilities.dashTicks, abilities.pinned, abilities.extraTargets, abilities.role,
            abilities.abilityReadyAt);
}

void serialize(auto& archive, Character& character) {
    archive(character.serial, character.abilities, character.offers, character.upgrades, character.tally);
}

void serialize(auto& archive, Announcement& announcement) {
    using Topic = Announcement::Topic;
    archive(upTo(announcement.topic, Topic::Outwitted), announcement.text, announcement.place, announcement.only);
}

void serialize(auto& archive, ChatLine& line) { archive(line.from, line.name, line.text); }
void serialize(auto& archive, MapPing& ping) { archive(ping.from, ping.place); }

// The lobby.

void serialize(auto& archive, LobbyReady& answer) { archive(answer.ready, answer.bot); }
void serialize(auto& archive, MapVote& vote) { archive(vote.row); }
void serialize(auto& archive, BallotRow& row) { archive(row.map, row.voters, row.current); }

void serialize(auto& archive, LobbyState& lobby) {
    archive(lobby.open, lobby.secondsLeft, lobby.ready, lobby.host, lobby.ballot);
}

// From the server: the chronicle.

void serialize(auto& archive, ChronicleNight& night) { archive(night.night, night.dusk, night.dawn); }

void serialize(auto& archive, ChronicleLine& line) {
    archive(upTo(line.subject, ChronicleLine::Subject::Score), line.player, line.name, line.samples);
}

void serialize(auto& archive, ChronicleMoment& moment) {
    archive(moment.tick, upTo(moment.topic, ChronicleMoment::Topic::End), moment.night, moment.text, moment.repeats);
}

void serialize(auto& archive, Chronicle& chronicle) {
    archive(chronicle.seed, chronicle.land, chronicle.firstNight, chronicle.began, chronicle.ended,
            chronicle.sampleTicks, chronicle.lines, chronicle.nights, chronicle.moments, chronicle.wallsLost,
            chronicle.buildingsLost, chronicle.villagersLost);
}

// From the server: the AI overlay.

void serialize(auto& archive, DebugShape& shape) {
    archive(upTo(shape.shape, DebugShape::Shape::Cone), shape.colour, shape.attached, shape.at, shape.to, shape.radius,
            shape.arc);
}

void serialize(auto& archive, StateChange& change) { archive(change.tick, change.to, change.reason); }

void serialize(auto& archive, UnitOverlay& unit) {
    archive(unit.kind, unit.position, unit.state, unit.health, unit.shapes, unit.path, unit.variables, unit.changes);
}

void serialize(auto& archive, FlowOverlay& flow) { archive(flow.corner, flow.columns, flow.headings); }
void serialize(auto& archive, AiOverlay& aiOverlay) { archive(aiOverlay.tick, aiOverlay.units, aiOverlay.flow); }

// Both ways: the media of mods.

void serialize(auto& archive, MediaHash& hash) {
    for (std::uint8_t& byte : hash.bytes) archive(byte);
}

void serialize(auto& archive, MediaBinding& binding) {
    archive(upTo(binding.owner, MediaOwner::Upgrade), binding.name, upTo(binding.purpose, MediaPurpose::DeathSound),
            binding.file);
}

void serialize(auto& archive, MediaEntry& entry) { archive(entry.path, entry.size, entry.hash); }
void serialize(auto& archive, MediaManifest& manifest) { archive(manifest.files, manifest.bindings); }
void serialize(auto& archive, MediaRequest& request) { archive(request.files); }
void serialize(auto& archive, MediaChunk& chunk) { archive(chunk.file, chunk.bytes); }

namespace {

/// An order's type is this plus its place in the Order variant.
constexpr std::uint64_t firstOrderType = 64;

template <class Variant>
Bytes encodeMessage(const Variant& message, std::uint64_t firstType = 0) {
    Bytes bytes;
    ArchiveWriter archive(bytes);
    archive.number(firstType + message.index());
    std::visit(
        [&]<class T>(const T& body) {
            if constexpr (!std::is_same_v<T, Order>) archive(body);
        },
        message);
    return bytes;
}

template <class Variant, std::size_t Index = 0>
Variant readBody(ArchiveReader& archive, std::uint64_t type) {
    if constexpr (Index == std::variant_size_v<Variant>) {
        throw cereal::Exception("no such type of message");
    } else if constexpr (std::is_same_v<std::variant_alternative_t<Index, Variant>, Order>) {
        if (type < firstOrderType) return readBody<Variant, Index + 1>(archive, type);
        return readBody<Order>(archive, type - firstOrderType);
    } else {
        if (type != Index) return readBody<Variant, Index + 1>(archive, type);
        std::variant_alternative_t<Index, Variant> body;
        archive.require(body);
        return body;
    }
}

template <class Variant>
std::optional<std::vector<Variant>> decodePacket(ByteView packet, std::uint64_t skippedTypes = 0) {
    try {
        std::vector<Variant> messages;
        for (ArchiveReader archive(packet); !archive.atEnd();) {
            const std::uint64_t type = archive.number();
            if (type < std::variant_size_v<Variant> && (skippedTypes >> type & 1U) != 0) {
                archive.raw(archive.number());
            } else {
                messages.push_back(readBody<Variant>(archive, type));
            }
        }
        return messages;
    } catch (const cereal::Exception&) {
        return std::nullopt;
    }
}

/// Takes a LEB128 number off the front of the stream. Gives nothing if the stream ends first, and a value over
/// maxProtocolMessageBytes if the number is longer than three bytes.
std::optional<std::size_t> takeShortNumber(ByteView& stream) {
    std::size_t value = 0;
    for (unsigned shift = 0; shift < 21; shift += 7) {
        if (stream.empty()) return std::nullopt;
        const std::size_t byte = std::exchange(stream, stream.subspan(1))[0];
        value |= (byte & 0x7FU) << shift;
        if (byte < 0x80) return value;
    }
    return maxProtocolMessageBytes + 1;
}

} // namespace

Bytes encodeFromClient(const ClientMessage& message) {
    const auto* order = std::get_if<Order>(&message);
    return order ? encodeMessage(*order, firstOrderType) : encodeMessage(message);
}

Bytes encodeFromServer(const ServerMessage& message) { return encodeMessage(message); }

void appendMessage(Bytes& stream, const ServerMessage& message) {
    const Bytes bytes = encodeMessage(message);
    stream.insert(stream.end(), bytes.begin(), bytes.end());
}

std::optional<std::vector<ClientMessage>> decodeFromClient(ByteView packet) {
    return decodePacket<ClientMessage>(packet);
}

std::optional<std::vector<ServerMessage>> decodeFromServer(ByteView packet, ServerMessageTypes wanted) {
    return decodePacket<ServerMessage>(packet, ~static_cast<std::uint64_t>(wanted));
}

std::optional<std::size_t> wholeMessagesIn(ByteView stream) {
    for (ByteView rest = stream;;) {
        const std::size_t whole = stream.size() - rest.size();
        const auto type = takeShortNumber(rest);
        const auto length = takeShortNumber(rest);
        if (type > maxProtocolMessageBytes || length > maxProtocolMessageBytes) return std::nullopt;
        if (!length || *length > rest.size()) return whole;
        rest = rest.subspan(*length);
    }
}

} // namespace stockade
