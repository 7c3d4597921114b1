#include "shared/net/secure/sealing.hpp"

#include "shared/net/octets.hpp"

#include <sodium.h>

#include <cassert>

namespace stockade {
namespace {

constexpr std::size_t counterBytes = 2;
static_assert(sealBytes == counterBytes + crypto_aead_chacha20poly1305_ietf_ABYTES);

using Nonce = std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES>;

Nonce nonceOf(Channel channel, std::uint64_t counter) {
    Nonce nonce{0, 0, 0, static_cast<std::uint8_t>(channel)};
    for (auto byte = nonce.rbegin(); counter != 0; ++byte, counter >>= 8U) *byte = static_cast<std::uint8_t>(counter);
    return nonce;
}

} // namespace

std::uint64_t ReplayWindow::widen(std::uint16_t lowBits) const {
    const std::int64_t counter = static_cast<std::int64_t>(expected_) + static_cast<std::int16_t>(lowBits - expected_);
    return counter < 0 ? lowBits : counter;
}

bool ReplayWindow::isFresh(std::uint64_t counter) const {
    return counter >= expected_ || (expected_ - counter <= width && !seen_[expected_ - 1 - counter]);
}

void ReplayWindow::mark(std::uint64_t counter) {
    assert(isFresh(counter));
    if (counter >= expected_) {
        seen_ <<= counter + 1 - expected_;
        expected_ = counter + 1;
    }
    seen_.set(expected_ - 1 - counter);
}

float ReplayWindow::lossRatio() const {
    constexpr std::size_t mayYetCome = 4;
    if (expected_ <= mayYetCome) return 0;
    const std::size_t due = std::min<std::uint64_t>(expected_, width) - mayYetCome;
    return static_cast<float>(due - (seen_ >> mayYetCome).count()) / static_cast<float>(due);
}

Cipher::~Cipher() { sodium_memzero(&keys_, sizeof keys_); }

void Cipher::seal(Channel channel, ByteView plain, std::span<std::uint8_t> sealed) {
    assert(sealed.size() == plain.size() + sealBytes);
    const Nonce nonce = nonceOf(channel, sent_[static_cast<std::size_t>(channel)]++);
    std::copy(nonce.end() - counterBytes, nonce.end(), sealed.begin());
    crypto_aead_chacha20poly1305_ietf_encrypt(&sealed[counterBytes], nullptr, plain.data(), plain.size(), nullptr, 0,
                                              nullptr, nonce.data(), keys_.sending.data());
}

std::optional<Bytes> Cipher::open(Channel channel, ByteView sealed) {
    if (broken_ || sealed.size() < sealBytes) return std::nullopt;
    ReplayWindow& window = received_[static_cast<std::size_t>(channel)];
    OctetReader in(sealed);
    const std::uint64_t counter = window.widen(in.number<std::uint16_t>());
    if (!window.isFresh(counter)) return std::nullopt;

    Bytes plain(sealed.size() - sealBytes);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, in.rest().data(), in.rest().size(),
                                                  nullptr, 0, nonceOf(channel, counter).data(),
                                                  keys_.receiving.data()) != 0) {
        return std::nullopt;
    }
    broken_ = channel != Channel::Unreliable && counter != window.expected();
    if (broken_) return std::nullopt;
    window.mark(counter);
    return plain;
}

} // namespace stockade
