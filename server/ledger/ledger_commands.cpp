#include "server/ledger/ledger_commands.hpp"

#include "server/host/admin/list_commands.hpp"
#include "server/host/admin/span.hpp"
#include "server/host/admin/targets.hpp"
#include "server/host/admin/verbs.hpp"
#include "shared/text/player_text.hpp"

namespace stockade {
namespace {

struct LedgerContext {
    Ledger& ledger;
    Date now;
};

std::span<const std::string> wordsFrom(const Command& command, std::size_t first) {
    return std::span(command.words).subspan(first);
}

/// Those in the history whom the first word may mean, or the first few, if a name's quotes were left out.
std::vector<KnownPlayer> playersMeant(Store& store, std::span<const std::string> words) {
    std::vector<KnownPlayer> players;
    for (std::size_t count = 1; count <= std::min(words.size(), nameLimit.characters / 2 + 1); ++count) {
        std::string name = textOf(words.first(count));
        if (name.starts_with("name:")) name.erase(0, name.find(':') + 1);
        const std::string word = admin::historyWord(name);
        if (word.empty()) continue;
        for (const HistoryEntry& entry : store.history(word, Store::maxHistoryEntries)) {
            const bool meant = entry.foldedName == word || entry.target == word;
            if (meant && !entry.name.empty()) players.push_back({entry.target, entry.name});
        }
    }
    return players;
}

template <Access List>
void addEntry(const LedgerContext& context, const Command& command) {
    const std::vector<KnownPlayer> players = playersMeant(context.ledger.store(), wordsFrom(command, 1));
    refuseSplitName(wordsFrom(command, 1), players);
    std::optional<AccessEntry> entry = findTarget(command.words[1], players);
    if (!entry) {
        return command.fail(
            fmt::format("{} is no player in the history, nor an identity or an address", command.words[1]));
    }
    constexpr bool ban = List == Access::Banned;
    const BanTerms terms =
        ban ? parseBanTerms(wordsFrom(command, 2)) : BanTerms{.reason = textOf(wordsFrom(command, 2))};
    if (terms.span) entry->until = context.now + *terms.span;
    entry->reason = terms.reason;
    context.ledger.change({AccessChange::Kind::Set, List, *entry}, context.now);
    command.answer({.fields = {{ban ? "banned" : "allowed", fieldsOf(*entry)}}});
}

template <Access List>
void removeEntry(const LedgerContext& context, const Command& command) {
    AccessList entries(context.ledger.store().entries(List));
    if (const std::optional<admin::Removal> removal = admin::takeOff(entries, List, command, context.now)) {
        context.ledger.change({AccessChange::Kind::Remove, List, removal->entry}, context.now);
        command.answer({.fields = removal->answer});
    }
}

template <Access List>
void showList(const LedgerContext& context, const Command& command) {
    AccessList entries(context.ledger.store().entries(List));
    command.answer({.fields = {{List == Access::Banned ? "bans" : "allowed", admin::rowsOf(entries, context.now)}}});
}

template <ledger::Question (*QuestionIn)(const Command&)>
void consult(const LedgerContext& context, const Command& command) {
    const ledger::Question question = QuestionIn(command);
    admin::answerWith(command, question, ledger::lookUp(context.ledger.store(), question));
}

void showServers(const LedgerContext& context, const Command& command) {
    Rows rows;
    for (const auto& [peer, member] : context.ledger.members()) {
        rows.push_back({{"fingerprint", fingerprintOf(member.key)}, {"address", toString(member.address.ip)}});
    }
    command.answer({.fields = {{"servers", rows}}});
}

constexpr AdminVerb<LedgerContext> verbs[] = {
    {"servers", "", 0, 0, showServers, "List the servers that are connected"},
    {"ban", "PLAYER|ADDRESS [SPAN] [REASON]", 1, anyWords, addEntry<Access::Banned>, "Keep out of every server"},
    {"unban", "PLAYER|ADDRESS", 1, 1, removeEntry<Access::Banned>, "Lift a ban"},
    {"bans", "", 0, 0, showList<Access::Banned>, "List the bans in force"},
    {"allow", "PLAYER|ADDRESS [NOTE]", 1, anyWords, addEntry<Access::Allowed>, "Put on the list of --allow-list"},
    {"disallow", "PLAYER|ADDRESS", 1, 1, removeEntry<Access::Allowed>, "Take off it"},
    {"allowed", "", 0, 0, showList<Access::Allowed>, "Show the list"},
    {"history", "[PLAYER|ADDRESS]", 0, 1, consult<admin::historyQuestion>, "Show the latest joins, kicks and bans"},
    {"top", "[N]", 0, 1, consult<admin::topQuestion>, "Show the leaderboard"},
};

} // namespace

void obeyLedgerAdmin(Ledger& ledger, const Command& command, Date now) {
    try {
        obeyVerbs<LedgerContext>(verbs, {ledger, now}, command);
    } catch (const SQLite::Exception& error) {
        command.fail(fmt::format("the database failed: {}", error.what()));
    }
}

} // namespace stockade
