#include "client/ui/menus/error_dialogs.hpp"

#include "client/ui/menus/password_page.hpp"
#include "client/ui/widgets/formatting.hpp"

#include <fmt/core.h>

namespace stockade::ui {
namespace {

Question aboutChangedKey(MenuContext& context, const LinkFailure& failure, JoinRequest request) {
    request.address.fingerprint = failure.fingerprint;
    return {.title = "The server's key has changed",
            .text =
                fmt::format("{} does not have the key that was expected. Either it was set up anew, or someone is "
                            "posing as it. Its fingerprint is now\n\n{}\n\nAccept it only if the host confirms that.",
                            toString(request.address), failure.fingerprint),
            .answers = {{"Accept the new key", [&context, request] { context.ask(request); }}, {"Back"}},
            .cautious = true};
}

Question aboutNoPassword(MenuContext& context, JoinRequest request) {
    request.password.clear();
    return {.title = "This server asks for no password",
            .text = fmt::format("You gave a password, but {} is open to all. Either its host has removed the password, "
                                "or it is not the server that you meant. Your password has not been sent.",
                                toString(request.address)),
            .answers = {{"Join without one", [&context, request] { context.ask(request); }}, {"Back"}},
            .cautious = true};
}

/// The server's error without its advice on flags and folders, which does not apply to a player in the window.
std::string withoutRemedy(std::string_view cause) {
    return asSentence(cause.substr(0, std::min(cause.find(". It has been left"), cause.find("; --fresh"))));
}

} // namespace

std::unique_ptr<Page> pageForFailure(MenuContext& context, LinkFailure failure,
                                     const std::optional<JoinRequest>& request, bool played) {
    const CloseReason reason = failure.reason;
    if (request && (reason == CloseReason::PasswordNeeded || reason == CloseReason::WrongPassword)) {
        return std::make_unique<PasswordPage>(context, *request, std::move(failure.text));
    }
    if (request && reason == CloseReason::KeyChanged) {
        return std::make_unique<Dialog>(aboutChangedKey(context, failure, *request));
    }
    if (request && reason == CloseReason::NoPasswordAsked)
        return std::make_unique<Dialog>(aboutNoPassword(context, *request));
    Question question{played ? "Disconnected" : "Cannot join", std::move(failure.text)};
    if (request && reason != CloseReason::Banned && reason != CloseReason::OtherVersion) {
        question.answers = {{played ? "Join again" : "Try again", [&context, again = *request] { context.ask(again); }},
                            {"Back"}};
        question.cautious = played;
    }
    // The failure's text ends with the player's identity, which the host needs.
    const std::size_t identity = question.text.rfind(": ");
    if (reason == CloseReason::NotAllowed) question.title = "Not on the allow list";
    if (reason == CloseReason::NotAllowed && identity != std::string::npos) {
        question.copied = question.text.substr(identity + 2);
        question.text.replace(identity + 1, 1, "\n\n");
    }
    return std::make_unique<Dialog>(std::move(question));
}

std::string aboutSetAside(std::string_view cause, bool replaced) {
    return fmt::format("{}\nIt is set aside, and nothing of it is deleted.{}", withoutRemedy(cause),
                       replaced ? " This is a new match." : "");
}

std::string aboutFailedSave(std::string_view cause) {
    return asSentence(cause) + "\nWhat you played since the last good save is lost. Check that the disk has room.";
}

Question aboutDamagedHosting(MenuContext& context, PlayRequest request, std::string_view cause) {
    if (request.resume == Resume::Chosen) request.choice = request.chosen.choice;
    request.resume = Resume::Never;
    request.setAside = cause.find("server.key") == std::string_view::npos ? SetAside::AllButKey : SetAside::All;
    return {.title = "Your hosting data is damaged",
            .text = withoutRemedy(cause) + "\nIt can be set aside, with nothing deleted. You would then host without "
                                           "your old matches, records and bans.",
            .answers = {{"Set it aside", [&context, request] { context.ask(request); }}, {"Back"}},
            .cautious = true};
}

Question endingForOthers(int others, std::function<void()> confirmed) {
    return {.title = "End the match for everyone?",
            .text = fmt::format("You are the host. If you go, the match ends for the {}.",
                                others == 1 ? "other player" : fmt::format("{} other players", others)),
            .answers = {{"End the match", std::move(confirmed)}, {"Stay"}},
            .cautious = true};
}

} // namespace stockade::ui
