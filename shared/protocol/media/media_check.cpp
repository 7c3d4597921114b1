#include "shared/protocol/media/media_check.hpp"

#include "shared/net/octets.hpp"
#include "shared/protocol/media/media_picture.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <numeric>

namespace stockade {
namespace {

using MediaFault = std::optional<std::string>;

constexpr std::string_view pngSignature = "\x89PNG\r\n\x1A\n";
constexpr std::uint64_t wavPcm = 1;

bool take(OctetReader& reader, std::string_view expected) {
    return std::ranges::equal(reader.bytes(expected.size()), octetsOf(expected));
}

bool startsWith(ByteView bytes, std::string_view expected) {
    OctetReader reader(bytes);
    return take(reader, expected);
}

std::uint64_t littleEndian(OctetReader& reader, std::size_t count) {
    const ByteView bytes = reader.bytes(count);
    std::uint64_t value = 0;
    for (std::size_t at = bytes.size(); at-- > 0;) value = value << 8U | bytes[at];
    return value;
}

bool isName(std::string_view name) {
    return !name.empty() && name.size() <= maxMediaNameBytes && !name.starts_with('.') && !name.ends_with('.') &&
           name.find("..") == std::string_view::npos &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.") == std::string_view::npos;
}

MediaFault faultInPngHeader(ByteView chunk) {
    OctetReader header(chunk);
    if (!take(header, "IHDR")) return "the picture is damaged: it has no header";
    const auto width = header.number<std::uint32_t>();
    const auto height = header.number<std::uint32_t>();
    if (width >= 1 && width <= maxSpriteSide && height >= 1 && height <= maxSpriteSide) return std::nullopt;
    return fmt::format("the picture is {} by {} pixels, and each side must be from 1 to {}", width, height,
                       maxSpriteSide);
}

struct PngChunk {
    ByteView whole;
    ByteView typed; ///< Its type and its data, which the checksum covers.
    std::uint32_t checksum = 0;
};

std::optional<PngChunk> takePngChunk(OctetReader& file) {
    const ByteView start = file.rest();
    const auto length = file.number<std::uint32_t>();
    const ByteView typed = file.bytes(std::min<std::size_t>(length, maxMediaFileBytes) + 4);
    const auto checksum = file.number<std::uint32_t>();
    if (!file.ok()) return std::nullopt;
    return PngChunk{start.first(start.size() - file.rest().size()), typed, checksum};
}

MediaFault faultInPng(ByteView bytes) {
    OctetReader file(bytes);
    if (!take(file, pngSignature)) return "it is not a PNG picture";
    for (bool first = true;; first = false) {
        const std::optional<PngChunk> chunk = takePngChunk(file);
        if (!chunk) return "the picture is cut short";
        if (crc32_z(0, chunk->typed.data(), chunk->typed.size()) != chunk->checksum)
            return "the picture is damaged: a checksum is wrong";
        if (MediaFault fault = first ? faultInPngHeader(chunk->typed) : std::nullopt) return fault;
        if (startsWith(chunk->typed, "IEND")) break;
    }
    const std::string fault = decodeMediaPicture(bytes).fault;
    return fault.empty() ? MediaFault() : "the picture is damaged: " + fault;
}

MediaFault faultInSound(std::uint64_t channels, std::uint64_t rate, std::uint64_t frames) {
    if (channels < 1 || channels > maxSoundChannels)
        return fmt::format("the sound has {} channels, and must be mono or stereo", channels);
    if (rate < minSoundRate || rate > maxSoundRate)
        return fmt::format("the sound's rate is {} Hz, and must be from {} to {}", rate, minSoundRate, maxSoundRate);
    if (frames == 0) return "the sound is empty";
    if (frames <= maxSoundSeconds * rate) return std::nullopt;
    return fmt::format("the sound lasts {:.1f} seconds, and the limit is {}",
                       static_cast<double>(frames) / static_cast<double>(rate), maxSoundSeconds);
}

struct OggPage {
    std::uint64_t position = 0; ///< Samples of each channel so far.
    std::uint64_t stream = 0;
    ByteView body;
};

std::optional<OggPage> takeOggPage(OctetReader& file) {
    if (!take(file, "OggS")) return std::nullopt;
    OggPage page;
    file.bytes(2); // Version and flags.
    page.position = littleEndian(file, 8);
    page.stream = littleEndian(file, 4);
    file.bytes(8); // Page number and checksum.
    const ByteView segments = file.counted<std::uint8_t>();
    page.body = file.bytes(std::accumulate(segments.begin(), segments.end(), std::size_t{0}));
    return file.ok() ? std::optional(page) : std::nullopt;
}

MediaFault faultInOgg(ByteView bytes) {
    OctetReader file(bytes);
    const std::optional<OggPage> first = takeOggPage(file);
    OctetReader header(first ? first->body : ByteView{});
    if (!take(header, "\x01vorbis")) return "it is not an Ogg Vorbis sound";
    header.bytes(4); // Version.
    const std::uint64_t channels = littleEndian(header, 1);
    const std::uint64_t rate = littleEndian(header, 4);
    std::uint64_t frames = 0;
    while (!file.rest().empty()) {
        const std::optional<OggPage> page = takeOggPage(file);
        if (!page) return "the sound is damaged or cut short";
        if (page->stream != first->stream) return "the file holds more than one stream";
        if (page->position != ~std::uint64_t{0}) frames = std::max(frames, page->position);
    }
    return faultInSound(channels, rate, frames);
}

struct WavChunks {
    ByteView format;
    ByteView samples;
};

/// Nothing if the file ends before its samples do.
std::optional<WavChunks> chunksOfWav(ByteView bytes) {
    OctetReader file(bytes);
    file.bytes(12); // "RIFF", a length and "WAVE".
    ByteView format;
    while (true) {
        const ByteView type = file.bytes(4);
        const ByteView chunk = file.bytes(littleEndian(file, 4));
        if (!file.ok()) return std::nullopt;
        if (startsWith(type, "data")) return WavChunks{format, chunk};
        if (startsWith(type, "fmt ")) format = chunk;
        file.bytes(chunk.size() % 2);
    }
}

MediaFault faultInWav(ByteView bytes) {
    if (bytes.size() < 12 || !startsWith(bytes, "RIFF") || !startsWith(bytes.subspan(8), "WAVE"))
        return "it is not a WAV sound";
    const std::optional<WavChunks> chunks = chunksOfWav(bytes);
    if (!chunks) return "the sound is cut short";
    constexpr std::uint64_t extensible = 0xFFFE;
    OctetReader format(chunks->format);
    std::uint64_t coding = littleEndian(format, 2);
    const std::uint64_t channels = littleEndian(format, 2);
    const std::uint64_t rate = littleEndian(format, 4);
    format.bytes(6); // Bytes a second and a frame, which follow from the rest.
    const std::uint64_t bits = littleEndian(format, 2);
    if (coding == extensible) {
        format.bytes(8); // The extension's size, valid bits and speakers.
        coding = littleEndian(format, 2);
    }
    if (!format.ok()) return "the sound is damaged: it does not give its format";
    if (coding != wavPcm || bits % 8 != 0 || bits < 8 || bits > 32)
        return "the sound must be PCM of 8, 16, 24 or 32 bits, not compressed or floating-point";
    return faultInSound(channels, rate, chunks->samples.size() / (bits / 8) / std::max<std::uint64_t>(channels, 1));
}

void appendLittleEndian(OctetWriter& file, std::uint64_t value, std::size_t count) {
    for (std::size_t at = 0; at < count; ++at) file.number(static_cast<std::uint8_t>(value >> (8 * at)));
}

} // namespace

std::optional<MediaName> mediaNameOf(std::string_view path) {
    std::string lower(path);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    const auto named = [&](std::string_view folder, std::string_view extension, MediaFormat format) {
        std::string_view name = lower;
        if (!name.starts_with(folder) || !name.ends_with(extension)) return std::optional<MediaName>();
        name.remove_prefix(folder.size());
        name.remove_suffix(extension.size());
        return isName(name) ? std::optional(MediaName{format, std::string(name)}) : std::nullopt;
    };
    if (auto sprite = named("sprites/", ".png", MediaFormat::Png)) return sprite;
    if (auto sound = named("sounds/", ".ogg", MediaFormat::Ogg)) return sound;
    return named("sounds/", ".wav", MediaFormat::Wav);
}

std::optional<std::string> faultInMediaEntry(std::string_view path, std::size_t size) {
    if (!mediaNameOf(path)) {
        return fmt::format("the name must be sprites/NAME.png, sounds/NAME.ogg or sounds/NAME.wav, where NAME is at "
                           "most {} of a-z, 0-9, _, - and single dots",
                           maxMediaNameBytes);
    }
    if (size == 0) return "the file is empty";
    if (size <= maxMediaFileBytes) return std::nullopt;
    return fmt::format("the file has {} bytes, and the limit is {}", size, maxMediaFileBytes);
}

std::optional<std::string> faultInMedia(std::string_view path, ByteView bytes) {
    if (MediaFault fault = faultInMediaEntry(path, bytes.size())) return fault;
    const MediaFormat format = mediaNameOf(path)->format;
    if (format == MediaFormat::Png) return faultInPng(bytes);
    return format == MediaFormat::Ogg ? faultInOgg(bytes) : faultInWav(bytes);
}

Bytes essentialsOfPng(ByteView png) {
    OctetReader file(png);
    OctetWriter plain;
    plain.bytes(file.bytes(pngSignature.size()));
    while (const std::optional<PngChunk> chunk = takePngChunk(file)) {
        for (const std::string_view type : {"IHDR", "PLTE", "tRNS", "IDAT", "IEND"}) {
            if (startsWith(chunk->typed, type)) plain.bytes(chunk->whole);
        }
    }
    return plain.take();
}

Bytes essentialsOfWav(ByteView wav) {
    constexpr std::size_t formatBytes = 16;
    constexpr std::size_t headBytes = 36; // From "WAVE" to the samples.
    const std::optional<WavChunks> chunks = chunksOfWav(wav);
    if (!chunks || chunks->format.size() < formatBytes) return {};
    OctetWriter plain;
    appendLittleEndian(plain.bytes(octetsOf("RIFF")), headBytes + chunks->samples.size(), 4);
    appendLittleEndian(plain.bytes(octetsOf("WAVEfmt ")), formatBytes, 4);
    appendLittleEndian(plain, wavPcm, 2);
    plain.bytes(chunks->format.subspan(2, formatBytes - 2));
    appendLittleEndian(plain.bytes(octetsOf("data")), chunks->samples.size(), 4);
    return plain.bytes(chunks->samples).take();
}

} // namespace stockade
