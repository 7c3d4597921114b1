#include "server/sim/deeds.hpp"

#include "server/sim/combat.hpp"
#include "server/sim/projectiles.hpp"
#include "server/sim/village.hpp"
#include "server/sim/weapons.hpp"

namespace stockade {
namespace {

void perform(World& world, Unit& doer, const Blow& blow) {
    Harm harm = blow.harm;
    harm.damage *= world.particularsOf(doer).strength;
    doer.countAttack();
    if (const auto* unit = std::get_if<UnitHandle>(&blow.target)) {
        if (Unit* victim = world.units.find(*unit)) hurt(world, *victim, harm, attackerOf(doer), doer.position);
    } else if (const auto* structure = std::get_if<StructureHandle>(&blow.target)) {
        if (Structure* building = world.structures.find(*structure)) damage(world, *building, harm.damage);
    }
}

void perform(World& world, Unit& doer, const Shot& shot) {
    doer.countAttack();
    launch(world, {.kind = shot.gun.projectile,
                   .position = doer.position,
                   .direction = shot.direction,
                   .range = shot.gun.range,
                   .harm = {.damage = shot.gun.damage * world.particularsOf(doer).strength},
                   .attacker = attackerOf(doer),
                   .breaks = doer.inWave});
}

void perform(World& world, Unit& doer, const Wield& use) { wield(world, doer, world.rules[use.weapon]); }

void perform(World& world, Unit& doer, const Heal& heal) {
    doer.health = std::min(doer.health + heal.amount, world.particularsOf(doer).maxHealth);
}

void perform(World& world, Unit& doer, const Chop& swing) {
    Structure* tree = world.structures.find(swing.tree);
    if (tree == nullptr) return;
    chop(world, *tree);
    doer.countAttack();
    doer.setMark(Mark::Carrying, true);
    ++world.particularsOf(doer).wood;
}

void perform(World& world, Unit& doer, const Unload& /*unused*/) { unload(world, doer); }

void perform(World& world, Unit& doer, const GoIndoors& /*unused*/) { goIndoors(world, doer); }

} // namespace

void carryOut(World& world, const Deed& deed) {
    Unit* doer = world.units.find(deed.doer);
    if (doer != nullptr && doer->present) std::visit([&](const auto& act) { perform(world, *doer, act); }, deed.act);
}

} // namespace stockade
