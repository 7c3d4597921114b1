#include "shared/os/process/standard_streams.hpp"

#include "shared/os/per_system.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>

namespace stockade {

void openMissingStandardStreams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
}

std::optional<std::string> readStandardInput(std::size_t maxBytes) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, 0) <= 0) return "";
    std::string bytes(maxBytes, '\0');
    const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
    // These mean that what was typed is for another job, which is in the foreground.
    if (count < 0 && (errno == EIO || errno == EAGAIN)) return "";
    if (count <= 0) return std::nullopt;
    bytes.resize(count);
    return bytes;
}

Descriptor duplicateStream(std::FILE* stream) { return Descriptor(fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0)); }

bool writeWhole(const Descriptor& file, std::string_view text) {
    while (!text.empty()) {
        const ssize_t count = ::write(file.number(), text.data(), text.size());
        if (count < 0 && errno != EINTR && errno != EAGAIN) return false;
        if (count > 0) text.remove_prefix(count);
        pollfd room{.fd = file.number(), .events = POLLOUT};
        if (count < 0) poll(&room, 1, -1);
    }
    return true;
}

} // namespace stockade
