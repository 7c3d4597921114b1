// What lets one test run on both systems, or say why it cannot.
#pragma once

#include <filesystem>
#include <string>

namespace stockade {

#ifdef _WIN32
inline constexpr bool onWindows = true;
#else
inline constexpr bool onWindows = false;
#endif

[[nodiscard]] bool underWine();

/// On Windows an empty value removes the variable.
void setVariable(const std::string& name, const std::string& value);
void unsetVariable(const std::string& name);

/// Whether other users are kept out of a file or folder that its owner can use.
[[nodiscard]] bool isOwnersAlone(const std::filesystem::path& path);

/// A file whose reader waits for a writer, and whose writer for a reader. For Linux alone.
void makeFifo(const std::filesystem::path& path);

} // namespace stockade

#define SKIP_ON_WINDOWS(lack)                                                                                          \
    if (stockade::onWindows) GTEST_SKIP() << "Windows has no " lack
#define SKIP_UNDER_WINE(lack)                                                                                          \
    if (stockade::underWine()) GTEST_SKIP() << "Wine has no " lack
