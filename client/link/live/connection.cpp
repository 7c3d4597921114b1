#include "client/link/live/connection.hpp"

namespace stockade {
namespace {

constexpr std::chrono::milliseconds redialPause{500};

/// Whether trying again could help. It would not for a client that was replaced, kicked or refused.
bool isTemporary(CloseReason reason) {
    using enum CloseReason;
    return reason == Lost || reason == Shutdown || reason == NoAnswer || reason == Busy || reason == UnknownHost ||
           reason == LookupFailed || reason == TooSlow;
}

} // namespace

Connection::Connection(Dialer dialer, const Hello& hello, Instant now)
    : dialer_(std::move(dialer)), hello_(encodeFromClient(hello)), transport_(dialer_(hello_, now)) {}

std::vector<ReceivedMessage> Connection::receive(Instant now) {
    if (!transport_ && !failed_ && now >= redialAt_) transport_ = dialer_(hello_, now);
    if (!transport_) return {};

    std::vector<ReceivedMessage> messages = transport_->receive(now);
    // One update may bring both the first messages and the close.
    admitted_ = admitted_ || transport_->progress() == LinkProgress::Connected || !messages.empty();
    for (ReceivedMessage& message : messages) {
        if (message.channel != Channel::Bulk || takeWholeMessages(message.bytes)) continue;
        abandon();
        return {};
    }
    std::erase_if(messages, [](const ReceivedMessage& message) { return message.bytes.empty(); });
    return messages;
}

/// Adds `bytes` to the stream, and replaces them with the messages that are now whole. False if one is malformed.
bool Connection::takeWholeMessages(Bytes& bytes) {
    stream_.insert(stream_.end(), bytes.begin(), bytes.end());
    const auto whole = wholeMessagesIn(stream_);
    if (!whole) return false;
    const auto end = stream_.begin() + static_cast<std::ptrdiff_t>(*whole);
    bytes.assign(stream_.begin(), end);
    stream_.erase(stream_.begin(), end);
    return true;
}

void Connection::send(Channel channel, ByteView bytes) {
    if (transport_) transport_->send(channel, bytes);
}

void Connection::flush(Instant now) {
    if (!transport_) return;
    transport_->flush(now);
    if (transport_->progress() == LinkProgress::Closed) handleClose(now);
}

void Connection::markPlaying() {
    shutDown_ = false;
    lostAt_.reset();
}

void Connection::abandon() {
    earlierTraffic_ = traffic();
    transport_.reset();
    failed_ = true;
    failure_ = {.reason = CloseReason::Malformed, .text = "The server sent something that this game cannot read."};
}

LinkTraffic Connection::traffic() const {
    const LinkTraffic now = transport_ ? transport_->traffic() : LinkTraffic{};
    return {earlierTraffic_.bytesIn + now.bytesIn, earlierTraffic_.bytesOut + now.bytesOut,
            earlierTraffic_.datagramsIn + now.datagramsIn, earlierTraffic_.datagramsOut + now.datagramsOut};
}

void Connection::handleClose(Instant now) {
    failure_ = transport_->failure();
    earlierTraffic_ = traffic();
    transport_.reset();
    stream_.clear();
    ++losses_;
    redialAt_ = now + redialPause;
    failed_ = !admitted_ || !isTemporary(failure_.reason);
    if (failed_) return;

    const bool toldOfShutdown = failure_.reason == CloseReason::Shutdown;
    if (!lostAt_ || (toldOfShutdown && !shutDown_)) lostAt_ = now;
    shutDown_ = shutDown_ || toldOfShutdown;
    failed_ = now - *lostAt_ >= (shutDown_ ? Link::restartPatience : Link::rejoinPatience);
    if (shutDown_) {
        // This stays the cause, however each later attempt fails.
        const char* outcome = failed_ ? "It did not come back within five minutes." : "It has not come back yet.";
        failure_ = {CloseReason::Shutdown, explain(CloseReason::Shutdown, outcome)};
    } else if (failed_) {
        failure_ = {CloseReason::Lost, "The connection was lost, and two minutes of trying did not bring it back."};
    }
}

} // namespace stockade
