#include "tests/support/systems.hpp"

#include "tests/support/full_disk.hpp"

#include <aclapi.h>
#include <windows.h>

#include <cstdlib>
#include <stdexcept>

namespace stockade {

bool underWine() { return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr; }

void setVariable(const std::string& name, const std::string& value) { _putenv_s(name.c_str(), value.c_str()); }
void unsetVariable(const std::string& name) { setVariable(name, ""); }

bool isOwnersAlone(const std::filesystem::path& path) {
    ACL* rules = nullptr;
    PSECURITY_DESCRIPTOR descriptor = nullptr;
    const std::filesystem::path folder = is_directory(path) ? path : path.parent_path(); // A file inherits from it.
    GetNamedSecurityInfoW(folder.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr, &rules, nullptr,
                          &descriptor);
    bool alone = rules != nullptr;
    void* rule = nullptr;
    for (DWORD index = 0; alone && GetAce(rules, index, &rule) != FALSE; ++index) {
        for (const WELL_KNOWN_SID_TYPE others : {WinWorldSid, WinBuiltinUsersSid, WinAuthenticatedUserSid}) {
            if (IsWellKnownSid(&static_cast<ACCESS_ALLOWED_ACE*>(rule)->SidStart, others) != FALSE) alone = false;
        }
    }
    LocalFree(descriptor);
    return alone;
}

void makeFifo(const std::filesystem::path& /*path*/) { throw std::logic_error("this test needs SKIP_ON_WINDOWS"); }

FullDisk::FullDisk() : limitBefore_(0) { throw std::logic_error("this test needs SKIP_ON_WINDOWS"); }
FullDisk::~FullDisk() = default;

} // namespace stockade
