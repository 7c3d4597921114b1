#pragma once

#include "server/host/admin/admin.hpp"

// One function for each command. It may take the count of words as checked, and throw BadInput for a misuse.
namespace stockade::admin {

// player_commands.cpp
void players(const AdminReach& host, const Command& command);
void say(const AdminReach& host, const Command& command);
void kick(const AdminReach& host, const Command& command);
void ban(const AdminReach& host, const Command& command);
void unban(const AdminReach& host, const Command& command);
void bans(const AdminReach& host, const Command& command);
void allow(const AdminReach& host, const Command& command);
void disallow(const AdminReach& host, const Command& command);
void allowed(const AdminReach& host, const Command& command);
void history(const AdminReach& host, const Command& command);
void top(const AdminReach& host, const Command& command);

// match_commands.cpp
void map(const AdminReach& host, const Command& command);
void save(const AdminReach& host, const Command& command);
void saves(const AdminReach& host, const Command& command);
void restore(const AdminReach& host, const Command& command);

// server_commands.cpp
void invite(const AdminReach& host, const Command& command);
void pause(const AdminReach& host, const Command& command);
void resume(const AdminReach& host, const Command& command);
void restart(const AdminReach& host, const Command& command);
void stop(const AdminReach& host, const Command& command);

} // namespace stockade::admin
