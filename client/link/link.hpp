#pragma once

#include "client/link/feed.hpp"
#include "client/link/link_figures.hpp"
#include "client/link/media/media_progress.hpp"
#include "shared/net/client_transport.hpp"

#include <filesystem>

namespace stockade {

enum class LinkState : std::uint8_t {
    Connecting,
    Loading, ///< Receiving the map of the first match, or of the next.
    Playing,
    Rejoining, ///< The last scene, if there was one, stands still meanwhile.
    Failed,    ///< For good; failure() says why.
};

struct LinkSettings {
    Dialer dialer;
    Hello hello;
    std::filesystem::path record;     ///< A replay file to write, or empty.
    std::filesystem::path mediaCache; ///< The folder for the media of mods. Without one, none are fetched.
};

/// A player's or a spectator's connection to a server: it predicts their character, draws the rest a little in the
/// past, and gets back in by itself after an outage or a restart. Destroying it leaves the game.
class Link final : public Feed {
public:
    /// How long it tries to get back in after losing the connection, and after being told that the server shuts down.
    static constexpr std::chrono::minutes rejoinPatience{2};
    static constexpr std::chrono::minutes restartPatience{5};

    /// Dials at once. Throws BadInput if the replay file cannot be made.
    Link(LinkSettings settings, Instant now);
    ~Link() override;

    /// Call it every frame, with what is held down or was tapped since the last. The scene shows its effect at once,
    /// and a tap between two ticks is kept for the next.
    void update(Instant now, const PlayerInput& input);
    /// The same for a computer player, which is asked once for each tick that is due. In its scene only the own
    /// character's motion is newer than the last update.
    void update(Instant now, const std::function<PlayerInput(const Scene&)>& decide);

    /// Sends a request, such as chat or an order. It is dropped unless the link is up.
    void send(const ClientMessage& message);
    /// These two may be called every frame. Their settings last across matches and rejoins.
    void requestAiOverlay(const AiOverlayRequest& request);
    void lookAt(Vec2 centre); ///< Moves a spectator's view.

    [[nodiscard]] LinkState state() const;
    /// How far connecting and loading have got, from 0 to 1.
    [[nodiscard]] float progress() const;
    /// Nothing unless the media of mods are being fetched. The match does not wait for them.
    [[nodiscard]] std::optional<MediaProgress> mediaProgress() const;
    [[nodiscard]] const LinkFailure& failure() const;
    /// Whether it is Rejoining because the server has shut down, and may start again.
    [[nodiscard]] bool awaitingRestart() const;
    /// Whether the server has paused the match.
    [[nodiscard]] bool paused() const;
    /// How long no snapshot has come while playing, for a warning before the link is given up.
    [[nodiscard]] Duration silence() const;
    [[nodiscard]] LinkGauges gauges() const;
    [[nodiscard]] const LinkTotals& totals() const;
    /// Empties the totals' round trips, so that they leave out the time that a link takes to settle.
    void forgetRoundTrips();

    [[nodiscard]] std::optional<Scene> scene() const override;
    [[nodiscard]] Vec2 focus() const override;
    [[nodiscard]] const Welcome& welcome() const override;
    [[nodiscard]] const AiOverlay& aiOverlay() const override;
    [[nodiscard]] const LobbyState& lobby() const override;
    [[nodiscard]] std::shared_ptr<const MatchMedia> media() const override;
    [[nodiscard]] const Chronicle& chronicle() const override;
    [[nodiscard]] FeedEvents takeEvents() override;

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace stockade
