// The first byte says what the rest is: a picture (p), an Ogg sound (o), a WAV sound (w), or else a server's messages.
// A file is given the right hash and checksums, so that mutations get past those to the checks and to libpng.
#include "client/link/confirmed/confirmed_state.hpp"
#include "client/link/media/media_download.hpp"
#include "shared/net/channel.hpp"
#include "shared/protocol/media/media_check.hpp"
#include "shared/protocol/media/media_picture.hpp"
#include "tests/sample_media/sample_media.hpp"

#include <cstdlib>

namespace stockade {
namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

/// What the window takes for granted of the files that it is given.
void check(const MatchMedia& media) {
    const MediaManifest& manifest = media.manifest();
    std::size_t taken = 0;
    for (const MediaBinding& binding : manifest.bindings) require(binding.file < manifest.files.size());
    for (std::size_t row = 0; row < manifest.files.size(); ++row) {
        const std::shared_ptr<const Bytes> file = media.file(row);
        if (!file) continue;
        ++taken;
        require(mediaHashOf(*file) == manifest.files[row].hash);
        const MediaFormat format = mediaNameOf(manifest.files[row].path).value().format;
        if (format == MediaFormat::Wav) require(!faultInMedia("sounds/plain.wav", essentialsOfWav(*file)));
        if (format != MediaFormat::Png) continue;
        const MediaPicture picture = decodeMediaPicture(*file);
        require(!picture.pixels.empty() && picture.pixels.size() == 4 * picture.width * picture.height);
        require(std::max(picture.width, picture.height) <= maxSpriteSide);
    }
    require(taken + media.faults().size() == manifest.files.size());
}

void receive(ByteView messages) {
    ConfirmedState confirmed;
    FeedEvents events;
    if (!confirmed.applyMessages(messages, events)) return;
    require(decodeFromServer(withoutMediaChunks(messages)).has_value());
    MediaDownload download(std::nullopt);
    require(encodeFromClient(download.begin(confirmed.match().media)).size() <= maxMessageBytes);
    for (const MediaChunk& chunk : confirmed.match().newMediaChunks) {
        download.take(chunk);
        const std::optional<MediaProgress> progress = download.progress();
        require(!progress || (progress->fetched < progress->total && progress->total <= maxMediaBytes));
    }
    if (download.media()) check(*download.media());
}

void receiveFile(const std::string& path, const Bytes& file) {
    Bytes messages = encodeFromServer(manifestOf({{path, file}}));
    appendMessage(messages, MediaChunk{0, file});
    receive(messages);
}

} // namespace
} // namespace stockade

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    if (size == 0) return 0;
    const Bytes rest(data + 1, data + size);
    switch (data[0]) {
    case 'p': receiveFile("sprites/a.png", withPngChecksums(rest)); break;
    case 'o': receiveFile("sounds/a.ogg", rest); break;
    case 'w': receiveFile("sounds/a.wav", rest); break;
    default: receive(rest);
    }
    return 0;
}
