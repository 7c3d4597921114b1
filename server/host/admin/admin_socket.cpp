#include "server/host/admin/admin_socket.hpp"

#include "shared/os/paths.hpp"
#include "shared/world/rules.hpp"

#include <fmt/core.h>

#include <optional>

namespace stockade {
namespace {

constexpr std::string_view socketName = "admin.sock";
constexpr std::size_t maxCalls = 32;
constexpr std::chrono::seconds longestCall{30};
constexpr std::chrono::minutes longestLoad{10};

/// A command that changes the match is answered when the new one has been loaded.
std::chrono::seconds patienceFor(const std::vector<std::string>& words) {
    const std::string verb = words.empty() ? "" : canonicalName(words.front());
    return verb == "map" || verb == "restore" ? longestLoad : longestCall;
}

} // namespace

struct AdminSocket::Call {
    enum class Step : std::uint8_t { Asking, Waiting, Answering, Over };

    LocalStream socket;
    Instant deadline;
    Step step = Step::Asking;
    bool json = false;
    std::string bytes; ///< The request so far, and later what is left of the answer.

    /// The command, once it is whole.
    std::optional<std::vector<std::string>> listen() {
        const bool open = socket.receiveInto(bytes, Command::maxBytes);
        const std::size_t end = bytes.find('\n');
        if (std::min(end, bytes.size()) > Command::maxBytes) {
            answer({Verdict::Misused, {{"error", fmt::format("a command is at most {} bytes", Command::maxBytes)}}});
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
        if (!socket.sendFrom(bytes) || bytes.empty()) step = Step::Over;
    }
};

AdminSocket::AdminSocket(const std::filesystem::path& folder) : listener_(folder / socketName) {}

AdminSocket::~AdminSocket() = default;

std::vector<Command> AdminSocket::exchange(Instant now) {
    while (calls_.size() < maxCalls) {
        std::optional<LocalStream> caller = listener_.accept();
        if (!caller) break;
        calls_.push_back(std::make_shared<Call>(Call{std::move(*caller), now + longestCall}));
    }
    std::vector<Command> commands;
    for (const auto& call : calls_) {
        if (call->step == Call::Step::Answering) call->speak();
        if (call->step != Call::Step::Asking) continue;
        if (auto words = call->listen()) {
            call->deadline = now + patienceFor(*words);
            commands.push_back({std::move(*words), [call](const Reply& reply) { call->answer(reply); }});
        }
    }
    std::erase_if(calls_, [&](const auto& call) { return call->step == Call::Step::Over || now > call->deadline; });
    return commands;
}

AdminAnswer callAdminSocket(const std::filesystem::path& folder, std::vector<std::string> words, bool json) {
    LocalStream caller;
    try {
        caller = connectLocal(folder / socketName, patienceFor(words));
    } catch (const std::system_error& failure) {
        throw std::system_error(failure.code(), "cannot reach a server with the data folder " + pathText(folder));
    }
    words.emplace(words.begin(), json ? "json" : "text");
    std::string request = quoteWords(words) + '\n';
    caller.sendFrom(request);
    std::string bytes;
    for (std::size_t had = 0; caller.receiveInto(bytes, Command::maxBytes) && bytes.size() > had;) had = bytes.size();
    if (bytes.empty()) throw std::runtime_error(fmt::format("the server of {} did not answer", pathText(folder)));
    return {static_cast<Verdict>(bytes.front() - '0'), bytes.substr(1)};
}

} // namespace stockade
