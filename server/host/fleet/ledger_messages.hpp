// What a server of a fleet and the fleet's ledger say to each other, over the game's own secure transport.
//
//   server  Introduction, as the transport's hello
//   ledger  Voucher, FormerIdentities..., Changes... with every entry in force, AllSent
//   server  Delivery or Question        ledger  a Response to each, in order
//   ledger  Changes, whenever the lists do, and a new Voucher now and then
//
// Each is a line of JSON on the Bulk channel.
#pragma once

#include "server/store/store.hpp"
#include "shared/net/secure/voucher.hpp"

namespace stockade::ledger {

inline constexpr int version = 1;
inline constexpr std::uint16_t usualPort = 7771;
/// Of letters, changes or identities in one message.
inline constexpr int maxBatch = 256;
/// Of rows in a response.
inline constexpr int maxRows = 1000;
inline constexpr std::size_t maxLineBytes = 4 * 1024 * 1024;

struct Introduction {
    int version = ledger::version;
    PublicKey key{}; ///< The server's, to be vouched for.
};

struct FormerIdentities {
    std::vector<std::string> identities;
};

/// How each of these targets now stands.
struct Changes {
    std::vector<AccessChange> changes;
};

struct AllSent {};

struct Delivery {
    std::vector<Letter> letters;
};

struct Question {
    std::optional<std::string> historyOf; ///< As for Store::history. Without it, the question is for the leaders.
    int rows = 0;
};

struct Response {
    std::optional<std::string> failure;
    std::vector<PlayerRecord> leaders;
    std::vector<HistoryEntry> history;
};

using Message = std::variant<Voucher, FormerIdentities, Changes, AllSent, Delivery, Question, Response>;

[[nodiscard]] Bytes encodeIntroduction(const Introduction& introduction);
[[nodiscard]] std::optional<Introduction> decodeIntroduction(ByteView hello);

/// The message's line, in pieces that the transport takes.
[[nodiscard]] std::vector<Bytes> encode(const Message& message);

/// Puts one connection's pieces together again.
class Reader {
public:
    /// The messages that this piece completes. Empty if one is malformed or over maxLineBytes.
    [[nodiscard]] std::optional<std::vector<Message>> take(ByteView piece);

private:
    std::string line_;
};

/// Answers a question from a database, be it the ledger's or a lone server's.
[[nodiscard]] Response lookUp(Store& store, const Question& question);

} // namespace stockade::ledger
