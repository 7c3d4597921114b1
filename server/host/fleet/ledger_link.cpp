#include "server/host/fleet/ledger_link.hpp"

#include <fmt/core.h>

#include <system_error>
#include <utility>

namespace stockade {
namespace {

constexpr std::chrono::seconds dialPause{1};
/// Slow enough never to use up the ledger's allowance of wrong passwords.
constexpr std::chrono::seconds wrongPasswordPause{10};

LinkFailure nonsense() { return {CloseReason::Malformed, "What it sent makes no sense."}; }

ledger::Response unreached(const std::optional<LinkFailure>& failure) {
    return {.failure = "the ledger is not reached. " + failure.value_or(LinkFailure{}).text};
}

/// The transport's own words are for a player.
LinkFailure forTheLog(LinkFailure failure) {
    switch (failure.reason) {
    case CloseReason::NoAnswer: failure.text = "It does not answer."; break;
    case CloseReason::Lost: failure.text = "The connection was lost."; break;
    case CloseReason::Shutdown: failure.text = "It has stopped."; break;
    case CloseReason::WrongPassword: failure.text = "It has another password."; break;
    case CloseReason::NoPasswordAsked: failure.text = "What answers there is no ledger."; break;
    case CloseReason::KeyChanged:
        if (failure.fingerprint.empty()) break;
        failure.text =
            fmt::format("Its key has changed to {}. Either its key file was replaced, or someone is posing as it.",
                        failure.fingerprint);
        break;
    default: break;
    }
    return failure;
}

} // namespace

LedgerLink::LedgerLink(Dialer dialer, const PublicKey& server, const Log& log)
    : dialer_(std::move(dialer)), server_(server), log_(log) {}

void LedgerLink::update(Instant now) {
    if (!connection_ && now < dialDue_) return;
    std::optional<LinkFailure> failure;
    try {
        if (!connection_) connection_ = Connection{dialer_(ledger::encodeIntroduction({.key = server_}), now)};
        failure = exchange(now);
    } catch (const std::system_error& fault) {
        // The match goes on even if there is no socket to be had.
        failure = LinkFailure{CloseReason::Refused, fault.what()};
    }
    if (failure) hangUp(std::move(*failure), now);
}

std::optional<LinkFailure> LedgerLink::exchange(Instant now) {
    ClientTransport& transport = *connection_->transport;
    for (const ReceivedMessage& piece : transport.receive(now)) {
        std::optional<std::vector<ledger::Message>> messages = connection_->reader.take(piece.bytes);
        if (!messages) return nonsense();
        for (ledger::Message& message : *messages) {
            if (auto failure = take(message)) return failure;
        }
    }
    if (transport.progress() == LinkProgress::Closed) return forTheLog(transport.failure());
    transport.flush(now);
    return std::nullopt;
}

std::optional<LinkFailure> LedgerLink::take(ledger::Message& message) {
    auto& [transport, reader, lists, formerIdentities, awaited] = *connection_;
    if (const auto* voucher = std::get_if<Voucher>(&message)) {
        if (!vouchesFor(*voucher, server_)) return nonsense();
        // The players here are known by identities that follow from the old key.
        if (voucher_ && voucher->fleet != voucher_->fleet) {
            return LinkFailure{CloseReason::KeyChanged,
                               fmt::format("Its key has changed from {} to {}. Restore its key file.",
                                           fingerprintOf(voucher_->fleet), fingerprintOf(voucher->fleet))};
        }
        voucher_ = *voucher;
    } else if (const auto* former = std::get_if<ledger::FormerIdentities>(&message)) {
        formerIdentities.insert(formerIdentities.end(), former->identities.begin(), former->identities.end());
    } else if (const auto* news = std::get_if<ledger::Changes>(&message)) {
        for (const AccessChange& change : news->changes) lists ? lists->apply(change) : news_.changes.push_back(change);
    } else if (std::holds_alternative<ledger::AllSent>(message) && voucher_ && lists) {
        news_ = {.lists = std::exchange(lists, std::nullopt)};
        formerIdentities_ = std::move(formerIdentities);
        failure_.reset();
        log_.info("ledger reached", {{"fleet", fingerprintOf(voucher_->fleet)}});
    } else if (const auto* response = std::get_if<ledger::Response>(&message);
               response != nullptr && !awaited.empty()) {
        const Then then = std::move(awaited.front());
        awaited.pop_front();
        then(*response);
    } else {
        return nonsense();
    }
    return std::nullopt;
}

void LedgerLink::hangUp(LinkFailure failure, Instant now) {
    if (!failure_ || failure_->text != failure.text) log_.warn("ledger not reached", {{"cause", failure.text}});
    // A first refusal may only mean that the password changed while it was dialling.
    const bool refusedAgain =
        failure.reason == CloseReason::WrongPassword && failure_ && failure_->reason == failure.reason;
    dialDue_ = now + (refusedAgain ? wrongPasswordPause : dialPause);
    failure_ = std::move(failure);
    std::deque<Then> awaited;
    if (connection_) awaited.swap(connection_->awaited);
    connection_.reset();
    for (const Then& then : awaited) then(unreached(failure_));
}

LedgerLink::News LedgerLink::takeNews() { return std::exchange(news_, {}); }

void LedgerLink::request(const ledger::Message& message, Then then) {
    if (!ready()) return then(unreached(failure_));
    for (const Bytes& piece : ledger::encode(message)) connection_->transport->send(Channel::Bulk, piece);
    connection_->awaited.push_back(std::move(then));
}

} // namespace stockade
