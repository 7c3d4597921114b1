#include "shared/os/per_system.hpp"

#include <linux/if_addr.h>
#include <net/if.h>
#include <strings.h>

#include <charconv>
#include <fstream>
#include <iterator>
#include <memory>
#include <sstream>

namespace stockade {
namespace {

/// The words of each line of one of the kernel's tables, for the lines that have at least `columns`.
std::vector<std::vector<std::string>> readTable(const char* file, std::size_t columns) {
    std::vector<std::vector<std::string>> rows;
    std::ifstream table(file);
    for (std::string line; std::getline(table, line);) {
        std::istringstream words(line);
        rows.emplace_back(std::istream_iterator<std::string>(words), std::istream_iterator<std::string>());
        if (rows.back().size() < columns) rows.pop_back();
    }
    return rows;
}

IpAddress fromHex(const std::string& digits) {
    IpAddress ip;
    for (std::size_t at = 0; at < ip.bytes.size() && 2 * at + 1 < digits.size(); ++at) {
        std::from_chars(&digits[2 * at], &digits[2 * at + 2], ip.bytes[at], 16);
    }
    return ip;
}

} // namespace

std::set<std::string> interfacesWithDefaultRoute() {
    std::set<std::string> names;
    for (const auto& row : readTable("/proc/net/route", 8)) {
        const std::string& mask = row[7];
        if (mask == "00000000") names.insert(row[0]);
    }
    for (const auto& row : readTable("/proc/net/ipv6_route", 10)) {
        const std::string& prefixBits = row[1];
        if (prefixBits == "00") names.insert(row[9]);
    }
    return names;
}

std::set<IpAddress> shortLivedAddresses() {
    std::set<IpAddress> addresses;
    for (const auto& row : readTable("/proc/net/if_inet6", 5)) {
        const unsigned long flags = std::strtoul(row[4].c_str(), nullptr, 16);
        if ((flags & (IFA_F_TEMPORARY | IFA_F_DEPRECATED | IFA_F_DADFAILED)) != 0) addresses.insert(fromHex(row[0]));
    }
    return addresses;
}

std::uint32_t interfaceNamed(const std::string& name) {
    const std::unique_ptr<struct if_nameindex, decltype(&if_freenameindex)> all(if_nameindex(), if_freenameindex);
    for (const auto* each = all.get(); each != nullptr && each->if_index != 0; ++each) {
        if (strcasecmp(each->if_name, name.c_str()) == 0) return each->if_index;
    }
    return 0;
}

} // namespace stockade
