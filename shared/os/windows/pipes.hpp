#pragma once

#include "shared/os/windows/win32.hpp"

namespace stockade {

/// A name that nobody can guess.
[[nodiscard]] std::string newPipeName();

// These two give an empty descriptor on failure: see lastSystemError().

/// An end that never blocks, for one caller who must be this user.
[[nodiscard]] Descriptor openPipeInstance(const std::string& name);
/// The caller's end, which blocks.
[[nodiscard]] Descriptor callPipe(const std::string& name);

} // namespace stockade
