#include "client/ui/widgets/canvas.hpp"

#include <algorithm>

namespace stockade::ui {

float pixelsPerUnit(Vec2 windowSize, int interfaceSize) {
    constexpr float usualHeight = 800;
    const float usual = std::max(1.0F, windowSize.y / usualHeight);
    return std::min({usual * static_cast<float>(interfaceSize) / 100, windowSize.x / Canvas::minSize.x,
                     windowSize.y / Canvas::minSize.y});
}

} // namespace stockade::ui
