// The raw query on the game port. Its layout never changes, except that an answer may gain flags, and
// fields at its end.
//
//   query   FF FF 'S' 'T' 'K' 'Q' | token:8 | zeros, to at least 512 bytes
//   answer  FF FF 'S' 'T' 'K' 'A' | token:8 | cookie:4 | protocol:2 | protocol again:2 | flags:1 | key:32
//           | players:2 | max players:2 | tick:4 | late ticks:4 | night:4 | wood:4 | creatures:4
//           | name | version | map | mode          (each a length byte and UTF-8)
//           | [fleet's key:32 | until:8 | signature:64]          (the voucher, if a flag says so)
#pragma once

#include "shared/net/queries/server_status.hpp"
#include "shared/net/secure/voucher.hpp"
#include "shared/os/clock.hpp"

namespace stockade {

/// A query is padded to be larger than any answer, so that a forged source address cannot amplify traffic.
inline constexpr std::size_t queryBytes = 512;

struct QueryAnswer {
    std::uint64_t token = 0;  ///< Echoed from the query.
    std::uint32_t cookie = 0; ///< Lets the asker connect from the same address and port.
    ServerStatus status;
    std::optional<Voucher> voucher; ///< From a server of a fleet. Not yet checked.
};

[[nodiscard]] Bytes encodeQuery(std::uint64_t token);
/// Gives the query's token.
[[nodiscard]] std::optional<std::uint64_t> decodeQuery(ByteView datagram);
[[nodiscard]] Bytes encodeAnswer(const QueryAnswer& answer);
[[nodiscard]] std::optional<QueryAnswer> decodeAnswer(ByteView datagram);

/// Paces the queries to one server, and tells their answers from forged or stale ones. A token is a secret number
/// plus the time of asking, so nothing need be kept for each.
class QueryScheduler {
public:
    explicit QueryScheduler(Duration interval);

    /// A query to send, if one is due.
    [[nodiscard]] std::optional<Bytes> ask(Instant now);
    /// One more, out of turn.
    [[nodiscard]] Bytes queryAt(Instant now) const { return encodeQuery(tokenAt(now)); }
    /// Empty unless this answers a recent query of ours.
    [[nodiscard]] std::optional<Duration> roundTripOf(const QueryAnswer& answer, Instant now) const;

private:
    [[nodiscard]] std::uint64_t tokenAt(Instant now) const;

    std::uint64_t secret_;
    Duration interval_;
    Instant due_ = Instant::min();
};

} // namespace stockade
