#pragma once

#include "client/render/batching/mesh.hpp"

#include <algorithm>

namespace stockade {

/// Text in the world, drawn over all else.
struct Label {
    enum class Align : std::uint8_t { Centre, Left };

    std::string text; ///< UTF-8, on one line.
    Vec2 position;    ///< On its baseline.
    Paint paint;
    float size = 12; ///< World pixels.
    Align align = Align::Centre;

    /// An estimate, made without the font.
    [[nodiscard]] float width() const {
        float ems = 0;
        for (const char each : text) {
            // In UTF-8, the first bytes from 0xE3 up are those of Chinese, Japanese, Korean and emoji, which are wide.
            const auto byte = static_cast<unsigned char>(each);
            if ((byte & 0xC0U) != 0x80U) ems += byte >= 0xE3U ? 1 : 0.65F;
        }
        return ems * size;
    }
};

/// One picture of the world, ready for the graphics card.
struct Frame {
    Mesh ground;
    Mesh floor;  ///< What lies on the ground: shadows, stains and marks.
    Mesh bodies; ///< What stands, from north to south.
    Mesh air;    ///< Sparks, smoke and swings.
    Mesh signs;  ///< What is never darkened: bars, pings and the overlay.
    std::vector<Label> labels;

    /// The layers from the bottom up. Each takes one draw call, and the labels one more.
    [[nodiscard]] std::array<const Mesh*, 5> layers() const { return {&ground, &floor, &bodies, &air, &signs}; }
    [[nodiscard]] int drawCalls() const {
        int calls = labels.empty() ? 0 : 1;
        for (const Mesh* layer : layers()) calls += layer->vertices().empty() ? 0 : 1;
        return calls;
    }
    void clear() {
        for (Mesh* layer : {&ground, &floor, &bodies, &air, &signs}) layer->clear();
        labels.clear();
    }
};

} // namespace stockade
