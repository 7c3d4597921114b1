#pragma once

#include "server/host/admin/admin.hpp"
#include "server/host/matches/live_mods.hpp"
#include "server/host/sessions/requests.hpp"
#include "server/host/tick_clock.hpp"

namespace stockade {

/// A running server: it hands what arrives to the part that deals with it, and keeps the match on time. It never
/// sleeps; its caller does, between turns.
class Host {
public:
    /// The environment must outlive it. Throws BadInput if the saved match cannot be resumed.
    Host(const HostEnvironment& env, Rotation rotation, Store store);

    /// Takes in what has arrived, and runs a tick if one is due.
    void runOnce();
    /// None while nobody is connected: an empty server pauses.
    [[nodiscard]] std::optional<Instant> nextTick() const;

    void obey(const Command& command);
    /// What an admin has asked for, once its time has come.
    [[nodiscard]] std::optional<Ending> ending() const { return control_.ending(); }
    /// Saves, and waits for the disk. Gives the cause if the match is not saved.
    [[nodiscard]] Storage::Failure saveAll();
    /// Calls off a restart that would lose the match.
    void keepRunning() { control_.cancelEnding(); }
    /// Tells everyone, and then does as saveAll().
    [[nodiscard]] Storage::Failure close();
    /// Takes up what the disk and a fleet's ledger have done. It is part of runOnce(), and may also follow close().
    void collectWrites();
    [[nodiscard]] bool loadingMatch() const { return loader_.busy(); }

    [[nodiscard]] ServerStatus status() const;
    [[nodiscard]] int snapshotsPerSecond() const { return governor_.snapshotsPerSecond(); }
    [[nodiscard]] const GuestList& guestList() const { return guestList_; }
    /// Null unless the server is part of a fleet.
    [[nodiscard]] const FleetMember* fleet() const { return fleet_.get(); }

private:
    void receive(const PeerEvent& event);
    void tick();
    void endTick(Instant began, Duration onSnapshots);
    void doHousekeeping();
    void runLobby();
    void loadNextMatch();
    /// In place of a match that has not begun.
    void loadVotedMap(const std::string& map);
    /// Reports the time since the last phase ended.
    void endPhase(std::string_view phase);

    const HostEnvironment& env_;
    Rotation rotation_;
    GuestList guestList_;
    AccessControl access_;
    std::unique_ptr<FleetMember> fleet_;
    Storage storage_;
    Autosave autosave_;
    RunControl control_;
    Requests requests_;
    MatchLoader loader_;
    LiveMods mods_{env_};
    std::optional<TickClock> clock_;
    LoadGovernor governor_;
    Instant phaseBegan_;
    Instant snapshotsBegan_;
    std::size_t snapshotsMade_ = 0;
    std::uint32_t lateTicks_ = 0;
    RateLimit votedMaps_{3, std::chrono::seconds(10)};      ///< Limited, since one player alone is a majority.
    RateLimit loggedRefusals_{20, std::chrono::seconds(1)}; ///< Limited, since any stranger can cause a refusal.
};

} // namespace stockade
