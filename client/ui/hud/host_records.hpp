#pragma once

#include <cstdint>
#include <ctime>
#include <string>
#include <vector>

namespace stockade::ui {

struct PlayerOnServer {
    std::string identity;
    std::string name;
    std::string note; ///< Such as "32 ms" or "Away".
};

struct BanOnServer {
    std::string target;    ///< An identity or an address.
    std::string name;      ///< May be empty.
    std::time_t until = 0; ///< 0 is for good.
};

struct SaveOnServer {
    std::int64_t id = 0;
    std::string map;
    std::string mode;
    int seconds = 0; ///< Time played.
    std::time_t savedAt = 0;
};

/// What the server of a match that this window hosts has last said, in answer to the host's commands.
struct HostRecords {
    std::vector<PlayerOnServer> players;
    std::vector<BanOnServer> bans;
    std::vector<SaveOnServer> saves; ///< Those that were set aside, the newest first.
    bool paused = false;
    int failures = 0;    ///< How many commands have failed.
    std::string failure; ///< Why the last of them did.
};

} // namespace stockade::ui
