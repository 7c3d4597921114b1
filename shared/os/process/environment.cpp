#include "shared/os/process/environment.hpp"

#include <uv.h>

#include <new>
#include <span>

namespace stockade {

std::vector<EnvironmentVariable> environmentVariables() {
    uv_env_item_t* items = nullptr;
    int count = 0;
    if (uv_os_environ(&items, &count) != 0) throw std::bad_alloc();
    std::vector<EnvironmentVariable> variables;
    for (const uv_env_item_t& item : std::span(items, count)) variables.push_back({item.name, item.value});
    uv_os_free_environ(items, count);
    return variables;
}

std::optional<std::string> userName() {
    uv_passwd_t user{};
    if (uv_os_get_passwd(&user) != 0) return std::nullopt;
    std::string name = user.username;
    uv_os_free_passwd(&user);
    return name;
}

} // namespace stockade
