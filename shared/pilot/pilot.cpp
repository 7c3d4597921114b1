#include "shared/pilot/pilot.hpp"

#include "shared/math/angle.hpp"
#include "shared/pilot/aim.hpp"
#include "shared/pilot/duties.hpp"
#include "shared/pilot/footwork.hpp"
#include "shared/pilot/hunting.hpp"
#include "shared/pilot/picks.hpp"
#include "shared/pilot/village_plan.hpp"
#include "shared/pilot/wayfinder.hpp"
#include "shared/world/placement.hpp"

#include <utility>

namespace stockade {
namespace {

constexpr int planTicks = ticksIn(0.5F);  ///< A chore is kept this long, unless it ends.
constexpr int orderTicks = ticksIn(0.5F); ///< Time for an order's effect to come back over a slow link.
constexpr int patienceTicks = ticksIn(4); ///< A chore that gets nowhere and nothing done is then given up.
constexpr float undisturbed = 4 * tileSize;
constexpr float headway = 3 * tileSize;

// Shares of full health. The gap keeps a pilot from dithering at the edge of a fight.
constexpr float hurtBelow = 0.3F;
constexpr float wellAbove = 0.7F;

constexpr float aimError = 2; ///< Degrees either way, so that a person can win a duel.

const RosterEntry* ownEntry(const Scene& scene) {
    const auto entry = std::ranges::find(scene.roster, scene.own->id, &RosterEntry::id);
    return entry == scene.roster.end() ? nullptr : &*entry;
}

} // namespace

/// Thinks at three rates: it chooses a chore twice a second, a victim and a step at each look, and aims each tick.
class Pilot::Mind {
public:
    Mind(std::uint64_t seed, std::shared_ptr<Wayfinder> wayfinder)
        : random_(seed), untilLook_(static_cast<int>(seed % lookPeriod)), wayfinder_(std::move(wayfinder)) {}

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
        return move;
    }

private:
    void look(const Scene& scene) {
        const OwnCharacter& own = *scene.own;
        around_.look(scene);
        // In versus nobody heals, and a rival who only runs away is no fun.
        hurt_ =
            !scene.standing.features.rivals && own.health < own.abilities.maxHealth * (hurt_ ? wellAbove : hurtBelow);
        strike_ = own.abilities.strike;
        shoot_ = own.abilities.shoot;
        victim_ = chooseVictim(around_, scene.rules[strike_], scene.rules[shoot_]);
        wobble_ = random_.between(-aimError, aimError);

        const bool foeGone = chore_.task == Chore::Task::Fight && !trackFoe(scene);
        // The clock runs backward when a server resumes an earlier save.
        if (foeGone || !planned_ || std::abs(scene.now - *planned_) >= planTicks) plan(scene);
        findWay(scene);
        step_ = evade(scene, around_, {route_.heading(own.motion.position, strideOf(scene)), spacing(scene)});
    }

    void plan(const Scene& scene) {
        planned_ = scene.now;
        shunned_.expire(scene.now);
        if (fruitless(scene)) shunned_.add(chore_.place.centre(), scene.now);
        const Situation situation{scene, around_, shunned_, hurt_};
        const auto centre = scene.standing.features.building ? findTownCentre(scene) : std::nullopt;
        if (centre) {
            chore_ = survivalChore(situation, *centre);
        } else if (const auto chore = huntingChore(situation)) {
            chore_ = *chore;
        } else if (chore_.task != Chore::Task::Scout || shunned_.has(chore_.place.centre())) {
            chore_ = stroll(scene);
        }
        if (chore_.task == Chore::Task::Fight) trackFoe(scene);
    }

    [[nodiscard]] Chore stroll(const Scene& scene) {
        const Vec2 spot = scene.own->motion.position + directionOf(random_.between(0, 360)) * viewSize.y / 2;
        return {.task = Chore::Task::Scout, .place = Box::around(scene.grid.bounds().nearestTo(spot), tileSize)};
    }

    /// Whether the chore is a search that has found nothing, or has long brought neither headway nor credit.
    bool fruitless(const Scene& scene) {
        const Vec2 here = scene.own->motion.position;
        const RosterEntry* entry = ownEntry(scene);
        const Tally tally = entry != nullptr ? entry->tally : Tally{};
        const bool progressed =
            chore_.task == Chore::Task::Wait || tally != progress_.tally || !within(here, progress_.position, headway);
        const bool overdue = !progressed && std::abs(scene.now - progress_.tick) > patienceTicks;
        if (progressed || overdue) progress_ = {scene.now, here, tally};
        return overdue || (chore_.task == Chore::Task::Scout && chore_.reachedFrom(here) && !victim_);
    }

