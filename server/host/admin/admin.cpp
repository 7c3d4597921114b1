#include "server/host/admin/admin.hpp"

#include "shared/net/player_text.hpp"
#include "shared/world/bad_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace stockade {
namespace {

constexpr std::size_t anyNumber = Command::mostBytes;
constexpr int mostLeaders = 1000;

std::string textFrom(const Command& command, std::size_t firstWord) {
    return cleanChat(fmt::to_string(fmt::join(std::span(command.words).subspan(firstWord), " ")));
}

int countIn(std::string_view word, int most) {
    int count = 0;
    const char* end = std::from_chars(word.data(), word.data() + word.size(), count).ptr;
    if (end == word.data() + word.size() && count >= 1 && count <= most) return count;
    throw BadInput(fmt::format("expected a number from 1 to {}, not {}", most, word));
}

/// An address or an identity, as bans spell it.
std::optional<std::string> banTargetIn(const std::string& word) {
    const std::optional<IpAddress> address = parseIpAddress(word);
    return address ? toString(*address) : parseFingerprint(word);
}

void fail(const Command& command, const std::string& why) { command.answer({Verdict::Failed, {{"error", why}}}); }

/// Answers only once the write is on the disk. If it fails, `consequence` follows the cause.
StorageThread::Then onceStored(const Command& command, Fields fields, std::string_view consequence = {}) {
    return [command, fields = std::move(fields), consequence](const StorageThread::Failure& failure) {
        if (failure) return fail(command, fmt::format("not stored: {}{}", *failure, consequence));
        command.answer({.fields = fields});
    };
}

} // namespace

struct Admin::Verb {
    std::string_view name;
    std::string_view takes;
    std::size_t fewest;
    std::size_t most;
    void (Admin::*carryOut)(const Command&);
    std::string_view does;
};

std::span<const Admin::Verb> Admin::verbs() {
    static constexpr Verb table[] = {
        {"players", "", 0, 0, &Admin::players, "List who is on, and whose characters are held"},
        {"say", "TEXT", 1, anyNumber, &Admin::say, "Speak to everyone"},
        {"kick", "PLAYER [REASON]", 1, anyNumber, &Admin::kick, "Remove a player, who may come back"},
        {"ban", "PLAYER|ADDRESS [SPAN] [REASON]", 1, anyNumber, &Admin::ban, "Keep out, for good or for 30m, 12h, 7d"},
        {"unban", "PLAYER|ADDRESS", 1, 1, &Admin::unban, "Lift a ban"},
        {"bans", "", 0, 0, &Admin::bans, "List the bans in force"},
        {"map", "[MAP [MODE]]", 0, 2, &Admin::map, "Start a match on that map, or on the next in turn"},
        {"save", "", 0, 0, &Admin::save, "Save the match now"},
        {"saves", "", 0, 0, &Admin::saves, "List the running match's save, and those set aside"},
        {"restore", "ID", 1, 1, &Admin::restore, "Go back to one of the saves"},
        {"top", "[N]", 0, 1, &Admin::top, "Show the leaderboard"},
        {"pause", "", 0, 0, &Admin::pause, "Stop the clock"},
        {"resume", "", 0, 0, &Admin::resume, "Start it again"},
        {"stop", "", 0, 0, &Admin::stop, "Save and exit"},
        {"help", "", 0, 0, &Admin::help, "Show this"},
    };
    return table;
}

Admin::Admin(const HostEnvironment& env, Lobby& lobby, Autosave& autosave, Rotation& rotation)
    : env_(env), lobby_(lobby), autosave_(autosave), rotation_(rotation) {}

void Admin::obey(const Command& command) {
    try {
        const std::string name = command.words.empty() ? "help" : canonicalName(command.words.front());
        const auto verb = std::ranges::find(verbs(), name, &Verb::name);
        if (verb == verbs().end()) throw BadInput(fmt::format("there is no command {}; 'help' lists them", name));
        const std::size_t given = std::max<std::size_t>(command.words.size(), 1) - 1;
        if (given < verb->fewest || given > verb->most) throw BadInput(fmt::format("usage: {} {}", name, verb->takes));
        (this->*verb->carryOut)(command);
    } catch (const BadInput& fault) {
        command.answer({Verdict::Misused, {{"error", fault.what()}}});
    }
}

