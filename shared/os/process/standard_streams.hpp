#pragma once

#include <optional>
#include <string>

namespace stockade {

/// Opens the null device in place of each standard stream that is closed. Otherwise the next file opened would take
/// the stream's number, and receive its output.
void openMissingStandardStreams();

/// Up to `maxBytes` of what is waiting on standard input, which may be nothing. Never blocks. Gives nullopt once
/// the input has closed.
[[nodiscard]] std::optional<std::string> readStandardInput(std::size_t maxBytes);

} // namespace stockade
