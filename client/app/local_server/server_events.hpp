#pragma once

#include "client/ui/hud/host_records.hpp"
#include "client/ui/hud/invitation.hpp"
#include "shared/net/address.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace stockade {

/// What a server that was started with --attached has reported on its standard output, where it writes one JSON object
/// on each line. server/cli/parent_channel.hpp lists the events.
class ServerEvents {
public:
    /// The bytes may end in the middle of a line. A line that is no known event is skipped.
    void read(std::string_view bytes);

    /// Nothing until the server listens.
    [[nodiscard]] const std::optional<ServerAddress>& address() const { return address_; }
    /// Why saving fails, for as long as it does.
    [[nodiscard]] const std::optional<std::string>& saveFailure() const { return saveFailure_; }
    /// How the hub and the router stand. Each is blank until it is first reported.
    [[nodiscard]] const HubStatus& hub() const { return hub_; }
    [[nodiscard]] const ui::RouterReport& router() const { return router_; }
    [[nodiscard]] const ui::HostRecords& records() const { return records_; }
    /// The error that ended the server, if it reported one.
    [[nodiscard]] const std::optional<std::string>& fatalError() const { return fatalError_; }

private:
    void apply(std::string_view line);

    std::string partialLine_;
    std::optional<ServerAddress> address_;
    std::optional<std::string> saveFailure_;
    HubStatus hub_;
    ui::RouterReport router_;
    ui::HostRecords records_;
    std::optional<std::string> fatalError_;
};

} // namespace stockade
