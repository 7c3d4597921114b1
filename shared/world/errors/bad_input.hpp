#pragma once

#include <stdexcept>

namespace stockade {

/// A flag or file that its author must correct. The message names the file and the place; programs exit with 2.
class BadInput : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace stockade
