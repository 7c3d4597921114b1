#include "tests/server/content/map_text.hpp"

#include "server/content/rules_file.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>
#include <sodium.h>
#include <zlib.h>
#include <zstd.h>

#include <sstream>

namespace stockade {
namespace {

using RawBytes = std::vector<unsigned char>;

RawBytes compressed(RawBytes raw, std::string_view compression) {
    if (compression.empty()) return raw;
    RawBytes packed(raw.size() + 1024);
    if (compression == "zstd") {
        packed.resize(ZSTD_compress(packed.data(), packed.size(), raw.data(), raw.size(), 1));
        return packed;
    }
    z_stream stream{.next_in = raw.data(),
                    .avail_in = static_cast<uInt>(raw.size()),
                    .next_out = packed.data(),
                    .avail_out = static_cast<uInt>(packed.size())};
    deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + (compression == "gzip" ? 16 : 0), 8, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

} // namespace

const Rules& usualRules() {
    static const auto book = loadRules();
    return book->rules;
}

LoadedMap readTiled(const TiledFiles& files, const tiled::Limits& limits) {
    const auto source = [&](const std::filesystem::path& path) {
        const auto found = files.find(path.lexically_normal().generic_string());
        if (found == files.end()) throw BadInput(path.string() + ": no such file");
        return std::make_unique<std::istringstream>(found->second);
    };
    tiled::MapFiles paths{"map", source};
    if (files.contains("project")) paths.project = "project";
    return tiled::readMap(paths, usualRules(), limits);
}

LoadedMap readTiled(const std::string& map) { return readTiled(TiledFiles{{"map", map}}); }

std::string refusalOf(const TiledFiles& files, const tiled::Limits& limits) {
    try {
        static_cast<void>(readTiled(files, limits));
    } catch (const BadInput& error) {
        return error.what();
    }
    return {};
}

std::string refusalOf(const std::string& map) { return refusalOf(TiledFiles{{"map", map}}); }

std::string xmlMap(int width, int height, std::string_view body, std::string_view attributes) {
    return fmt::format(R"(<map orientation="orthogonal" width="{}" height="{}" tilewidth="32" tileheight="32" {}>)"
                       "\n"
                       R"(<tileset firstgid="1" tilewidth="32" tileheight="32"><tile id="0" type="grass"/>)"
                       R"(<tile id="1" type="dirt"/><tile id="2" type="floor"/><tile id="3" type="water"/>)"
                       R"(<tile id="4" type="rock"/></tileset>)"
                       "\n{}\n</map>\n",
                       width, height, attributes, body);
}

std::string csvLayer(std::string_view name, std::string_view csv, std::string_view attributes) {
    return fmt::format(R"(<layer name="{}" {}><data encoding="csv">{}</data></layer>)", name, attributes, csv);
}

std::string base64Tiles(const std::vector<std::uint32_t>& gids, std::string_view compression) {
    RawBytes raw;
    for (const std::uint32_t gid : gids) {
        for (const unsigned shift : {0U, 8U, 16U, 24U}) raw.push_back(static_cast<unsigned char>(gid >> shift));
    }
    const RawBytes bytes = compressed(std::move(raw), compression);
    std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
    sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), sodium_base64_VARIANT_ORIGINAL);
    text.pop_back();
    return text;
}

Drawing terrainOf(const LoadedMap& map) {
    const Grid& ground = map.level.ground;
    Drawing rows(ground.height());
    for (int y = 0; y < ground.height(); ++y) {
        for (int x = 0; x < ground.width(); ++x) rows[y] += ".,_~#"[rowOf(ground.terrain({x, y}))];
    }
    return rows;
}

std::vector<std::string> objectsOf(const LoadedMap& map) {
    std::vector<std::string> lines;
    lines.reserve(map.level.objects.size());
    for (const LevelObject& object : map.level.objects) {
        lines.push_back(fmt::format("{} {},{}", object.kind, object.position.x, object.position.y));
    }
    return lines;
}

} // namespace stockade
