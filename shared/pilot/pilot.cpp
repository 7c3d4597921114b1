#include "shared/pilot/pilot.hpp"

#include "shared/math/angle.hpp"
#include "shared/pilot/aiming.hpp"
#include "shared/pilot/card_play.hpp"
#include "shared/pilot/movement/evasion.hpp"
#include "shared/pilot/movement/pathfinder.hpp"
#include "shared/pilot/tasks/hunting_tasks.hpp"
#include "shared/pilot/tasks/survival_tasks.hpp"
#include "shared/pilot/tasks/village_plan.hpp"
#include "shared/pilot/upgrade_choice.hpp"
#include "shared/world/fort.hpp"
#include "shared/world/players/placement.hpp"

#include <utility>

namespace stockade {
namespace {

constexpr int planTicks = ticksIn(0.5F);  ///< A task is kept this long, unless it ends.
constexpr int orderTicks = ticksIn(0.5F); ///< Time for an order's effect to come back over a slow link.
constexpr int patienceTicks = ticksIn(4); ///< A task that makes no progress for this long is given up.
constexpr int sneakingTicks = ticksIn(7);
constexpr float workSafeDistance = 4 * tileSize; ///< A foe beyond this does not interrupt work.
constexpr float progressDistance = 3 * tileSize; ///< Walking this far counts as progress.

// Shares of full health. The gap keeps a pilot from dithering at the edge of a fight.
constexpr float hurtBelow = 0.3F;
constexpr float wellAbove = 0.7F;

constexpr float dashReach = 44;
constexpr float dashSlant = 140; ///< Degrees.
constexpr float aimError = 2;    ///< Degrees either way, so that a person can win a duel.

const RosterEntry* ownEntry(const Scene& scene) {
    const auto entry = std::ranges::find(scene.roster, scene.own->id, &RosterEntry::id);
    return entry == scene.roster.end() ? nullptr : &*entry;
}

} // namespace

class Pilot::Brain {
public:
    Brain(std::uint64_t seed, std::shared_ptr<Pathfinder> pathfinder)
        : random_(seed), untilLook_(static_cast<int>(seed % lookPeriod)), pathfinder_(std::move(pathfinder)) {}

    [[nodiscard]] bool looksNext() const { return untilLook_ == 0; }

    PilotMove move(const Scene& scene) {
        const bool looks = looksNext();
        untilLook_ = (looks ? lookPeriod : untilLook_) - 1;
        if (scene.own == nullptr || scene.own->downUntil) return {};
        PilotMove move;
        if (looks) {
            look(scene);
            move.order = nextOrder(scene);
        }
        walk(scene, move.input);
        attack(scene, move.input);
        if (scene.own->abilities.pinned) move.input.strike = true;
        return move;
    }

private:
    void look(const Scene& scene) {
        const OwnCharacter& own = *scene.own;
        perception_.look(scene);
        // In versus nobody heals, and a rival who only runs away is no fun.
        hurt_ =
            !scene.standing.features.rivals && own.health < own.abilities.maxHealth * (hurt_ ? wellAbove : hurtBelow);
        strike_ = own.abilities.strike;
        shoot_ = own.abilities.shoot;
        target_ = chooseTarget(perception_, scene.rules[strike_], scene.rules[shoot_]);
        aimError_ = random_.between(-aimError, aimError);

        const bool foeGone = task_.type == PilotTask::Type::Fight && !trackFoe(scene);
        // The clock runs backward when a server resumes an earlier save.
        if (foeGone || !plannedAt_ || std::abs(scene.now - *plannedAt_) >= planTicks) plan(scene);
        updatePath(scene);
        step_ = evade(scene, perception_,
                      {follower_.heading(own.motion.position, strideOf(scene)), spacing(scene), sneaks(scene)});
        const bool inReach = target_ && target_->visible && target_->distance < dashReach;
        if (inReach && !hurt_ && own.motion.dashWait == 0 && dashesToAttack(scene.rules, own)) {
            // Hit and run: away to one side, and not into the thick of what is behind the foe.
            step_ = {directionOf(angleOf(target_->position - own.motion.position) + dashSlant), true};
        }
    }

