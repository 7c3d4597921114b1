#include "server/host/fleet/ledger_messages.hpp"

#include "server/store/letter_json.hpp"
#include "shared/net/octets.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace stockade::ledger {
namespace {

using Json = nlohmann::json;

/// Several fit in the channel's window.
constexpr std::size_t pieceBytes = 16 * 1024;

struct Encoder {
    Json operator()(const Voucher& voucher) const {
        return {{"fleet", voucher.fleet}, {"until", voucher.until}, {"signature", voucher.signature}};
    }
    Json operator()(const FormerIdentities& former) const { return {{"former", former.identities}}; }
    Json operator()(const Changes& news) const { return {{"changes", news.changes}}; }
    Json operator()(const AllSent& /*end*/) const { return {{"all_sent", true}}; }
    Json operator()(const Delivery& delivery) const { return {{"letters", delivery.letters}}; }
    Json operator()(const Question& question) const {
        Json json{{"rows", question.rows}};
        if (question.historyOf) json["history_of"] = *question.historyOf;
        return json;
    }
    Json operator()(const Response& response) const {
        Json json{{"leaders", response.leaders}, {"history", response.history}};
        if (response.failure) json["failure"] = *response.failure;
        return json;
    }
};

std::optional<std::string> textIn(const Json& json, const char* key) {
    return json.contains(key) ? std::optional(json.at(key).get<std::string>()) : std::nullopt;
}

/// No message has one, and to convert one that is out of an integer's range is undefined.
bool holdsAFloat(const Json& json) {
    for (std::vector<const Json*> unseen{&json}; !unseen.empty();) {
        const Json& value = *unseen.back();
        unseen.pop_back();
        if (value.is_number_float()) return true;
        if (!value.is_structured()) continue;
        for (const Json& part : value) unseen.push_back(&part);
    }
    return false;
}

Message messageIn(const Json& json) {
    if (json.contains("fleet")) {
        return Voucher{json.at("fleet").get<PublicKey>(), json.at("until"), json.at("signature").get<Signature>()};
    }
    if (json.contains("former")) return FormerIdentities{json.at("former").get<std::vector<std::string>>()};
    if (json.contains("changes")) return Changes{json.at("changes").get<std::vector<AccessChange>>()};
    if (json.contains("all_sent")) return AllSent{};
    if (json.contains("letters")) return Delivery{json.at("letters").get<std::vector<Letter>>()};
    if (json.contains("rows")) return Question{textIn(json, "history_of"), json.at("rows")};
    return Response{textIn(json, "failure"), json.at("leaders").get<std::vector<PlayerRecord>>(),
                    json.at("history").get<std::vector<HistoryEntry>>()};
}

} // namespace

Bytes encodeIntroduction(const Introduction& introduction) {
    return OctetWriter().number(static_cast<std::uint16_t>(introduction.version)).bytes(introduction.key).take();
}

std::optional<Introduction> decodeIntroduction(ByteView hello) {
    OctetReader in(hello);
    const Introduction introduction{in.number<std::uint16_t>(), in.array<PublicKey>()};
    return in.ok() ? std::optional(introduction) : std::nullopt;
}

std::vector<Bytes> encode(const Message& message) {
    const std::string line = std::visit(Encoder{}, message).dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
    std::vector<Bytes> pieces;
    for (std::size_t at = 0; at < line.size(); at += pieceBytes) {
        const ByteView piece = octetsOf(std::string_view(line).substr(at, pieceBytes));
        pieces.emplace_back(piece.begin(), piece.end());
    }
    return pieces;
}

std::optional<std::vector<Message>> Reader::take(ByteView piece) {
    std::vector<Message> messages;
    while (true) {
        const auto end = std::ranges::find(piece, '\n');
        line_.append(piece.begin(), end);
        if (line_.size() > maxLineBytes) return std::nullopt;
        if (end == piece.end()) return messages;
        piece = {end + 1, piece.end()};
        try {
            const Json json = Json::parse(std::exchange(line_, {}));
            if (holdsAFloat(json)) return std::nullopt;
            messages.push_back(messageIn(json));
        } catch (const Json::exception&) {
            return std::nullopt;
        }
    }
}

Response lookUp(Store& store, const Question& question) {
    const int rows = std::clamp(question.rows, 0, maxRows);
    if (question.historyOf) return {.history = store.history(*question.historyOf, rows)};
    return {.leaders = store.leaders(rows)};
}

} // namespace stockade::ledger
