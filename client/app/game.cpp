#include "client/app/game.hpp"

#include "client/app/window/desktop.hpp"
#include "client/ui/menus/error_dialogs.hpp"
#include "client/ui/menus/loading.hpp"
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
      context_{.profile = profile,
               .matches = matches_,
               .ask = [this](ui::MenuRequest request) { request_ = std::move(request); },
               .maps = [this]() -> const std::vector<ui::MapListing>& { return catalogue_.maps(); },
               .servers = [this] { return listServers(); },
               .resolutions = display_.resolutions(),
               .loginName = ui::titled(loginName())},
      chosenDisplay_(profile.preferences.display), byFlags_(launch.request.has_value()) {
    menu_.open<ui::TitlePage>(context_);
    if (launch.request) begin(*launch.request, Instant::clock::now());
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

DeviceInput Game::readDevices(float seconds) {
    devices_.setScale(ui::pixelsPerUnit(display_.size(), profile_.preferences.interfaceSize));
    for (sf::Event event{}; display_.window().pollEvent(event);) devices_.take(event);
    canvas_.resize(display_.size(), ui::pixelsPerUnit(display_.size(), profile_.preferences.interfaceSize));
    return devices_.collect(seconds);
}

void Game::showLobby(const ui::InputEvent& event) {
    if (!session_) {
        for (ui::Question& notice : std::exchange(notices_, {})) menu_.open<ui::Dialog>(std::move(notice));
        return menu_.show(canvas_, event, feedback_);
    }
    ui::Gui gui(canvas_, event, loadingFocus_, feedback_);
    if (ui::showLoading(gui, session_->heading(), session_->step(), session_->progress())) leave();
}

void Game::handle(const ui::InputEvent& event) {
    if (event.key == "F11"_key && !event.repeated && !profile_.preferences.bindings.actionOf(event.key)) {
        profile_.preferences.display.fullscreen = !profile_.preferences.display.fullscreen;
    }
    if (inMatch()) return stage_->screen().handle(canvas_, event, feedback_);
    showLobby(event);
}

void Game::begin(const ui::MenuRequest& request, Instant now) {
    const std::string& chosen = launch_.name.empty() ? profile_.preferences.name : launch_.name;
    const SessionOptions options{profile_, cleanName(chosen.empty() ? context_.loginName : chosen), launch_.record};
    try {
        if (const auto* play = std::get_if<ui::PlayRequest>(&request)) session_.emplace(*play, options, matches_);
        if (const auto* join = std::get_if<ui::JoinRequest>(&request)) session_.emplace(*join, options, now);
        if (const auto* replay = std::get_if<ui::ReplayRequest>(&request)) session_.emplace(*replay, options);
    } catch (const std::runtime_error& error) {
        fail(error);
    }
}

/// A host who leaves takes the server along, so they are asked first if anyone would mind.
bool Game::mayDepart(const ui::MenuRequest& request) {
    if (departing_ || !inMatch() || !session_->hosting()) return true;
    ui::MatchScreen& screen = stage_->screen();
    const auto guests = std::ranges::count_if(screen.view().scene->roster, [&](const RosterEntry& player) {
        return !player.computer && !player.away && &player != screen.view().self();
    });
    if (guests == 0) return true;
    screen.pages.open<ui::Dialog>(ui::endingForOthers(static_cast<int>(guests), [this, request] {
        departing_ = true;
        request_ = request;
    }));
    return false;
}

void Game::grantWish(Instant now) {
    const std::optional<ui::MenuRequest> request = std::exchange(request_, std::nullopt);
    if (!request || !mayDepart(*request)) return;
    over_ = std::holds_alternative<ui::QuitRequest>(*request);
    if (over_) return;
    leave();
    begin(*request, now);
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
    ui::PlayRequest request = session_->playing().value_or(ui::PlayRequest{});
    const bool byFlags = byFlags_;
    leave();
    if (request.hosting) return notices_.push_back(ui::aboutDamagedHosting(context_, request, error.what()));
    tell("The saved match cannot be opened", ui::aboutSetAside(error.what(), byFlags));
    if (!byFlags) return;
    byFlags_ = true;
    request.resume = ui::Resume::Never;
    begin(request, now);
}

void Game::fail(LinkFailure failure) {
    const std::optional<ui::JoinRequest> request = session_->joining();
    const bool played = stage_.has_value();
    if (byFlags_) status_ = 1;
    leave();
    fmt::print(stderr, "stockade: {}\n", failure.text);
    menu_.open(ui::pageForFailure(context_, std::move(failure), request, played));
}

void Game::enterMatch() {
    stage_.emplace(*session_, context_, art_, audio_);
    for (ui::Question& notice : std::exchange(notices_, {})) stage_->screen().pages.open<ui::Dialog>(std::move(notice));
    menu_.clear();
    menu_.open<ui::TitlePage>(context_);
    if (session_->joining()) profile_.progress.rememberServer(toString(session_->joining()->address));
    servers_.reset();
    launch_.record.clear();
    byFlags_ = false;
    status_ = 0;
}

void Game::advance(Instant now, const DeviceInput& devices) {
    try {
        session_->update(now, inMatch() ? stage_->playerInput(devices) : PlayerInput{});
    } catch (const UnopenableMatch& error) {
        return fail(error, now);
    } catch (const std::runtime_error& error) {
        return fail(error);
    }
    if (const Link* link = session_->link(); link != nullptr && link->state() == LinkState::Failed) {
        return fail(link->failure());
    }
    if (!stage_ && session_->feed() != nullptr && session_->feed()->scene()) enterMatch();
    for (const std::string& notifications : session_->takeNotices()) tell("Saving", notifications);
    if (stage_) stage_->refresh(display_.size(), devices.endOfFrame.seconds, feedback_);
}

std::string Game::screenName() {
    if (!inMatch()) return session_ ? "Loading" : menu_.top()->title();
    const ui::MatchScreen& screen = stage_->screen();
    return screen.pages.top() != nullptr ? screen.pages.top()->title() : screen.view().live ? "Playing" : "Replay";
}

void Game::draw(const DeviceInput& devices) {
    sf::RenderWindow& window = display_.window();
    window.clear();
    if (inMatch()) {
        stage_->drawWorld(window, devices.endOfFrame.seconds);
        canvas_.begin(window);
        stage_->drawInterface(canvas_, devices, feedback_);
    } else {
        audio_.playMenu(devices.endOfFrame.seconds);
        backdrop_.draw(window, display_.size(), devices.endOfFrame.seconds);
        canvas_.begin(window);
        showLobby(devices.endOfFrame);
    }
    canvas_.end();
    window.display();
    display_.setTitle(screenName());
    display_.showCrosshair(inMatch() && stage_->screen().aimsWithPointer());
}

void Game::trace(const DeviceInput& devices) {
    TracedFrame frame{devices.endOfFrame.seconds, screenName()};
    for (const ui::InputEvent& event : devices.events) {
        // What is typed into a page may be a password.
        if (event.key != Key::None && !event.repeated && frame.screen == "Playing") {
            frame.pressed.push_back(nameOf(event.key));
        }
    }
    if (inMatch()) frame.scene = &*stage_->screen().view().scene;
    trace_->add(frame);
}

void Game::frame(Instant now, float seconds) {
    applyPreferences();
    const DeviceInput devices = readDevices(seconds);
    for (const ui::InputEvent& event : devices.events) {
        handle(event);
        grantWish(now);
        if (over_) return;
    }
    if (devices.closed) request_ = ui::QuitRequest{};
    grantWish(now);
    if (over_) return;
    if (session_) advance(now, devices);
    draw(devices);
    if (trace_) trace(devices);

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