    /// It waits for a gap between guards' cones, but not for ever.
    bool sneaks(const Scene& scene) {
        if (perception_.gazes().empty() || task_.reachedFrom(scene.own->motion.position)) watchedSince_ = scene.now;
        return std::abs(scene.now - watchedSince_) < sneakingTicks;
    }

    void plan(const Scene& scene) {
        plannedAt_ = scene.now;
        failedPlaces_.expire(scene.now);
        if (hasFailed(scene)) failedPlaces_.add(task_.place.centre(), scene.now);
        const Situation situation{scene, perception_, failedPlaces_, *pathfinder_, hurt_};
        const auto centre = scene.standing.features.building ? findTownCentre(scene) : std::nullopt;
        if (centre) {
            task_ = survivalTask(situation, *centre);
        } else if (const auto task = huntingTask(situation)) {
            task_ = *task;
        } else if (task_.type != PilotTask::Type::Scout || failedPlaces_.has(task_.place.centre())) {
            task_ = stroll(scene);
        }
        if (task_.type == PilotTask::Type::Fight) trackFoe(scene);
    }

    [[nodiscard]] PilotTask stroll(const Scene& scene) {
        const Vec2 spot = scene.own->motion.position + directionOf(random_.between(0, 360)) * viewSize.y / 2;
        return {.type = PilotTask::Type::Scout, .place = Box::around(scene.grid.bounds().nearestTo(spot), tileSize)};
    }

    /// Whether scouting has found nothing, or the pilot has for too long neither moved on nor added to its tally.
    bool hasFailed(const Scene& scene) {
        const Vec2 here = scene.own->motion.position;
        const RosterEntry* entry = ownEntry(scene);
        const Tally tally = entry != nullptr ? entry->tally : Tally{};
        const bool progressed = task_.type == PilotTask::Type::Wait || tally != progress_.tally ||
                                !within(here, progress_.position, progressDistance);
        const bool overdue = !progressed && std::abs(scene.now - progress_.tick) > patienceTicks;
        if (progressed || overdue) progress_ = {scene.now, here, tally};
        return overdue || (task_.type == PilotTask::Type::Scout && task_.reachedFrom(here) && !target_);
    }

    /// Moves a fight's place to where its foe is now. False if the foe is no longer seen.
    bool trackFoe(const Scene& scene) {
        const auto foe = std::ranges::find(perception_.foes(), task_.foe, &Foe::serial);
        if (foe == perception_.foes().end()) return false;
        task_.place = Box::around(foe->position, 0);
        task_.reach = foe->visible ? foe->extraRadius + spacing(scene) * 1.5F : 0;
        return true;
    }

    /// The distance that it keeps from foes. That is well inside the reach of its blows, because it backs away from
    /// where foes will be and not where they are. When it is hurt, it keeps to the reach of its shots instead.
    [[nodiscard]] float spacing(const Scene& scene) const {
        const float close = scene.rules[strike_].reach * 0.52F;
        return hurt_ ? std::max(close, std::min(scene.rules[shoot_].reach * 0.6F, 150.0F)) : close;
    }

    void updatePath(const Scene& scene) {
        const Vec2 here = scene.own->motion.position;
        if (task_.reachedFrom(here)) return follower_.clear();
        const Body body{scene.rules[scene.rules.player.kind].radius, Mover::Friend};
        const Vec2 goal = task_.place.centre();
        // A foe across water can still be shot from the bank.
        const float reach = task_.type == PilotTask::Type::Fight ? 6 * tileSize : task_.reach;
        if (follower_.setGoal(*pathfinder_, scene.grid, body, here, goal, distance(goal, task_.place.min) + reach))
            return;
        failedPlaces_.add(goal, scene.now);
        plannedAt_.reset();
    }

