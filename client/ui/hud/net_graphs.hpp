#pragma once

#include "client/link/link_figures.hpp"
#include "client/ui/widgets/canvas.hpp"

#include <deque>

namespace stockade::ui {

/// Graphs of the last twelve seconds of frame time and network statistics.
class NetGraphs {
public:
    static constexpr Vec2 size{232, 312};

    /// Call it each frame, even while hidden, so that the graphs open with their history.
    void record(float frameSeconds, const LinkGauges& gauges);
    void draw(Canvas& canvas, Box box) const;

private:
    using Sample = std::array<float, 7>;

    std::deque<Sample> samples_;
    Sample worst_{}; ///< The maxima since the last sample, so that one bad frame still shows.
    float sinceSample_ = 0;
    bool relayed_ = false;
};

} // namespace stockade::ui
