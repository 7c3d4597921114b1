#include "shared/protocol/snapshots/snapshot.hpp"

#include <algorithm>
#include <bit>

namespace stockade {
namespace {

constexpr float mapPixels = maxMapSide * tileSize;

/// Pairs the fields that are copied bit for bit with their places in a character.
template <class Own, class Visit>
void forEachExactField(Own& own, Visit visit) {
    visit(OwnField::X, own.motion.position.x);
    visit(OwnField::Y, own.motion.position.y);
    visit(OwnField::VelocityX, own.motion.velocity.x);
    visit(OwnField::VelocityY, own.motion.velocity.y);
    visit(OwnField::Facing, own.motion.facing);
    visit(OwnField::DashLeft, own.motion.dashLeft);
    visit(OwnField::DashWait, own.motion.dashWait);
    visit(OwnField::StrikeWait, own.motion.strikeWait);
    visit(OwnField::ShootWait, own.motion.shootWait);
    visit(OwnField::Health, own.health);
}

std::uint32_t wordOf(float value) { return std::bit_cast<std::uint32_t>(value); }
std::uint32_t wordOf(std::uint16_t value) { return value; }
void takeWord(std::uint32_t word, float& value) { value = std::bit_cast<float>(word); }
void takeWord(std::uint32_t word, std::uint16_t& value) { value = static_cast<std::uint16_t>(word); }

} // namespace

UnitSighting sightingOf(const UnitState& unit) {
    return {.serial = Serial{unit.serial},
            .position = unit.position(),
            .facing = static_cast<float>(unit.facing % UnitState::facingSteps) * (360.0F / UnitState::facingSteps),
            .health = shareOfByte(unit.health),
            .player = PlayerId{static_cast<std::uint16_t>(unit.player - 1)},
            .kind = KindId{unit.kind},
            .state = State{unit.state},
            .attacks = unit.attacks,
            .flags = unit.flags};
}

OwnState ownStateOf(const OwnCharacter& own) {
    OwnState state{};
    forEachExactField(own, [&](OwnField field, auto value) { state[rowOf(field)] = wordOf(value); });
    state[rowOf(OwnField::DownUntil)] = own.downUntil ? std::max(countOf(*own.downUntil), 1U) : 0;
    state[rowOf(OwnField::Revival)] = byteOfShare(own.revival);
    return state;
}

bool plausible(const OwnState& state) {
    const auto under = [&](OwnField field, float most) {
        return std::abs(std::bit_cast<float>(state[rowOf(field)])) <= most;
    };
    return under(OwnField::X, mapPixels) && under(OwnField::Y, mapPixels) &&
           under(OwnField::VelocityX, maxSimulatedSpeed) && under(OwnField::VelocityY, maxSimulatedSpeed) &&
           under(OwnField::Facing, 720) && under(OwnField::Health, 1e9F);
}

void applyOwnState(const OwnState& state, OwnCharacter& own) {
    forEachExactField(own, [&](OwnField field, auto& value) { takeWord(state[rowOf(field)], value); });
    const std::uint32_t downUntil = state[rowOf(OwnField::DownUntil)];
    own.downUntil = downUntil != 0 ? std::optional(Tick{downUntil}) : std::nullopt;
    own.revival = shareOfByte(static_cast<std::uint8_t>(state[rowOf(OwnField::Revival)]));
}

} // namespace stockade
