#pragma once

#include "client/ui/widgets/long_list.hpp"
#include "shared/world/chronicle.hpp"
#include "shared/world/view/scene.hpp"

namespace stockade::ui {

/// How the match went, in a sentence or two.
[[nodiscard]] std::string storyOf(const Scene& scene, const Chronicle& chronicle);

/// The story in words, the chart, and the list of moments. The chosen moment is marked on the chart, and pointing at
/// the chart chooses the nearest.
class MatchStory {
public:
    void show(Gui& gui, Box space, const Scene& scene, const Chronicle& chronicle);

private:
    LongList moments_;
};

} // namespace stockade::ui
