#pragma once

#include "server/host/fleet/ledger_messages.hpp"
#include "server/host/output/log.hpp"
#include "server/host/sessions/access_list.hpp"
#include "shared/net/client_transport.hpp"

#include <deque>

namespace stockade {

/// A server's connection to its fleet's ledger. It dials again for as long as the ledger is away, and never waits.
class LedgerLink {
public:
    /// What the ledger has said of the lists.
    struct News {
        std::optional<AccessLists> lists;  ///< After each new connection.
        std::vector<AccessChange> changes; ///< To be made after that.
    };
    using Then = std::function<void(const ledger::Response&)>;

    LedgerLink(Dialer dialer, const PublicKey& server, const Log& log);

    /// Call it on every turn of the loop.
    void update(Instant now);

    /// Whether it is connected, and has had the whole of the lists.
    [[nodiscard]] bool ready() const { return connection_ && !connection_->lists; }
    /// Why the last connection ended, or never began. Empty again once it is ready.
    [[nodiscard]] const std::optional<LinkFailure>& failure() const { return failure_; }

    /// These two are there once it has been ready. The voucher's fleet never changes.
    [[nodiscard]] const Voucher& voucher() const { return *voucher_; }
    [[nodiscard]] const std::vector<std::string>& formerIdentities() const { return formerIdentities_; }
    [[nodiscard]] News takeNews();

    /// Sends a Delivery or a Question. `then` is called once, with a failure if the link is not ready or is lost.
    void request(const ledger::Message& message, Then then);

private:
    struct Connection {
        std::unique_ptr<ClientTransport> transport;
        ledger::Reader reader;
        std::optional<AccessLists> lists{std::in_place}; ///< Until they have all come.
        std::vector<std::string> formerIdentities;
        std::deque<Then> awaited;
    };

    /// These give the reason, if the connection must end.
    std::optional<LinkFailure> exchange(Instant now);
    std::optional<LinkFailure> take(ledger::Message& message);
    void hangUp(LinkFailure failure, Instant now);

    Dialer dialer_;
    PublicKey server_;
    const Log& log_;
    std::optional<Connection> connection_;
    Instant dialDue_ = Instant::min();
    std::optional<LinkFailure> failure_;
    std::optional<Voucher> voucher_;
    std::vector<std::string> formerIdentities_;
    News news_;
};

} // namespace stockade
