#include "shared/os/per_system.hpp"
#include "shared/os/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>
#include <mmsystem.h>
#include <shellapi.h>

#include <cstdlib>
#include <span>

namespace stockade {
namespace {

bool isConnected(DWORD stream) { return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN; }

/// Whether errors go to a console that will vanish with this program, as after a double click.
bool ownsConsole() {
    DWORD unused = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &unused) != FALSE && GetConsoleProcessList(&unused, 1) == 1;
}

/// The game has no console of its own. Started from a terminal, it prints its help and its errors there.
void borrowConsole() {
    const bool hasOutput = isConnected(STD_OUTPUT_HANDLE);
    if (isConnected(STD_ERROR_HANDLE) || AttachConsole(ATTACH_PARENT_PROCESS) == FALSE) return;
    if (!hasOutput) std::freopen("CONOUT$", "w", stdout);
    std::freopen("CONOUT$", "w", stderr);
}

/// The same bytes as on Linux. The console's code page outlives the program, so it is put back.
void writeUtf8() {
    static const UINT formerCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(nullptr);
        SetConsoleOutputCP(formerCodePage);
    });
    for (std::FILE* stream : {stdout, stderr}) {
        if (_fileno(stream) >= 0) _setmode(_fileno(stream), _O_BINARY);
    }
}

/// By default a sleep ends only on a multiple of 15.6 ms, which is nearly a whole tick. Windows 11 goes back to that
/// for a program that shows no window, and slows it down too, unless the program opts out.
void wakeOnTime() {
    timeBeginPeriod(1);
    constexpr ULONG ignoreTimerResolution = 4; // MinGW-w64 10 has no name for it.
    PROCESS_POWER_THROTTLING_STATE never{.Version = PROCESS_POWER_THROTTLING_CURRENT_VERSION,
                                         .ControlMask =
                                             PROCESS_POWER_THROTTLING_EXECUTION_SPEED | ignoreTimerResolution,
                                         .StateMask = 0};
    SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &never, sizeof never);
}

} // namespace

std::vector<std::string> startProcess(int /*argc*/, char** /*argv*/) {
    borrowConsole();
    writeUtf8();
    wakeOnTime();
    int count = 0;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (const wchar_t* word : std::span(words, count).subspan(1)) arguments.push_back(toUtf8(word));
    LocalFree(words);
    return arguments;
}

void showFailure(const char* program, const std::string& cause) {
    if (!isConnected(STD_ERROR_HANDLE)) {
        MessageBoxW(nullptr, toUtf16(cause).c_str(), L"Stockade", MB_ICONERROR | MB_SETFOREGROUND);
        return;
    }
    std::fprintf(stderr, "%s: %s\n", program, cause.c_str());
    if (!ownsConsole()) return;
    std::fputs("This window will close in 15 seconds.\n", stderr);
    std::fflush(stderr);
    Sleep(15'000);
}

} // namespace stockade
