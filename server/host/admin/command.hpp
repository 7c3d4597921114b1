#pragma once

#include "server/host/output/fields.hpp"

#include <functional>
#include <optional>
#include <span>

namespace stockade {

/// A command's verdict, which is also the exit status of `stockade-server admin`.
enum class Verdict : std::uint8_t { Done, Failed, Misused };

struct Reply {
    Verdict verdict = Verdict::Done;
    Fields fields;
};

/// An admin's command, from the terminal or the socket.
struct Command {
    static constexpr std::size_t maxBytes = 4096;

    std::vector<std::string> words;
    /// Called once. A command that writes to the database answers only when that is on the disk.
    std::function<void(const Reply&)> answer;

    void fail(const std::string& why) const { answer({Verdict::Failed, {{"error", why}}}); }
    /// A callback for a write, which answers with `fields`, or with the failure and then its `consequence`.
    [[nodiscard]] std::function<void(const std::optional<std::string>& failure)>
    onceStored(Fields fields, std::string_view consequence = {}) const;
};

/// Words as one clean line, for players to read.
[[nodiscard]] std::string textOf(std::span<const std::string> words);
/// Throws BadInput unless the word is a number from 1 to `most`.
[[nodiscard]] int countIn(std::string_view word, int most);

/// Splits at spaces. Double quotes hold words together.
[[nodiscard]] std::vector<std::string> splitWords(const std::string& line);
/// The line that splitWords takes apart into these.
[[nodiscard]] std::string quoteWords(const std::vector<std::string>& words);

} // namespace stockade
