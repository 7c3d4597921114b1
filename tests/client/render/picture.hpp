#pragma once

#include "client/render/world/frame_builder.hpp"
#include "shared/os/folders.hpp"
#include "tests/client/test_scene/test_scene.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace stockade {

/// One use of a sprite in a frame.
struct Stamp {
    std::size_t order = 0; ///< Later ones cover earlier ones.
    Vec2 centre;
    sf::Color colour;
};

/// A test that draws its scene, and asks which sprites the frame holds.
class Picture : public testing::Test, protected TestScene {
protected:
    const Frame& draw(float seconds = tickSeconds) {
        const std::vector<Cue> cues = advance();
        frame = &builder_.build({scene(), view, seconds, cues, ghost, {}, overlay, scale});
        return *frame;
    }

    [[nodiscard]] std::vector<Stamp> stampsOf(std::string_view name) const {
        const Sprite* sprite = atlas.find(name);
        if (sprite == nullptr) throw std::invalid_argument("no sprite is named " + std::string(name));
        std::vector<Stamp> stamps;
        std::size_t order = 0;
        for (const Mesh* layer : frame->layers()) {
            for (auto quad = layer->vertices(); !quad.empty(); quad = quad.subspan(6), ++order) {
                if (!sprite->texels.contains({quad[0].texCoords.x, quad[0].texCoords.y})) continue;
                const sf::Vector2f centre = (quad[0].position + quad[2].position) / 2.0F;
                stamps.push_back({order, {centre.x, centre.y}, quad[2].color});
            }
        }
        return stamps;
    }
    [[nodiscard]] std::size_t count(std::string_view name) const { return stampsOf(name).size(); }
    [[nodiscard]] Stamp first(std::string_view name) const { return stampsOf(name).at(0); }
    [[nodiscard]] bool says(std::string_view text) const {
        return std::ranges::count(frame->labels, text, &Label::text) > 0;
    }

    Atlas atlas{assetFolder() / "art/atlas.txt"};
    Box view = Box::around(middle, viewSize / 2);
    std::optional<BuildGhost> ghost;
    Overlay overlay;
    float scale = 1;
    const Frame* frame = nullptr;

private:
    FrameBuilder builder_{atlas};
};

} // namespace stockade
