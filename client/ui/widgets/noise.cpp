#include "client/ui/widgets/noise.hpp"

#include "shared/math/random.hpp"

namespace stockade::ui {

float smoothNoise(Vec2 at, int period) {
    const Vec2 cell{std::floor(at.x), std::floor(at.y)};
    const auto lattice = [&](int right, int down) {
        const auto wrapped = [period](float whole, int step) {
            return static_cast<std::uint64_t>((static_cast<int>(whole) + step + period) % period);
        };
        return Random(wrapped(cell.x, right) << 32U | wrapped(cell.y, down)).fraction();
    };
    const auto blend = [](float from, float to, float share) {
        return from + (to - from) * share * share * (3 - 2 * share);
    };
    const Vec2 inside = at - cell;
    return blend(blend(lattice(0, 0), lattice(1, 0), inside.x), blend(lattice(0, 1), lattice(1, 1), inside.x),
                 inside.y);
}

Picture grainPicture(Grain grain) {
    constexpr int side = 256;
    Picture picture{side, side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Vec2 at = Vec2{static_cast<float>(x), static_cast<float>(y)} / side;
            const auto octave = [at](int bumps) { return smoothNoise(at * static_cast<float>(bumps), bumps); };
            // Wood is noise drawn out along the plank, and bent a little; paper is blotches under fibres.
            const float streaks = smoothNoise({at.x * 4, at.y * 96 + octave(4) * 5}, 4) * 0.4F +
                                  smoothNoise({octave(2) * 2, at.y * 64 + octave(3) * 4}, 64) * 0.6F;
            const float stain = grain == Grain::Wood    ? streaks * 0.3F
                                : grain == Grain::Paper ? (octave(4) + octave(16) * 0.6F + octave(128) * 0.6F) * 0.04F
                                                        : 0;
            picture.pixels.push_back(white.mixed(Colour::of(0x281400), stain));
        }
    }
    return picture;
}

} // namespace stockade::ui
