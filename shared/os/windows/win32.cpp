#include "shared/os/windows/win32.hpp"

#include "shared/os/system_error.hpp"

#include <fcntl.h>
#include <io.h>
#include <sddl.h>
#include <winsock2.h>

#include <array>

namespace stockade {
namespace {

void require(BOOL succeeded) {
    if (succeeded == FALSE) throw std::system_error(lastSystemError(), "cannot tell which user runs the program");
}

std::wstring userSid() {
    HANDLE token = nullptr;
    require(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token));
    alignas(TOKEN_USER) std::array<char, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user{};
    DWORD size = 0;
    const BOOL found = GetTokenInformation(token, TokenUser, user.data(), user.size(), &size);
    CloseHandle(token);
    require(found);
    wchar_t* text = nullptr;
    require(ConvertSidToStringSidW(reinterpret_cast<const TOKEN_USER*>(user.data())->User.Sid, &text));
    std::wstring sid = text;
    LocalFree(text);
    return sid;
}

PSECURITY_DESCRIPTOR describeOwnerOnly() {
    const std::wstring rules = L"D:P(A;OICI;GA;;;" + userSid() + L")(A;OICI;GA;;;BA)(A;OICI;GA;;;SY)";
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    require(ConvertStringSecurityDescriptorToSecurityDescriptorW(rules.c_str(), SDDL_REVISION_1, &descriptor, nullptr));
    return descriptor;
}

} // namespace

std::wstring toUtf16(std::string_view utf8) {
    std::wstring utf16(utf8.size(), L'\0');
    const auto size = static_cast<int>(utf8.size());
    utf16.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, utf16.data(), size));
    return utf16;
}

std::string toUtf8(std::wstring_view utf16) {
    std::string utf8(3 * utf16.size(), '\0');
    const auto size = static_cast<int>(utf16.size());
    utf8.resize(WideCharToMultiByte(CP_UTF8, 0, utf16.data(), size, utf8.data(), 3 * size, nullptr, nullptr));
    return utf8;
}

Descriptor adoptHandle(HANDLE handle) {
    if (handle == INVALID_HANDLE_VALUE) return Descriptor();
    return Descriptor(_open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_NOINHERIT));
}

HANDLE handleOf(const Descriptor& file) {
    return file ? reinterpret_cast<HANDLE>(_get_osfhandle(file.number())) : INVALID_HANDLE_VALUE;
}

SECURITY_ATTRIBUTES ownerOnly() {
    static const PSECURITY_DESCRIPTOR descriptor = describeOwnerOnly();
    return {.nLength = sizeof(SECURITY_ATTRIBUTES), .lpSecurityDescriptor = descriptor, .bInheritHandle = FALSE};
}

Descriptor::~Descriptor() {
    if (number_ < 0) return;
    // The caller may be about to ask why it has to give up.
    const DWORD error = GetLastError();
    kind_ == Kind::Socket ? closesocket(number_) : _close(number_);
    SetLastError(error);
}

} // namespace stockade
