#include "client/render/effects/particles.hpp"

#include "shared/math/angle.hpp"

#include <algorithm>

namespace stockade {

void ParticleSystem::add(const Particle& particle) {
    if (particles_.size() < maxParticles) particles_.push_back(particle);
}

void ParticleSystem::burst(const Particle& pattern, int count, float speed) {
    for (int made = 0; made < count; ++made) {
        Particle particle = pattern;
        const Vec2 heading = directionOf(random_.between(0, 360));
        particle.velocity = Vec2{heading.x, heading.y * 0.7F} * (speed * random_.between(0.35F, 1));
        particle.angle = random_.between(0, 360);
        particle.rise *= random_.between(0.5F, 1);
        particle.spin *= random_.between(-1, 1);
        particle.size *= random_.between(0.7F, 1.15F);
        particle.life *= random_.between(0.7F, 1);
        add(particle);
    }
}

void ParticleSystem::advance(float seconds) {
    for (Particle& particle : particles_) {
        particle.age += seconds;
        particle.rise -= particle.gravity * seconds;
        particle.height = std::max(particle.height + particle.rise * seconds, 0.0F);
        if (particle.gravity > 0 && particle.height <= 0) continue;
        particle.position += particle.velocity * seconds;
        particle.velocity = particle.velocity / (1 + 3 * seconds);
        particle.angle += particle.spin * seconds;
    }
    std::erase_if(particles_, [](const Particle& particle) { return particle.age >= particle.life; });
}

void ParticleSystem::light(Lighting& lighting) const {
    for (const Particle& flash : particles_) {
        if (flash.lightRadius > 0)
            lighting.addLight(flash.position, flash.lightRadius, flash.light, 1 - flash.age / flash.life);
    }
}

void ParticleSystem::paint(const DrawContext& context) const {
    const Box near = context.view.grown(2 * tileSize);
    for (const Particle& particle : particles_) {
        if (!near.contains(particle.position)) continue;
        const float share = particle.age / particle.life;
        SpriteTransform transform =
            SpriteTransform::along(particle.position - Vec2{0, particle.height}, directionOf(particle.angle),
                                   particle.size * (1 + particle.growth * share));
        transform.across = transform.across * particle.side;
        if (particle.springs) transform.down = transform.down * std::min({8 * share, 3 * (1 - share), 1.0F});
        const bool shines = particle.paint.alpha <= 0 || particle.springs;
        const Paint light = shines ? Paint{} : context.lighting.onCreatureAt(particle.position);
        context.frame.air.add(*particle.sprite, transform, particle.paint * light * std::min(2.5F * (1 - share), 1.0F));
    }
}

} // namespace stockade
