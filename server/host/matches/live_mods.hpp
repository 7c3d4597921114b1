// The mods of a running match: logging what their scripts say, and reloading them from their folders.
#pragma once

#include "server/host/matches/hosted_match.hpp"

namespace stockade {

/// Restarts the match's scripts from the folders that the settings name, and offers its clients any new sprites and
/// sounds. Gives the faults that kept it from that, in which case nothing has changed.
[[nodiscard]] std::vector<std::string> reloadMods(const HostEnvironment& env, HostedMatch& hosted);

class LiveMods {
public:
    static constexpr std::chrono::milliseconds lookEvery{250};

    explicit LiveMods(const HostEnvironment& env) : env_(env) {}

    /// Logs the scripts' notes. A window's server also reloads the mods when a file is saved, and gives lines for the
    /// chat, since its maker sees no log.
    [[nodiscard]] std::vector<std::string> update(HostedMatch& hosted);

private:
    void reloadIfSaved(HostedMatch& hosted, std::vector<std::string>& lines);

    const HostEnvironment& env_;
    Instant lookAt_;
    std::string stamp_; ///< Of the files, as last tried.
    bool toldUnreadable_ = false;
};

} // namespace stockade
