// For the sources of shared/os alone, since it includes libuv's header.
#pragma once

#include <uv.h>

namespace stockade {

/// Makes one blocking call of a uv_fs_* function, and gives its result.
template <class Function, class... Arguments>
int fileRequest(Function function, Arguments... arguments) {
    uv_fs_t request;
    const int result = function(nullptr, &request, arguments..., nullptr);
    uv_fs_req_cleanup(&request);
    return result;
}

} // namespace stockade
