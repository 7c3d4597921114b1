#pragma once

#include "client/profile/progress/map_overview.hpp"
#include "client/ui/widgets/canvas.hpp"

namespace stockade::ui {

/// Draws a map overview in ink and water colour. The painted ground is cached until it changes.
class PaperMap {
public:
    /// Draws it as large as fits in the space. Gives the box that the map itself covers.
    Box draw(Canvas& canvas, const MapOverview& overview, Box space);

private:
    MapOverview ground_;
    std::shared_ptr<const Picture> painting_;
};

/// A loose sheet as large as the screen allows, with a title and a compass. Gives the space for a map, and cuts a
/// strip off its bottom for a legend.
Box drawMapSheet(Canvas& canvas, std::string_view title, float age, Box& legend);

} // namespace stockade::ui
