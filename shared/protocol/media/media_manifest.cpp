#include "shared/protocol/media/media_manifest.hpp"

#include <sodium.h>

#include <stdexcept>

namespace stockade {

MediaHash mediaHashOf(ByteView file) {
    if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
    MediaHash hash;
    crypto_generichash(hash.bytes.data(), hash.bytes.size(), file.data(), file.size(), nullptr, 0);
    return hash;
}

} // namespace stockade
