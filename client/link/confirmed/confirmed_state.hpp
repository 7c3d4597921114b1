// The confirmed state: all that the server has said about the match.
//
// A client guesses a great deal, and must be able to start again from the facts whenever a guess proves wrong. So the
// facts are kept apart. Only the server's snapshots and messages write them. Prediction and interpolation get them as
// const, and keep their own results. Nothing here sends or knows the time, so a live link and a replay share it.
#pragma once

#include "client/link/confirmed/confirmed_map.hpp"
#include "client/link/feed.hpp"
#include "shared/protocol/snapshots/snapshot_codec.hpp"

namespace stockade {

/// One match, from its Welcome on.
struct ConfirmedMatch {
    Welcome welcome;
    bool loaded = false; ///< The Loaded message has come, so snapshots may follow.
    Rules rules;
    ConfirmedMap map;
    std::vector<StructureChanges> newStructureChanges; ///< Those that the last batch of messages brought.
    Standing standing;
    Density density;
    HordeBelief belief;
    std::vector<RosterEntry> roster; ///< By rising id.
    std::uint64_t rosterVersion = 0; ///< Rises with each change to the roster.
    std::vector<VillagerName> villagers;
    AiOverlay aiOverlay;
    LobbyState lobby;
    MediaManifest media;
    std::vector<MediaChunk> newMediaChunks; ///< Those of `media` that the last batch of messages brought.
    Chronicle chronicle;

    OwnCharacter own;
    Tally ownTally;
    UnitState ownUnit; ///< The player's character as other clients are told of it.

    SnapshotReader snapshots;
    Tick tick{}; ///< Of the newest snapshot.
    bool paused = false;

    [[nodiscard]] bool spectating() const { return welcome.seat == PlayerId::None; }
};

class ConfirmedState {
public:
    using Verdict = SnapshotReader::Verdict;

    /// Each match starts with a copy of the decoder.
    explicit ConfirmedState(UnitsDecoder units = UnitsReader()) : units_(std::move(units)) {}

    /// Applies a batch of whole messages, and adds those that are only to be shown, such as chat, to `events`. Gives
    /// false if one is malformed or out of place. Those before it have then been applied.
    [[nodiscard]] bool applyMessages(ByteView bytes, FeedEvents& events);
    /// If the snapshot is Taken or Restarted, match().snapshots.taken() holds it.
    [[nodiscard]] Verdict applySnapshot(ByteView bytes);

    [[nodiscard]] const ConfirmedMatch& match() const { return match_; }
    /// How many Welcome messages there have been. Each one replaces the match.
    [[nodiscard]] int welcomes() const { return welcomes_; }
    /// How many AiOverlay messages there have been.
    [[nodiscard]] int aiOverlays() const { return aiOverlays_; }
    /// How many times match().media has been replaced, by a MediaManifest or a Welcome.
    [[nodiscard]] int mediaChanges() const { return welcomes_ + mediaManifests_; }

private:
    class MessageHandler;

    UnitsDecoder units_;
    ConfirmedMatch match_;
    int welcomes_ = 0;
    int aiOverlays_ = 0;
    int mediaManifests_ = 0;
};

/// Finds a player in a roster that is sorted by id. Gives null if they are not in it.
[[nodiscard]] RosterEntry* findInRoster(std::vector<RosterEntry>& roster, PlayerId player);

} // namespace stockade
