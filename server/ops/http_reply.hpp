#pragma once

#include <string>

namespace stockade {

struct HttpReply {
    int status = 200;
    std::string body;
    std::string type = "text/plain; charset=utf-8";
};

} // namespace stockade
