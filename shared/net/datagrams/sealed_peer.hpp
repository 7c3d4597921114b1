#pragma once

#include "shared/net/enet/reliable_queue.hpp"
#include "shared/net/secure/frame.hpp"
#include "shared/net/secure/sealing.hpp"

namespace stockade {

struct OpenedFrame {
    Channel channel = Channel::Control;
    FrameType type = FrameType::Message;
    Bytes body;
};

/// One end of an ENet connection, the same on client and server. It encrypts and authenticates (seals) messages, paces
/// the reliable ones, and detects a timeout. Destroying it frees the ENet peer, and tells the other end nothing.
class SealedPeer {
public:
    SealedPeer(ENetPeer& peer, Instant now);
    SealedPeer(const SealedPeer&) = delete;
    SealedPeer& operator=(const SealedPeer&) = delete;
    ~SealedPeer();

    /// For the one message that each end sends before there are keys.
    void sendInTheClear(ByteView bytes);
    void startSealing(const SessionKeys& keys) { cipher_.emplace(keys); }
    [[nodiscard]] bool sealing() const { return cipher_.has_value(); }

    void sendMessage(Channel channel, ByteView bytes);
    void sendFrame(FrameType type, ByteView body);
    /// Decrypts a received packet. Empty, with no other effect, if it does not authenticate.
    [[nodiscard]] std::optional<OpenedFrame> open(const ENetEvent& received, Instant now);

    /// Call it after each service of the host. Gives the reason if the connection is over.
    [[nodiscard]] std::optional<CloseReason> maintain(Instant now);

    [[nodiscard]] Instant lastHeard() const { return lastHeard_; }
    [[nodiscard]] bool controlDelivered() const { return control_.backlogBytes() == 0; }
    [[nodiscard]] std::size_t bulkBacklog() const { return bulk_.unacknowledgedBytes(); }
    /// The largest unreliable message that takes one datagram of that size.
    [[nodiscard]] std::size_t payloadBudget(std::size_t datagramBytes = maxDatagramBytes) const;
    [[nodiscard]] LinkQuality quality() const;

private:
    void sendSealed(Channel channel, ByteView plain);

    ENetPeer& peer_;
    std::optional<Cipher> cipher_;
    ReliableQueue control_;
    ReliableQueue bulk_;
    Instant lastHeard_;
    std::uint32_t lastAcknowledgement_ = 0; ///< On ENet's clock.
};

} // namespace stockade
