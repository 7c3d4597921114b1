#pragma once

#include "server/host/output/fields.hpp"
#include "shared/net/hub/hub_status.hpp"
#include "shared/os/background_writer.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace stockade {

/// Reports to the program that started the server with --attached, as one JSON object on each line:
///
///     {"event":"ready","port":7777,"fingerprint":"..."}    It is listening.
///     {"event":"save-failed","cause":"..."}                Saving has begun to fail.
///     {"event":"save-ok"}                                  Saving works again.
///     {"event":"router","open":true,"address":"IP:PORT","text":"..."}
///                                                          With --upnp, the port has opened, closed, or been refused.
///     {"event":"hub","invite":"CODE@HUB","registered":false,"problem":"..."}
///                                                          With --hub, at the start and after each change.
///     {"event":"answer","ok":true,"fields":{...}}          To a command that it was given as `ask COMMAND`.
///     {"event":"fatal","cause":"..."}                      It is about to exit with this error.
class ParentChannel {
public:
    explicit ParentChannel(BackgroundWriter& output) : output_(output) {}

    void ready(std::uint16_t port, const std::string& fingerprint);
    /// Call it after each save. Only a change between success and failure is reported.
    void saveEnded(const std::optional<std::string>& failure);
    /// `address` is empty unless the port is open. `text` is for the player.
    void router(const std::string& address, const std::string& text);
    void hub(const HubStatus& status);
    void answer(bool ok, const Fields& fields);
    void fatal(const std::string& cause);

private:
    void send(const Fields& fields);

    BackgroundWriter& output_;
    bool savesFailing_ = false;
};

} // namespace stockade
