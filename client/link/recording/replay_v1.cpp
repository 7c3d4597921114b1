#include "client/link/recording/replay_v1.hpp"

#include "shared/protocol/encoding/archive.hpp"
#include "shared/world/standing.hpp"

namespace stockade::replay_v1 {
namespace {

constexpr std::uint64_t welcomeType = 0;
constexpr std::uint64_t rulesType = 1;
constexpr std::uint64_t standingType = 5;
constexpr std::uint64_t rosterType = 6;
constexpr std::uint64_t characterType = 10;
constexpr float bossRadius = 32;

/// The bytes of a struct or a text, which follow their length.
ByteView framed(ArchiveReader& in) { return in.raw(in.number()); }

void copyRest(ArchiveReader& in, ArchiveWriter& out) {
    while (!in.atEnd()) out.raw(in.raw(1));
}

/// Drops the movement version and the two tables of snapshot columns, which were the same in every recording.
void migrateWelcome(ByteView fields, ArchiveWriter& out) {
    ArchiveReader in(fields);
    out.raw(in.raw(1));      // The epoch.
    out.number(in.number()); // The seat.
    in.number();             // The movement version.
    for (int table = 0; table < 2; ++table) {
        for (std::uint64_t columns = in.number(); columns > 0; --columns) framed(in);
    }
    copyRest(in, out);
}

/// Copies a struct that has since gained fields at its end.
void extend(ArchiveReader& in, ArchiveWriter& out, const auto&... added) {
    Bytes fields;
    ArchiveWriter body(fields);
    body.raw(framed(in));
    body(added...);
    out(fields);
}

/// The same for each struct of a list.
void extendEach(ArchiveReader& in, ArchiveWriter& out, const auto&... added) {
    const std::uint64_t count = in.number();
    out.number(count);
    for (std::uint64_t item = 0; item < count; ++item) extend(in, out, added...);
}

/// Gives each kind what a fort needs to know of it, and adds the town centre, which clients knew by its name.
void migrateRules(ByteView fields, ArchiveWriter& out) {
    ArchiveReader in(fields);
    std::optional<KindId> townCentre;
    const std::uint64_t kinds = in.number(maxTableRows);
    out.number(kinds);
    for (std::uint64_t row = 0; row < kinds; ++row) {
        const ByteView old = framed(in);
        std::string name;
        ArchiveReader{old}(name);
        if (name == "town_centre") townCentre = static_cast<KindId>(row);
        const Kind none;
        Bytes kind(old.begin(), old.end());
        ArchiveWriter{kind}(none.stone, none.improves, none.remoteness, none.range, none.minRange, none.cone,
                            none.light);
        out(kind);
    }
    const Bytes emptyList;
    extendEach(in, out);            // The weapons.
    extendEach(in, out, emptyList); // The upgrades, with no partners.
    copyRest(in, out);
    const Rules none;
    out(townCentre, none.darkSight, none.breachCost, emptyList, emptyList); // No roles, and no mutators.
}

/// Adds the mode's features, which clients knew by the mode, and a village with no stone, trades or errand.
void migrateStanding(ByteView fields, ArchiveWriter& out) {
    ArchiveReader in(fields);
    const ByteView enums = in.raw(4); // The mode, difficulty, phase and outcome.
    out.raw(enums);
    Standing old{.mode = static_cast<Mode>(enums[0])};
    in(old.night, old.lastNight, old.phaseBegan, old.phaseEnds, old.wood, old.monstersLeft, old.scoreLimit, old.winner);
    out(old.night, old.lastNight, old.phaseBegan, old.phaseEnds, old.wood, old.monstersLeft, old.scoreLimit,
        old.winner);
    extend(in, out, old.forecast.counts, old.forecast.theme);
    Bytes features;
    ArchiveWriter{features}(old.features.nights, old.features.building, old.features.rivals);
    const Bytes noTrades;
    const bool hasErrand = false;
    out(features, old.stone, old.bell, noTrades, hasErrand, old.pace, old.stress);
}

void migrateRoster(ByteView fields, ArchiveWriter& out) {
    ArchiveReader in(fields);
    std::vector<PlayerId> left;
    in(left);
    out(left);
    extendEach(in, out, RosterEntry().role);
}

void migrateCharacter(ByteView fields, ArchiveWriter& out) {
    ArchiveReader in(fields);
    out.number(in.number()); // The serial.
    const Abilities none;
    extend(in, out, none.pinned, none.extraTargets, none.role, none.abilityReadyAt);
    copyRest(in, out);
}

} // namespace

std::optional<Bytes> migrateMessages(ByteView messages) {
    Bytes migrated;
    ArchiveWriter out(migrated);
    try {
        for (ArchiveReader in(messages); !in.atEnd();) {
            const std::uint64_t type = in.number();
            const ByteView old = framed(in);
            Bytes fields;
            ArchiveWriter body(fields);
            if (type == welcomeType) {
                migrateWelcome(old, body);
            } else if (type == rulesType) {
                migrateRules(old, body);
            } else if (type == standingType) {
                migrateStanding(old, body);
            } else if (type == rosterType) {
                migrateRoster(old, body);
            } else if (type == characterType) {
                migrateCharacter(old, body);
            } else {
                body.raw(old);
            }
            out.number(type);
            out(fields);
        }
    } catch (const cereal::Exception&) {
        return std::nullopt;
    }
    return migrated;
}

void markBosses(const Rules& rules, std::span<UnitSighting> units, std::span<DepartedUnit> departed) {
    const auto mark = [&](UnitSighting& unit) {
        const Kind& kind = rules[unit.kind];
        if (kind.role == Role::Monster && kind.radius >= bossRadius)
            unit.flags |= static_cast<std::uint8_t>(UnitFlag::Boss);
    };
    for (UnitSighting& unit : units) mark(unit);
    for (DepartedUnit& unit : departed) mark(unit.last);
}

} // namespace stockade::replay_v1
