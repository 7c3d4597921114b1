// close-console PROGRAM.exe does to a running program what Windows does when its console window is closed, since Wine
// does not. Windows starts a thread in the program that calls its handlers with CTRL_CLOSE_EVENT, and ends the program
// as soon as they have returned, or after five seconds.
#include <windows.h>
// It needs the header above.
#include <tlhelp32.h>

#include <cstdio>
#include <string_view>

namespace {

DWORD processNamed(std::string_view name) {
    const HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32 each{.dwSize = sizeof each};
    for (BOOL more = Process32First(all, &each); more != FALSE; more = Process32Next(all, &each)) {
        if (name == each.szExeFile) return each.th32ProcessID;
    }
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    const HANDLE program = argc == 2 ? OpenProcess(PROCESS_ALL_ACCESS, FALSE, processNamed(argv[1])) : nullptr;
    // A system DLL has the same address in every process.
    const FARPROC callHandlers = GetProcAddress(GetModuleHandleW(L"kernelbase.dll"), "CtrlRoutine");
    const auto start = reinterpret_cast<LPTHREAD_START_ROUTINE>(reinterpret_cast<void (*)()>(callHandlers));
    const HANDLE thread = CreateRemoteThread(program, nullptr, 0, start, ULongToPtr(CTRL_CLOSE_EVENT), 0, nullptr);
    if (thread == nullptr) {
        std::fprintf(stderr, "close-console: cannot reach the program (error %lu)\n", GetLastError());
        return 1;
    }
    WaitForSingleObject(thread, 5000);
    TerminateProcess(program, CONTROL_C_EXIT);
}
