#include "server/host/sessions/access_control.hpp"

#include "shared/text/player_text.hpp"

#include <utility>

namespace stockade {
namespace {

constexpr std::size_t maxTurnedAway = 256;
constexpr std::chrono::seconds historyInterval{5};

std::optional<Hello> helloIn(ByteView bytes) {
    for (const ClientMessage& message : decodeFromClient(bytes).value_or(std::vector<ClientMessage>{})) {
        if (const auto* hello = std::get_if<Hello>(&message)) return *hello;
    }
    return std::nullopt;
}

} // namespace

AccessControl::AccessControl(const HostEnvironment& env, GuestList& guestList, Storage& storage, Store& store)
    : env_(env), guestList_(guestList), storage_(storage),
      lists_{AccessList(store.entries(Access::Banned)), AccessList(store.entries(Access::Allowed))},
      historyDue_(env.now()) {}

std::optional<AccessControl::Refusal> AccessControl::refusalOf(const std::string& identity, IpAddress address) const {
    if (const AccessEntry* ban = lists_.bans.find(identity, address, env_.date())) {
        return Refusal{CloseReason::Banned, termsOf(*ban)};
    }
    if (env_.settings.allowList && lists_.allowed.find(identity, address, env_.date()) == nullptr) {
        return Refusal{CloseReason::NotAllowed, identity};
    }
    return std::nullopt;
}

void AccessControl::admit(const PeerJoined& arrival) {
    const std::optional<Hello> hello = helloIn(arrival.hello);
    if (!hello) return guestList_.refuse(arrival, CloseReason::Malformed);
    if (const auto refusal = refusalOf(arrival.identity, arrival.address.ip)) {
        if (refusal->reason == CloseReason::NotAllowed) {
            std::erase_if(turnedAway_, [&](const KnownPlayer& one) { return one.identity == arrival.identity; });
            turnedAway_.push_front({arrival.identity, cleanName(hello->name), toString(arrival.address.ip)});
            if (turnedAway_.size() > maxTurnedAway) turnedAway_.pop_back();
        }
        return guestList_.refuse(arrival, refusal->reason, refusal->detail);
    }
    if (const Guest* guest = guestList_.admit(arrival, *hello)) note("joined", guest->known());
}

void AccessControl::follow(const PeerMoved& move) {
    Guest* guest = guestList_.guest(move.peer);
    if (guest == nullptr || std::exchange(guest->address, move.address.ip) == move.address.ip) return;
    const KnownPlayer player = guest->known();
    if (loggedMoves_.take(env_.now())) {
        env_.log.info("moved",
                      {{"name", player.name}, {"identity", player.identity}, {"address", toString(move.address)}});
        note("moved", player);
    }
    if (const auto refusal = refusalOf(player.identity, move.address.ip)) {
        guestList_.expel(player.identity, refusal->reason, refusal->detail);
    }
}

void AccessControl::kick(const KnownPlayer& player, const std::string& reason) {
    note("kicked", player, reason);
    guestList_.expel(player.identity, CloseReason::Kicked, reason);
}

void AccessControl::add(Access list, const AccessEntry& entry, Storage::Then then) {
    const bool ban = list == Access::Banned;
    env_.log.info(ban ? "banned" : "allowed", fieldsOf(entry));
    note(ban ? "banned" : "allowed", {entry.target, entry.name}, termsOf(entry));
    // Another server of a fleet may have made an entry that has not got here yet.
    const bool blind = env_.ledger != nullptr && !entries(list).has(entry.target, env_.date());
    const AccessChange change{blind ? AccessChange::Kind::Add : AccessChange::Kind::Set, list, entry};
    entries(list).add(entry);
    std::erase_if(turnedAway_, [&](const KnownPlayer& one) { return one.identity == entry.target; });
    if (ban) {
        guestList_.expel(entry.target, CloseReason::Banned, termsOf(entry));
        enforce();
    }
    storage_.post(
        ban ? "a ban" : "the allow list", [change, date = env_.date()](Store& store) { store.change(change, date); },
        std::move(then));
}

void AccessControl::remove(Access list, const AccessEntry& entry, Storage::Then then) {
    const bool ban = list == Access::Banned;
    env_.log.info(ban ? "unbanned" : "disallowed", {{"target", entry.target}});
    note(ban ? "unbanned" : "disallowed", {entry.target, entry.name});
    entries(list).remove(entry.target);
    enforce();
    storage_.post(
        ban ? "the end of a ban" : "the allow list",
        [list, target = entry.target](Store& store) { store.remove(list, target); }, std::move(then));
}

void AccessControl::adopt(std::optional<AccessLists> lists, std::span<const AccessChange> changes) {
    if (!lists && changes.empty()) return;
    if (lists) lists_ = std::move(*lists);
    for (const AccessChange& change : changes) lists_.apply(change);
    enforce();
    // As after a ban made here, no character is held for them.
    std::vector<std::string> banned;
    for (const auto& [identity, seat] : guestList_.hosted().seats.all()) {
        if (lists_.bans.has(identity, env_.date())) banned.push_back(identity);
    }
    for (const std::string& identity : banned) guestList_.expel(identity, CloseReason::Banned, {});
    std::erase_if(turnedAway_, [&](const KnownPlayer& one) { return lists_.allowed.has(one.identity, env_.date()); });
}

void AccessControl::enforce() {
    std::vector<std::pair<std::string, Refusal>> unwelcome;
    for (const auto& [peer, guest] : guestList_.guests()) {
        if (auto refusal = refusalOf(guest.identity, guest.address)) unwelcome.emplace_back(guest.identity, *refusal);
    }
    for (const auto& [identity, refusal] : unwelcome) guestList_.expel(identity, refusal.reason, refusal.detail);
}

void AccessControl::note(std::string_view event, const KnownPlayer& about, std::string detail) {
    // A disk that has stalled must not cost memory without end.
    if (unwritten_.size() >= Store::maxHistoryEntries) return;
    unwritten_.push_back({env_.date(), std::string(event), about.identity, about.name, foldName(about.name),
                          about.address, std::move(detail)});
}

void AccessControl::update() {
    if (env_.now() >= historyDue_ && historyWrites_ == 0) flushHistory();
}

void AccessControl::flushHistory() {
    if (unwritten_.empty()) return;
    historyDue_ = env_.now() + historyInterval;
    ++historyWrites_;
    storage_.post(
        "the history", [entries = std::exchange(unwritten_, {})](Store& store) { store.addHistory(entries); },
        [this](const Storage::Failure&) { --historyWrites_; });
}

} // namespace stockade
