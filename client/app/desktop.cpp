#include "client/app/desktop.hpp"

#include "shared/net/address.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <pwd.h>
#include <unistd.h>

#include <csignal>
#include <memory>

// Last, since it defines macros with everyday names.
#include <X11/XKBlib.h>
#undef None

namespace stockade {
namespace {

/// Null if there is none. It stays open, since an X server may reset when its last client leaves.
::Display* xConnection() {
    static const std::unique_ptr<::Display, decltype(&XCloseDisplay)> connection(XOpenDisplay(nullptr), XCloseDisplay);
    return connection.get();
}

volatile std::sig_atomic_t stopSignalled = 0;

} // namespace

void requireDisplay() {
    if (xConnection() != nullptr) return;
    const std::string_view name = XDisplayName(nullptr);
    throw std::runtime_error(
        fmt::format("there is no display to open a window on ({}). To host without one, use "
                    "stockade-server, or ./run server",
                    name.empty() ? "DISPLAY is not set" : fmt::format("{} does not answer", name)));
}

Bindings bindingsForKeyboard() {
    // X numbers keys by their place.
    constexpr std::array<std::pair<Action, KeyCode>, 8> places{{{Action::NextBuilding, 24},
                                                                {Action::Up, 25},
                                                                {Action::Use, 26},
                                                                {Action::Ready, 27},
                                                                {Action::Left, 38},
                                                                {Action::Down, 39},
                                                                {Action::Right, 40},
                                                                {Action::Shoot, 41}}};
    Bindings bindings;
    for (const auto& [action, place] : places) {
        const KeySym symbol = XkbKeycodeToKeysym(xConnection(), place, 0, 0);
        const bool letter = symbol >= 'a' && symbol <= 'z';
        const std::optional<Key> key = letter
                                           ? "A"_key + static_cast<int>(symbol - 'a')
                                           : keyNamed(std::string(1, symbol < 0x80 ? static_cast<char>(symbol) : '?'));
        if (key && *key != Key::None) bindings.exchange(bindings.keysOf(action)[0], *key);
    }
    return bindings;
}

std::string loginName() {
    const passwd* user = getpwuid(getuid());
    return user != nullptr ? user->pw_name : "Player";
}

std::string localAddress() {
    ifaddrs* first = nullptr;
    getifaddrs(&first);
    const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> interfaces(first, freeifaddrs);
    for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
        const bool live = (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
        if (!live || each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
        return toString(IpAddress{ntohl(reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr.s_addr)});
    }
    return toString(IpAddress::Loopback);
}

void catchStopSignals() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) std::signal(number, [](int) { stopSignalled = 1; });
    // A limit on the size of files then fails a write, as a full disk does.
    std::signal(SIGXFSZ, SIG_IGN);
}

bool stopRequested() { return stopSignalled != 0; }

} // namespace stockade
