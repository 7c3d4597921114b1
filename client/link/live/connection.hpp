#pragma once

#include "client/link/link.hpp"

namespace stockade {

/// A transport that is dialled again when it is lost, and whose stream is cut into whole messages.
class Connection {
public:
    Connection(Dialer dialer, const Hello& hello, Instant now);

    /// Messages on the Bulk channel come out whole.
    [[nodiscard]] std::vector<ReceivedMessage> receive(Instant now);
    void send(Channel channel, ByteView bytes);
    void flush(Instant now);

    /// A match is being played over this transport, so its loss is worth some minutes of trying.
    void prove();
    /// For good, because the server has sent what cannot be read.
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
    /// Of all its transports.
    [[nodiscard]] LinkTraffic traffic() const;

private:
    void hangUp(Instant now);
    [[nodiscard]] bool cutWhole(Bytes& bytes);

    Dialer dialer_;
    Bytes hello_;
    std::unique_ptr<ClientTransport> transport_; ///< None between attempts.
    Bytes stream_;                               ///< The start of a message that has yet to end.
    LinkTraffic earlierTraffic_;
    LinkFailure failure_;
    std::optional<Instant> lostAt_;
    Instant redialAt_;
    int losses_ = 0;
    bool proven_ = false;
    bool shutDown_ = false; ///< The server said so, and no match has been played since.
    bool failed_ = false;
};

} // namespace stockade
