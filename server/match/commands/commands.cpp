#include "server/match/commands/commands.hpp"

#include "server/match/commands/building.hpp"
#include "server/match/commands/roles.hpp"
#include "server/match/commands/upgrades.hpp"
#include "server/match/saving.hpp"
#include "server/sim/players.hpp"
#include "server/sim/village/trades.hpp"

#include <utility>

namespace stockade {
namespace {

static_assert(maxRewindTicks <= PositionHistory::longestRewind);

void join(World& world, const GameMode& mode, PlayerId seat, const Join& arrival) {
    if (!arrival.character) return mode.equipNewcomer(world, seatPlayer(world, arrival.name, seat));
    SavedPlayer character = *arrival.character;
    character.id = seat;
    character.name = arrival.name;
    Player& player = restorePlayer(world, character);
    setPlayerAway(world, player, false);
    const int missed = mode.picksEarned(world) - static_cast<int>(player.upgrades.size());
    player.picksDue = std::max(player.picksDue, missed);
    dealOffers(world, player);
}

OrderRefusal ringBell(World& world, const Player& player, bool ringing) {
    if (world.standing.phase == Phase::Over) return "The match is over";
    if (std::exchange(world.standing.bell, ringing) == ringing) return std::nullopt;
    world.events.announcements.push_back(
        {Announcement::Topic::Bell,
         player.name + (ringing ? " rang the bell: everyone indoors" : " sounded the all clear")});
    return std::nullopt;
}

OrderRefusal obey(World& world, const GameMode& mode, Player& player, const Order& order) {
    if (const auto* pick = std::get_if<PickOrder>(&order)) {
        return pickUpgrade(world, player, pick->upgrade) ? OrderRefusal() : "That is not on offer";
    }
    if (const auto* ready = std::get_if<ReadyOrder>(&order)) return mode.setReady(world, player, ready->ready);
    if (const auto* role = std::get_if<RoleOrder>(&order)) return changeRole(world, player, role->role);
    if (std::holds_alternative<AbilityOrder>(order)) return tryAbility(world, player);
    if (!world.standing.features.building) return notInThisMode;
    if (const auto* building = std::get_if<BuildOrder>(&order)) return build(world, player, *building);
    if (const auto* assign = std::get_if<AssignOrder>(&order)) {
        return setWanted(world, assign->trade, assign->wanted) ? OrderRefusal()
                                                               : "That is not a trade to assign villagers to";
    }
    if (const auto* bell = std::get_if<BellOrder>(&order)) return ringBell(world, player, bell->ringing);
    return demolish(world, player, std::get<DemolishOrder>(order));
}

void runCommand(World& world, const GameMode& mode, const SeatCommand& command) {
    if (const auto* arrival = std::get_if<Join>(&command.what)) return join(world, mode, command.player, *arrival);
    Player* player = world.player(command.player);
    if (player == nullptr) return;
    if (std::holds_alternative<Leave>(command.what)) return unseatPlayer(world, player->id);
    if (const auto* absence = std::get_if<SetAway>(&command.what)) return setPlayerAway(world, *player, absence->away);
    if (const auto* rename = std::get_if<Rename>(&command.what)) {
        player->name = rename->name;
    } else if (const OrderRefusal refusal =
                   player->away ? OrderRefusal() : obey(world, mode, *player, std::get<Order>(command.what))) {
        world.events.announcements.push_back({Announcement::Topic::Refusal, std::string(*refusal), {}, command.player});
    }
}

} // namespace

void runCommands(World& world, const GameMode& mode, std::span<const SeatCommand> commands) {
    for (const SeatCommand& command : commands) runCommand(world, mode, command);
}

void runPlayerInputs(World& world, std::span<const SeatInput> inputs) {
    for (const auto& [seat, input, rewindTicks] : inputs) {
        const float rewind = rewindTicks > 0 ? std::min(rewindTicks, float{maxRewindTicks}) : 0;
        if (Player* player = world.player(seat)) controlPlayer(world, *player, input, rewind);
    }
}

} // namespace stockade
