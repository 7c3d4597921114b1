#include "client/app/menu/server_list.hpp"

#include <algorithm>
#include <ranges>

namespace stockade {
namespace {

/// How long rows must stay on the screen before they are asked, so that scrolling past them sends nothing.
constexpr std::chrono::milliseconds restBeforeAsking{300};
/// While a hub's list is arriving, the directory takes in its pages this often.
constexpr std::chrono::milliseconds rebuildPeriod{250};

/// The server's entry, which is added if it is missing.
ui::ServerListing& entryFor(std::vector<ui::ServerListing>& servers, const ServerAddress& address) {
    const auto entry = std::ranges::find(servers, address, &ui::ServerListing::address);
    return entry != servers.end() ? *entry : servers.emplace_back(ui::ServerListing{address});
}

} // namespace

ServerList::ServerList(const PlayerProgress& progress) : progress_(progress) { browser_.watchLan(); }

bool ServerList::takeProgress() {
    if (favourites_ == progress_.favourites && recent_ == progress_.servers) return false;
    favourites_ = progress_.favourites;
    recent_ = progress_.servers;
    remembered_.clear();
    for (const std::string& text : recent_ | std::views::take(PlayerProgress::maxServers)) {
        if (const auto address = ui::addressIn(text)) entryFor(remembered_, *address).recent = true;
    }
    for (const std::string& text : favourites_ | std::views::take(PlayerProgress::maxFavourites)) {
        if (const auto address = ui::addressIn(text)) entryFor(remembered_, *address).favourite = true;
    }
    watchWanted();
    return true;
}

bool ServerList::takeHub(const ui::ServerSearch& search) {
    if (search.hub == hub_ && !search.refresh) return false;
    hub_ = search.hub;
    browser_.watchHub(std::nullopt);
    browser_.watchHub(hub_);
    measured_.clear();
    return true;
}

bool ServerList::takeKnownServers() {
    std::vector<ui::ServerListing> known = remembered_;
    for (ui::ServerListing& server : known) {
        if (const FoundServer* found = browser_.find(server.address)) server.found = *found;
    }
    for (const FoundServer& found : browser_.onLan()) {
        ui::ServerListing& server = entryFor(known, found.address);
        server.found = found;
        server.nearby = true;
    }
    const bool same = std::ranges::equal(known, known_, [](const ui::ServerListing& now, const ui::ServerListing& was) {
        return now.address == was.address && now.nearby == was.nearby && now.found.has_value() == was.found.has_value();
    });
    known_ = std::move(known);
    return !same;
}

void ServerList::noteVisible(const std::vector<std::size_t>& visible, Instant now) {
    std::vector<ServerAddress> addresses;
    for (const std::size_t index : visible) {
        if (index >= directory_.servers.size() || !directory_.servers[index].listed) continue;
        addresses.push_back(directory_.servers[index].address);
    }
    if (addresses != visible_) visibleSince_ = now;
    visible_ = std::move(addresses);
    if (visibleSince_ && now - *visibleSince_ >= restBeforeAsking) watchWanted();
}

void ServerList::watchWanted() {
    visibleSince_.reset();
    std::vector<ServerAddress> wanted = visible_;
    for (const ui::ServerListing& server : remembered_) {
        if (std::ranges::count(wanted, server.address) == 0) wanted.push_back(server.address);
    }
    for (const ServerAddress& address : watched_) {
        if (std::ranges::count(wanted, address) == 0) browser_.forget(address);
    }
    for (const ServerAddress& address : wanted) {
        if (std::ranges::count(watched_, address) == 0) browser_.watch(address);
    }
    watched_ = std::move(wanted);
}

void ServerList::rebuild(Instant now) {
    std::vector<ui::ServerListing>& servers = directory_.servers;
    servers = known_;
    indexOfListed_.clear();
    for (std::size_t index = 0; index < servers.size(); ++index) {
        const ServerAddress& address = servers[index].address;
        if (address.invite && hubOf(address) == hub_) indexOfListed_[*address.invite] = index;
    }
    for (const FoundServer& listed : browser_.listed()) {
        const InviteCode code = listed.address.invite.value_or(InviteCode{});
        const auto [place, added] = indexOfListed_.try_emplace(code, servers.size());
        ui::ServerListing& server =
            added ? servers.emplace_back(ui::ServerListing{listed.address}) : servers[place->second];
        server.listed = true;
        if (server.found) continue;
        server.found = listed;
        if (const auto measured = measured_.find(code); measured != measured_.end()) {
            server.found->roundTrip = measured->second;
            server.found->estimated = false;
        }
    }
    listedCount_ = browser_.listed().size();
    listReadings_ = browser_.listReadings();
    rebuiltAt_ = now;
    ++directory_.revision;
}

void ServerList::takeAnswers() {
    for (std::size_t index = 0; index < known_.size(); ++index) {
        if (known_[index].found) directory_.servers[index].found = known_[index].found;
    }
    for (const ServerAddress& address : visible_) {
        const FoundServer* found = browser_.find(address);
        const auto place = indexOfListed_.find(address.invite.value_or(InviteCode{}));
        if (found == nullptr || found->estimated || place == indexOfListed_.end()) continue;
        directory_.servers[place->second].found = *found;
        measured_[place->first] = found->roundTrip;
    }
}

const ui::ServerDirectory& ServerList::update(const ui::ServerSearch& search, Instant now) {
    noteVisible(search.visible, now);
    bool stale = takeProgress();
    stale = takeHub(search) || stale;
    browser_.update(now);
    stale = takeKnownServers() || stale;
    directory_.hubFailure = browser_.hubFailure();
    directory_.hubLoading = hub_ && !browser_.listComplete() && directory_.hubFailure.empty();
    const bool grown = browser_.listed().size() != listedCount_;
    if (stale || browser_.listReadings() != listReadings_ || (grown && now - rebuiltAt_ >= rebuildPeriod)) rebuild(now);
    takeAnswers();
    return directory_;
}

} // namespace stockade
