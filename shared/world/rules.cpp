#include "shared/world/rules.hpp"

#include <cctype>

namespace stockade {
namespace {

template <class Id, class Row>
std::optional<Id> rowNamed(const std::vector<Row>& rows, std::string_view name) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows[row].name == name) return static_cast<Id>(row);
    }
    return std::nullopt;
}

template <class Row>
const Row& placeholder() {
    static const Row row{.name = "unknown", .title = "Unknown"};
    return row;
}

} // namespace

float shotAngle(const Weapon& weapon, float facing, int shot) {
    if (weapon.shots < 2) return facing;
    return facing + weapon.spread * (static_cast<float>(shot) / static_cast<float>(weapon.shots - 1) - 0.5F);
}

const Kind& Rules::unknownKind() { return placeholder<Kind>(); }

const Weapon& Rules::operator[](WeaponId id) const {
    return rowOf(id) < weapons.size() ? weapons[rowOf(id)] : placeholder<Weapon>();
}

const Upgrade& Rules::operator[](UpgradeId id) const {
    return rowOf(id) < upgrades.size() ? upgrades[rowOf(id)] : placeholder<Upgrade>();
}

const PlayerRole& Rules::operator[](RoleId id) const {
    return rowOf(id) < roles.size() ? roles[rowOf(id)] : placeholder<PlayerRole>();
}

std::optional<KindId> Rules::kindNamed(std::string_view name) const { return rowNamed<KindId>(kinds, name); }
std::optional<WeaponId> Rules::weaponNamed(std::string_view name) const { return rowNamed<WeaponId>(weapons, name); }
std::optional<UpgradeId> Rules::upgradeNamed(std::string_view name) const {
    return rowNamed<UpgradeId>(upgrades, name);
}

std::optional<RoleId> Rules::roleNamed(std::string_view name) const { return rowNamed<RoleId>(roles, name); }

float Rules::scoreFactor() const {
    float factor = 1;
    for (const Mutator& mutator : mutators) factor *= mutator.score;
    return factor;
}

std::string canonicalName(std::string_view name) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = name.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    std::string canonical(name.substr(first, name.find_last_not_of(blanks) - first + 1));
    for (char& letter : canonical) {
        const bool joins = letter == ' ' || letter == '-';
        letter = joins ? '_' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return canonical;
}

} // namespace stockade
