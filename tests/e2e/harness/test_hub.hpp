#pragma once

#include "tests/e2e/harness/test_server.hpp"

namespace stockade {

/// A real `stockade-server hub`. It is listening by the time it has been constructed.
class TestHub : public Program {
public:
    /// On a free loopback port.
    explicit TestHub(const Arguments& flags = {});
    /// On a machine of a Lab, at the usual port.
    explicit TestHub(const LabHost& host, const Arguments& flags = {});

    [[nodiscard]] const std::string& address() const { return address_; }

private:
    std::string address_;
};

/// Waits until the server has registered with its hub.
[[nodiscard]] std::string inviteOf(TestServer& server);

} // namespace stockade