void Admin::help(const Command& command) {
    Rows rows;
    for (const Verb& verb : verbs()) {
        rows.push_back({{"command", fmt::format("{} {}", verb.name, verb.takes)}, {"does", verb.does}});
    }
    command.answer({.fields = {{"commands", rows}}});
}

void Admin::players(const Command& command) {
    Rows connected;
    for (const auto& [peer, guest] : lobby_.guests()) {
        const LinkQuality quality = env_.transport.quality(peer);
        connected.push_back({{"name", guest.name},
                             {"identity", guest.identity},
                             {"address", toString(guest.address)},
                             {"ping_ms", quality.roundTrip / std::chrono::milliseconds(1)},
                             {"loss_percent", std::lround(quality.loss * 100)},
                             {"spectator", !guest.plays()}});
    }
    Rows away;
    for (const auto& [identity, seat] : lobby_.hosted().seats.all()) {
        if (seat.awaySince) away.push_back({{"name", seat.name}, {"identity", identity}});
    }
    command.answer({.fields = {{"players", connected}, {"away", away}}});
}

void Admin::say(const Command& command) {
    const std::string text = textFrom(command, 1);
    if (text.empty()) throw BadInput("there is nothing to say in that");
    env_.log.info("admin says", {{"text", text}});
    lobby_.tellAll(ChatLine{.text = text});
    command.answer({.fields = {{"said", text}}});
}

std::optional<std::pair<std::string, std::string>> Admin::findPlayer(const std::string& word, Reach reach) const {
    const std::optional<std::string> typed = parseFingerprint(word);
    const std::string folded = foldName(word);
    const auto meant = [&](const std::string& identity, const std::string& name) {
        return typed ? identity == *typed : foldName(name) == folded;
    };
    for (const auto& [peer, guest] : lobby_.guests()) {
        if (meant(guest.identity, guest.name)) return std::pair(guest.identity, guest.name);
    }
    for (const auto& [identity, seat] : lobby_.hosted().seats.all()) {
        if (meant(identity, seat.name)) return std::pair(identity, seat.name);
    }
    for (const auto& [identity, name] : lobby_.leavers()) {
        if (reach == Reach::AlsoGone && meant(identity, name)) return std::pair(identity, name);
    }
    return std::nullopt;
}

void Admin::kick(const Command& command) {
    const auto player = findPlayer(command.words[1], Reach::Here);
    if (!player) return fail(command, fmt::format("nobody here is called {}", command.words[1]));
    lobby_.expel(player->first, CloseReason::Kicked, textFrom(command, 2));
    command.answer({.fields = {{"kicked", player->second}}});
}

void Admin::ban(const Command& command) {
    const std::string& word = command.words[1];
    // A player may take an address for a name, and must not be able to hide the real one behind it.
    const auto player = parseIpAddress(word) ? std::nullopt : findPlayer(word, Reach::AlsoGone);
    const std::optional<std::string> target = player ? player->first : banTargetIn(word);
    if (!target) return fail(command, fmt::format("{} is no player here, nor an identity or an address", word));

    Ban ban{.target = *target, .name = player ? player->second : ""};
    const bool timed = command.words.size() > 2 && command.words[2].find_first_of("0123456789") == 0;
    if (timed) {
        const auto span = parseSpan(command.words[2]);
        if (!span) throw BadInput(fmt::format("expected a span such as 30m, 12h or 7d, not {}", command.words[2]));
        ban.until = env_.date() + *span;
    }
    ban.reason = textFrom(command, timed ? 3 : 2);
    autosave_.ban(ban, onceStored(command, {{"banned", fieldsOf(ban)}}, "; the ban holds until the server stops"));
}

