#include "tests/sample_media/sample_media.hpp"

#include "shared/net/octets.hpp"

#include <png.h>
#include <zlib.h>

namespace stockade {

Bytes plainPng(std::uint32_t width, std::uint32_t height, std::uint32_t colour) {
    OctetWriter pixels;
    for (std::uint32_t pixel = 0; pixel < width * height; ++pixel) pixels.number(colour);
    png_image image{.version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
    std::size_t size = std::size_t{5} * width * height + 1024;
    Bytes png(size);
    png_image_write_to_memory(&image, png.data(), &size, 0, pixels.take().data(), 0, nullptr);
    png.resize(size);
    return png;
}

Bytes withPngChecksums(Bytes png) {
    for (std::size_t at = 8; at + 12 <= png.size();) {
        const std::size_t length = OctetReader(ByteView(png).subspan(at)).number<std::uint32_t>();
        if (length > png.size() - at - 12) break;
        const auto checksum = static_cast<std::uint32_t>(crc32_z(0, &png[at + 4], length + 4));
        std::ranges::copy(OctetWriter().number(checksum).take(), &png[at + 8 + length]);
        at += length + 12;
    }
    return png;
}

Bytes rampWav(std::uint32_t frames, std::uint16_t first, std::uint32_t rate, std::uint16_t channels) {
    OctetWriter wav;
    const auto put = [&](std::uint32_t value, unsigned bytes) {
        for (unsigned at = 0; at < bytes; ++at) wav.number(static_cast<std::uint8_t>(value >> (8 * at)));
    };
    const std::uint32_t frameBytes = 2U * channels;
    wav.bytes(octetsOf("RIFF"));
    put(36 + frames * frameBytes, 4);
    wav.bytes(octetsOf("WAVEfmt "));
    put(16, 4), put(1, 2), put(channels, 2), put(rate, 4), put(rate * frameBytes, 4), put(frameBytes, 2), put(16, 2);
    wav.bytes(octetsOf("data"));
    put(frames * frameBytes, 4);
    for (std::uint32_t sample = 0; sample < frames * channels; ++sample) put(first + sample, 2);
    return wav.take();
}

MediaManifest manifestOf(const std::vector<SampleFile>& files) {
    MediaManifest manifest;
    for (const SampleFile& file : files) {
        manifest.bindings.emplace_back(file.binding).file = static_cast<std::uint16_t>(manifest.files.size());
        manifest.files.push_back({file.path, static_cast<std::uint32_t>(file.bytes.size()), mediaHashOf(file.bytes)});
    }
    return manifest;
}

MatchMedia mediaOf(const std::vector<SampleFile>& files) {
    MatchMedia media(manifestOf(files));
    for (std::size_t row = 0; row < files.size(); ++row) {
        if (media.awaits(row)) media.offer(row, files[row].bytes);
    }
    return media;
}

} // namespace stockade
