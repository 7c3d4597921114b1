#include "shared/protocol/fields.hpp"

#include <algorithm>

namespace stockade {

bool FieldTable::sound() const {
    const auto soundUnit = [](UnitColumn column) {
        return column.coding <= Coding::Once && column.bits >= 1 &&
               column.bits <= (column.coding == Coding::Residual ? 24 : 32);
    };
    const auto soundOwn = [](OwnColumn column) { return column.bits >= 1 && column.bits <= 32; };
    return unit.size() <= mostColumns && own.size() <= mostColumns &&
           std::all_of(unit.begin(), unit.end(), soundUnit) && std::all_of(own.begin(), own.end(), soundOwn);
}

} // namespace stockade
