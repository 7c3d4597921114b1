#include "server/host/admin/commands.hpp"
#include "server/host/admin/span.hpp"
#include "server/host/admin/targets.hpp"
#include "shared/net/secure/identity.hpp"
#include "shared/text/player_text.hpp"

#include <fmt/core.h>

#include <cmath>

namespace stockade::admin {
namespace {

constexpr int maxLeaders = 1000;
constexpr int historyRows = 100;

std::span<const std::string> wordsFrom(const Command& command, std::size_t first) {
    return std::span(command.words).subspan(first);
}

/// The latest leavers, and those whose characters are remembered.
std::vector<KnownPlayer> playersGone(const GuestList& guestList) {
    std::vector<KnownPlayer> gone(guestList.leavers().begin(), guestList.leavers().end());
    for (const AbsentPlayer& one : guestList.hosted().seats.absent())
        gone.push_back({one.identity, one.character.name});
    return gone;
}

Rows rowsOf(const AdminContext& host, Access list) {
    Rows rows;
    for (const AccessEntry& entry : host.access.entries(list).inForce(host.env.date())) rows.push_back(fieldsOf(entry));
    return rows;
}

/// The target that a command's first word names. If there is none, the command has been answered.
std::optional<AccessEntry> targetOf(const Command& command, std::span<const KnownPlayer> first,
                                    std::span<const KnownPlayer> others) {
    refuseSplitName(wordsFrom(command, 1), first);
    refuseSplitName(wordsFrom(command, 1), others);
    std::optional<AccessEntry> target = findTarget(command.words[1], first, others);
    if (!target) command.fail(fmt::format("{} is no player here, nor an identity or an address", command.words[1]));
    return target;
}

/// Takes the entry that a command names off a list. `done` and `still` are the keys of the answer.
void takeOff(const AdminContext& host, const Command& command, Access list, std::string_view done,
             std::string_view still) {
    AccessList& entries = host.access.entries(list);
    const std::string& word = command.words[1];
    std::vector<KnownPlayer> listed;
    for (const AccessEntry& entry : entries.inForce(host.env.date())) listed.push_back({entry.target, entry.name});
    const std::optional<AccessEntry> meant = findTarget(word, listed);
    const auto cover = [&] { return meant ? entries.findCover(meant->target, host.env.date()) : nullptr; };
    const AccessEntry* entry = cover();
    if (entry == nullptr) {
        return command.fail(fmt::format("{} is not {}", word, list == Access::Banned ? "banned" : "on the list"));
    }
    if (entry->target != meant->target) {
        return command.fail(fmt::format("{} has no entry of its own; the range {} holds it", word, entry->target));
    }
    const AccessEntry removed = *entry;
    entries.remove(removed.target);
    Fields answer{{done, removed.target}};
    if (const AccessEntry* range = cover()) answer.emplace_back(still, range->target);
    host.access.remove(list, removed, command.onceStored(answer, "; the entry will be back after a restart"));
}

} // namespace

void players(const AdminContext& host, const Command& command) {
    Rows connected;
    for (const auto& [peer, guest] : host.guestList.guests()) {
        const LinkQuality quality = host.env.transport.quality(peer);
        connected.push_back({{"name", guest.name},
                             {"identity", guest.identity},
                             {"address", toString(guest.address)},
                             {"ping_ms", quality.roundTrip / std::chrono::milliseconds(1)},
                             {"loss_percent", std::lround(quality.loss * 100)},
                             {"spectator", !guest.plays()}});
    }
    Rows away;
    for (const auto& [identity, seat] : host.guestList.hosted().seats.all()) {
        if (seat.awaySince) away.push_back({{"name", seat.name}, {"identity", identity}});
    }
    command.answer({.fields = {{"players", connected}, {"away", away}}});
}

void say(const AdminContext& host, const Command& command) {
    const std::string text = textOf(wordsFrom(command, 1));
    if (text.empty()) throw BadInput("there is nothing to say in that");
    host.env.log.info("admin says", {{"text", text}});
    host.guestList.tellAll(ChatLine{.text = text});
    command.answer({.fields = {{"said", text}}});
}

void kick(const AdminContext& host, const Command& command) {
    const std::vector<KnownPlayer> here = playersHere(host.guestList);
    refuseSplitName(wordsFrom(command, 1), here);
    const std::optional<KnownPlayer> player = findPlayer(command.words[1], here);
    if (!player) return command.fail(fmt::format("nobody here is called {}", command.words[1]));
    host.access.kick(*player, textOf(wordsFrom(command, 2)));
    command.answer({.fields = {{"kicked", player->name}}});
}

void ban(const AdminContext& host, const Command& command) {
    std::optional<AccessEntry> entry = targetOf(command, playersHere(host.guestList), playersGone(host.guestList));
    if (!entry) return;
    const BanTerms terms = parseBanTerms(wordsFrom(command, 2));
    if (terms.span) entry->until = host.env.date() + *terms.span;
    entry->reason = terms.reason;
    host.access.add(Access::Banned, *entry,
                    command.onceStored({{"banned", fieldsOf(*entry)}}, "; the ban holds until the server stops"));
}

void unban(const AdminContext& host, const Command& command) {
    takeOff(host, command, Access::Banned, "unbanned", "still_banned_by");
}

void bans(const AdminContext& host, const Command& command) {
    command.answer({.fields = {{"bans", rowsOf(host, Access::Banned)}}});
}

void allow(const AdminContext& host, const Command& command) {
    // Anyone can knock under a friend's name, so a name that both go by must be told apart by identity.
    std::vector<KnownPlayer> present = playersHere(host.guestList);
    present.insert(present.end(), host.access.turnedAway().begin(), host.access.turnedAway().end());
    std::optional<AccessEntry> entry = targetOf(command, present, playersGone(host.guestList));
    if (!entry) return;
    entry->reason = textOf(wordsFrom(command, 2));
    const Fields answer{{"allowed", fieldsOf(*entry)}, {"enforced", host.env.settings.allowList}};
    host.access.add(Access::Allowed, *entry, command.onceStored(answer, "; the entry holds until the server stops"));
}

void disallow(const AdminContext& host, const Command& command) {
    takeOff(host, command, Access::Allowed, "disallowed", "still_allowed_by");
}

void allowed(const AdminContext& host, const Command& command) {
    Rows refused;
    for (const KnownPlayer& one : host.access.turnedAway()) {
        refused.push_back({{"name", one.name}, {"identity", one.identity}, {"address", one.address}});
    }
    command.answer({.fields = {{"enforced", host.env.settings.allowList},
                               {"allowed", rowsOf(host, Access::Allowed)},
                               {"turned_away", refused}}});
}

void history(const AdminContext& host, const Command& command) {
    const std::string word = command.words.size() > 1 ? foldName(command.words[1]) : "";
    host.access.flushHistory();
    host.answerFromStore(command, "history", [word](Store& store) {
        Rows rows;
        for (const HistoryEntry& entry : store.history(word, historyRows)) {
            rows.push_back({{"at", toString(entry.at)},
                            {"event", entry.event},
                            {"name", entry.name},
                            {"target", entry.target},
                            {"address", entry.address},
                            {"detail", entry.detail}});
        }
        return rows;
    });
}

void top(const AdminContext& host, const Command& command) {
    const int count = command.words.size() > 1 ? countIn(command.words[1], maxLeaders) : 10;
    host.answerFromStore(command, "top", [count](Store& store) {
        Rows rows;
        for (const PlayerRecord& record : store.leaders(count)) {
            rows.push_back({{"name", record.name},
                            {"score", record.score},
                            {"kills", record.kills},
                            {"deaths", record.deaths},
                            {"matches", record.matches},
                            {"wins", record.wins},
                            {"best_night", record.bestNight},
                            {"identity", record.identity}});
        }
        return rows;
    });
}

} // namespace stockade::admin
