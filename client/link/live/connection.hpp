#pragma once

#include "client/link/link.hpp"

namespace stockade {

/// A transport that is dialled again when it is lost, and whose stream is cut into whole messages.
class Connection {
public:
    Connection(Dialer dialer, const Hello& hello, Instant now);

    /// Redials if that is due. What it gives from the Bulk channel is whole messages.
    [[nodiscard]] std::vector<ReceivedMessage> receive(Instant now);
    void send(Channel channel, ByteView bytes);
    /// Ends an update. A close is noticed here, after the messages that came before it have been handled.
    void flush(Instant now);

    /// Notes that a match is being played, which ends a rejoin.
    void markPlaying();
    /// Closes the connection for good, because the server has sent something malformed.
    void abandon();

    /// Counts the transports that have been lost.
    [[nodiscard]] int losses() const { return losses_; }
    [[nodiscard]] bool rejoining() const { return lostAt_.has_value(); }
    [[nodiscard]] bool awaitingRestart() const { return shutDown_; }
    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] const LinkFailure& failure() const { return failure_; }
    [[nodiscard]] LinkProgress progress() const {
        return transport_ ? transport_->progress() : LinkProgress::Searching;
    }
    [[nodiscard]] LinkQuality quality() const { return transport_ ? transport_->quality() : LinkQuality{}; }
    /// The largest unreliable message. It may change at any time.
    [[nodiscard]] std::size_t payloadBudget() const {
        return transport_ ? transport_->payloadBudget() : maxUnreliableBytes;
    }
    /// Summed over every transport that it has had.
    [[nodiscard]] LinkTraffic traffic() const;

private:
    void handleClose(Instant now);
    [[nodiscard]] bool takeWholeMessages(Bytes& bytes);

    Dialer dialer_;
    Bytes hello_;
    std::unique_ptr<ClientTransport> transport_; ///< Null between attempts.
    Bytes stream_;                               ///< The first bytes of a message whose rest has not arrived.
    LinkTraffic earlierTraffic_;
    LinkFailure failure_;
    std::optional<Instant> lostAt_;
    Instant redialAt_;
    int losses_ = 0;
    /// The server has let it in, and so may be keeping its seat. Until then nothing is dialled again: an impostor would
    /// get a second guess at the password.
    bool admitted_ = false;
    bool shutDown_ = false; ///< The server announced a shutdown, and no match has been played since.
    bool failed_ = false;
};

} // namespace stockade
