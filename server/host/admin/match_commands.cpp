#include "server/host/admin/commands.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"

#include <fmt/core.h>

namespace stockade::admin {
namespace {

void enter(const AdminContext& host, const Command& command, std::unique_ptr<HostedMatch> next) {
    if (next->pilots.count() + host.guestList.players() > maxPlayers) {
        return command.fail(fmt::format("its {} allies leave no room for all who are on", next->pilots.count()));
    }
    const Fields fields{{"map", next->plan.setup.level->name},
                        {"mode", nameOf(next->plan.setup.mode)},
                        {"tick", countOf(next->match.now())}};
    host.autosave.shelveMatch();
    host.guestList.moveTo(std::move(next));
    host.autosave.save(command.onceStored(fields, "; the match has changed all the same"));
}

/// Play goes on until the new match is ready. `faulty` is the verdict if a file or a save is at fault.
void changeMatch(const AdminContext& host, const Command& command, Verdict faulty, std::function<ReadyMatch()> make) {
    if (host.loader.busy()) return command.fail("another match is being loaded; try again when it has begun");
    // In case the new one takes more memory than there is, and the system ends the server.
    if (host.autosave.unsaved()) host.autosave.save();
    host.loader.start(host.guestList.hosted(), std::move(make), [host, command, faulty](MatchLoader::Result result) {
        std::unique_ptr<HostedMatch> next;
        try {
            next = result.get();
        } catch (const BadInput& fault) {
            return command.answer({faulty, {{"error", fault.what()}}});
        } catch (const std::bad_alloc&) {
            return command.fail("there is not enough memory for that match; this one goes on");
        } catch (const std::exception& fault) {
            return command.fail(fault.what());
        }
        enter(host, command, std::move(next));
    });
}

} // namespace

void map(const AdminContext& host, const Command& command) {
    if (command.words.size() == 1) {
        const HostedMatch& hosted = host.guestList.hosted();
        return changeMatch(host, command, Verdict::Misused, [host, last = hosted.plan, voted = hosted.mapVotedNext()] {
            return host.rotation.after(last, voted);
        });
    }
    std::optional<Mode> mode;
    if (command.words.size() == 3) {
        mode = modeNamed(command.words[2]);
        if (!mode) throw BadInput(fmt::format("expected survival, hunt or versus, not {}", command.words[2]));
    }
    changeMatch(host, command, Verdict::Misused,
                [host, map = pathText(expandHome(command.words[1])), mode] { return host.rotation.on(map, mode); });
}

void start(const AdminContext& host, const Command& command) {
    Lobby& lobby = host.guestList.hosted().lobby;
    if (!lobby.open()) return command.fail("the match has begun already");
    if (host.loader.busy()) return command.fail("another match is being loaded; try again in its lobby");
    lobby.close();
    command.answer({.fields = {{"started", true}}});
}

void save(const AdminContext& host, const Command& command) {
    host.autosave.save(command.onceStored({{"saved", true}, {"tick", countOf(host.guestList.hosted().match.now())}}));
}

void saves(const AdminContext& host, const Command& command) {
    const auto read = [](Store& store) {
        Rows rows;
        for (const SaveHeading& save : store.saves()) {
            rows.push_back({{"id", save.id},
                            {"running", save.running},
                            {"saved_at", toString(save.savedAt)},
                            {"mode", save.mode},
                            {"tick", save.tick},
                            {"bytes", save.bytes},
                            {"map", save.map}});
        }
        return rows;
    };
    host.answerFromStore(command, "saves", read, {{"old_saves_mb", host.env.settings.oldSavesMegabytes}});
}

void restore(const AdminContext& host, const Command& command) {
    const int id = countIn(command.words[1], INT32_MAX);
    const auto found = std::make_shared<std::optional<Save>>();
    host.storage.post(
        "a save", [found, id](Store& store) { *found = store.save(id); },
        [host, found, command, id](const Storage::Failure& failure) {
            if (!*found) return command.fail(failure.value_or(fmt::format("there is no save {}", id)));
            changeMatch(host, command, Verdict::Failed, [host, found] { return host.rotation.restored(**found); });
        });
}

} // namespace stockade::admin
