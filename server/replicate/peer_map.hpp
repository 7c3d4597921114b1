#pragma once

#include "shared/net/server_transport.hpp"

#include <algorithm>
#include <memory>
#include <ranges>
#include <stdexcept>
#include <utility>
#include <vector>

namespace stockade {

/// A flat map, whose values stay where they are. Walking a tree of a thousand clients waits for one cache miss after
/// another, while from an array the processor loads several at once.
template <class Value>
class PeerMap {
public:
    /// Replaces any value that the peer has.
    void assign(PeerId peer, Value value) {
        erase(peer);
        entries_.emplace(placeOf(peer), peer, std::make_unique<Value>(std::move(value)));
    }

    void erase(PeerId peer) {
        if (contains(peer)) entries_.erase(placeOf(peer));
    }

    [[nodiscard]] bool contains(PeerId peer) const { return find(peer) != nullptr; }
    /// Throws unless it contains the peer.
    [[nodiscard]] const Value& at(PeerId peer) const { return valueOf(peer); }
    [[nodiscard]] Value& at(PeerId peer) { return valueOf(peer); }

    [[nodiscard]] std::size_t size() const { return entries_.size(); }
    /// In the order of their peers.
    [[nodiscard]] auto values() {
        return std::views::transform(entries_, [](const Entry& entry) -> Value& { return *entry.second; });
    }

private:
    using Entry = std::pair<PeerId, std::unique_ptr<Value>>;

    [[nodiscard]] auto placeOf(PeerId peer) const {
        return std::ranges::lower_bound(entries_, peer, {}, &Entry::first);
    }

    [[nodiscard]] Value* find(PeerId peer) const {
        const auto place = placeOf(peer);
        return place != entries_.end() && place->first == peer ? place->second.get() : nullptr;
    }

    [[nodiscard]] Value& valueOf(PeerId peer) const {
        Value* const value = find(peer);
        if (value == nullptr) throw std::out_of_range("no such peer");
        return *value;
    }

    std::vector<Entry> entries_;
};

} // namespace stockade
