#pragma once

#include "client/link/feed.hpp"
#include "client/link/confirmed/confirmed_map.hpp"
#include "client/link/interpolation/render_clock.hpp"
#include "client/link/interpolation/interpolation_buffer.hpp"
#include "shared/protocol/snapshots/snapshot_codec.hpp"

namespace stockade {

/// All that a client has been told of one match, and the frame that it last made of that.
struct MirroredMatch {
    Welcome welcome;
    Rules rules;
    KnownMap map;
    Standing standing;
    Density density;
    std::vector<RosterEntry> roster; ///< By rising id.
    std::vector<VillagerName> villagers;
    AiOverlay aiOverlay;
    OwnCharacter own;
    Tally tally;

    SnapshotReader snapshots;
    Tracks tracks;
    ServerClock clock;
    Drawn drawn;

    bool loaded = false; ///< Snapshots may come.
    bool heard = false;  ///< One has, since the last frame.
    bool drawable = false;
    Tick newest{};
    bool paused = false;
};

/// Turns what a server sends into scenes. It only listens, so a live link and a replay share it.
class Mirror {
public:
    enum class Verdict : std::uint8_t { Taken, Ignored, Malformed };

    /// Whole messages. Gives false if one is malformed or out of place.
    [[nodiscard]] bool takeMessages(ByteView bytes);
    /// If it is Taken, match().snapshots.taken() holds it.
    [[nodiscard]] Verdict takeSnapshot(ByteView bytes);

    /// Makes the frame for a local time in ticks. A `predicted` player's character and shots are the caller's to add.
    void draw(double local, PlayerId predicted);
    [[nodiscard]] std::optional<Scene> scene() const;

    [[nodiscard]] MirroredMatch& match() { return match_; }
    [[nodiscard]] const MirroredMatch& match() const { return match_; }
    [[nodiscard]] FeedEvents& events() { return events_; }
    /// How many Welcomes there have been.
    [[nodiscard]] int welcomes() const { return welcomes_; }
    /// By the last snapshot that was Taken.
    [[nodiscard]] std::size_t unitsChanged() const { return unitsChanged_; }
    /// Where the player's own character is in the frame, or else where it was last known to be.
    [[nodiscard]] Vec2 ownPosition() const;
    /// Puts a player on the roster where they are drawn, which is smoother than what the roster says.
    void place(PlayerId player, Vec2 position);

private:
    class Filer;

    MirroredMatch match_;
    FeedEvents events_;
    int welcomes_ = 0;
    std::size_t unitsChanged_ = 0;
};

} // namespace stockade
