#pragma once

#include "server/host/admin/admin.hpp"

// One function for each command. It may take the count of words as checked, and throw BadInput for a misuse.
namespace stockade::admin {

// player_commands.cpp
void players(const AdminContext& host, const Command& command);
void say(const AdminContext& host, const Command& command);
void kick(const AdminContext& host, const Command& command);
void ban(const AdminContext& host, const Command& command);
void unban(const AdminContext& host, const Command& command);
void bans(const AdminContext& host, const Command& command);
void allow(const AdminContext& host, const Command& command);
void disallow(const AdminContext& host, const Command& command);
void allowed(const AdminContext& host, const Command& command);
void history(const AdminContext& host, const Command& command);
void top(const AdminContext& host, const Command& command);

// match_commands.cpp
void map(const AdminContext& host, const Command& command);
void start(const AdminContext& host, const Command& command);
void save(const AdminContext& host, const Command& command);
void saves(const AdminContext& host, const Command& command);
void restore(const AdminContext& host, const Command& command);

// mod_commands.cpp
void reload(const AdminContext& host, const Command& command);

// server_commands.cpp
void invite(const AdminContext& host, const Command& command);
void pause(const AdminContext& host, const Command& command);
void resume(const AdminContext& host, const Command& command);
void restart(const AdminContext& host, const Command& command);
void stop(const AdminContext& host, const Command& command);

} // namespace stockade::admin
