#include "server/ledger/ledger.hpp"

#include "server/host/sessions/access_list.hpp"
#include "shared/text/player_text.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace stockade {
namespace {

constexpr std::chrono::hours voucherRenewal{1};

/// Calls `use` with the items in batches that fit a message.
template <class Item>
void inBatches(const std::vector<Item>& items, const auto& use) {
    for (auto first = items.begin(); first != items.end();) {
        const auto last = first + std::min<std::ptrdiff_t>(ledger::maxBatch, items.end() - first);
        use(std::vector<Item>(std::exchange(first, last), last));
    }
}

ServerFeed::Pieces shared(std::vector<Bytes> pieces) {
    return std::make_shared<const std::vector<Bytes>>(std::move(pieces));
}

std::string_view eventOf(const AccessChange& change) {
    const bool removed = change.kind == AccessChange::Kind::Remove;
    if (change.list == Access::Banned) return removed ? "unbanned" : "banned";
    return removed ? "disallowed" : "allowed";
}

} // namespace

Ledger::Ledger(ServerTransport& transport, const Identity& fleet, Store store, const Log& log)
    : transport_(transport), fleet_(fleet), store_(std::move(store)), log_(log) {}

void Ledger::runOnce(Instant now, Date date) {
    std::vector<Request> requests;
    for (const PeerEvent& event : transport_.receive(now)) {
        if (const auto* arrival = std::get_if<PeerJoined>(&event)) admit(*arrival, date);
        if (const auto* piece = std::get_if<PeerMessage>(&event)) listen(*piece, requests);
        if (const auto* left = std::get_if<PeerLeft>(&event)) forget(left->peer, left->reason);
        if (const auto* refusal = std::get_if<PeerRefused>(&event); refusal != nullptr && loggedFaults_.take(now)) {
            log_.info("refused", {{"address", toString(refusal->address)}, {"reason", nameOf(refusal->reason)}});
        }
    }
    const std::optional<std::string> failure = storeDeliveries(requests, date);
    if (failure && loggedFaults_.take(now)) log_.error("storage failed", {{"what", "a delivery"}, {"cause", *failure}});
    for (const auto& [from, message] : requests) {
        const auto* question = std::get_if<ledger::Question>(&message);
        try {
            send(from, question != nullptr ? ledger::lookUp(store_, *question) : ledger::Response{failure});
        } catch (const SQLite::Exception& error) {
            send(from, ledger::Response{error.what()});
        }
    }
    for (const auto& [peer, member] : members_) {
        if (abs(date - member.vouchedAt) >= voucherRenewal) vouch(peer, date);
    }
    pourFeeds();
    transport_.flush(now);
}

void Ledger::admit(const PeerJoined& arrival, Date date) {
    const auto refuse = [&](CloseReason reason, std::string_view detail) {
        transport_.close(arrival.peer, reason, detail);
        log_.info("refused", {{"address", toString(arrival.address)}, {"reason", nameOf(reason)}, {"detail", detail}});
    };
    const std::optional<ledger::Introduction> introduction = ledger::decodeIntroduction(arrival.hello);
    if (!introduction) return refuse(CloseReason::Malformed, "This is a fleet's ledger, which hosts no match.");
    if (introduction->version != ledger::version) {
        return refuse(CloseReason::OtherVersion, "A ledger and its servers must be of one version.");
    }
    const auto hasTheKey = [&](const auto& entry) { return entry.second.key == introduction->key; };
    if (introduction->key == fleet_.publicKey() || std::ranges::any_of(members_, hasTheKey)) {
        return refuse(CloseReason::Refused, "The ledger or one of its servers has the same key. Give each its own.");
    }
    if (std::ssize(members_) >= maxServers) return refuse(CloseReason::Full, {});

    members_[arrival.peer] = {introduction->key, arrival.address};
    log_.info("server joined",
              {{"fingerprint", fingerprintOf(introduction->key)}, {"address", toString(arrival.address)}});
    vouch(arrival.peer, date);
    try {
        members_.at(arrival.peer).feed.add(wholeLists(date));
    } catch (const SQLite::Exception& error) {
        refuse(CloseReason::Refused, std::string("The ledger cannot read its database: ") + error.what());
        forget(arrival.peer, CloseReason::Refused);
    }
}

