#include "client/render/world_renderer.hpp"

#include "client/render/text/labels.hpp"
#include "client/render/world/frame_builder.hpp"

#include <SFML/Graphics/RenderTarget.hpp>

namespace stockade {

struct WorldRenderer::Parts {
    const Art& art;
    FrameBuilder builder{art.atlas()};
    Mesh letters;
};

WorldRenderer::WorldRenderer(const Art& art) : parts_(std::make_unique<Parts>(art)) {}

WorldRenderer::~WorldRenderer() = default;

void WorldRenderer::draw(sf::RenderTarget& target, FrameInput input) {
    const Vec2 size = input.view.max - input.view.min;
    input.scale = static_cast<float>(target.getSize().x) / size.x;
    const Frame& frame = parts_->builder.build(input);
    const sf::View before = target.getView();
    target.setView(sf::View({input.view.min.x, input.view.min.y, size.x, size.y}));
    const auto send = [&](const Mesh& mesh, const sf::RenderStates& states) {
        if (mesh.vertices().empty()) return;
        target.draw(mesh.vertices().data(), mesh.vertices().size(), sf::Triangles, states);
    };
    for (const Mesh* layer : frame.layers()) send(*layer, parts_->art.states());
    Typesetter& typesetter = parts_->art.typesetter();
    layOutLabels(parts_->letters, frame.labels, typesetter, input.scale);
    send(parts_->letters, &typesetter.texture());
    target.setView(before);
}

} // namespace stockade
