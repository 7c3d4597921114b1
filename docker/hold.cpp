// stockade-hold PROGRAM [ARGUMENT...]: a container's first process.
//
// Docker's only restart policies that outlast a reboot also restart a server that has refused its settings, for ever.
// So this runs the program, passes stop signals on, and ends as it does, except after status 2: then it waits to be
// stopped, and the container shows as unhealthy.

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <initializer_list>

int main(int count, char** arguments) {
    constexpr int badSetting = 2;
    if (count < 2) {
        std::fputs("Usage: stockade-hold PROGRAM [ARGUMENT...]\n", stderr);
        return badSetting;
    }
    sigset_t awaited;
    sigset_t usual;
    sigemptyset(&awaited);
    for (const int number : {SIGCHLD, SIGTERM, SIGINT, SIGHUP}) sigaddset(&awaited, number);
    sigprocmask(SIG_BLOCK, &awaited, &usual);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &usual);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t child = 0;
    if (const int error = posix_spawn(&child, arguments[1], nullptr, &attributes, arguments + 1, environ)) {
        std::fprintf(stderr, "stockade-hold: cannot start %s: %s\n", arguments[1], std::strerror(error));
        return 1;
    }

    int status = 0;
    bool stopping = false;
    while (waitpid(child, &status, WNOHANG) == 0) {
        const int number = sigwaitinfo(&awaited, nullptr);
        if (number < 0 || number == SIGCHLD) continue;
        stopping = true;
        kill(child, number);
    }
    if (WIFSIGNALED(status)) return 128 + WTERMSIG(status);
    if (WEXITSTATUS(status) != badSetting || stopping) return WEXITSTATUS(status);

    std::fputs("stockade-hold: the server is not running. Mend the fault above, and restart the container.\n", stderr);
    sigdelset(&awaited, SIGCHLD);
    while (sigwaitinfo(&awaited, nullptr) < 0) continue;
    return badSetting;
}
