// Windows cannot poll a console, a pipe and a file in one way, and a console gives no text until Enter is pressed. So a
// thread blocks on standard input, and the program takes what that thread has gathered.
#include "shared/os/process/standard_streams.hpp"

#include "shared/os/per_system.hpp"
#include "shared/os/windows/win32.hpp"

#include <io.h>

#include <array>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace stockade {
namespace {

constexpr DWORD blockSize = 4096;

/// Blocks until there is some input, and gives it in UTF-8. Empty at its end.
std::optional<std::string> awaitInput(HANDLE input) {
    DWORD count = 0;
    if (DWORD mode = 0; GetConsoleMode(input, &mode) != FALSE) {
        // Ctrl+C ends the read with nothing, which is not the end of the input.
        std::array<wchar_t, blockSize> typed{};
        if (ReadConsoleW(input, typed.data(), blockSize, &count, nullptr) == FALSE) return std::nullopt;
        return toUtf8({typed.data(), count});
    }
    std::array<char, blockSize> bytes{};
    if (ReadFile(input, bytes.data(), blockSize, &count, nullptr) == FALSE || count == 0) return std::nullopt;
    return std::string(bytes.data(), count);
}

/// Holds one block at most: the thread reads no more until that has been taken.
class GatheredInput {
public:
    GatheredInput() { std::thread(&GatheredInput::gather, this).detach(); }

    std::optional<std::string> take(std::size_t maxBytes) {
        const std::scoped_lock lock(mutex_);
        if (!waiting_) return std::nullopt;
        std::string bytes = waiting_->substr(0, maxBytes);
        waiting_->erase(0, maxBytes);
        if (!bytes.empty()) taken_.notify_one();
        return bytes;
    }

private:
    void gather() {
        for (bool open = true; open;) {
            std::optional<std::string> block = awaitInput(GetStdHandle(STD_INPUT_HANDLE));
            open = block.has_value();
            if (open) std::erase(*block, '\r');
            std::unique_lock lock(mutex_);
            taken_.wait(lock, [this] { return waiting_->empty(); });
            waiting_ = std::move(block);
        }
    }

    std::mutex mutex_;
    std::condition_variable taken_;
    std::optional<std::string> waiting_{""}; ///< None once the input has ended.
};

} // namespace

// A missing stream keeps its place on Windows: no file that is opened later can take it.
void openMissingStandardStreams() {}

std::optional<std::string> readStandardInput(std::size_t maxBytes) {
    // It is never destroyed, since its thread may be blocked until the process ends.
    static auto* const input = new GatheredInput;
    return input->take(maxBytes);
}

Descriptor duplicateStream(std::FILE* stream) {
    const int number = _fileno(stream);
    HANDLE copy = INVALID_HANDLE_VALUE;
    if (number < 0 || _get_osfhandle(number) < 0) return Descriptor();
    DuplicateHandle(GetCurrentProcess(), reinterpret_cast<HANDLE>(_get_osfhandle(number)), GetCurrentProcess(), &copy,
                    0, FALSE, DUPLICATE_SAME_ACCESS);
    return adoptHandle(copy);
}

bool writeWhole(const Descriptor& file, std::string_view text) {
    while (!text.empty()) {
        DWORD count = 0;
        if (WriteFile(handleOf(file), text.data(), static_cast<DWORD>(text.size()), &count, nullptr) == FALSE) {
            return false;
        }
        text.remove_prefix(count);
    }
    return true;
}

} // namespace stockade
