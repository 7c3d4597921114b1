// A bucket queue (Dial's algorithm): the open list of the searches.
//
// A search's keys never fall, and rise by bounded steps. So a ring of buckets, one for each key, pushes and pops in
// constant time where a heap would take logarithmic time. Each bucket gives its newest item first. The queue allocates
// only while it grows past the largest size that it has had.
#pragma once

#include "shared/world/errors/hot_assert.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace stockade {

template <class Item>
class BucketQueue {
public:
    /// Empties it. No key may be below the last one popped (at first `lowest`), nor more than `span` above it.
    void reset(std::uint32_t lowest, std::uint32_t span) {
        if (heads_.size() <= span) {
            heads_.assign(std::bit_ceil(span + wordBits), none);
            used_.assign(heads_.size() / wordBits, 0);
            mask_ = static_cast<std::uint32_t>(heads_.size() - 1);
        } else if (size_ > 0) {
            for (std::size_t word = 0; word < used_.size(); ++word) {
                for (auto& bits = used_[word]; bits != 0; bits &= bits - 1) {
                    heads_[word * wordBits + std::countr_zero(bits)] = none;
                }
            }
        }
        links_.clear();
        spare_ = none;
        size_ = 0;
        key_ = lowest;
    }

    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// The key of the item that was last popped.
    [[nodiscard]] std::uint32_t key() const { return key_; }

    void push(std::uint32_t key, Item item) {
        STOCKADE_HOT_ASSERT(key >= key_ && key - key_ <= mask_);
        if (spare_ == none) {
            spare_ = static_cast<std::uint32_t>(links_.size());
            links_.emplace_back();
        }
        const std::uint32_t bucket = key & mask_;
        const std::uint32_t link = spare_;
        spare_ = links_[link].next;
        links_[link] = {item, heads_[bucket]};
        heads_[bucket] = link;
        used_[bucket / wordBits] |= std::uint64_t{1} << (bucket % wordBits);
        ++size_;
    }

    /// Removes an item with the lowest key.
    Item pop() {
        STOCKADE_HOT_ASSERT(!empty());
        std::uint64_t ahead = 0;
        while ((ahead = used_[(key_ & mask_) / wordBits] >> (key_ % wordBits)) == 0) key_ += wordBits - key_ % wordBits;
        key_ += std::countr_zero(ahead);
        const std::uint32_t bucket = key_ & mask_;
        const std::uint32_t link = heads_[bucket];
        const std::uint32_t next = links_[link].next;
        heads_[bucket] = next;
        used_[bucket / wordBits] ^= std::uint64_t{next == none} << (bucket % wordBits);
        links_[link].next = spare_;
        spare_ = link;
        --size_;
        return links_[link].item;
    }

private:
    static constexpr std::uint32_t none = 0xFFFFFFFF;
    static constexpr std::uint32_t wordBits = 64;

    struct Link {
        Item item{};
        std::uint32_t next = none;
    };

    std::vector<std::uint32_t> heads_; ///< For each bucket: its first link.
    std::vector<std::uint64_t> used_;  ///< A bit for each bucket that holds something.
    std::vector<Link> links_;
    std::uint32_t spare_ = none; ///< The head of the list of free links.
    std::uint32_t mask_ = 0;
    std::uint32_t key_ = 0;
    std::size_t size_ = 0;
};

} // namespace stockade
