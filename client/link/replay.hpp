#pragma once

#include "client/link/feed.hpp"
#include "shared/os/clock.hpp"

#include <filesystem>
#include <memory>

namespace stockade {

/// Plays a recording as its player saw it. Times are seconds from its start. A file that is cut short or
/// damaged plays up to that point.
class Replay final : public Feed {
public:
    /// Throws BadInput, naming the file, if it is no replay, is of a later version, or holds no match.
    explicit Replay(const std::filesystem::path& file);
    /// Plays a file's bytes. `origin` names it in a BadInput.
    Replay(std::string bytes, std::string_view origin);
    ~Replay() override;

    /// Call it every frame.
    void update(Instant now);

    void setPaused(bool paused);
    /// The speed is clamped to between 1/16 and 16.
    void setSpeed(float speed);
    void seek(double seconds);

    [[nodiscard]] bool paused() const;
    [[nodiscard]] float speed() const;
    [[nodiscard]] double position() const;
    [[nodiscard]] double length() const;

    [[nodiscard]] std::optional<Scene> scene() const override;
    [[nodiscard]] Vec2 focus() const override;
    [[nodiscard]] const Welcome& welcome() const override;
    [[nodiscard]] const AiOverlay& aiOverlay() const override;
    [[nodiscard]] std::shared_ptr<const MatchMedia> media() const override;
    [[nodiscard]] const Chronicle& chronicle() const override;
    [[nodiscard]] FeedEvents takeEvents() override;

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace stockade
