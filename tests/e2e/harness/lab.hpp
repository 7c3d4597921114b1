// A small internet for tests, with no link to this machine's network.
//
//     public host ──┬── public host          198.51.100.N and 2001:db8:N::1, on one link
//                router                      NAT, and a firewall that lets in only replies
//     home machine ─┴─ home machine          192.168.N.M
//
// Each machine is a network namespace that a waiting process keeps alive, so nothing is left behind if the test dies.
// For a user other than root, they all share one user namespace in which that user is root.
#pragma once

#include "tests/e2e/harness/program.hpp"

#include <list>

namespace stockade {

enum class Families { V4, V6, Both };

/// An ordinary router keeps a socket's port for all destinations, so a hole can be punched in it. A symmetric one
/// picks a new port for each.
enum class Nat { Ordinary, Symmetric };

/// One machine of a Lab. A public host's interface is `wan`, a home machine's is `lan`, and a router has both.
class LabHost {
public:
    /// `first` is the lab's first machine, whose user namespace this one shares. Null if this is the first.
    explicit LabHost(const LabHost* first);

    /// The command line that runs `arguments` on this machine, for a Program or runToEnd(). Signals reach the program.
    [[nodiscard]] Arguments command(const Arguments& arguments) const;
    /// Runs a line of `sh -e` as this machine's root, and gives its output. Throws if it fails.
    std::string shell(const std::string& line) const; // NOLINT(modernize-use-nodiscard)
    /// Calls the function in a forked process on this machine, and gives its result. Throws if it does.
    [[nodiscard]] std::string call(const std::function<std::string()>& function) const;

    [[nodiscard]] pid_t pid() const { return holder_.pid(); }

    std::string v4; ///< Its address, or a router's outside address. Empty if it lacks the family.
    std::string v6; ///< Without brackets.

private:
    Program holder_;
};

struct Home {
    LabHost& host;
    LabHost& router;
    int number; ///< The N of 192.168.N.0/24. The router is .1, and the host .2.
};

class Lab {
public:
    /// False if this user may not make network namespaces. A test should then skip itself.
    [[nodiscard]] static bool available();

    Lab();

    LabHost& addPublicHost(Families families = Families::Both);
    /// A machine behind a router, with IPv4 alone. The router's rules are the nftables table `ip home`.
    Home addHome(Nat nat = Nat::Ordinary);
    /// A further machine behind the same router.
    LabHost& addNeighbour(const Home& home);

private:
    LabHost& addMachine(bool withIpv6);
    /// Joins a new interface of `machine` to a bridge of `owner`, and waits until it carries traffic.
    void plug(const LabHost& machine, std::string_view interface, const LabHost& owner, std::string_view bridge);
    LabHost& addHomeMachine(const LabHost& router, int home);

    LabHost backbone_;
    std::list<LabHost> machines_;
    int publicHosts_ = 0;
    std::map<int, int> machinesAtHome_;
};

} // namespace stockade
