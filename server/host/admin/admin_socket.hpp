#pragma once

#include "server/host/admin/command.hpp"
#include "shared/os/clock.hpp"
#include "shared/os/sockets/local_socket.hpp"

#include <filesystem>
#include <memory>

// A caller sends one line: "text" or "json", then a command's words. The server answers with the verdict as one
// digit, then the reply in that form, and hangs up.
namespace stockade {

/// The Unix socket in the data folder, which only its owner can open. It never blocks.
class AdminSocket {
public:
    /// The caller must have claimed the folder, since this replaces any socket that is there.
    explicit AdminSocket(const std::filesystem::path& folder);
    AdminSocket(const AdminSocket&) = delete;
    AdminSocket& operator=(const AdminSocket&) = delete;
    ~AdminSocket();

    /// Sends what has been answered, and gives the commands that have come.
    [[nodiscard]] std::vector<Command> exchange(Instant now);

private:
    struct Call;

    LocalListener listener_;
    std::vector<std::shared_ptr<Call>> calls_;
};

struct AdminAnswer {
    Verdict verdict = Verdict::Done;
    std::string text;
};

/// The caller's end. Throws std::runtime_error if no server has the folder, or it does not answer.
[[nodiscard]] AdminAnswer callAdminSocket(const std::filesystem::path& folder, std::vector<std::string> words,
                                          bool json);

} // namespace stockade
