#include "tests/e2e/harness/test_hub.hpp"

namespace stockade {

TestHub::TestHub(const Arguments& flags)
    : Program(joined({builtProgram("stockade-server"), "hub", "--bind=127.0.0.1", "--port=0"}, flags)),
      address_("127.0.0.1:" + fieldOf(waitForLine("listening"), "port")) {}

TestHub::TestHub(const LabHost& host, const Arguments& flags)
    : Program(host.command(joined({builtProgram("stockade-server"), "hub"}, flags))),
      address_(host.v4.empty() ? host.v6 : host.v4) {
    waitForLine("listening");
}

std::string inviteOf(TestServer& server) { return fieldOf(server.waitForLine("invite="), "invite"); }

} // namespace stockade
