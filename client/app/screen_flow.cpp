#include "client/app/screen_flow.hpp"

#include "client/app/window/desktop.hpp"
#include "client/ui/menus/error_dialogs.hpp"
#include "client/ui/menus/loading.hpp"
#include "client/ui/menus/title_page.hpp"
#include "client/ui/widgets/formatting.hpp"
#include "server/content/mods/mod.hpp"
#include "server/content/mutators.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/text/player_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <utility>

namespace stockade {
namespace {

/// Seconds between saves of the profile. A save waits for the disk, so it is rarer during play.
constexpr float savingPeriod = 2;
constexpr float savingPeriodInPlay = 60;

} // namespace

ScreenFlow::ScreenFlow(const Launch& launch, Profile& profile, const Art& art, std::vector<Resolution> resolutions)
    : launch_(launch), profile_(profile), art_(art), catalogue_(userDataFolder() / "maps"),
      mods_(assetFolder() / "mods", userDataFolder() / "mods"),
      context_{.profile = profile,
               .matches = saves_,
               .ask = [this](ui::MenuRequest request) { ask(std::move(request)); },
               .maps = [this]() -> const std::vector<ui::MapListing>& { return catalogue_.maps(); },
               .servers = [this](const ui::ServerSearch& search) -> const auto& { return listServers(search); },
               .clipboard = clipboardText,
               .resolutions = std::move(resolutions),
               .loginName = ui::titled(loginName()),
               .hubFlag = launch.hub,
               .mods = [this](bool lookAgain) -> const ui::ModShelf& { return mods_.shelf(lookAgain); },
               .date = [] { return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()); }},
      launching_(launch.request.has_value()) {
    readChallenges();
    menu_.open<ui::TitlePage>(context_);
    if (launch.request) startSession(*launch.request, Instant::clock::now());
    saveProfile();
}

/// All other matches can be played without these.
void ScreenFlow::readChallenges() {
    try {
        context_.campaign = loadCampaign(assetFolder() / "campaign");
        context_.mutators = listMutators();
    } catch (const BadInput& fault) {
        notify("Trouble with a file", ui::asSentence(fault.what()));
    }
}

MatchPresenter& ScreenFlow::match() {
    assert(inMatch());
    return *match_;
}

std::string ScreenFlow::screenName() {
    if (!inMatch()) return session_ ? "Loading" : menu_.top()->title();
    const ui::MatchScreen& screen = match_->screen();
    return screen.pages.top() != nullptr ? screen.pages.top()->title() : screen.view().live ? "Playing" : "Replay";
}

const ui::ServerDirectory& ScreenFlow::listServers(const ui::ServerSearch& search) {
    if (!servers_) servers_.emplace(profile_.progress);
    return servers_->update(search, Instant::clock::now());
}

void ScreenFlow::showMenu(ui::Canvas& canvas, const ui::InputEvent& event, ui::Feedback& feedback) {
    if (!session_) {
        for (ui::Question& dialog : std::exchange(dialogs_, {})) menu_.open<ui::Dialog>(std::move(dialog));
        return menu_.show(canvas, event, feedback);
    }
    ui::Gui gui(canvas, event, loadingFocus_, feedback);
    if (ui::showLoading(gui, session_->heading(), session_->step(), session_->progress())) leave();
}

void ScreenFlow::carryOutRequest(Instant now) {
    const std::optional<ui::MenuRequest> request = std::exchange(request_, std::nullopt);
    if (!request || !mayLeave(*request)) return;
    quitting_ = std::holds_alternative<ui::QuitRequest>(*request);
    if (quitting_) return;
    leave();
    startSession(*request, now);
}

/// A host's server stops when they leave, so if others are playing, the host is asked to confirm the request first.
bool ScreenFlow::mayLeave(const ui::MenuRequest& request) {
    if (leavingConfirmed_ || !inMatch() || !session_->hosting()) return true;
    if (const auto* next = std::get_if<ui::PlayRequest>(&request); next != nullptr && next->withGuests) return true;
    ui::MatchScreen& screen = match_->screen();
    const auto guests = std::ranges::count_if(match_->scene().roster, [&](const RosterEntry& player) {
        return !player.computer && !player.away && &player != screen.view().self();
    });
    if (guests == 0) return true;
    screen.pages.open<ui::Dialog>(ui::endingForOthers(static_cast<int>(guests), [this, request] {
        leavingConfirmed_ = true;
        ask(request);
    }));
    return false;
}

void ScreenFlow::startSession(const ui::MenuRequest& request, Instant now) {
    assert(!session_ && !match_);
    const std::string& chosen = launch_.name.empty() ? profile_.preferences.name : launch_.name;
    const SessionOptions options{profile_, cleanName(chosen.empty() ? context_.loginName : chosen), launch_.record};
    try {
        if (const auto* play = std::get_if<ui::PlayRequest>(&request))
            session_.emplace(withChosenMods(*play), options, saves_);
        if (const auto* join = std::get_if<ui::JoinRequest>(&request)) session_.emplace(*join, options, now);
        if (const auto* replay = std::get_if<ui::ReplayRequest>(&request)) session_.emplace(*replay, options);
    } catch (const std::runtime_error& error) {
        fail(error);
    }
}