ServerFeed::Pieces Ledger::wholeLists(Date date) {
    if (wholeLists_) return wholeLists_;
    std::vector<Bytes> pieces;
    const auto add = [&](const ledger::Message& message) {
        std::ranges::move(ledger::encode(message), std::back_inserter(pieces));
    };
    inBatches(store_.formerIdentities(), [&](auto batch) { add(ledger::FormerIdentities{std::move(batch)}); });
    std::vector<AccessChange> inForce;
    for (const Access list : {Access::Banned, Access::Allowed}) {
        for (AccessEntry& entry : store_.entries(list)) {
            if (!entry.until || *entry.until > date) inForce.push_back({.list = list, .entry = std::move(entry)});
        }
    }
    inBatches(inForce, [&](auto batch) { add(ledger::Changes{std::move(batch)}); });
    add(ledger::AllSent{});
    return wholeLists_ = shared(std::move(pieces));
}

void Ledger::listen(const PeerMessage& piece, std::vector<Request>& requests) {
    const auto member = members_.find(piece.peer);
    if (member == members_.end()) return;
    const auto isRequest = [](const ledger::Message& message) {
        return std::holds_alternative<ledger::Delivery>(message) || std::holds_alternative<ledger::Question>(message);
    };
    std::optional<std::vector<ledger::Message>> messages = member->second.reader.take(piece.bytes);
    if (!messages || !std::ranges::all_of(*messages, isRequest)) {
        transport_.close(piece.peer, CloseReason::Malformed, {});
        return forget(piece.peer, CloseReason::Malformed);
    }
    for (ledger::Message& message : *messages) requests.push_back({piece.peer, std::move(message)});
}

std::optional<std::string> Ledger::storeDeliveries(std::span<const Request> requests, Date date) {
    std::vector<Letter> letters;
    for (const Request& request : requests) {
        if (const auto* delivery = std::get_if<ledger::Delivery>(&request.message)) {
            letters.insert(letters.end(), delivery->letters.begin(), delivery->letters.end());
        }
    }
    if (letters.empty()) return std::nullopt;
    std::vector<AccessChange> changes;
    for (const Letter& letter : letters) {
        if (const auto* change = std::get_if<AccessChange>(&letter.contents)) changes.push_back(*change);
    }
    try {
        store_.receive(letters, date);
        announce(std::move(changes));
        return std::nullopt;
    } catch (const SQLite::Exception& error) {
        return std::string("the ledger's database: ") + error.what();
    }
}

void Ledger::change(const AccessChange& change, Date date) {
    const AccessEntry& entry = change.entry;
    const std::string terms = change.kind == AccessChange::Kind::Remove ? "" : termsOf(entry);
    const HistoryEntry line{date, std::string(eventOf(change)), entry.target, entry.name, foldName(entry.name), {},
                            terms};
    store_.addHistory({&line, 1});
    store_.change(change, date);
    announce({change});
}

void Ledger::announce(std::vector<AccessChange> changes) {
    if (!changes.empty()) wholeLists_.reset();
    for (AccessChange& change : changes) {
        const std::optional<AccessEntry> stored = store_.entry(change.list, change.entry.target);
        change.kind = stored ? AccessChange::Kind::Set : AccessChange::Kind::Remove;
        change.entry = stored.value_or(AccessEntry{change.entry.target});
        log_.info(eventOf(change), stored ? fieldsOf(*stored) : Fields{{"target", change.entry.target}});
    }
    inBatches(changes, [&](auto batch) {
        const ServerFeed::Pieces pieces = shared(ledger::encode(ledger::Changes{std::move(batch)}));
        for (auto& [peer, member] : members_) member.feed.add(pieces);
    });
}

void Ledger::vouch(PeerId peer, Date date) {
    Member& member = members_.at(peer);
    member.vouchedAt = date;
    send(peer, vouchFor(member.key, fleet_, date + voucherLife));
}

void Ledger::send(PeerId peer, const ledger::Message& message) {
    const auto member = members_.find(peer);
    if (member != members_.end()) member->second.feed.add(shared(ledger::encode(message)));
}

void Ledger::pourFeeds() {
    std::vector<PeerId> behind;
    for (auto& [peer, member] : members_) {
        member.feed.pour(transport_, peer);
        if (member.feed.waitingBytes() > maxBacklogBytes) behind.push_back(peer);
    }
    for (const PeerId peer : behind) {
        transport_.close(peer, CloseReason::TooSlow, {});
        forget(peer, CloseReason::TooSlow);
    }
}

void Ledger::forget(PeerId peer, CloseReason reason) {
    if (const auto gone = members_.extract(peer)) {
        log_.info("server left", {{"fingerprint", fingerprintOf(gone.mapped().key)}, {"reason", nameOf(reason)}});
    }
}

void Ledger::close() {
    for (const auto& [peer, member] : std::exchange(members_, {})) transport_.close(peer, CloseReason::Shutdown, {});
}

} // namespace stockade
