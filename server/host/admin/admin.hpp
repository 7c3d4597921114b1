#pragma once

#include "server/host/admin/command.hpp"
#include "server/host/saving/autosave.hpp"
#include "server/host/matches/rotation.hpp"

namespace stockade {

/// Carries out an admin's commands.
class Admin {
public:
    Admin(const HostEnvironment& env, Lobby& lobby, Autosave& autosave, Rotation& rotation);

    void obey(const Command& command);

    [[nodiscard]] bool wantsPause() const { return paused_; }
    [[nodiscard]] bool wantsStop() const { return stopped_; }

private:
    struct Verb;
    /// Those who are connected or have a held character, or the latest leavers too.
    enum class Reach : std::uint8_t { Here, AlsoGone };
    [[nodiscard]] static std::span<const Verb> verbs();

    void help(const Command& command);
    void players(const Command& command);
    void say(const Command& command);
    void kick(const Command& command);
    void ban(const Command& command);
    void unban(const Command& command);
    void bans(const Command& command);
    void map(const Command& command);
    void save(const Command& command);
    void saves(const Command& command);
    void restore(const Command& command);
    void top(const Command& command);
    void pause(const Command& command);
    void resume(const Command& command);
    void stop(const Command& command);

    /// The identity and name of whoever goes by that name or identity.
    [[nodiscard]] std::optional<std::pair<std::string, std::string>> findPlayer(const std::string& word,
                                                                                Reach reach) const;
    /// Answers with a table that is read from the store.
    void answerFromStore(const Command& command, std::string_view name, std::function<Rows(Store&)> read);
    void switchTo(ReadyMatch next, const Command& command);

    const HostEnvironment& env_;
    Lobby& lobby_;
    Autosave& autosave_;
    Rotation& rotation_;
    bool paused_ = false;
    bool stopped_ = false;
};

} // namespace stockade
