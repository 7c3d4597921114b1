#include "server/content/tiled/tile_data.hpp"

#include <fmt/core.h>
#include <sodium.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <charconv>
#include <limits>
#include <memory>

namespace stockade::tiled {
namespace {

using Bytes = std::vector<unsigned char>;

constexpr std::size_t bytesPerGid = 4;
constexpr const char* blanks = " \t\r\n";

[[noreturn]] void failTooMany(const Element& holder, std::size_t count) {
    holder.fail(fmt::format("has more than the {} tiles that its width and height call for", count));
}

std::vector<Gid> fromCsv(const Element& holder, std::size_t count) {
    const std::string_view text = holder.content();
    const char* next = text.data();
    const char* const end = next + text.size();
    const auto skipBlanks = [&] {
        while (next != end && static_cast<unsigned char>(*next) <= ' ') ++next;
    };
    std::vector<Gid> gids;
    gids.reserve(std::min(count, text.size()));
    for (skipBlanks(); next != end; skipBlanks()) {
        const char* const start = next;
        Gid gid = 0;
        const auto [stop, error] = std::from_chars(start, end, gid);
        next = stop;
        skipBlanks();
        if (error != std::errc{} || (next != end && *next != ',')) {
            const std::string_view rest(start, end);
            holder.failInContent(start - text.data(),
                                 fmt::format("tile {} is {}, which is not a tile's number", gids.size() + 1,
                                             excerpt(rest.substr(0, rest.find(',')))));
        }
        if (next != end) ++next;
        if (gids.size() == count) failTooMany(holder, count);
        gids.push_back(gid);
    }
    return gids;
}

Bytes fromBase64(const Element& holder) {
    const std::string_view text = holder.content();
    Bytes bytes(text.size() / 4 * 3 + 3);
    std::size_t size = 0;
    if (sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), blanks, &size, nullptr,
                          sodium_base64_VARIANT_ORIGINAL) != 0) {
        holder.fail("its data is not valid base64");
    }
    bytes.resize(size);
    return bytes;
}

Bytes fromDeflate(const Element& holder, Bytes packed, std::size_t count) {
    Bytes bytes(count * bytesPerGid + 1); // The spare byte tells too much from just enough.
    z_stream stream{.next_in = packed.data(),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = bytes.data(),
                    .avail_out = static_cast<uInt>(bytes.size())};
    constexpr int zlibOrGzip = MAX_WBITS + 32;
    if (inflateInit2(&stream, zlibOrGzip) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
    const int status = inflate(&stream, Z_FINISH);
    if (stream.avail_out == 0) failTooMany(holder, count);
    if (status != Z_STREAM_END) {
        holder.fail(fmt::format("its compressed data is damaged: {}", stream.msg ? stream.msg : "it ends early"));
    }
    bytes.resize(stream.total_out);
    return bytes;
}

Bytes fromZstd(const Element& holder, const Bytes& packed, std::size_t count) {
    Bytes bytes(count * bytesPerGid);
    const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) failTooMany(holder, count);
    if (ZSTD_isError(size) != 0) {
        holder.fail(fmt::format("its compressed data is damaged: {}", ZSTD_getErrorName(size)));
    }
    bytes.resize(size);
    return bytes;
}

std::vector<Gid> fromBinary(const Element& data, const Element& holder, std::size_t count) {
    const std::string_view compression = data.text("compression");
    Bytes bytes = fromBase64(holder);
    if (compression == "zlib" || compression == "gzip") {
        bytes = fromDeflate(holder, std::move(bytes), count);
    } else if (compression == "zstd") {
        bytes = fromZstd(holder, bytes, count);
    } else if (!compression.empty()) {
        data.failIn("compression",
                    fmt::format("compression is {}, but must be zlib, gzip or zstd", excerpt(compression)));
    }
    if (bytes.size() > count * bytesPerGid) failTooMany(holder, count);

    std::vector<Gid> gids(bytes.size() / bytesPerGid);
    const unsigned char* little = bytes.data();
    for (Gid& gid : gids) {
        gid = Gid{little[0]} | Gid{little[1]} << 8U | Gid{little[2]} << 16U | Gid{little[3]} << 24U;
        little += bytesPerGid;
    }
    return gids;
}

} // namespace

std::vector<Gid> decodeTiles(const Element& data, const Element& holder, std::size_t count) {
    const std::string_view encoding = data.text("encoding");
    std::vector<Gid> gids;
    if (encoding.empty() || encoding == "csv") {
        gids = fromCsv(holder, count);
    } else if (encoding == "base64") {
        gids = fromBinary(data, holder, count);
    } else {
        data.failIn("encoding", fmt::format("encoding is {}, but must be csv or base64", excerpt(encoding)));
    }
    if (gids.size() != count) {
        holder.fail(fmt::format("has {} tiles, but its width and height call for {}", gids.size(), count));
    }
    return gids;
}

Gid gidOf(const Element& element) {
    return static_cast<Gid>(element.whole("gid", 0, std::numeric_limits<Gid>::max()).value_or(0));
}

} // namespace stockade::tiled
