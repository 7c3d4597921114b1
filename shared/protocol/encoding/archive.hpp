#pragma once

#include "shared/net/bytes.hpp"
#include "shared/world/map/tile.hpp"

#include <cereal/cereal.hpp>

#include <concepts>
#include <optional>
#include <string>
#include <utility>

// cereal archives for bytes that cannot be trusted. The stock ones allocate what a length claims before they read it,
// and accept a bool of 2, any enum and NaN. Include this in few files, and in no header.
//
//   bool, one-byte number   a byte          string, vector   a count, then the items
//   unsigned                LEB128          optional         a bool, then the value
//   signed                  LEB128, zigzag  Vec2, Tile       x, y
//   float                   4 bytes, LE     any other struct its length in bytes, then its fields
//
// A struct needs a `void serialize(auto& archive, Type& value)`, and its fields must fill its length exactly.
namespace stockade {

/// Wraps an enum that code will branch on. A value past `last` is refused.
template <class Enum>
struct KnownEnum {
    Enum& value;
    Enum last;
};

template <class Enum>
KnownEnum<Enum> upTo(Enum& value, Enum last) {
    return {value, last};
}

/// The types that are written with no length in front.
template <class T>
inline constexpr bool unframed =
    !std::is_class_v<T> || std::is_same_v<T, std::string> || std::is_same_v<T, Vec2> || std::is_same_v<T, Tile>;
template <class T>
inline constexpr bool unframed<std::vector<T>> = true;
template <class T>
inline constexpr bool unframed<std::optional<T>> = true;
template <class T>
inline constexpr bool unframed<KnownEnum<T>> = true;

class ArchiveWriter : public cereal::OutputArchive<ArchiveWriter> {
public:
    explicit ArchiveWriter(Bytes& out) : OutputArchive(this), out_(out) {}

    template <class... Fields>
    ArchiveWriter& operator()(const Fields&... fields) {
        (write(fields), ...);
        return *this;
    }

    void raw(ByteView bytes) { out_.insert(out_.end(), bytes.begin(), bytes.end()); }
    void number(std::uint64_t value) { insertNumber(out_.size(), value); }

private:
    template <class T>
    void write(const T& field) {
        const std::size_t start = out_.size();
        OutputArchive::operator()(field);
        if constexpr (!unframed<T>) insertNumber(start, out_.size() - start);
    }

    void insertNumber(std::size_t at, std::uint64_t value);

    Bytes& out_;
};

/// Throws cereal::Exception at the first thing that is wrong.
class ArchiveReader : public cereal::InputArchive<ArchiveReader> {
public:
    /// Larger floats are refused, so that none overflows the int that it is turned into.
    static constexpr float maxMagnitude = 1e9F;

    explicit ArchiveReader(ByteView bytes)
        : InputArchive(this), left_(bytes), memoryBudget_(32 * bytes.size() + 4096) {}

    template <class... Fields>
    ArchiveReader& operator()(Fields&&... fields) {
        (require(fields), ...);
        return *this;
    }

    /// Reads one field.
    template <class T>
    void require(T& field) {
        if constexpr (unframed<T>) {
            InputArchive::operator()(field);
        } else {
            const ByteView inside = raw(number());
            const ByteView after = std::exchange(left_, inside);
            InputArchive::operator()(field);
            if (!atEnd()) throw cereal::Exception("bytes left over");
            left_ = after;
        }
    }

    [[nodiscard]] bool atEnd() const { return left_.empty(); }
    ByteView raw(std::uint64_t count);
    std::uint64_t number(std::uint64_t most = ~std::uint64_t{0});
    float real();
    /// Reads the length of a list. It is refused if it exceeds the bytes left, or if all the lists so far would take
    /// far more memory than the input has bytes.
    std::size_t count(std::size_t itemSize);

private:
    ByteView left_;
    std::size_t memoryBudget_;
};

template <std::integral T>
void save(ArchiveWriter& archive, const T& value) {
    if constexpr (sizeof(T) == 1) {
        const auto byte = static_cast<std::uint8_t>(value);
        archive.raw({&byte, 1});
    } else if constexpr (std::is_signed_v<T>) {
        archive.number(static_cast<std::uint64_t>(value) << 1U ^ (value < 0 ? ~std::uint64_t{0} : 0));
    } else {
        archive.number(value);
    }
}

template <std::integral T>
void load(ArchiveReader& archive, T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        value = archive.number(1) != 0;
    } else if constexpr (sizeof(T) == 1) {
        value = static_cast<T>(archive.raw(1)[0]);
    } else {
        const std::uint64_t code = archive.number(std::numeric_limits<std::make_unsigned_t<T>>::max());
        value = static_cast<T>(std::is_signed_v<T> ? code >> 1U ^ -(code & 1U) : code);
    }
}

/// A float that a reader would refuse is written as the nearest that it accepts, and NaN as 0.
void writeReal(ArchiveWriter& archive, float value);

template <std::same_as<float> T>
void save(ArchiveWriter& archive, const T& value) {
    writeReal(archive, value);
}

template <std::same_as<float> T>
void load(ArchiveReader& archive, T& value) {
    value = archive.real();
}

template <std::same_as<std::string> T>
void save(ArchiveWriter& archive, const T& text) {
    archive.number(text.size());
    archive.raw({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
}

template <std::same_as<std::string> T>
void load(ArchiveReader& archive, T& text) {
    const ByteView bytes = archive.raw(archive.number());
    text.assign(bytes.begin(), bytes.end());
}

template <class T>
void save(ArchiveWriter& archive, const std::vector<T>& items) {
    archive.number(items.size());
    if constexpr (std::is_same_v<T, std::uint8_t>) {
        archive.raw(items);
    } else {
        for (const T& item : items) archive(item);
    }
}

template <class T>
void load(ArchiveReader& archive, std::vector<T>& items) {
    items.assign(archive.count(sizeof(T)), T{});
    for (T& item : items) archive.require(item);
}

template <class T>
void save(ArchiveWriter& archive, const std::optional<T>& value) {
    archive(value.has_value());
    if (value) archive(*value);
}

template <class T>
void load(ArchiveReader& archive, std::optional<T>& value) {
    value.reset();
    if (archive.number(1) != 0) archive.require(value.emplace());
}

template <class Enum>
void save(ArchiveWriter& archive, const KnownEnum<Enum>& field) {
    archive(field.value);
}

template <class Enum>
void load(ArchiveReader& archive, KnownEnum<Enum>& field) {
    archive.require(field.value);
    if (field.value > field.last) throw cereal::Exception("no such value");
}

template <class Pair>
concept Coordinates = std::same_as<Pair, Vec2> || std::same_as<Pair, Tile>;

template <Coordinates Pair>
void save(ArchiveWriter& archive, const Pair& pair) {
    archive(pair.x, pair.y);
}

template <Coordinates Pair>
void load(ArchiveReader& archive, Pair& pair) {
    archive.require(pair.x);
    archive.require(pair.y);
}

template <class T>
[[nodiscard]] Bytes toBytes(const T& value) {
    Bytes bytes;
    ArchiveWriter{bytes}(value);
    return bytes;
}

/// Gives nothing if the bytes are malformed.
template <class T>
[[nodiscard]] std::optional<T> fromBytes(ByteView bytes) {
    try {
        T value{};
        ArchiveReader{bytes}.require(value);
        return value;
    } catch (const cereal::Exception&) {
        return std::nullopt;
    }
}

} // namespace stockade

CEREAL_SETUP_ARCHIVE_TRAITS(stockade::ArchiveReader, stockade::ArchiveWriter)
