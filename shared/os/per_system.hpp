// The platform layer's sources are common to all systems, except those in linux/ and windows/. Each of those two
// folders defines the functions below for the common sources, and whatever of the public headers has no common form.
#pragma once

#include "shared/os/descriptor.hpp"
#include "shared/os/sockets/ip_address.hpp"

#include <cstdio>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace stockade {

/// Readies the process for main(), and gives its arguments in UTF-8, less the program's name.
[[nodiscard]] std::vector<std::string> startProcess(int argc, char** argv);
/// Tells the user why the program is about to exit.
void showFailure(const char* program, const std::string& cause);

[[nodiscard]] std::filesystem::path homeFolder();
/// Makes one folder, which only its owner may open.
[[nodiscard]] std::error_code makeOwnersFolder(const std::filesystem::path& folder);

/// Another descriptor of the stream's file.
[[nodiscard]] Descriptor duplicateStream(std::FILE* stream);
/// Blocks until all is written. It bypasses stdio: a blocked write would hold the stream's lock, and exit() would wait
/// for that lock.
[[nodiscard]] bool writeWhole(const Descriptor& file, std::string_view text);

/// By the names that libuv gives them.
[[nodiscard]] std::set<std::string> interfacesWithDefaultRoute();
/// The IPv6 addresses that are for privacy, are expiring, or failed to be unique. They have no scope.
[[nodiscard]] std::set<IpAddress> shortLivedAddresses();
/// Ignores the case of the name, since a typed address is put in lower case. 0 if there is no such interface.
[[nodiscard]] std::uint32_t interfaceNamed(const std::string& name);
/// Words for a result of getaddrinfo() that is not 0. Empty if it means that there is no such host.
[[nodiscard]] std::string lookupFailure(int result);

} // namespace stockade