    std::optional<Order> nextOrder(const Scene& scene) {
        if (orderedAt_ && std::abs(scene.now - *orderedAt_) < orderTicks) return std::nullopt;
        const std::optional<Order> order = dueOrder(scene);
        if (order) orderedAt_ = scene.now;
        return order;
    }

    std::optional<Order> dueOrder(const Scene& scene) {
        if (!scene.own->offers.empty()) return PickOrder{chooseUpgrade(scene.rules, *scene.own, random_)};
        if (wantsAbility(scene, perception_)) return AbilityOrder{};
        if (task_.type == PilotTask::Type::Build && task_.reachedFrom(scene.own->motion.position)) {
            if (!whyNotBuild(scene, task_.order)) return task_.order;
        }
        if (scene.standing.phase == Phase::Day) villagersAtDusk_ = villagersIn(scene.standing);
        if (auto order = nextVillageOrder(scene, villagersAtDusk_)) return order;
        const RosterEntry* entry = ownEntry(scene);
        if (!scene.standing.features.nights || scene.standing.phase != Phase::Day || entry == nullptr) return {};
        const bool ready = readyForNight(scene, task_);
        if (ready != entry->ready) return ReadyOrder{ready};
        return std::nullopt;
    }

    [[nodiscard]] static float strideOf(const Scene& scene) { return scene.own->abilities.speed * tickSeconds; }

    void walk(const Scene& scene, PlayerInput& input) {
        const Vec2 here = scene.own->motion.position;
        const bool arrived = task_.reachedFrom(here);
        input.use = task_.type == PilotTask::Type::Work && arrived;
        if (step_) {
            input.setMove(step_->direction);
            input.dash = std::exchange(step_->dash, false);
        } else if (!arrived) {
            input.setMove(follower_.heading(here, strideOf(scene)));
        }
    }

    void attack(const Scene& scene, PlayerInput& input) const {
        const Vec2 here = scene.own->motion.position;
        // Attacking stops the work, which a foe that is still far off, or beyond a wall, is not worth.
        if (!target_ || (input.use && (target_->distance > workSafeDistance || !target_->visible))) {
            if (input.use) input.setAim(angleOf(task_.place.centre() - here));
            return;
        }
        const Weapon& shoot = scene.rules[shoot_];
        const Vec2 foe = perception_.positionOf(*target_, scene.now);
        const Vec2 meeting = interception(here, scene.rules[shoot.projectile].speed, foe, target_->velocity);
        input.strike = target_->visible && within(here, foe, scene.rules[strike_].reach + target_->extraRadius);
        input.shoot = within(here, meeting, shoot.reach + target_->extraRadius);
        input.setAim(angleOf(meeting - here) + aimError_);
    }

    struct Progress {
        Tick tick{};
        Vec2 position;
        Tally tally;
    };

    Random random_;
    int untilLook_;
    std::shared_ptr<Pathfinder> pathfinder_;

    Perception perception_;
    bool hurt_ = false;
    WeaponId strike_{};
    WeaponId shoot_{};
    std::optional<Foe> target_;
    float aimError_ = 0;
    std::optional<EvasiveStep> step_;

    PilotTask task_;
    PathFollower follower_;
    FailedPlaces failedPlaces_;
    Progress progress_;
    Tick watchedSince_{};
    int villagersAtDusk_ = 0;
    std::optional<Tick> plannedAt_;
    std::optional<Tick> orderedAt_;
};

Pilot::Pilot(std::uint64_t seed, std::shared_ptr<Pathfinder> pathfinder)
    : brain_(std::make_unique<Brain>(seed, pathfinder ? std::move(pathfinder) : std::make_shared<Pathfinder>())) {}
Pilot::Pilot(Pilot&&) noexcept = default;
Pilot& Pilot::operator=(Pilot&&) noexcept = default;
Pilot::~Pilot() = default;

bool Pilot::looksNext() const { return brain_->looksNext(); }
PilotMove Pilot::move(const Scene& scene) { return brain_->move(scene); }

} // namespace stockade
