#include "client/ui/hud/replay_bar.hpp"

#include "client/ui/widgets/theme.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr double seekSeconds = 5;

void drawPlayOrPause(Canvas& canvas, Vec2 centre, bool paused) {
    if (paused) {
        fillPointer(canvas, centre, {11, 0}, gold);
        return;
    }
    for (const float side : {-5.0F, 5.0F}) fillBox(canvas, Box::around(centre + Vec2{side, 0}, {3, 9}), 1, cream);
}

} // namespace

Playback showReplayBar(Gui& gui, Playback playback) {
    Canvas& canvas = gui.canvas;
    Box screen = canvas.bounds().grown(-12);
    Box plate = centredIn(cutBottom(screen, 76), {widestBar, 76});
    drawPlate(canvas, plate);
    plate = inset(plate, 12, 7);
    const bool ended = playback.position >= playback.length;
    const bool still = playback.paused || ended;
    const bool pad = canvas.keyLabels.padInUse;
    drawPrompt(canvas,
               fmt::format("{} {}    {}", pad ? "{Pad A}" : "{Space}", still ? "Play" : "Pause",
                           pad ? "{Pad Left}{Pad Right} Seek    {Pad Up}{Pad Down} Speed    {Pad X} Start again    "
                                 "{Pad Start} Menu"
                               : "{Left}{Right} Seek    {Up}{Down} Speed    {Home} Start again    {Escape} Menu"),
               cutBottom(plate, 26).centre(), {13, oldParchment});
    const Box toggle = cutLeft(plate, 30, 6);
    const Box speed = cutRight(plate, 70);
    const Box time = cutRight(plate, 120, spacing);
    const auto clicked = [&](Box box) { return gui.pressed("Left Click"_key) && box.contains(gui.event.pointer); };

    if (gui.take(Command::Accept) || clicked(toggle)) {
        playback.paused = !still;
        if (ended) playback.position = 0;
    }
    if (gui.take(Command::Up)) playback.speed *= 2;
    if (gui.take(Command::Down)) playback.speed /= 2;
    if (clicked(speed)) playback.speed = playback.speed >= 8 ? 0.5F : playback.speed * 2;
    playback.position += gui.takeSideways() * seekSeconds * (gui.event.shifted ? 12 : 1);
    if (gui.pressed("Home"_key) || gui.pressed("Pad X"_key)) playback.position = 0;
    if (gui.pressed("End"_key)) playback.position = playback.length;
    if (gui.interact(plate).dragged && (gui.event.pointed || clicked(plate))) {
        playback.position = playback.length * (gui.event.pointer.x - plate.min.x) / widthOf(plate);
    }
    playback.position = std::clamp(playback.position, 0.0, playback.length);

    const auto share = static_cast<float>(playback.position / std::max(playback.length, 0.001));
    drawPlayOrPause(canvas, toggle.centre(), still);
    drawBar(canvas, inset(plate, 0, 12), share, gold);
    fillDisc(canvas, {plate.min.x + widthOf(plate) * share, plate.centre().y}, 8, {cream, oldParchment});
    label(canvas,
          fmt::format("{} / {}", clockTime(static_cast<float>(playback.position)),
                      clockTime(static_cast<float>(playback.length))),
          time, lightText, Align::Right);
    label(canvas, fmt::format("× {:g}", playback.speed), speed, lightText.in(gold), Align::Right);
    return playback;
}

} // namespace stockade::ui
