#pragma once

#include "client/link/link_figures.hpp"
#include "client/ui/widgets/canvas.hpp"

#include <deque>

namespace stockade::ui {

/// The last twelve seconds of the frame time and of the link's figures.
class NetGraphs {
public:
    static constexpr Vec2 size{232, 312};

    /// Call it each frame, shown or not, so that there is a past to look at when something goes wrong.
    void record(float frameSeconds, const LinkGauges& gauges);
    void draw(Canvas& canvas, Box box) const;

private:
    using Sample = std::array<float, 7>;

    std::deque<Sample> samples_;
    Sample worst_{}; ///< Since the last sample, so that one bad frame is not lost between two.
    float sinceSample_ = 0;
};

} // namespace stockade::ui
