#include "shared/os/sockets/local_socket.hpp"

#include "shared/os/paths.hpp"
#include "shared/os/system_error.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

namespace stockade {
namespace {

/// Binds or connects. A socket's address holds only 107 bytes, so the folder is named through a descriptor.
bool attach(int (*bindOrConnect)(int, const sockaddr*, socklen_t), const Descriptor& socket,
            const std::filesystem::path& file) {
    const Descriptor folder(open(absolute(file).parent_path().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
    if (!folder) return false;
    sockaddr_un address{.sun_family = AF_UNIX};
    fmt::format("/proc/self/fd/{}/{}", folder.number(), pathText(file.filename()))
        .copy(address.sun_path, sizeof address.sun_path - 1);
    return bindOrConnect(socket.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

} // namespace

bool LocalStream::receiveInto(std::string& bytes, std::size_t maxBytes) const {
    pollfd readable{.fd = socket_.number(), .events = POLLIN};
    if (patience_.count() > 0) poll(&readable, 1, static_cast<int>(patience_.count()));
    std::array<char, 16384> block;
    const ssize_t count = recv(socket_.number(), block.data(), std::min(block.size(), maxBytes), MSG_DONTWAIT);
    if (count > 0) bytes.append(block.data(), count);
    return count > 0 || (count < 0 && errno == EAGAIN);
}

bool LocalStream::sendFrom(std::string& bytes) const {
    const ssize_t count = send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count > 0) bytes.erase(0, count);
    return count >= 0 || errno == EAGAIN;
}

LocalListener::LocalListener(std::filesystem::path file)
    : file_(std::move(file)), socket_(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
    unlink(file_.c_str());
    // Nobody can connect before listen(), so it is never open to others.
    if (!attach(bind, socket_, file_) || chmod(file_.c_str(), 0600) != 0 || listen(socket_.number(), SOMAXCONN) != 0) {
        const std::error_code cause = lastSystemError();
        throw std::system_error(cause, "cannot open " + pathText(file_));
    }
}

LocalListener::~LocalListener() { unlink(file_.c_str()); }

std::optional<LocalStream> LocalListener::accept() {
    Descriptor accepted(accept4(socket_.number(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
    if (!accepted) return std::nullopt;
    return LocalStream(std::move(accepted));
}

LocalStream connectLocal(const std::filesystem::path& file, std::chrono::seconds timeout) {
    Descriptor connection(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const timeval limit{.tv_sec = timeout.count()};
    setsockopt(connection.number(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
    if (!attach(connect, connection, file)) throw std::system_error(lastSystemError());
    return LocalStream(std::move(connection), timeout);
}

} // namespace stockade
