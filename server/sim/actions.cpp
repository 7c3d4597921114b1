#include "server/sim/actions.hpp"

#include "server/sim/combat/combat.hpp"
#include "server/sim/combat/projectiles.hpp"
#include "server/sim/combat/seizures.hpp"
#include "server/sim/combat/weapons.hpp"
#include "server/sim/horde/learning.hpp"
#include "server/sim/spawning.hpp"
#include "server/sim/village/directions.hpp"
#include "server/sim/village/village.hpp"
#include "shared/world/fort.hpp"

#include <cmath>

namespace stockade {
namespace {

/// On a monster's damage to buildings. A boss's grows in other ways. A blow at a wall gains only its square root, since
/// a larger team has no more wall to stand behind.
float siegeFactorOf(const World& world, const Unit& monster) {
    return monster.inWave && !monster.isBoss() ? world.teamToughness : 1;
}

void perform(World& world, Unit& doer, const Blow& blow) {
    Harm harm = blow.harm;
    harm.damage *= world.detailsOf(doer).strength;
    doer.countAttack();
    if (const auto* unit = std::get_if<UnitHandle>(&blow.target)) {
        if (Unit* victim = world.units.find(*unit)) hurt(world, *victim, harm, attackerOf(doer), doer.position);
    } else if (const auto* structure = std::get_if<StructureHandle>(&blow.target)) {
        Structure* building = world.structures.find(*structure);
        if (building == nullptr) return;
        const float siege = siegeFactorOf(world, doer);
        const bool glances = doer.inWave && building->isBarrier();
        damage(world, *building, harm.damage * (glances ? blow.wallDamage * std::sqrt(siege) : siege));
    }
}

void perform(World& world, Unit& doer, const Shot& shot) {
    doer.countAttack();
    launch(world, {.kind = shot.gun.projectile,
                   .position = doer.position,
                   .direction = shot.direction,
                   .range = shot.gun.range,
                   .harm = {.damage = shot.gun.damage * world.detailsOf(doer).strength},
                   .attacker = attackerOf(doer),
                   .mover = shot.mover,
                   .wrecking = doer.inWave ? siegeFactorOf(world, doer) : 0.0F});
}

void perform(World& world, Unit& doer, const Telegraph& blow) {
    launch(world,
           {.kind = blow.mark,
            .position = world.grid.bounds().nearestTo(blow.point),
            .direction = normalised(blow.point - doer.position),
            .harm = {.damage = blow.damage * world.detailsOf(doer).strength, .splash = world.rules[blow.mark].radius},
            .attacker = attackerOf(doer),
            .wrecking = blow.wrecking * siegeFactorOf(world, doer),
            .corrodeSeconds = blow.corrodeSeconds,
            .fuse = std::max(blow.fuse, 1)});
}

void perform(World& world, Unit& doer, const Summon& summon) {
    // Spawning moves the summoner's row.
    const Spawn minion{.kind = summon.kind,
                       .position = doer.position,
                       .health = summon.health,
                       .inWave = doer.inWave,
                       .summoned = true};
    const float radius = doer.radius + 2 * tileSize;
    const float strength = world.detailsOf(doer).strength;
    for (int count = 0; count < summon.count; ++count) {
        if (spawnAbout(world, minion, radius, strength) == nullptr) return;
    }
}

void perform(World& world, Unit& doer, const Wield& use) { wield(world, doer, world.rules[use.weapon]); }

void perform(World& world, Unit& doer, const Heal& wish) { heal(world, doer, wish.amount); }

void addToLoad(World& world, Unit& villager) {
    villager.countAttack();
    villager.setFlag(UnitFlag::Carrying, true);
    ++world.detailsOf(villager).load;
}

void perform(World& world, Unit& doer, const Chop& swing) {
    Structure* tree = world.structures.find(swing.tree);
    if (tree == nullptr) return;
    chop(world, *tree);
    addToLoad(world, doer);
}

void perform(World& world, Unit& doer, const Hew& /*unused*/) { addToLoad(world, doer); }

void perform(World& world, Unit& doer, const Mend& stroke) {
    Structure* structure = world.structures.find(stroke.structure);
    if (structure != nullptr && mend(world, *structure) > 0) doer.countAttack();
}

void perform(World& world, Unit& doer, const Unload& /*unused*/) { unload(world, doer); }

void perform(World& world, Unit& doer, const GoIndoors& /*unused*/) { goIndoors(world, doer); }

void perform(World& world, Unit& doer, const Pin& hold) {
    if (Player* player = world.player(hold.player)) pin(world, doer, *player);
}

void perform(World& world, Unit& doer, const Douse& breath) {
    Structure* torch = world.structures.find(breath.torch);
    if (torch == nullptr) return;
    doer.countAttack();
    world.structures.setHealth(*torch, std::min(torch->health, torch->maxHealth * dousedHealth));
}

void perform(World& world, Unit& doer, const Seize& grasp) {
    Unit* villager = world.units.find(grasp.villager);
    if (villager != nullptr && villager->present) seize(world, doer, *villager);
}

void perform(World& world, Unit& doer, const CarryOff& /*unused*/) { carryOff(world, doer); }

void perform(World& world, Unit& doer, const Spy& look) { noteTowers(world, doer, look.sight); }

void perform(World& world, Unit& doer, const ReportBack& /*unused*/) {
    reportNotes(world, doer);
    despawn(world, doer);
}

void perform(World& world, Unit& /*doer*/, const RaiseAlarm& /*unused*/) {
    if (world.standing.errand) world.standing.errand->alarmed = true;
}

void perform(World& world, Unit& /*doer*/, const Wither& blight) {
    Structure* tree = world.structures.find(blight.tree);
    if (tree == nullptr) return;
    world.structures.setHealth(*tree, std::min(tree->health, 1.0F));
    chop(world, *tree);
}

void perform(World& world, Unit& doer, const Submerge& /*unused*/) {
    doer.flies = true;
    world.detailsOf(doer).effects.burn = 0;
}

void perform(World& world, Unit& doer, const ComeAshore& /*unused*/) {
    doer.flies = world.rules[doer.kind].flies;
    // Something may have been built on the bank while it swam.
    if (const auto spot = nearestFit(world.grid, doer.position, doer.body())) relocate(world, doer, *spot);
}

void perform(World& world, Unit& doer, const BeOutwitted& trick) {
    world.detailsOf(doer).effects.daze = trick.damage;
    world.events.announcements.push_back({Announcement::Topic::Outwitted,
                                          "The " + nounFor(world.rules[doer.kind]) + ' ' + trick.how + ". Strike now!",
                                          doer.position});
}

} // namespace

void carryOut(World& world, const ActionIntent& intent) {
    Unit* doer = world.units.find(intent.doer);
    if (doer != nullptr && doer->present) std::visit([&](const auto& act) { perform(world, *doer, act); }, intent.act);
}

} // namespace stockade
