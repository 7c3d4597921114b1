#include "tests/e2e/harness/lab.hpp"

#include "shared/os/files.hpp"
#include "tests/e2e/harness/test_server.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

namespace stockade {
namespace {

bool isRoot() { return geteuid() == 0; }

Arguments firstNamespace() {
    return isRoot() ? Arguments{"unshare", "--net"} : Arguments{"unshare", "--net", "--map-root-user"};
}

void enterNamespace(pid_t holder, std::string_view kind) {
    const int file = open(fmt::format("/proc/{}/ns/{}", holder, kind).c_str(), O_RDONLY | O_CLOEXEC);
    if (setns(file, 0) != 0) throw std::system_error(errno, std::generic_category(), "cannot enter the lab");
    close(file);
}

std::string newBridge(std::string_view name) {
    return fmt::format("ip link add {0} type bridge mcast_snooping 0; ip link set {0} up", name);
}

void awaitCarrier(const LabHost& machine, std::string_view interface) {
    const auto isUp = [&] {
        return machine.shell(fmt::format("ip link show {}", interface)).find("state UP") != std::string::npos;
    };
    if (!eventually(isUp)) throw std::runtime_error(fmt::format("the lab's link {} stays down", interface));
}

} // namespace

LabHost::LabHost(const LabHost* first)
    : holder_(joined(first != nullptr ? first->command({"unshare", "--net"}) : firstNamespace(),
                     {"sh", "-c", "echo unshared; exec cat"})) {
    holder_.waitForLine("unshared");
    shell("ip link set lo up");
}

Arguments LabHost::command(const Arguments& arguments) const {
    const Arguments enter{"nsenter", "--target", std::to_string(pid()), "--net"};
    return joined(isRoot() ? enter : joined(enter, {"--user", "--preserve-credentials"}), arguments);
}

std::string LabHost::shell(const std::string& line) const {
    const Finished result = runToEnd(command({"sh", "-ec", "PATH=$PATH:/usr/sbin; " + line}));
    if (result.status != 0) throw std::runtime_error(fmt::format("in the lab, `{}` failed: {}", line, result.errors));
    return result.output;
}

std::string LabHost::call(const std::function<std::string()>& function) const {
    const ScratchFolder scratch;
    const std::string resultFile = scratch.write("result", "");
    const pid_t child = fork();
    if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot fork");
    if (child == 0) {
        try {
            if (!isRoot()) enterNamespace(pid(), "user");
            enterNamespace(pid(), "net");
            std::ofstream(resultFile) << function();
            _exit(0);
        } catch (const std::exception& error) {
            std::ofstream(resultFile) << error.what();
            _exit(1);
        }
    }
    int status = -1;
    waitpid(child, &status, 0);
    std::string result = readFile(resultFile, 1 << 20);
    if (status != 0) throw std::runtime_error("a call in the lab failed: " + result);
    return result;
}

bool Lab::available() {
    // A container may allow the namespace, and yet keep its settings read-only.
    static const bool allowed =
        runToEnd(joined(firstNamespace(), {"sh", "-c", "echo 1 > /proc/sys/net/ipv4/ip_forward"})).status == 0;
    return allowed;
}

Lab::Lab() : backbone_(nullptr) { backbone_.shell(newBridge("internet")); }

LabHost& Lab::addPublicHost(Families families) {
    const int number = ++publicHosts_;
    LabHost& host = addMachine(families != Families::V4);
    plug(host, "wan", backbone_, "internet");
    if (families != Families::V6) {
        host.v4 = fmt::format("198.51.100.{}", number);
        host.shell(fmt::format("ip address add {}/24 dev wan", host.v4));
    }
    if (families != Families::V4) {
        // Each has a /64 of its own, as separate subscribers do.
        host.v6 = fmt::format("2001:db8:{}::1", number);
        host.shell(fmt::format("ip address add {}/32 dev wan nodad", host.v6));
    }
    return host;
}

Home Lab::addHome(Nat nat) {
    LabHost& router = addPublicHost(Families::V4);
    const int number = publicHosts_;
    router.shell(fmt::format("{}; ip address add 192.168.{}.1/24 dev lan", newBridge("lan"), number));
    router.shell(fmt::format(R"(echo 1 > /proc/sys/net/ipv4/ip_forward; nft '
        table ip home {{
            chain postrouting {{ type nat hook postrouting priority srcnat; oifname wan masquerade {}; }}
            chain input {{ type filter hook input priority filter; iifname wan ct state new drop; }}
            chain forward {{
                type filter hook forward priority filter; ct status dnat accept; iifname wan ct state new drop;
            }}
        }}')",
                             nat == Nat::Symmetric ? "fully-random" : ""));
    return {addHomeMachine(router, number), router, number};
}

LabHost& Lab::addNeighbour(const Home& home) { return addHomeMachine(home.router, home.number); }

LabHost& Lab::addHomeMachine(const LabHost& router, int home) {
    LabHost& host = addMachine(false);
    plug(host, "lan", router, "lan");
    host.v4 = fmt::format("192.168.{}.{}", home, 1 + ++machinesAtHome_[home]);
    host.shell(fmt::format("ip address add {}/24 dev lan; ip route add default via 192.168.{}.1", host.v4, home));
    return host;
}

LabHost& Lab::addMachine(bool withIpv6) {
    LabHost& machine = machines_.emplace_back(&backbone_);
    // Detecting duplicates would keep each link-local address unusable for a second or two.
    machine.shell(withIpv6 ? "cd /proc/sys/net/ipv6/conf; echo 0 > all/accept_dad; echo 0 > default/accept_dad"
                           : "cd /proc/sys/net/ipv6/conf; echo 1 > all/disable_ipv6");
    return machine;
}

void Lab::plug(const LabHost& machine, std::string_view interface, const LabHost& owner, std::string_view bridge) {
    const std::string port = fmt::format("port{}", machines_.size());
    owner.shell(fmt::format("ip link add {0} master {1} up type veth peer name {2} netns {3}", port, bridge, interface,
                            machine.pid()));
    machine.shell(fmt::format("ip link set {} up", interface));
    awaitCarrier(machine, interface);
    awaitCarrier(owner, port);
    awaitCarrier(owner, bridge);
}

} // namespace stockade