    /// Moves a fight's place to where its foe is now. False if the foe is no longer seen.
    bool trackFoe(const Scene& scene) {
        const auto foe = std::ranges::find(around_.foes(), chore_.foe, &Foe::serial);
        if (foe == around_.foes().end()) return false;
        chore_.place = Box::around(foe->position, 0);
        chore_.reach = foe->exposed ? foe->girth + spacing(scene) * 1.5F : 0;
        return true;
    }

    /// Well inside the reach of its own blows, since it gives way to where foes will be; or, when hurt, of its shots.
    [[nodiscard]] float spacing(const Scene& scene) const {
        const float close = scene.rules[strike_].reach * 0.52F;
        return hurt_ ? std::max(close, std::min(scene.rules[shoot_].reach * 0.6F, 150.0F)) : close;
    }

    void findWay(const Scene& scene) {
        const Vec2 here = scene.own->motion.position;
        if (chore_.reachedFrom(here)) return route_.clear();
        const Body body{scene.rules[scene.rules.player.kind].radius, Traffic::Friend};
        const Vec2 goal = chore_.place.centre();
        // A foe across water can still be shot from the bank.
        const float reach = chore_.task == Chore::Task::Fight ? 6 * tileSize : chore_.reach;
        if (route_.lead(*wayfinder_, scene.grid, body, here, goal, distance(goal, chore_.place.min) + reach)) return;
        shunned_.add(goal, scene.now);
        planned_.reset();
    }

    std::optional<Order> nextOrder(const Scene& scene) {
        if (ordered_ && std::abs(scene.now - *ordered_) < orderTicks) return std::nullopt;
        const std::optional<Order> order = dueOrder(scene);
        if (order) ordered_ = scene.now;
        return order;
    }

    std::optional<Order> dueOrder(const Scene& scene) {
        if (!scene.own->offers.empty()) return PickOrder{choosePick(scene.rules, *scene.own, random_)};
        if (chore_.task == Chore::Task::Build && chore_.reachedFrom(scene.own->motion.position)) {
            if (!whyNotBuild(scene, chore_.order)) return chore_.order;
        }
        const RosterEntry* entry = ownEntry(scene);
        if (!scene.standing.features.nights || scene.standing.phase != Phase::Day || entry == nullptr) return {};
        const bool ready = readyForNight(scene, chore_);
        if (ready != entry->ready) return ReadyOrder{ready};
        return std::nullopt;
    }

    [[nodiscard]] static float strideOf(const Scene& scene) { return scene.own->abilities.speed * tickSeconds; }

    void walk(const Scene& scene, PlayerInput& input) {
        const Vec2 here = scene.own->motion.position;
        const bool arrived = chore_.reachedFrom(here);
        input.use = chore_.task == Chore::Task::Work && arrived;
        if (step_) {
            input.setMove(step_->direction);
            input.dash = std::exchange(step_->dash, false);
        } else if (!arrived) {
            input.setMove(route_.heading(here, strideOf(scene)));
        }
    }

    void attack(const Scene& scene, PlayerInput& input) const {
        const Vec2 here = scene.own->motion.position;
        // Attacking stops the work, which a foe that is still far off is not worth.
        if (!victim_ || (input.use && victim_->distance > undisturbed)) {
            if (input.use) input.setAim(angleOf(chore_.place.centre() - here));
            return;
        }
        const Weapon& shoot = scene.rules[shoot_];
        const Vec2 target = around_.positionOf(*victim_, scene.now);
        const Vec2 meeting = interception(here, scene.rules[shoot.projectile].speed, target, victim_->velocity);
        input.strike = within(here, target, scene.rules[strike_].reach + victim_->girth);
        input.shoot = within(here, meeting, shoot.reach + victim_->girth);
        input.setAim(angleOf(meeting - here) + wobble_);
    }

    struct Progress {
        Tick tick{};
        Vec2 position;
        Tally tally;
    };

    Random random_;
    int untilLook_;
    std::shared_ptr<Wayfinder> wayfinder_;

    Surroundings around_;
    bool hurt_ = false;
    WeaponId strike_{};
    WeaponId shoot_{};
    std::optional<Foe> victim_;
    float wobble_ = 0;
    std::optional<Footstep> step_;

    Chore chore_;
    Route route_;
    Shunned shunned_;
    Progress progress_;
    std::optional<Tick> planned_;
    std::optional<Tick> ordered_;
};

Pilot::Pilot(std::uint64_t seed, std::shared_ptr<Wayfinder> wayfinder)
    : mind_(std::make_unique<Mind>(seed, wayfinder ? std::move(wayfinder) : std::make_shared<Wayfinder>())) {}
Pilot::Pilot(Pilot&&) noexcept = default;
Pilot& Pilot::operator=(Pilot&&) noexcept = default;
Pilot::~Pilot() = default;

bool Pilot::looksNext() const { return mind_->looksNext(); }
PilotMove Pilot::move(const Scene& scene) { return mind_->move(scene); }

} // namespace stockade
