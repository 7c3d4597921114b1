#include "shared/net/queries/query.hpp"

#include "shared/net/octets.hpp"
#include "shared/net/secure/secrets.hpp"
#include "shared/text/player_text.hpp"

#include <limits>

namespace stockade {
namespace {

/// No ENet datagram of ours begins like these, since FF FF would mark it as compressed.
using QueryMagic = std::array<std::uint8_t, 6>;
constexpr QueryMagic queryMagic{0xFF, 0xFF, 'S', 'T', 'K', 'Q'};
constexpr QueryMagic answerMagic{0xFF, 0xFF, 'S', 'T', 'K', 'A'};

constexpr unsigned passwordFlag = 1;
constexpr unsigned fullFlag = 2;
constexpr unsigned busyFlag = 4;
constexpr unsigned pausedFlag = 8;
constexpr unsigned voucherFlag = 16;

struct StatusText {
    std::string ServerStatus::* field;
    TextLimit limit;
};
constexpr std::array<StatusText, 4> statusTexts{{{&ServerStatus::name, {64, 160}},
                                                 {&ServerStatus::version, {32, 32}},
                                                 {&ServerStatus::map, {64, 96}},
                                                 {&ServerStatus::mode, {32, 32}}}};

template <class Number>
Number countOnWire(int count) {
    return static_cast<Number>(std::clamp<std::int64_t>(count, 0, std::numeric_limits<Number>::max()));
}

int countFromWire(std::uint32_t count) {
    return static_cast<int>(std::min<std::uint32_t>(count, std::numeric_limits<int>::max()));
}

} // namespace

Bytes encodeQuery(std::uint64_t token) {
    Bytes query = OctetWriter().bytes(queryMagic).number(token).take();
    query.resize(queryBytes);
    return query;
}

std::optional<std::uint64_t> decodeQuery(ByteView datagram) {
    OctetReader in(datagram);
    if (datagram.size() < queryBytes || in.array<QueryMagic>() != queryMagic) return std::nullopt;
    return in.number<std::uint64_t>();
}

Bytes encodeAnswer(const QueryAnswer& answer) {
    const ServerStatus& status = answer.status;
    const unsigned flags = (status.needsPassword ? passwordFlag : 0) | (status.full ? fullFlag : 0) |
                           (status.busy ? busyFlag : 0) | (status.paused ? pausedFlag : 0) |
                           (answer.voucher ? voucherFlag : 0);
    OctetWriter out;
    out.bytes(answerMagic).number(answer.token).number(answer.cookie);
    out.number(status.protocol).number(status.protocol);
    out.number(static_cast<std::uint8_t>(flags)).bytes(status.key);
    for (const int count : {status.players, status.maxPlayers}) out.number(countOnWire<std::uint16_t>(count));
    out.number(status.tick).number(status.lateTicks);
    for (const int count : {status.night, status.wood, status.creatures}) out.number(countOnWire<std::uint32_t>(count));
    for (const auto& [field, limit] : statusTexts) out.counted<std::uint8_t>(octetsOf(cleanText(status.*field, limit)));
    if (answer.voucher) out.bytes(answer.voucher->fleet).number(answer.voucher->until).bytes(answer.voucher->signature);
    return out.take();
}

std::optional<QueryAnswer> decodeAnswer(ByteView datagram) {
    OctetReader in(datagram);
    if (in.array<QueryMagic>() != answerMagic) return std::nullopt;
    QueryAnswer answer{.token = in.number<std::uint64_t>(), .cookie = in.number<std::uint32_t>()};
    ServerStatus& status = answer.status;
    status.protocol = in.number<std::uint16_t>();
    in.number<std::uint16_t>();
    const unsigned flags = in.number<std::uint8_t>();
    status.needsPassword = (flags & passwordFlag) != 0;
    status.full = (flags & fullFlag) != 0;
    status.busy = (flags & busyFlag) != 0;
    status.paused = (flags & pausedFlag) != 0;
    status.key = in.array<PublicKey>();
    for (int* count : {&status.players, &status.maxPlayers}) *count = in.number<std::uint16_t>();
    status.tick = in.number<std::uint32_t>();
    status.lateTicks = in.number<std::uint32_t>();
    for (int* count : {&status.night, &status.wood, &status.creatures}) {
        *count = countFromWire(in.number<std::uint32_t>());
    }
    for (const auto& [field, limit] : statusTexts) status.*field = cleanText(in.text<std::uint8_t>(), limit);
    if ((flags & voucherFlag) != 0) {
        answer.voucher = Voucher{in.array<PublicKey>(), in.number<std::uint64_t>(), in.array<Signature>()};
    }
    if (!in.ok()) return std::nullopt;
    return answer;
}

QueryScheduler::QueryScheduler(Duration interval) : secret_(secureRandom<std::uint64_t>()), interval_(interval) {}

std::optional<Bytes> QueryScheduler::ask(Instant now) {
    if (now < due_) return std::nullopt;
    due_ = now + interval_;
    return queryAt(now);
}

std::optional<Duration> QueryScheduler::roundTripOf(const QueryAnswer& answer, Instant now) const {
    constexpr std::uint64_t maxAgeMicroseconds = 5'000'000;
    const std::uint64_t age = tokenAt(now) - answer.token;
    if (age > maxAgeMicroseconds) return std::nullopt;
    return std::chrono::microseconds(age);
}

std::uint64_t QueryScheduler::tokenAt(Instant now) const {
    return secret_ + std::chrono::duration_cast<std::chrono::microseconds>(now.time_since_epoch()).count();
}

} // namespace stockade
