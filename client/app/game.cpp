// The client's frame.
//
//     devices -> input -> prediction (own character) -> send
//     receive -> confirmed state -> reconciliation; interpolation (all else) -> scene -> cues -> render, audio, UI
//
// In time, receiving comes first, so that the frame's input is predicted from the newest confirmed state.
//
// Input is read and predicted before the scene is made, so a key press shows in the picture of the same frame, whatever
// the server's distance. Drawing and sound only read the scene and its cues, so they work alike for a replay.

#include "client/app/game.hpp"

#include <SFML/Window/Clipboard.hpp>

#include <utility>

namespace stockade {
namespace {

float shareOf(int perCent) { return static_cast<float>(perCent) / 100; }

} // namespace

Game::Game(const Launch& launch, Profile& profile)
    : profile_(profile), windowFlag_(launch.window), displayBefore_(profile.preferences.display),
      trace_(launch.trace.empty() ? std::nullopt : std::optional<FrameTrace>(launch.trace)),
      screens_(launch, profile, art_, display_.resolutions()) {}

void Game::frame(Instant now, float seconds) {
    applyPreferences();
    const DeviceInput devices = pollDevices(seconds);
    handleEvents(devices, now);
    if (quitting()) return;

    const PlayerInput input = screens_.inMatch() ? screens_.match().playerInput(devices) : PlayerInput{};
    screens_.updateSession(now, input); // Receives, predicts, sends, interpolates: client/link/link.cpp.
    screens_.takeScene(seconds, feedback_);
    for (const std::string& notice : modMedia_.follow(screens_.media())) screens_.notify("Mods", notice);

    display_.window().clear();
    if (screens_.inMatch()) {
        MatchPresenter& match = screens_.match();
        const std::span<const Cue> cues = match.findCues();
        match.drawWorld(display_.window(), display_.size(), cues, seconds);
        audio_.playMatch(match.scene(), cues, match.viewCentre(), seconds);
    } else {
        backdrop_.draw(display_.window(), display_.size(), seconds);
        audio_.playMenu(seconds);
    }
    drawInterface(devices);
    present(devices);
    screens_.autosaveProfile(seconds);
}

void Game::applyPreferences() {
    Preferences& chosen = profile_.preferences;
    if (const std::optional<Resolution> size = display_.takeResize(); size && !windowFlag_) chosen.windowSize = size;
    if (chosen.display.resolution != displayBefore_.resolution) chosen.windowSize.reset();
    if (std::exchange(displayBefore_, chosen.display) != chosen.display) windowFlag_.reset();
    const DisplayChoice display =
        windowFlag_ ? DisplayChoice{windowFlag_, false, chosen.display.verticalSync} : chosen.display;
    const sf::WindowHandle before = display_.window().getSystemHandle();
    const std::optional<Resolution> dragged = windowFlag_ ? std::nullopt : chosen.windowSize;
    if (const std::optional<std::string> note = display_.apply(display, dragged)) screens_.notify("Display", *note);
    if (display_.window().getSystemHandle() != before) devices_.releaseAll();
    audio_.setVolumes({shareOf(chosen.volume), shareOf(chosen.effectsVolume), shareOf(chosen.musicVolume)});
}

DeviceInput Game::pollDevices(float seconds) {
    devices_.setScale(ui::pixelsPerUnit(display_.size(), profile_.preferences.interfaceSize));
    for (sf::Event event{}; display_.window().pollEvent(event);) devices_.take(event);
    const std::vector<Keystroke> strokes = display_.keyboard().poll();
    devices_.setLayout(display_.keyboard().layout());
    for (const Keystroke& stroke : strokes) devices_.take(stroke);
    gamepads_.poll(devices_);
    canvas_.keyLabels = devices_.labels();
    canvas_.resize(display_.size(), ui::pixelsPerUnit(display_.size(), profile_.preferences.interfaceSize));
    return devices_.collect(seconds);
}

void Game::handleEvents(const DeviceInput& devices, Instant now) {
    Preferences& preferences = profile_.preferences;
    for (const ui::InputEvent& event : devices.events) {
        if (event.key == "F11"_key && !event.repeated && !preferences.bindings.actionOf(event.key)) {
            preferences.display.fullscreen = !preferences.display.fullscreen;
        }
        if (screens_.inMatch()) {
            screens_.match().screen().handle(canvas_, event, feedback_);
        } else {
            screens_.showMenu(canvas_, event, feedback_);
        }
        screens_.carryOutRequest(now);
        if (quitting()) return;
    }
    if (devices.closed) screens_.ask(ui::QuitRequest{});
    screens_.carryOutRequest(now);
}

void Game::drawInterface(const DeviceInput& devices) {
    feedback_.caret.reset();
    canvas_.begin(display_.window());
    if (screens_.inMatch()) {
        screens_.match().drawInterface(canvas_, devices.endOfFrame, feedback_);
    } else {
        screens_.showMenu(canvas_, devices.endOfFrame, feedback_);
    }
    canvas_.end();
}

/// Shows the picture, and carries out what the interface asked for during the frame.
void Game::present(const DeviceInput& devices) {
    display_.window().display();
    display_.setTitle(screens_.screenName());
    display_.showCrosshair(screens_.inMatch() && screens_.match().screen().aimsWithPointer());
    const float scale = ui::pixelsPerUnit(display_.size(), profile_.preferences.interfaceSize);
    display_.keyboard().setCaret(feedback_.caret ? std::optional(*feedback_.caret * scale) : std::nullopt);
    if (trace_) trace(devices);
    if (feedback_.sound) audio_.play(*feedback_.sound);
    if (const std::optional<std::string>& text = feedback_.clipboard) {
        sf::Clipboard::setString(sf::String::fromUtf8(text->begin(), text->end()));
    }
    feedback_ = {};
}

void Game::trace(const DeviceInput& devices) {
    TracedFrame frame{devices.endOfFrame.seconds, screens_.screenName()};
    for (const ui::InputEvent& event : devices.events) {
        // Keys pressed on a page are left out, since they may spell a password.
        if (event.key != Key::None && !event.repeated && frame.screen == "Playing") {
            frame.pressed.push_back(nameOf(event.key));
        }
    }
    if (screens_.inMatch()) frame.scene = &screens_.match().scene();
    trace_->add(frame);
}

} // namespace stockade
