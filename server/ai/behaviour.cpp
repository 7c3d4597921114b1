#include "server/ai/behaviour.hpp"

namespace stockade {
namespace {

template <class Creature>
void bindIfTunedBy(const Tuning& tuning, BehaviourBinding& behaviour) {
    using Numbers = typename Creature::Numbers;
    if (!std::holds_alternative<Numbers>(tuning)) return;
    behaviour.blank = Creature{};
    behaviour.remembers = !std::is_empty_v<Creature>;
    behaviour.think = [](BehaviourState& memory, const Tuning& numbers, const Senses& senses, Intent& intent) {
        // Even checking what an empty memory holds would cost a horde a cache miss for each unit.
        if constexpr (std::is_empty_v<Creature>) {
            Creature::think(std::get<Numbers>(numbers), senses, intent);
        } else {
            std::get<Creature>(memory).think(std::get<Numbers>(numbers), senses, intent);
        }
    };
    behaviour.explain = [](const BehaviourState& memory, const Tuning& numbers, DebugDraw& draw) {
        std::get<Creature>(memory).explain(std::get<Numbers>(numbers), draw);
    };
}

template <class... Creatures>
void bindAmong(const Tuning& tuning, BehaviourBinding& behaviour, const std::variant<Creatures...>& /*list*/) {
    (bindIfTunedBy<Creatures>(tuning, behaviour), ...);
}

} // namespace

BehaviourBinding behaviourFor(const Tuning& tuning) {
    BehaviourBinding behaviour{.tuning = &tuning};
    bindAmong(tuning, behaviour, BehaviourState());
    return behaviour;
}

} // namespace stockade
