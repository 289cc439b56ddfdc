/* Starts the bundled Python on the program, with the user's arguments. PYTHON is its path from this file's folder.
 * -I keeps out any other Python's settings and packages, and -B keeps the installed files as they were installed. */

#ifdef _WIN32

#include <stdio.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST 32768

static wchar_t python[LONGEST + MAX_PATH], command[3 * LONGEST];

static int fail(void) {
    const wchar_t *advice = L"Part of graphviz-svm is missing or blocked. Install it again.\n";
#ifdef WINDOWED
    MessageBoxW(NULL, advice, L"graphviz-svm", MB_ICONERROR);
#else
    fputws(advice, stderr);
#endif
    return 2;
}

/* What follows the program's own name, with the user's quoting untouched. */
static const wchar_t *arguments(void) {
    const wchar_t *rest = GetCommandLineW();
    for (BOOL quoted = FALSE; *rest && (quoted || (*rest != L' ' && *rest != L'\t')); rest++)
        quoted ^= *rest == L'"';
    return rest;
}

/* Python gets Ctrl+C too, and decides. */
static BOOL WINAPI keep_waiting(DWORD event) { return event == CTRL_C_EVENT; }

int main(void) {
    if (!GetModuleFileNameW(NULL, python, LONGEST))
        return fail();
    wcscpy(wcsrchr(python, L'\\') + 1, L"" PYTHON);
    wcscat(wcscat(wcscat(wcscpy(command, L"\""), python), L"\" -I -B -m graphviz_svm"), arguments());

    STARTUPINFOW startup;
    PROCESS_INFORMATION child;
    GetStartupInfoW(&startup);
    SetConsoleCtrlHandler(keep_waiting, TRUE);
    if (!CreateProcessW(python, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child))
        return fail();

    /* Ending the launcher ends the program, but not a browser that it opened. */
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, child.hProcess);
#ifdef WINDOWED
    /* Windows shows the busy cursor until a program has taken its first message. */
    MSG message;
    AllowSetForegroundWindow(child.dwProcessId);
    WaitForInputIdle(child.hProcess, 10000);
    PostMessageW(NULL, WM_NULL, 0, 0);
    GetMessageW(&message, NULL, 0, 0);
#endif
    DWORD status = 1;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}

#else

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

static int fail(const char *what) {
    fputs("Part of graphviz-svm is missing. Install or unpack all of it again.\n", stderr);
    perror(what);
    return 2;
}

int main(int count, char **given) {
    char self[PATH_MAX] = "/proc/self/exe", python[PATH_MAX + sizeof PYTHON];
#ifdef __APPLE__
    uint32_t size = sizeof self;
    _NSGetExecutablePath(self, &size);
#endif
    if (!realpath(self, python))
        return fail(self);
    strcpy(strrchr(python, '/') + 1, PYTHON);

    char *command[count + 5];
    int length = 0;
    command[length++] = python;
    command[length++] = "-I";
    command[length++] = "-B";
    command[length++] = "-m";
    command[length++] = "graphviz_svm";
    for (int index = 1; index < count; index++)
        if (strncmp(given[index], "-psn_", 5)) /* which the Finder may add at the first launch */
            command[length++] = given[index];
    command[length] = NULL;
    execv(python, command);
    return fail(python);
}

#endif
