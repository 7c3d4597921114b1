#pragma once

#include "server/host/admin/command.hpp"
#include "server/host/admin/run_control.hpp"
#include "server/host/fleet/fleet_member.hpp"
#include "server/host/matches/match_loader.hpp"
#include "server/host/matches/rotation.hpp"
#include "server/host/saving/autosave.hpp"
#include "server/host/sessions/access_control.hpp"

namespace stockade {

/// The parts of the host that an admin's commands act on. They outlast every command.
struct AdminContext {
    const HostEnvironment& env;
    GuestList& guestList;
    AccessControl& access;
    Storage& storage;
    Autosave& autosave;
    Rotation& rotation;
    MatchLoader& loader;
    RunControl& control;
    FleetMember* fleet; ///< Null unless the server is part of one.

    /// Answers with a table that is read from the store, after `others`.
    void answerFromStore(const Command& command, std::string_view name, std::function<Rows(Store&)> read,
                         Fields others = {}) const;
};

/// Carries out a command, or tells its sender what is wrong with it.
void obeyAdmin(const AdminContext& host, const Command& command);

} // namespace stockade
