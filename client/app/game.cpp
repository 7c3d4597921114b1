#include "client/app/game.hpp"

#include "client/app/window/desktop.hpp"
#include "client/ui/menus/loading.hpp"
#include "client/ui/menus/error_dialogs.hpp"
#include "client/ui/menus/title_page.hpp"
#include "client/ui/widgets/text.hpp"
#include "shared/text/player_text.hpp"

#include <SFML/Window/Clipboard.hpp>
#include <fmt/core.h>

#include <algorithm>

namespace stockade {
namespace {

/// The seconds of settings and progress that a crash can cost. Saving waits for the disk, so play is seldom held up.
constexpr float savingPeriod = 2;
constexpr float savingPeriodInPlay = 60;

float shareOf(int perCent) { return static_cast<float>(perCent) / 100; }

} // namespace

Game::Game(const Launch& launch, Profile& profile)
    : launch_(launch), profile_(profile),
      trace_(launch.trace.empty() ? std::nullopt : std::optional<FrameTrace>(launch.trace)),
      lobby_{.profile = profile,
             .matches = matches_,
             .ask = [this](ui::Wish wish) { wish_ = std::move(wish); },
             .maps = [this]() -> const std::vector<ui::MapListing>& { return catalogue_.maps(); },
             .servers = [this] { return listServers(); },
             .resolutions = display_.resolutions(),
             .loginName = ui::titled(loginName())},
      chosenDisplay_(profile.preferences.display), byFlags_(launch.wish.has_value()) {
    menu_.open<ui::TitlePage>(lobby_);
    if (launch.wish) begin(*launch.wish, Instant::clock::now());
    saveProfile();
}

void Game::tell(const std::string& title, const std::string& text) {
    fmt::print(stderr, "stockade: {}\n", text);
    if (stage_) return stage_->screen().notify(text);
    notices_.push_back({title, text});
}

bool Game::saveProfile() {
    sinceSaved_ = 0;
    const bool saved = profile_.save();
    for (const std::string& complaint : profile_.takeComplaints()) tell("Trouble with a file", complaint);
    return saved;
}

std::vector<ui::ServerListing> Game::listServers() {
    if (!servers_) servers_.emplace(profile_.progress.servers);
    return servers_->update(Instant::clock::now());
}

void Game::applyPreferences() {
    const Preferences& chosen = profile_.preferences;
    if (chosen.display != chosenDisplay_) launch_.window.reset();
    const DisplayChoice display =
        launch_.window ? DisplayChoice{launch_.window, false, chosen.display.verticalSync} : chosen.display;
    const sf::WindowHandle before = display_.window().getSystemHandle();
    if (const std::optional<std::string> note = display_.apply(display)) tell("Display", *note);
    if (display_.window().getSystemHandle() != before) devices_.releaseAll();
    audio_.setVolumes({shareOf(chosen.volume), shareOf(chosen.effectsVolume), shareOf(chosen.musicVolume)});
}

Doings Game::readDevices(float seconds) {
    devices_.setScale(ui::pixelsPerUnit(display_.size(), profile_.preferences.interfaceSize));
    for (sf::Event event{}; display_.window().pollEvent(event);) devices_.take(event);
    canvas_.resize(display_.size(), ui::pixelsPerUnit(display_.size(), profile_.preferences.interfaceSize));
    return devices_.collect(seconds);
}

void Game::showLobby(const ui::Gesture& gesture) {
    if (!session_) {
        for (ui::Question& notice : std::exchange(notices_, {})) menu_.open<ui::Dialog>(std::move(notice));
        return menu_.show(canvas_, gesture, feedback_);
    }
    ui::Gui gui(canvas_, gesture, loadingFocus_, feedback_);
    if (ui::showLoading(gui, session_->heading(), session_->step(), session_->progress())) leave();
}

void Game::handle(const ui::Gesture& gesture) {
    if (gesture.key == "F11"_key && !gesture.repeated && !profile_.preferences.bindings.actionOf(gesture.key)) {
        profile_.preferences.display.fullscreen = !profile_.preferences.display.fullscreen;
    }
    if (inMatch()) return stage_->screen().handle(canvas_, gesture, feedback_);
    showLobby(gesture);
}

void Game::begin(const ui::Wish& wish, Instant now) {
    const std::string& chosen = launch_.name.empty() ? profile_.preferences.name : launch_.name;
    const Entrant entrant{profile_, cleanName(chosen.empty() ? lobby_.loginName : chosen), launch_.record};
    try {
        if (const auto* play = std::get_if<ui::PlayWish>(&wish)) session_.emplace(*play, entrant, matches_);
        if (const auto* join = std::get_if<ui::JoinWish>(&wish)) session_.emplace(*join, entrant, now);
        if (const auto* replay = std::get_if<ui::ReplayWish>(&wish)) session_.emplace(*replay, entrant);
    } catch (const std::runtime_error& error) {
        fail(error);
    }
}

/// A host who leaves takes the server along, so they are asked first if anyone would mind.
bool Game::mayDepart(const ui::Wish& wish) {
    if (departing_ || !inMatch() || !session_->hosting()) return true;
    ui::MatchScreen& screen = stage_->screen();
    const auto guests = std::ranges::count_if(screen.view().scene->roster, [&](const RosterEntry& player) {
        return !player.computer && !player.away && &player != screen.view().self();
    });
    if (guests == 0) return true;
    screen.pages.open<ui::Dialog>(ui::endingForOthers(static_cast<int>(guests), [this, wish] {
        departing_ = true;
        wish_ = wish;
    }));
    return false;
}

void Game::grantWish(Instant now) {
    const std::optional<ui::Wish> wish = std::exchange(wish_, std::nullopt);
    if (!wish || !mayDepart(*wish)) return;
    over_ = std::holds_alternative<ui::QuitWish>(*wish);
    if (over_) return;
    leave();
    begin(*wish, now);
}

bool Game::leave() {
    stage_.reset();
    const std::optional<std::string> unsaved = session_ ? session_->close() : std::nullopt;
    session_.reset();
    byFlags_ = departing_ = false;
    if (unsaved) tell("The match was not saved", ui::asSentence(*unsaved));
    saveProfile();
    return !unsaved;
}

/// Called while the error is being handled.
void Game::fail(const std::exception& error) {
    if (byFlags_) throw;
    const bool played = stage_.has_value();
    leave();
    tell(played ? "The match has stopped" : "Cannot start", ui::asSentence(error.what()));
}

void Game::fail(const UnopenableMatch& error, Instant now) {
    ui::PlayWish wish = session_->playing().value_or(ui::PlayWish{});
    const bool byFlags = byFlags_;
    leave();
    if (wish.hosting) return notices_.push_back(ui::aboutDamagedHosting(lobby_, wish, error.what()));
    tell("The saved match cannot be opened", ui::aboutSetAside(error.what(), byFlags));
    if (!byFlags) return;
    byFlags_ = true;
    wish.resume = ui::Resume::Never;
    begin(wish, now);
}

void Game::fail(LinkFailure failure) {
    const std::optional<ui::JoinWish> wish = session_->joining();
    const bool played = stage_.has_value();
    if (byFlags_) status_ = 1;
    leave();
    fmt::print(stderr, "stockade: {}\n", failure.text);
    menu_.open(ui::pageForFailure(lobby_, std::move(failure), wish, played));
}

void Game::enterMatch() {
    stage_.emplace(*session_, lobby_, art_, audio_);
    for (ui::Question& notice : std::exchange(notices_, {})) stage_->screen().pages.open<ui::Dialog>(std::move(notice));
    menu_.clear();
    menu_.open<ui::TitlePage>(lobby_);
    if (session_->joining()) profile_.progress.rememberServer(toString(session_->joining()->address));
    servers_.reset();
    launch_.record.clear();
    byFlags_ = false;
    status_ = 0;
}

void Game::advance(Instant now, const Doings& doings) {
    try {
        session_->update(now, inMatch() ? stage_->steer(doings) : PlayerInput{});
    } catch (const UnopenableMatch& error) {
        return fail(error, now);
    } catch (const std::runtime_error& error) {
        return fail(error);
    }
    if (const Link* link = session_->link(); link != nullptr && link->state() == LinkState::Failed) {
        return fail(link->failure());
    }
    if (!stage_ && session_->feed() != nullptr && session_->feed()->scene()) enterMatch();
    for (const std::string& news : session_->takeNews()) tell("Saving", news);
    if (stage_) stage_->refresh(display_.size(), doings.rest.seconds, feedback_);
}

std::string Game::screenName() {
    if (!inMatch()) return session_ ? "Loading" : menu_.top()->title();
    const ui::MatchScreen& screen = stage_->screen();
    return screen.pages.top() != nullptr ? screen.pages.top()->title() : screen.view().live ? "Playing" : "Replay";
}

void Game::draw(const Doings& doings) {
    sf::RenderWindow& window = display_.window();
    window.clear();
    if (inMatch()) {
        stage_->drawWorld(window, doings.rest.seconds);
        canvas_.begin(window);
        stage_->drawInterface(canvas_, doings, feedback_);
    } else {
        audio_.hearMenu(doings.rest.seconds);
        backdrop_.draw(window, display_.size(), doings.rest.seconds);
        canvas_.begin(window);
        showLobby(doings.rest);
    }
    canvas_.end();
    window.display();
    display_.setTitle(screenName());
    display_.showCrosshair(inMatch() && stage_->screen().aimsWithPointer());
}

void Game::trace(const Doings& doings) {
    TracedFrame frame{doings.rest.seconds, screenName()};
    for (const ui::Gesture& gesture : doings.gestures) {
        // What is typed into a page may be a password.
        if (gesture.key != Key::None && !gesture.repeated && frame.screen == "Playing") {
            frame.pressed.push_back(nameOf(gesture.key));
        }
    }
    if (inMatch()) frame.scene = &*stage_->screen().view().scene;
    trace_->add(frame);
}

void Game::frame(Instant now, float seconds) {
    applyPreferences();
    const Doings doings = readDevices(seconds);
    for (const ui::Gesture& gesture : doings.gestures) {
        handle(gesture);
        grantWish(now);
        if (over_) return;
    }
    if (doings.closed) wish_ = ui::QuitWish{};
    grantWish(now);
    if (over_) return;
    if (session_) advance(now, doings);
    draw(doings);
    if (trace_) trace(doings);

    if (feedback_.sound) audio_.play(*feedback_.sound);
    if (const std::optional<std::string>& text = feedback_.clipboard) {
        sf::Clipboard::setString(sf::String::fromUtf8(text->begin(), text->end()));
    }
    feedback_ = {};
    const bool playing = inMatch() && stage_->screen().pages.top() == nullptr;
    sinceSaved_ += seconds;
    if (sinceSaved_ > (playing ? savingPeriodInPlay : savingPeriod)) saveProfile();
}

int Game::finish() {
    const bool matchSaved = leave();
    if (profile_.save()) return matchSaved ? status_ : 1;
    fmt::print(stderr, "stockade: the latest settings or progress could not be saved\n");
    return 1;
}

} // namespace stockade
