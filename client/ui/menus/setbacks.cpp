#include "client/ui/menus/setbacks.hpp"

#include "client/ui/menus/join_page.hpp"

#include <fmt/core.h>

namespace stockade::ui {
namespace {

Question aboutChangedKey(Lobby& lobby, const LinkFailure& failure, JoinWish wish) {
    wish.address.fingerprint = failure.fingerprint;
    return {.title = "The server's key has changed",
            .text =
                fmt::format("{} does not have the key that was expected. Either it was set up anew, or someone is "
                            "posing as it. Its fingerprint is now\n\n{}\n\nAccept it only if the host confirms that.",
                            toString(wish.address), failure.fingerprint),
            .answers = {{"Accept the new key", [&lobby, wish] { lobby.ask(wish); }}, {"Back"}},
            .cautious = true};
}

} // namespace

std::unique_ptr<Page> pageForFailure(Lobby& lobby, LinkFailure failure, const std::optional<JoinWish>& wish,
                                     bool played) {
    const CloseReason reason = failure.reason;
    if (wish && (reason == CloseReason::PasswordNeeded || reason == CloseReason::WrongPassword)) {
        return std::make_unique<PasswordPage>(lobby, *wish, std::move(failure.text));
    }
    if (wish && reason == CloseReason::KeyChanged) {
        return std::make_unique<Dialog>(aboutChangedKey(lobby, failure, *wish));
    }
    Question question{played ? "Disconnected" : "Cannot join", std::move(failure.text)};
    if (wish && reason != CloseReason::Banned && reason != CloseReason::OtherVersion) {
        question.answers = {{played ? "Join again" : "Try again", [&lobby, again = *wish] { lobby.ask(again); }},
                            {"Back"}};
        question.cautious = played;
    }
    return std::make_unique<Dialog>(std::move(question));
}

Question endingForOthers(int others, std::function<void()> confirmed) {
    return {.title = "End the match for everyone?",
            .text = fmt::format("You are the host. If you go, the match ends for the {}.",
                                others == 1 ? "other player" : fmt::format("{} other players", others)),
            .answers = {{"End the match", std::move(confirmed)}, {"Stay"}},
            .cautious = true};
}

} // namespace stockade::ui
