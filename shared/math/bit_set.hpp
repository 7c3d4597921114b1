#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace stockade {

/// A set of the numbers below its size, with a bit for each. Unlike std::vector<bool>, it is read a word at a time.
class BitSet {
public:
    static constexpr std::size_t wordBits = 64;

    /// Empties it.
    void reset(std::size_t size) {
        words_.clear();
        grow(size);
        size_ = size;
    }
    /// Makes it at least so large.
    void grow(std::size_t size) {
        if (size > size_) size_ = size;
        if (size > words_.size() * wordBits) words_.resize((size + wordBits - 1) / wordBits);
    }

    void insert(std::size_t number) { insertIf(true, number); }
    /// It takes no branch.
    void insertIf(bool wanted, std::size_t number) {
        words_[number / wordBits] |= std::uint64_t{wanted} << number % wordBits;
    }
    void erase(std::size_t number) { words_[number / wordBits] &= ~(std::uint64_t{1} << number % wordBits); }
    /// Its members must be below the size.
    void setWord(std::size_t at, std::uint64_t word) { words_[at] = word; }
    /// Swaps members and others.
    void invert() {
        for (std::size_t at = 0; at < words_.size(); ++at) words_[at] = othersIn(at);
    }

    [[nodiscard]] bool contains(std::size_t number) const {
        return (words_[number / wordBits] >> number % wordBits & 1U) != 0;
    }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t count() const {
        std::size_t members = 0;
        for (const std::uint64_t word : words_) members += static_cast<std::size_t>(std::popcount(word));
        return members;
    }
    /// Number 0 is the lowest bit of the first.
    [[nodiscard]] std::span<const std::uint64_t> words() const { return words_; }

    /// Visits the members, or else the others, from the lowest.
    template <class Visit>
    void forEach(Visit visit, bool members = true) const {
        for (std::size_t at = 0; at < words_.size(); ++at) {
            for (std::uint64_t rest = members ? words_[at] : othersIn(at); rest != 0; rest &= rest - 1)
                visit(at * wordBits + static_cast<std::size_t>(std::countr_zero(rest)));
        }
    }

private:
    [[nodiscard]] std::uint64_t othersIn(std::size_t at) const {
        const std::size_t left = size_ - at * wordBits;
        return ~words_[at] & (left < wordBits ? (std::uint64_t{1} << left) - 1 : ~std::uint64_t{0});
    }

    std::vector<std::uint64_t> words_;
    std::size_t size_ = 0;
};

} // namespace stockade
