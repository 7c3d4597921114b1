#include "server/hub/server_registry.hpp"

namespace stockade {
namespace {

/// With its header, a page passes a tunnel that drops the largest datagrams.
constexpr std::size_t pageBytes = 1000;

} // namespace

std::optional<hub::Refused::Reason> ServerRegistry::put(InviteCode code, RegisteredServer server, bool listed) {
    using enum hub::Refused::Reason;
    const IpAddress ip = server.route.remote.ip;
    const RegisteredServer* known = find(code);
    if (known != nullptr && known->key != server.key) return CodeTaken;
    if (known == nullptr && std::ssize(servers_) >= limits_.servers) return Full;
    const bool counted = known != nullptr && known->route.remote.ip.network() == ip.network();
    if (!counted && counts_.of(ip) >= limits_.perAddress) return TooManyFromAddress;

    remove(code);
    counts_.add(ip);
    if (listed) listed_.insert(code);
    servers_.emplace(code, std::move(server));
    return std::nullopt;
}

void ServerRegistry::remove(InviteCode code) {
    const auto server = servers_.find(code);
    if (server == servers_.end()) return;
    counts_.remove(server->second.route.remote.ip);
    listed_.erase(code);
    servers_.erase(server);
}

void ServerRegistry::removeExpired(Instant now) {
    std::vector<InviteCode> expired;
    for (const auto& [code, server] : servers_) {
        if (now - server.renewedAt >= lifetime) expired.push_back(code);
    }
    for (const InviteCode code : expired) remove(code);
}

const RegisteredServer* ServerRegistry::find(InviteCode code) const {
    const auto server = servers_.find(code);
    return server == servers_.end() ? nullptr : &server->second;
}

hub::Page ServerRegistry::page(InviteCode from) const {
    hub::Page page{.from = from};
    std::size_t bytes = 0;
    for (auto code = listed_.lower_bound(from); code != listed_.end(); ++code) {
        hub::Page::Entry entry{*code, servers_.at(*code).listing};
        bytes += hub::encodedSize(entry);
        if (bytes > pageBytes) return page;
        page.entries.push_back(std::move(entry));
    }
    page.last = true;
    return page;
}

} // namespace stockade
