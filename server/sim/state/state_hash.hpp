// A hash of the whole state of a match.
//
// The simulation must be deterministic: one seed and one sequence of inputs give one match, on any number of threads
// and on any machine. Two runs are compared by this hash, so it covers what decides the future as well as what can be
// seen: random states, minds and tallies. Floats are hashed by their bits.
#pragma once

#include "server/sim/state/world.hpp"

#include <bit>
#include <tuple>
#include <variant>

namespace stockade {

class StateHash {
public:
    template <class... Values>
    void add(const Values&... values) {
        (addOne(values), ...);
    }
    [[nodiscard]] std::uint64_t value() const { return hash_; }

private:
    /// A type that is none of the others lists its members in `fields()`, which returns std::tie of them.
    template <class Value>
    void addOne(const Value& value) {
        if constexpr (std::is_same_v<Value, float>) {
            addOne(std::bit_cast<std::uint32_t>(value));
        } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            hash_ = scramble(hash_ + static_cast<std::uint64_t>(value) + 1);
        } else if constexpr (std::ranges::range<Value>) {
            addOne(std::ranges::size(value));
            for (const auto& item : value) addOne(item);
        } else if constexpr (!std::is_empty_v<Value>) {
            std::apply([this](const auto&... fields) { add(fields...); }, value.fields());
        }
    }
    template <class Value>
    void addOne(const std::optional<Value>& value) {
        addOne(value.has_value());
        if (value) addOne(*value);
    }
    template <class... Values>
    void addOne(const std::variant<Values...>& choice) {
        std::visit([this](const auto& value) { addOne(value); }, choice);
    }
    template <class Row>
    void addOne(const Handle<Row>& handle) {
        add(handle.index, handle.generation);
    }
    void addOne(const Vec2& point) { add(point.x, point.y); }
    void addOne(const Tile& tile) { add(tile.x, tile.y); }
    void addOne(const Random& random) { addOne(Random(random).next()); }

    std::uint64_t hash_ = 0;
};

void addWorld(StateHash& hash, const World& world);

} // namespace stockade
