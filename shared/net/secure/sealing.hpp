// Sealing: authenticated encryption of each payload, with protection from replay.
//
// Datagrams are lost and reordered, so each payload carries the low bits of its own nonce, and the receiver keeps a
// sliding window of those it has seen. A nonce must never be used twice with one key.
//
// A sealed payload:  the low 16 bits of its counter:2 | ChaCha20 ciphertext | Poly1305 tag:16
// Its nonce:         channel:4 | counter:8
// Each direction has a key of its own, and each channel counts from 0.
#pragma once

#include "shared/net/bytes.hpp"
#include "shared/net/channel.hpp"

#include <array>
#include <bitset>
#include <optional>

namespace stockade {

inline constexpr std::size_t sealBytes = 18;

struct SessionKeys {
    std::array<std::uint8_t, 32> receiving{};
    std::array<std::uint8_t, 32> sending{};
};

/// The sliding window against replay: which of the latest counters have been seen.
class ReplayWindow {
public:
    static constexpr std::size_t width = 256;

    /// The full counter with these low bits that is nearest to the next one expected.
    [[nodiscard]] std::uint64_t widen(std::uint16_t lowBits) const;
    /// Whether the counter is unseen. One that is older than the window counts as seen.
    [[nodiscard]] bool isFresh(std::uint64_t counter) const;
    void mark(std::uint64_t counter);

    [[nodiscard]] std::uint64_t expected() const { return expected_; }
    /// The share of the window that has not arrived.
    [[nodiscard]] float lossRatio() const;

private:
    std::uint64_t expected_ = 0;
    std::bitset<width> seen_; ///< Bit n is for the counter expected_ - 1 - n.
};

/// Seals and opens the payloads of one connection.
class Cipher {
public:
    explicit Cipher(const SessionKeys& keys) : keys_(keys) {}
    Cipher(const Cipher&) = delete; // A copy would use nonces twice.
    Cipher& operator=(const Cipher&) = delete;
    ~Cipher();

    /// `sealed` is sealBytes longer than `plain`.
    void seal(Channel channel, ByteView plain, std::span<std::uint8_t> sealed);
    /// Empty, with nothing changed, for a payload that is forged, damaged, replayed or too old.
    [[nodiscard]] std::optional<Bytes> open(Channel channel, ByteView sealed);

    /// A reliable channel has skipped a message, so someone has tampered with ENet's sequence numbers.
    /// Nothing opens after that.
    [[nodiscard]] bool broken() const { return broken_; }
    /// One more than the highest counter that has been opened.
    [[nodiscard]] std::uint64_t expected(Channel channel) const {
        return received_[static_cast<std::size_t>(channel)].expected();
    }
    [[nodiscard]] float loss() const { return received_[static_cast<std::size_t>(Channel::Unreliable)].lossRatio(); }

private:
    SessionKeys keys_;
    std::array<std::uint64_t, channelCount> sent_{};
    std::array<ReplayWindow, channelCount> received_;
    bool broken_ = false;
};

} // namespace stockade
