#pragma once

#include <cstddef>
#include <span>

namespace stockade {

/// Asks the processor to start loading something that will soon be read. It changes no result.
template <class Value>
void prefetch(const Value& value) {
    __builtin_prefetch(&value);
    // GCC takes a function that only prefetches for one with no effect, and drops the calls to it.
    __asm__ volatile("");
}

template <class Value>
void prefetchAll(std::span<const Value> values) {
    constexpr std::size_t cacheLineBytes = 64;
    const std::span<const std::byte> bytes = std::as_bytes(values);
    for (std::size_t at = 0; at < bytes.size(); at += cacheLineBytes) prefetch(bytes[at]);
}

} // namespace stockade
