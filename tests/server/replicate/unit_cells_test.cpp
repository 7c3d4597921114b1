#include "server/replicate/snapshots/interest_area.hpp"
#include "server/replicate/snapshots/quantised_world.hpp"
#include "shared/math/random.hpp"

#include <gtest/gtest.h>

#include <set>

namespace stockade {
namespace {

/// A crowd, and a viewer who searches it for arrivals after some of its captures.
class ArrivalRig {
public:
    explicit ArrivalRig(std::uint64_t seed) : random(seed) {
        for (std::uint32_t index = 0; index < 600; ++index) units.push_back(newUnit(index));
    }

    Random random;
    Vec2 focus{1000, 1000};
    std::vector<UnitSighting> units;
    std::set<std::uint32_t> hidden; ///< By index.

    UnitSighting newUnit(std::uint32_t index) {
        return {.serial = Serial{++serials_}, .index = index, .position = focus + offsetWithin(900)};
    }

    Vec2 offsetWithin(float reach) { return {random.between(-reach, reach), random.between(-reach, reach)}; }

    void capture() {
        seen_ = units;
        std::erase_if(seen_, [&](const UnitSighting& unit) { return hidden.contains(unit.index); });
        // The second area is another viewer's, which keeps the units there in sight.
        const std::array areas{InterestArea(focus, grid_).exit, InterestArea(farPlace, grid_).exit};
        world_.capture(Tick{world_.captureNumber()}, seen_, areas);
    }

    /// Expects the search to list all that have arrived since the last, and none from outside. Gives their number.
    std::size_t search() {
        const QuantisedRect area = InterestArea(focus, grid_).entry;
        std::vector<std::uint32_t> listed;
        const std::uint32_t capturesAgo = world_.captureNumber() - std::exchange(lastCapture_, world_.captureNumber());
        world_.cells().listNewIn(area, {std::exchange(lastArea_, area), capturesAgo}, listed);

        const std::set<Serial> known = std::exchange(inside_, {});
        std::size_t listedInside = 0;
        for (const UnitSighting& unit : seen_) {
            if (!area.contains(stepsOf(unit.position.x), stepsOf(unit.position.y))) continue;
            inside_.insert(unit.serial);
            const bool isListed = std::ranges::find(listed, unit.index) != listed.end();
            EXPECT_TRUE(isListed || known.contains(unit.serial)) << "unit " << unit.index;
            listedInside += isListed ? 1 : 0;
        }
        EXPECT_EQ(listedInside, listed.size());
        return listed.size();
    }

    [[nodiscard]] std::size_t inView() const { return inside_.size(); }

    /// Where the 16 bits of a pose are the same as at the first focus.
    static constexpr Vec2 farPlace{1000 + 32'768, 1000};

private:
    std::uint32_t serials_ = 0;
    Grid grid_{1100, 100};
    QuantisedWorld world_{grid_};
    std::vector<UnitSighting> seen_;
    std::set<Serial> inside_;
    std::optional<QuantisedRect> lastArea_;
    std::uint32_t lastCapture_ = 0;
};

TEST(UnitCells, MissNoArrivalHoweverUnitsAndTheViewerMove) {
    for (std::uint64_t seed = 1; seed <= 6 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        ArrivalRig rig(seed);
        std::vector<Vec2> velocities;
        while (velocities.size() < rig.units.size()) velocities.push_back(rig.offsetWithin(16));
        for (int round = 0; round < 80; ++round) {
            for (UnitSighting& unit : rig.units) {
                unit.position += velocities[unit.index];
                if (rig.random.chance(0.01F)) unit.serial = rig.newUnit(0).serial;
                if (rig.random.chance(0.02F)) unit.position = rig.newUnit(0).position;
                if (rig.random.chance(0.02F) && rig.hidden.erase(unit.index) == 0) rig.hidden.insert(unit.index);
            }
            rig.focus += rig.offsetWithin(rig.random.chance(0.05F) ? 200 : 10);
            rig.capture();
            if (rig.random.chance(0.5F)) rig.search();
        }
    }
}

TEST(UnitCells, ListFewOfACrowdThatOnlyStrolls) {
    ArrivalRig rig(1);
    rig.capture();
    const std::size_t atFirst = rig.search();
    EXPECT_EQ(atFirst, rig.inView());
    for (UnitSighting& unit : rig.units) unit.position += rig.offsetWithin(5);
    rig.capture();
    EXPECT_LT(rig.search() * 10, rig.inView());
}

TEST(UnitCells, AlwaysListAPlayersArrowSinceALoadedServerMayHaveLeftItOut) {
    ArrivalRig rig(1);
    rig.units = {{.serial = Serial{1}, .index = 0, .position = rig.focus, .player = PlayerId{}, .state = State::Fly},
                 {.serial = Serial{2}, .index = 1, .position = rig.focus, .player = PlayerId{}}};
    rig.capture();
    EXPECT_EQ(rig.search(), 2U);
    rig.capture();
    EXPECT_EQ(rig.search(), 1U);
    rig.units[0].player = PlayerId::None;
    rig.capture();
    EXPECT_EQ(rig.search(), 1U) << "and once more when its owner has left";
}

TEST(UnitCells, ListUnitsThatJumpByJustWhatAPoseCannotShow) {
    ArrivalRig rig(1);
    const Vec2 jump = ArrivalRig::farPlace - rig.focus;
    for (UnitSighting& unit : rig.units) unit.position += jump;
    rig.capture();
    EXPECT_EQ(rig.search(), 0U);
    for (UnitSighting& unit : rig.units) unit.position -= jump;
    rig.capture();
    EXPECT_GT(rig.search(), 100U);
}

TEST(UnitCells, ListAllAfterTheViewerJumpsByJustWhatAPoseCannotShow) {
    ArrivalRig rig(1);
    for (UnitSighting& unit : rig.units) unit.position += ArrivalRig::farPlace - rig.focus;
    rig.capture();
    EXPECT_EQ(rig.search(), 0U);
    rig.focus = ArrivalRig::farPlace;
    rig.capture();
    EXPECT_GT(rig.search(), 100U);
}

} // namespace
} // namespace stockade
