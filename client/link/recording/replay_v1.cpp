#include "client/link/recording/replay_v1.hpp"

#include "shared/protocol/encoding/archive.hpp"
#include "shared/world/standing.hpp"

namespace stockade::replay_v1 {
namespace {

constexpr std::uint64_t welcomeType = 0;
constexpr std::uint64_t rulesType = 1;
constexpr std::uint64_t standingType = 5;
constexpr float bossRadius = 32;

/// The bytes of a struct or a text, which follow their length.
ByteView framed(ArchiveReader& in) { return in.raw(in.number()); }

/// Drops the movement version and the two tables of snapshot columns, which were the same in every recording.
void migrateWelcome(ByteView fields, ArchiveWriter& out) {
    ArchiveReader in(fields);
    out.raw(in.raw(1));      // The epoch.
    out.number(in.number()); // The seat.
    in.number();             // The movement version.
    for (int table = 0; table < 2; ++table) {
        for (std::uint64_t columns = in.number(); columns > 0; --columns) framed(in);
    }
    while (!in.atEnd()) out.raw(in.raw(1));
}

/// Adds the town centre, which clients knew by its name.
void migrateRules(ByteView fields, ArchiveWriter& out) {
    ArchiveReader in(fields);
    std::optional<KindId> townCentre;
    for (std::uint64_t row = 0, kinds = in.number(maxTableRows); row < kinds; ++row) {
        std::string name;
        ArchiveReader{framed(in)}(name);
        if (name == "town_centre") townCentre = static_cast<KindId>(row);
    }
    out.raw(fields);
    out(townCentre);
}

/// Adds the mode's features, which clients knew by the mode.
void migrateStanding(ByteView fields, ArchiveWriter& out) {
    const ModeFeatures features = featuresOf(static_cast<Mode>(ArchiveReader(fields).raw(1)[0]));
    Bytes flags;
    ArchiveWriter{flags}(features.nights, features.building, features.rivals);
    out.raw(fields);
    out(flags);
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
