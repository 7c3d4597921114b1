#include "shared/net/hub/hub_list.hpp"

#include "shared/net/datagrams/connect_failures.hpp"
#include "shared/net/queries/server_watch.hpp"
#include "shared/net/secure/secrets.hpp"

#include <utility>

namespace stockade {
namespace {

constexpr std::chrono::milliseconds retryInterval{400};
constexpr std::chrono::seconds pageTimeout{4};

} // namespace

HubList::HubList(ServerAddress hub, SendDatagram send, Instant now)
    : address_(std::move(hub)), send_(std::move(send)), lookup_(address_.host), token_(secureRandom<hub::Token>()),
      lookupDeadline_(now + lookupTimeout) {}

void HubList::update(Instant now) {
    const LookupResult* found = lookup_.result();
    if (complete_ || !failure_.empty() || now < due_ || (found == nullptr && now < lookupDeadline_)) return;
    if (!deadline_) deadline_ = now + pageTimeout;
    if (found == nullptr || found->ips.empty()) {
        failure_ = lookupFailure(address_, found).text;
    } else if (now >= *deadline_) {
        failure_ = silentHubFailure(address_).text;
    } else {
        const Bytes request = hub::encode({token_, hub::List{cookie_, next_}});
        for (const IpAddress ip : hub_ ? std::vector{hub_->ip} : found->ips) send_({{ip, address_.port}}, request);
        sentAt_ = now;
        due_ = now + retryInterval;
    }
}

void HubList::receive(const Route& from, ByteView datagram, Instant now) {
    const std::optional<hub::Message> message = hub::decode(datagram);
    if (!message || message->token != token_ || from.remote != hub_.value_or(from.remote) || complete_) return;
    hub_ = from.remote;
    if (const auto* retry = std::get_if<hub::Retry>(&message->body)) {
        if (std::exchange(cookie_, retry->cookie) != cookie_) due_ = now;
    } else if (const auto* refused = std::get_if<hub::Refused>(&message->body)) {
        failure_ = hubRefusal(address_, refused->reason).text;
    } else if (const auto* page = std::get_if<hub::Page>(&message->body); page != nullptr && page->from == next_) {
        takePage(*page, now);
    }
    update(now);
}

void HubList::takePage(const hub::Page& page, Instant now) {
    const std::size_t before = servers_.size();
    for (const hub::Page::Entry& entry : page.entries) {
        if (entry.code < next_) continue;
        const ServerAddress invite{.host = address_.host, .port = address_.port, .invite = entry.code};
        servers_.push_back(listedServer(invite, entry.listing, now - sentAt_));
        next_ = InviteCode{static_cast<std::uint64_t>(entry.code) + 1};
    }
    complete_ = page.last || servers_.size() == before || servers_.size() >= maxEntries;
    cookie_ = page.cookie;
    deadline_.reset();
    due_ = now;
}

} // namespace stockade
