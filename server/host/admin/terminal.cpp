#include "server/host/admin/terminal.hpp"

#include "server/host/admin/command.hpp"
#include "shared/os/process/signals.hpp"
#include "shared/os/process/standard_streams.hpp"

#include <utility>

namespace stockade {

Terminal::Terminal() {
    openMissingStandardStreams();
    holdStopSignals(OnHangUp::Stop);
    ignoreStreamSignals();
    ignoreFileSizeSignal();
}

std::vector<std::string> Terminal::lines() {
    if (closed_) return {};
    const std::optional<std::string> typed = readStandardInput(Command::maxBytes);
    closed_ = !typed;

    std::vector<std::string> lines;
    for (const char letter : typed.value_or("\n")) {
        if (letter == '\n') {
            lines.push_back(std::exchange(unfinished_, {}));
        } else if (unfinished_.size() < Command::maxBytes) {
            unfinished_ += letter;
        }
    }
    return lines;
}

bool Terminal::stopSignalled() { return awaitStopSignal({}); }

} // namespace stockade
