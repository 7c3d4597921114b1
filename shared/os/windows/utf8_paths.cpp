// Text that becomes a path is UTF-8.
//
// GCC 12.2's std::filesystem::path widens a `char` string with std::codecvt<wchar_t, char>, which on Windows takes each
// byte for a character (GCC bug 95048). The C++ library has that facet's five conversion functions in one object file,
// so the linker takes these instead. They convert whole strings, as paths need; the programs have no wide streams.
#include "shared/os/windows/win32.hpp"

#include <algorithm>
#include <locale>

namespace {

using WideFacet = std::codecvt<wchar_t, char, std::mbstate_t>;

/// If `converted` does not fit, nothing is taken, and the caller tries again with more room.
template <class From, class To>
std::codecvt_base::result deliver(const std::basic_string<To>& converted, const From* from, const From* fromEnd,
                                  const From*& fromNext, To* to, To* toEnd, To*& toNext) {
    const bool fits = std::ssize(converted) <= toEnd - to;
    fromNext = fits ? fromEnd : from;
    toNext = fits ? std::ranges::copy(converted, to).out : to;
    return fits ? std::codecvt_base::ok : std::codecvt_base::partial;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name): the library's names.
std::codecvt_base::result WideFacet::do_in(std::mbstate_t& /*state*/, const char* from, const char* fromEnd,
                                           const char*& fromNext, wchar_t* to, wchar_t* toEnd, wchar_t*& toNext) const {
    return deliver(stockade::toUtf16({from, fromEnd}), from, fromEnd, fromNext, to, toEnd, toNext);
}

std::codecvt_base::result WideFacet::do_out(std::mbstate_t& /*state*/, const wchar_t* from, const wchar_t* fromEnd,
                                            const wchar_t*& fromNext, char* to, char* toEnd, char*& toNext) const {
    return deliver(stockade::toUtf8({from, fromEnd}), from, fromEnd, fromNext, to, toEnd, toNext);
}

int WideFacet::do_encoding() const noexcept { return 0; } // Characters differ in length.
int WideFacet::do_max_length() const noexcept { return 4; }

int WideFacet::do_length(std::mbstate_t& /*state*/, const char* from, const char* fromEnd, std::size_t most) const {
    return static_cast<int>(stockade::toUtf8(stockade::toUtf16({from, fromEnd}).substr(0, most)).size());
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
