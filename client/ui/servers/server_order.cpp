#include "client/ui/servers/server_order.hpp"

#include "client/ui/widgets/formatting.hpp"
#include "shared/net/secure/handshake.hpp"
#include "shared/text/player_text.hpp"

#include <algorithm>
#include <sstream>

namespace stockade::ui {
namespace {

/// A key press folds thousands of texts, so those in ASCII take a short way.
std::string folded(std::string text) {
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0x80; })) return foldName(text);
    for (char& letter : text) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return text;
}

std::vector<std::string> foldedWords(const std::string& text) {
    std::istringstream stream(text);
    std::vector<std::string> words;
    for (std::string word; stream >> word;) words.push_back(folded(word));
    return words;
}

bool isFrom(const ServerListing& server, ServerSource source) {
    switch (source) {
    case ServerSource::All: return true;
    case ServerSource::Favourites: return server.favourite;
    case ServerSource::Recent: return server.recent;
    case ServerSource::Nearby: return server.nearby;
    case ServerSource::Hub: return server.listed;
    }
    return true;
}

bool isHidden(const ServerListing& server, const ServerOrder& order) {
    if (!server.found) return order.hideEmpty;
    const ServerStatus& status = server.found->status;
    return (order.hideFull && status.full) || (order.hideEmpty && status.players == 0) ||
           (order.hideLocked && status.needsPassword);
}

bool hasWords(const ServerListing& server, const std::vector<std::string>& words) {
    if (words.empty()) return true;
    const ServerStatus* status = server.found ? &server.found->status : nullptr;
    const std::string text = folded(status != nullptr ? status->name + ' ' + titled(status->map) + ' ' + status->mode
                                                      : toString(server.address));
    return std::ranges::all_of(words, [&](const std::string& word) { return text.find(word) != std::string::npos; });
}

SortKey defaultKeyOf(const ServerListing& server) {
    if (server.favourite || server.nearby || server.recent) return {server.favourite ? 0 : server.nearby ? 1 : 2, ""};
    constexpr std::int64_t hubRank = 1 << 20;
    const ServerStatus& status = server.found->status;
    const bool joinable = !status.full && status.protocol == protocolVersion;
    return {hubRank - (joinable ? status.players : -1), ""};
}

SortKey keyOf(const FoundServer& server, ServerColumn column) {
    switch (column) {
    case ServerColumn::Name: return {0, folded(server.status.name)};
    case ServerColumn::Map: return {0, folded(server.status.map)};
    case ServerColumn::Mode: return {0, server.status.mode};
    case ServerColumn::Night: return {server.status.night, ""};
    case ServerColumn::Players: return {server.status.players, ""};
    case ServerColumn::Ping: return {server.roundTrip.count(), ""};
    }
    return {};
}

} // namespace

std::vector<std::size_t> arrangeServers(std::span<const ServerListing> servers, const ServerOrder& order,
                                        HeldSortKeys& held) {
    const std::vector<std::string> words = foldedWords(order.search);
    std::vector<std::size_t> rows;
    std::vector<std::size_t> silent;
    std::vector<SortKey> keys(servers.size());
    for (std::size_t index = 0; index < servers.size(); ++index) {
        const ServerListing& server = servers[index];
        if (!isFrom(server, order.source) || isHidden(server, order) || !hasWords(server, words)) continue;
        (server.found ? rows : silent).push_back(index);
        if (!server.found) continue;
        SortKey& key = keys[index] = order.column ? keyOf(*server.found, *order.column) : defaultKeyOf(server);
        if (server.listed && server.address.invite) key = held.try_emplace(*server.address.invite, key).first->second;
    }
    std::ranges::stable_sort(rows, [&](std::size_t first, std::size_t second) {
        if (keys[first] == keys[second]) return servers[first].address.invite < servers[second].address.invite;
        return (keys[first] < keys[second]) != order.descending;
    });
    rows.insert(rows.end(), silent.begin(), silent.end());
    return rows;
}

} // namespace stockade::ui
