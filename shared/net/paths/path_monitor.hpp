#pragma once

#include "shared/net/paths/path_mtu.hpp"
#include "shared/net/paths/path_table.hpp"

namespace stockade {

/// One end's path frames, the same on client and server. It keeps the path's size up to date, and hands the frames of
/// migration to its caller.
class PathMonitor {
public:
    PathMonitor(const Agreement& agreement, Path& path, SendDatagram send);

    [[nodiscard]] ConnectionId connection() const { return cipher_.connection(); }
    [[nodiscard]] const Path& path() const { return path_; }

    /// Sends a probe, if one is due.
    void update(Instant now, Duration roundTrip);
    /// Empty for a datagram that does not authenticate.
    std::optional<PathCipher::Opened> receive(ByteView datagram);
    void send(const Route& route, const path::Frame& frame) { send_(route, cipher_.seal(frame)); }
    /// The path has a new route, whose size is unknown.
    void restart();

private:
    PathCipher cipher_;
    Path& path_;
    SendDatagram send_;
    PathMtu mtu_;
};

} // namespace stockade