ui::PlayRequest ScreenFlow::withChosenMods(ui::PlayRequest request) const {
    for (std::filesystem::path& mod : request.mods) mod = findMod(pathText(mod));
    // A stage or a seed of the day is the same for everyone.
    if (request.mods.empty() && request.choice.challenge.empty())
        request.mods = mods_.foldersOf(profile_.preferences.mods);
    return request;
}

void ScreenFlow::updateSession(Instant now, const PlayerInput& input) {
    if (!session_) return;
    try {
        session_->update(now, input);
    } catch (const UnopenableMatch& error) {
        return fail(error, now);
    } catch (const std::runtime_error& error) {
        return fail(error);
    }
    if (const Link* link = session_->link(); link != nullptr && link->state() == LinkState::Failed) {
        return fail(link->failure());
    }
    if (!match_ && session_->feed() != nullptr && session_->feed()->scene() && !session_->awaitsMedia()) enterMatch();
    for (const std::string& notice : session_->takeNotices()) notify("Saving", notice);
}

void ScreenFlow::takeScene(float seconds, ui::Feedback& feedback) {
    if (match_) match_->takeScene(seconds, feedback);
}

/// A player who has no hub takes that of the first invite that works, and so can host and browse with it too.
void ScreenFlow::remember(const ServerAddress& joined) {
    profile_.progress.rememberServer(toString(joined));
    if (joined.invite && context_.hub().empty()) profile_.preferences.hub = toString(hubOf(joined));
}

void ScreenFlow::enterMatch() {
    context_.playing = session_->playing();
    match_.emplace(*session_, context_, art_);
    for (ui::Question& dialog : std::exchange(dialogs_, {})) match_->screen().pages.open<ui::Dialog>(std::move(dialog));
    menu_.clear();
    menu_.open<ui::TitlePage>(context_);
    if (session_->joining()) remember(session_->joining()->address);
    servers_.reset();
    launch_.record.clear();
    launching_ = false;
    exitStatus_ = 0;
}

bool ScreenFlow::leave() {
    match_.reset();
    const std::optional<std::string> unsaved = session_ ? session_->close() : std::nullopt;
    session_.reset();
    launching_ = leavingConfirmed_ = false;
    if (unsaved) notify("The match was not saved", ui::aboutFailedSave(*unsaved));
    saveProfile();
    return !unsaved;
}

/// Call it only from a catch block: an error in what the command line asked for is rethrown, to end the program.
void ScreenFlow::fail(const std::exception& error) {
    if (launching_) throw;
    const bool played = match_.has_value();
    leave();
    notify(played ? "The match has stopped" : "Cannot start", ui::asSentence(error.what()));
}

void ScreenFlow::fail(const UnopenableMatch& error, Instant now) {
    ui::PlayRequest request = session_->playing().value_or(ui::PlayRequest{});
    const bool launching = launching_;
    leave();
    if (request.hosting) return dialogs_.push_back(ui::aboutDamagedHosting(context_, request, error.what()));
    notify("The saved match cannot be opened", ui::aboutSetAside(error.what(), launching));
    if (!launching) return;
    launching_ = true;
    request.resume = ui::Resume::Never;
    startSession(request, now);
}

void ScreenFlow::fail(LinkFailure failure) {
    const std::optional<ui::JoinRequest> request = session_->joining();
    const bool played = match_.has_value();
    if (launching_) exitStatus_ = 1;
    leave();
    fmt::print(stderr, "stockade: {}\n", failure.text);
    menu_.open(ui::pageForFailure(context_, std::move(failure), request, played));
}

void ScreenFlow::notify(const std::string& title, const std::string& text) {
    fmt::print(stderr, "stockade: {}\n", text);
    if (match_) return match_->screen().notify(text);
    dialogs_.push_back({title, text});
}

void ScreenFlow::saveProfile() {
    secondsSinceSave_ = 0;
    profile_.save();
    for (const std::string& complaint : profile_.takeComplaints()) notify("Trouble with a file", complaint);
}

void ScreenFlow::autosaveProfile(float seconds) {
    const bool playing = inMatch() && match_->screen().pages.top() == nullptr;
    secondsSinceSave_ += seconds;
    if (secondsSinceSave_ > (playing ? savingPeriodInPlay : savingPeriod)) saveProfile();
}

int ScreenFlow::finish() {
    const bool matchSaved = leave();
    if (profile_.save()) return matchSaved ? exitStatus_ : 1;
    fmt::print(stderr, "stockade: the latest settings or progress could not be saved\n");
    return 1;
}

} // namespace stockade
