#pragma once

#include "client/audio/sounds.hpp"
#include "client/ui/widgets/canvas.hpp"
#include "shared/protocol/messages.hpp"

#include <deque>

namespace stockade::ui {

/// The colour of scouts, and of what the horde has learned.
inline constexpr Colour scoutColour = Colour::of(0xD9A6FF);

/// A place that is marked on the maps for a few seconds, after a ping or an alarm.
struct Beacon {
    Vec2 place;
    PlayerId pinger = PlayerId::None; ///< None for trouble that the server has announced.
    float age = 0;
    std::string_view icon = "icon.sword"; ///< Of the trouble.
    float lifetime = 5;
};

/// Recent messages for the player: chat and notices in a corner, major events in a banner, news of the horde and of
/// errands in an alert, and additions to the journal on cards.
class Notifications {
public:
    /// Adds a server's announcement. Gives the sound to play for it, unless the world's cues make one.
    std::optional<InterfaceSound> announce(const Announcement& announcement);
    void addChat(const ChatLine& line);
    void ping(PlayerId player, Vec2 place);
    /// Adds a notice from the client itself.
    void notify(std::string text);
    /// `kind` names the kind whose look it is, if any, since a mod may have a picture of it.
    void reward(Look look, std::string heading, std::string text, std::string kind = {});
    /// Alerts wait while the HUD is `hidden`, as it is behind the dawn's cards.
    void advance(float seconds, bool hidden = false);

    [[nodiscard]] const std::deque<Beacon>& beacons() const { return beacons_; }

    /// Where chat is shown and typed.
    [[nodiscard]] static Box chatArea(const Canvas& canvas);
    /// Draws the recent lines. `withMajor` includes major events, for when there is no room for their banner.
    void drawLines(Canvas& canvas, bool withMajor) const;
    void drawHistory(Canvas& canvas, Box space) const;
    void drawRefusal(Canvas& canvas) const;
    /// Draws the current banner high in the column between the HUD's sides.
    void drawBanner(Canvas& canvas, Box column) const;
    /// Draws the current alert in the same place. It waits for a banner to go.
    void drawAlert(Canvas& canvas, Box column, float pulse) const;
    /// Draws the journal's cards down from the top of the space.
    void drawRewards(Canvas& canvas, Box space) const;

private:
    struct Line {
        std::string text;
        Colour colour;
        PlayerId speaker = PlayerId::None;
        bool major = false;
        bool alert = false; ///< It has had an alert, and is only for the history.
        float age = 0;
        int times = 1; ///< Above 1, it stands for a run of the same news.
    };
    struct Alert {
        std::string_view icon;
        std::string_view heading;
        std::string text;
        Colour colour;
        float age = 0;
    };
    struct Reward {
        Look look;
        std::string heading;
        std::string text;
        std::string kind;
        float age = 0;
    };

    void addLine(Line line);
    /// Counts it in a line of the same words that is still showing, if there is one.
    void addToRun(Line line);
    void addBeacon(Beacon beacon);
    void drawLinesYoungerThan(Canvas& canvas, Box space, float limit, std::size_t most, bool withMajor) const;

    std::deque<Line> lines_;
    std::deque<Line> banners_; ///< The first is showing.
    std::deque<Alert> alerts_; ///< The same.
    std::optional<Line> refusal_;
    std::deque<Beacon> beacons_;
    std::deque<Reward> rewards_; ///< The first few are showing.
};

} // namespace stockade::ui
