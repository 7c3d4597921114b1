// Writes and reads a message of the transport from one list of its fields, visitFields(field, message), so that the two
// directions cannot differ. The layouts are whole bytes, for other programs to speak.
#pragma once

#include "shared/net/octets.hpp"
#include "shared/os/sockets/ip_address.hpp"
#include "shared/text/player_text.hpp"

#include <cassert>
#include <variant>

namespace stockade {

class WireWriter {
public:
    void operator()(const auto&... values) { (write(values), ...); }

    /// A length byte and UTF-8. Text that is too long is cut.
    void text(const std::string& text, TextLimit limit) {
        out_.counted<std::uint8_t>(octetsOf(text.size() <= limit.bytes ? text : cleanText(text, limit)));
    }
    /// A count byte and the items.
    void list(const auto& items, [[maybe_unused]] std::size_t most) {
        assert(items.size() <= most);
        write(static_cast<std::uint8_t>(items.size()));
        for (const auto& item : items) write(item);
    }

    [[nodiscard]] Bytes take() { return out_.take(); }

private:
    template <class Value>
    void write(const Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            out_.number(static_cast<std::underlying_type_t<Value>>(value));
        } else if constexpr (std::is_integral_v<Value>) {
            out_.number(value);
        } else {
            visitFields(*this, const_cast<Value&>(value));
        }
    }
    template <std::size_t Size>
    void write(const std::array<std::uint8_t, Size>& bytes) {
        out_.bytes(bytes);
    }
    template <class... Kinds>
    void write(const std::variant<Kinds...>& choice) {
        write(static_cast<std::uint8_t>(choice.index()));
        std::visit([this](const auto& chosen) { this->write(chosen); }, choice);
    }
    void write(const Endpoint& endpoint) { out_.bytes(endpoint.ip.bytes).number(endpoint.port); }

    OctetWriter out_;
};

/// Check ok() after the last field. Bytes that are left over are ignored, so that a later version can add fields.
class WireReader {
public:
    explicit WireReader(ByteView bytes) : in_(bytes) {}

    void operator()(auto&... values) { (read(values), ...); }

    /// The text arrives safe to show.
    void text(std::string& text, TextLimit limit) { text = cleanText(in_.text<std::uint8_t>(), limit); }
    void list(auto& items, std::size_t most) {
        const std::size_t count = in_.number<std::uint8_t>();
        valid_ = valid_ && count <= most;
        for (std::size_t done = 0; done < count && ok(); ++done) read(items.emplace_back());
    }

    [[nodiscard]] bool ok() const { return valid_ && in_.ok(); }

private:
    template <class Value>
    void read(Value& value) {
        if constexpr (std::is_enum_v<Value>) {
            value = Value{in_.number<std::underlying_type_t<Value>>()};
        } else if constexpr (std::is_integral_v<Value>) {
            value = in_.number<Value>();
        } else {
            visitFields(*this, value);
        }
    }
    template <std::size_t Size>
    void read(std::array<std::uint8_t, Size>& bytes) {
        bytes = in_.array<std::array<std::uint8_t, Size>>();
    }
    template <class... Kinds>
    void read(std::variant<Kinds...>& choice) {
        const std::size_t wanted = in_.number<std::uint8_t>();
        valid_ = valid_ && wanted < sizeof...(Kinds);
        std::size_t index = 0;
        ((index++ == wanted ? read(choice.template emplace<Kinds>()) : void()), ...);
    }
    void read(Endpoint& endpoint) { (*this)(endpoint.ip.bytes, endpoint.port); }

    OctetReader in_;
    bool valid_ = true;
};

} // namespace stockade
