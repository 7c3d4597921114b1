#include "shared/os/process/child_process.hpp"

#include "shared/os/paths.hpp"
#include "shared/os/system_error.hpp"
#include "shared/os/windows/pipes.hpp"

#include <array>

namespace stockade {
namespace {

/// A Windows program splits its own command line. Between quotation marks, a backslash is an escape only in a run that
/// ends at a quotation mark.
std::wstring commandLineOf(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char letter : word) {
            if (letter == '"') line.append(backslashes + 1, '\\');
            backslashes = letter == '\\' ? backslashes + 1 : 0;
            line += letter;
        }
        line.append(backslashes, '\\') += '"';
    }
    return toUtf16(line);
}

std::wstring blockOf(const std::vector<EnvironmentVariable>& environment) {
    std::wstring block;
    for (const EnvironmentVariable& variable : environment)
        block += toUtf16(variable.name + '=' + variable.value + '\0');
    return block + L'\0';
}

/// Makes `ours` the end of a new pipe that never blocks, and gives the child's end.
Descriptor connectPair(LocalStream& ours) {
    const std::string name = newPipeName();
    Descriptor first = openPipeInstance(name);
    Descriptor second = first ? callPipe(name) : Descriptor();
    if (!second) throw std::system_error(lastSystemError(), "cannot start a program");
    SetHandleInformation(handleOf(second), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    ours = LocalStream(std::move(first));
    return second;
}

} // namespace

ChildProcess::ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                           const std::vector<EnvironmentVariable>& environment) {
    const std::filesystem::path file = std::filesystem::path(program).make_preferred().concat(".exe");
    arguments.insert(arguments.begin(), pathText(file));
    std::wstring line = commandLineOf(arguments);
    std::wstring variables = blockOf(environment);
    const std::array ends{connectPair(input_), connectPair(output_.socket), connectPair(errors_.socket)};
    std::array handles{handleOf(ends[0]), handleOf(ends[1]), handleOf(ends[2])};

    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<char> attributes(size);
    STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof startup,
                                           .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                                           .hStdInput = handles[0],
                                           .hStdOutput = handles[1],
                                           .hStdError = handles[2]},
                           .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles.data(),
                              sizeof handles, nullptr, nullptr);
    PROCESS_INFORMATION child{};
    const BOOL started = CreateProcessW(file.c_str(), line.data(), nullptr, nullptr, TRUE,
                                        DETACHED_PROCESS | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
                                        variables.data(), nullptr, &startup.StartupInfo, &child);
    const std::error_code cause = lastSystemError();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    if (started == FALSE) throw std::system_error(cause, "cannot start " + pathText(file));
    CloseHandle(child.hThread);
    id_ = HandleToLong(child.hProcess);
}

std::optional<int> ChildProcess::exitStatus() {
    if (!status_ && WaitForSingleObject(LongToHandle(id_), 0) == WAIT_OBJECT_0) {
        DWORD status = 0;
        GetExitCodeProcess(LongToHandle(id_), &status);
        CloseHandle(LongToHandle(id_));
        status_ = static_cast<int>(status);
    }
    return status_;
}

void ChildProcess::kill() const {
    constexpr UINT asIfBySigkill = 128 + 9;
    TerminateProcess(LongToHandle(id_), asIfBySigkill);
}

} // namespace stockade
