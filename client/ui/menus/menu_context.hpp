#pragma once

#include "client/profile/campaign/campaign.hpp"
#include "client/profile/saves/saved_matches.hpp"
#include "client/ui/servers/server_directory.hpp"

#include <chrono>
#include <functional>
#include <variant>

// What the menus are given, and what they can ask for. They start nothing themselves.
namespace stockade::ui {

/// Which saved match to go on with. Where there is none, a new one starts.
enum class Resume : std::uint8_t {
    Never,
    Latest,      ///< The solo match that was played last.
    LatestAlike, ///< The last that was started with the same choices.
    Chosen,
};

/// Which of the hosted matches' damaged files to move aside before hosting.
enum class SetAside : std::uint8_t { Nothing, AllButKey, All };

/// Start a server on this computer, and join it.
struct PlayRequest {
    MatchOptions choice;
    Resume resume = Resume::Never;
    SavedMatchInfo chosen; ///< For Resume::Chosen.
    bool hosting = false;  ///< Let others join.
    std::string password;
    std::optional<ServerAddress> hub; ///< Where a hosted match registers, for an invite.
    std::filesystem::path rules;
    std::vector<std::filesystem::path>
        mods; ///< Folders. If there are none, a new match gets those that are switched on.
    std::optional<std::uint64_t> seed;
    bool spectate = false;
    SetAside setAside = SetAside::Nothing;
    bool withGuests = false; ///< It follows a hosted match, whose guests rejoin by themselves, so nobody is asked.
};

struct JoinRequest {
    ServerAddress address;
    std::string password;
    bool spectate = false;
};

struct ReplayRequest {
    std::filesystem::path file;
};

struct LeaveRequest {}; ///< Leave the match, and go back to the menu.
struct QuitRequest {};

using MenuRequest = std::variant<PlayRequest, JoinRequest, ReplayRequest, LeaveRequest, QuitRequest>;

struct MapListing {
    std::string name;
    std::string argument;     ///< For the server's --map.
    std::optional<Mode> mode; ///< The mode that the map was made for.
    bool defensible = false;  ///< It has a town centre and a lair, which nights need.
    MapOverview overview;
};

struct ModShelf;

struct MenuContext {
    Profile& profile;
    SavedMatches& matches;
    std::function<void(MenuRequest)> ask;
    /// The maps that have been read so far. The list only grows.
    std::function<const std::vector<MapListing>&()> maps;
    /// Servers are looked for only while this is being called.
    std::function<const ServerDirectory&(const ServerSearch&)> servers;
    std::function<std::string()> clipboard;
    std::vector<Resolution> resolutions; ///< The display's, the largest first.
    std::string loginName;               ///< For a player who has chosen no name.
    std::optional<std::string> hubFlag;  ///< From --hub. It holds until the player types another.
    /// The mods that have been found. With `lookAgain` the folders are read anew, and it does not wait for that.
    std::function<const ModShelf&(bool lookAgain)> mods;
    Campaign campaign;
    std::vector<Mutator> mutators; ///< All that are installed.
    std::function<std::chrono::sys_seconds()> date;
    std::optional<PlayRequest> playing; ///< What the present match was asked for with, if it is on this computer.

    /// The hub's address as it was typed. Empty for none.
    [[nodiscard]] const std::string& hub() const { return hubFlag ? *hubFlag : profile.preferences.hub; }
    /// Makes it the hub of the Host and Join pages, and gives it parsed: nothing if it is blank. Throws BadInput.
    std::optional<ServerAddress> chooseHub(const std::string& typed);
};

} // namespace stockade::ui
