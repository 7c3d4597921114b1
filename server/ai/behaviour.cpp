#include "server/ai/behaviour.hpp"

namespace stockade {
namespace {

template <class Creature>
void bindIfItsOwn(const Tuning& tuning, Behaviour& behaviour) {
    using Numbers = typename Creature::Numbers;
    if (!std::holds_alternative<Numbers>(tuning)) return;
    behaviour.blank = Creature{};
    behaviour.remembers = !std::is_empty_v<Creature>;
    behaviour.think = [](Memory& memory, const Tuning& numbers, Turn& turn) {
        // Even checking what an empty memory holds would cost a horde a cache miss for each unit.
        if constexpr (std::is_empty_v<Creature>) {
            Creature::think(std::get<Numbers>(numbers), turn);
        } else {
            std::get<Creature>(memory).think(std::get<Numbers>(numbers), turn);
        }
    };
    behaviour.explain = [](const Memory& memory, const Tuning& numbers, Sketch& sketch) {
        std::get<Creature>(memory).explain(std::get<Numbers>(numbers), sketch);
    };
}

template <class... Creatures>
void bindAmong(const Tuning& tuning, Behaviour& behaviour, const std::variant<Creatures...>& /*list*/) {
    (bindIfItsOwn<Creatures>(tuning, behaviour), ...);
}

} // namespace

Behaviour behaviourFor(const Tuning& tuning) {
    Behaviour behaviour{.tuning = &tuning};
    bindAmong(tuning, behaviour, Memory());
    return behaviour;
}

} // namespace stockade