void Admin::unban(const Command& command) {
    const std::string& word = command.words[1];
    const std::optional<std::string> target = banTargetIn(word);
    std::vector<Ban> meant = autosave_.bans().inForce(env_.date());
    std::erase_if(meant, [&](const Ban& ban) {
        return target ? ban.target != *target : ban.name.empty() || foldName(ban.name) != foldName(word);
    });
    if (meant.empty()) return fail(command, fmt::format("{} is not banned", word));
    if (meant.size() > 1) return fail(command, fmt::format("several called {} are banned; give the identity", word));
    autosave_.unban(meant[0].target,
                  onceStored(command, {{"unbanned", meant[0].target}}, "; the ban will be back after a restart"));
}

void Admin::bans(const Command& command) {
    Rows rows;
    for (const Ban& ban : autosave_.bans().inForce(env_.date())) rows.push_back(fieldsOf(ban));
    command.answer({.fields = {{"bans", rows}}});
}

void Admin::switchTo(ReadyMatch next, const Command& command) {
    const Fields fields{{"map", next.plan.setup.level->name},
                        {"mode", nameOf(next.plan.setup.mode)},
                        {"tick", countOf(next.match.now())}};
    autosave_.shelveMatch();
    lobby_.moveTo(std::move(next));
    autosave_.save(onceStored(command, fields, "; the match has changed all the same"));
}

void Admin::map(const Command& command) {
    if (command.words.size() == 1) return switchTo(rotation_.after(lobby_.hosted().plan), command);
    std::optional<Mode> mode;
    if (command.words.size() == 3) {
        mode = modeNamed(command.words[2]);
        if (!mode) throw BadInput(fmt::format("expected survival, hunt or versus, not {}", command.words[2]));
    }
    switchTo(rotation_.on(command.words[1], mode), command);
}

void Admin::save(const Command& command) {
    autosave_.save(onceStored(command, {{"saved", true}, {"tick", countOf(lobby_.hosted().match.now())}}));
}

void Admin::answerFromStore(const Command& command, std::string_view name, std::function<Rows(Store&)> read) {
    const auto rows = std::make_shared<Rows>();
    autosave_.post(
        name, [rows, read = std::move(read)](Store& store) { *rows = read(store); },
        [rows, command, name](const StorageThread::Failure& failure) {
            if (failure) return fail(command, *failure);
            command.answer({.fields = {{name, *rows}}});
        });
}

void Admin::saves(const Command& command) {
    answerFromStore(command, "saves", [](Store& store) {
        Rows rows;
        for (const SaveHeading& save : store.saves()) {
            rows.push_back({{"id", save.id},
                            {"running", save.running},
                            {"saved_at", toString(save.savedAt)},
                            {"mode", save.mode},
                            {"tick", save.tick},
                            {"map", save.map}});
        }
        return rows;
    });
}

void Admin::restore(const Command& command) {
    const int id = countIn(command.words[1], INT32_MAX);
    const auto ready = std::make_shared<std::optional<ReadyMatch>>();
    const auto read = [ready, id, choice = env_.settings.match](Store& store) {
        if (const std::optional<Save> save = store.save(id)) *ready = resumedMatch(choice, *save);
    };
    autosave_.post("a save", read, [this, ready, command, id](const StorageThread::Failure& failure) {
        if (!*ready) return fail(command, failure.value_or(fmt::format("there is no save {}", id)));
        const auto allies = std::ranges::count_if((*ready)->match.roster(), &RosterEntry::computer);
        if (allies + lobby_.players() > maxPlayers) {
            return fail(command, fmt::format("its {} allies leave no room for all who are on", allies));
        }
        switchTo(std::move(**ready), command);
    });
}

void Admin::top(const Command& command) {
    const int count = command.words.size() > 1 ? countIn(command.words[1], mostLeaders) : 10;
    answerFromStore(command, "top", [count](Store& store) {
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

void Admin::pause(const Command& command) {
    paused_ = true;
    command.answer({.fields = {{"paused", true}}});
}

void Admin::resume(const Command& command) {
    paused_ = false;
    command.answer({.fields = {{"paused", false}}});
}

void Admin::stop(const Command& command) {
    stopped_ = true;
    if (!autosave_.unsaved()) return command.answer({.fields = {{"stopping", true}}});
    autosave_.save(onceStored(command, {{"stopping", true}}, "; stopping all the same"));
}

} // namespace stockade
