// A LocalStream is a named pipe. The listener's pipe has a random name, so that no other user can take it beforehand,
// and the listener's file holds that name. A pipe has one instance for each caller: the listener keeps one that is
// free.
#include "shared/os/sockets/local_socket.hpp"

#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "shared/os/system_error.hpp"
#include "shared/os/windows/pipes.hpp"

#include <fmt/core.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <fstream>

namespace stockade {
namespace {

constexpr std::string_view pipePrefix = R"(\\.\pipe\stockade-)";
constexpr DWORD bufferBytes = 256 * 1024;

} // namespace

std::string newPipeName() {
    std::array<std::uint64_t, 2> random{};
    const std::error_code error = libuvError(uv_random(nullptr, nullptr, random.data(), sizeof random, 0, nullptr));
    if (error) throw std::system_error(error, "cannot name a pipe");
    return fmt::format("{}{:016x}{:016x}", pipePrefix, random[0], random[1]);
}

Descriptor openPipeInstance(const std::string& name) {
    SECURITY_ATTRIBUTES security = ownerOnly();
    return adoptHandle(CreateNamedPipeW(toUtf16(name).c_str(), PIPE_ACCESS_DUPLEX,
                                        PIPE_TYPE_BYTE | PIPE_NOWAIT | PIPE_REJECT_REMOTE_CLIENTS,
                                        PIPE_UNLIMITED_INSTANCES, bufferBytes, bufferBytes, 0, &security));
}

Descriptor callPipe(const std::string& name) {
    // The other end may learn who calls, but may not act as the caller.
    return adoptHandle(CreateFileW(toUtf16(name).c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING,
                                   SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION, nullptr));
}

bool LocalStream::receiveInto(std::string& bytes, std::size_t maxBytes) const {
    const auto deadline = std::chrono::steady_clock::now() + patience_;
    DWORD count = 0;
    while (PeekNamedPipe(handleOf(socket_), nullptr, 0, nullptr, &count, nullptr) != FALSE && count == 0) {
        if (std::chrono::steady_clock::now() >= deadline) return true;
        Sleep(1);
    }
    if (count == 0) return false;
    std::array<char, 16384> block;
    const auto wanted = static_cast<DWORD>(std::min<std::size_t>({block.size(), maxBytes, count}));
    if (ReadFile(handleOf(socket_), block.data(), wanted, &count, nullptr) == FALSE) return false;
    bytes.append(block.data(), count);
    return true;
}

bool LocalStream::sendFrom(std::string& bytes) const {
    // A pipe that does not wait may take nothing of a write that it cannot take whole.
    constexpr std::size_t maxAtOnce = 4096;
    std::size_t sent = 0;
    bool open = true;
    for (DWORD count = 1; open && count > 0 && sent < bytes.size(); sent += count) {
        const auto size = static_cast<DWORD>(std::min(bytes.size() - sent, maxAtOnce));
        open = WriteFile(handleOf(socket_), &bytes[sent], size, &count, nullptr) != FALSE;
    }
    bytes.erase(0, sent);
    return open;
}

LocalListener::LocalListener(std::filesystem::path file)
    : file_(std::move(file)), pipeName_(newPipeName()), socket_(openPipeInstance(pipeName_)) {
    const std::error_code cause = lastSystemError();
    if (!socket_) throw std::system_error(cause, "cannot open " + pathText(file_));
    writeFile(file_, pipeName_, Readers::Owner);
}

LocalListener::~LocalListener() { DeleteFileW(file_.c_str()); }

std::optional<LocalStream> LocalListener::accept() {
    // A pipe that does not wait reports a caller as an error. One who has already hung up may have left a request.
    if (ConnectNamedPipe(handleOf(socket_), nullptr) != FALSE) return std::nullopt;
    if (GetLastError() != ERROR_PIPE_CONNECTED && GetLastError() != ERROR_NO_DATA) return std::nullopt;
    Descriptor next = openPipeInstance(pipeName_);
    if (!next) return std::nullopt;
    return LocalStream(std::exchange(socket_, std::move(next)));
}

LocalStream connectLocal(const std::filesystem::path& file, std::chrono::seconds timeout) {
    std::array<char, 64> text{};
    std::ifstream(file).read(text.data(), text.size() - 1);
    const std::string name = text.data();
    if (!name.starts_with(pipePrefix) || name.find_first_not_of("0123456789abcdef", pipePrefix.size()) != name.npos) {
        throw std::system_error(make_error_code(std::errc::no_such_file_or_directory));
    }
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    while (true) {
        if (Descriptor pipe = callPipe(name)) return LocalStream(std::move(pipe), timeout);
        const bool busy = GetLastError() == ERROR_PIPE_BUSY;
        const std::error_code cause = lastSystemError();
        if (!busy || std::chrono::steady_clock::now() > deadline) throw std::system_error(cause);
        Sleep(2);
    }
}

} // namespace stockade
