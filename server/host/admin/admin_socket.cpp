#include "server/host/admin/admin_socket.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <array>
#include <optional>

namespace stockade {
namespace {

constexpr std::string_view socketName = "admin.sock";
constexpr std::size_t mostCalls = 32;
constexpr std::chrono::seconds longestCall{30};

/// Binds or connects. A socket's address holds only 107 bytes, so the folder is named by a descriptor.
bool attachTo(const std::filesystem::path& folder, const Descriptor& socket,
              int (*attach)(int, const sockaddr*, socklen_t)) {
    const Descriptor handle(open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
    if (!handle) return false;
    sockaddr_un address{.sun_family = AF_UNIX};
    fmt::format("/proc/self/fd/{}/{}", handle.number(), socketName).copy(address.sun_path, sizeof address.sun_path - 1);
    return attach(socket.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

/// Appends what has come. False once the other end has hung up.
bool receiveInto(std::string& bytes, const Descriptor& socket) {
    std::array<char, Command::mostBytes> block;
    const ssize_t count = recv(socket.number(), block.data(), block.size(), 0);
    if (count > 0) bytes.append(block.data(), count);
    return count > 0 || (count < 0 && errno == EAGAIN);
}

} // namespace

struct AdminSocket::Call {
    enum class Step : std::uint8_t { Asking, Waiting, Answering, Over };

    Descriptor socket;
    Instant deadline;
    Step step = Step::Asking;
    bool json = false;
    std::string bytes; ///< The request so far, and later what is left of the answer.

    /// The command, once it is whole.
    std::optional<std::vector<std::string>> listen() {
        const bool open = receiveInto(bytes, socket);
        const std::size_t end = bytes.find('\n');
        if (std::min(end, bytes.size()) > Command::mostBytes) {
            answer({Verdict::Misused, {{"error", fmt::format("a command is at most {} bytes", Command::mostBytes)}}});
            return std::nullopt;
        }
        if (end == std::string::npos) {
            if (!open) step = Step::Over;
            return std::nullopt;
        }
        step = Step::Waiting;
        std::vector<std::string> words = splitWords(bytes.substr(0, end));
        if (words.empty()) return words;
        json = words.front() == "json";
        words.erase(words.begin());
        return words;
    }

    void answer(const Reply& reply) {
        bytes = std::to_string(static_cast<int>(reply.verdict));
        bytes += json ? asJson(reply.fields) + '\n' : asReport(reply.fields);
        step = Step::Answering;
        speak();
    }

    void speak() {
        const ssize_t count = send(socket.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (count > 0) bytes.erase(0, count);
        if (bytes.empty() || (count < 0 && errno != EAGAIN)) step = Step::Over;
    }
};

AdminSocket::AdminSocket(const std::filesystem::path& folder)
    : path_(folder / socketName), listener_(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
    unlink(path_.c_str());
    // Nobody can connect before listen(), so it is never open to others.
    if (!attachTo(folder, listener_, bind) || chmod(path_.c_str(), 0600) != 0 ||
        listen(listener_.number(), SOMAXCONN) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot open " + path_.string());
    }
}

AdminSocket::~AdminSocket() { unlink(path_.c_str()); }

std::vector<Command> AdminSocket::exchange(Instant now) {
    while (calls_.size() < mostCalls) {
        Descriptor caller(accept4(listener_.number(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
        if (!caller) break;
        calls_.push_back(std::make_shared<Call>(Call{std::move(caller), now + longestCall}));
    }
    std::vector<Command> commands;
    for (const auto& call : calls_) {
        if (call->step == Call::Step::Answering) call->speak();
        if (call->step != Call::Step::Asking) continue;
        if (auto words = call->listen()) {
            commands.push_back({std::move(*words), [call](const Reply& reply) { call->answer(reply); }});
        }
    }
    std::erase_if(calls_, [&](const auto& call) { return call->step == Call::Step::Over || now > call->deadline; });
    return commands;
}

AdminAnswer callAdminSocket(const std::filesystem::path& folder, std::vector<std::string> words, bool json) {
    const Descriptor caller(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const timeval limit{.tv_sec = longestCall.count()};
    setsockopt(caller.number(), SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
    setsockopt(caller.number(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
    if (!attachTo(folder, caller, connect)) {
        throw std::system_error(errno, std::generic_category(),
                                "cannot reach a server with the data folder " + folder.string());
    }
    words.emplace(words.begin(), json ? "json" : "text");
    const std::string request = quoteWords(words) + '\n';
    send(caller.number(), request.data(), request.size(), MSG_NOSIGNAL);
    std::string bytes;
    for (std::size_t had = 0; receiveInto(bytes, caller) && bytes.size() > had;) had = bytes.size();
    if (bytes.empty()) throw std::runtime_error(fmt::format("the server of {} did not answer", folder.string()));
    return {static_cast<Verdict>(bytes.front() - '0'), bytes.substr(1)};
}

} // namespace stockade
