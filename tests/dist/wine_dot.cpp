// Stands in for Graphviz's dot.exe under Wine, by handing the work to this machine's own `dot`. Wine can start a Linux
// program but cannot wait for it or share a pipe with it, so the two talk through files.
#ifdef _WIN32

#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <io.h>
#include <iostream>
#include <process.h>
#include <string>
#include <windows.h>

int main(int count, char** arguments) {
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
    const std::string folder =
        "/tmp/plotc-dot-" + std::to_string(GetCurrentProcessId()) + "-" + std::to_string(GetTickCount());
    const std::string seen_here = "Z:" + folder;
    std::filesystem::create_directory(seen_here);
    std::ofstream(seen_here + "/in", std::ios::binary) << std::cin.rdbuf();
    std::string script = "cd " + folder + "; /usr/bin/dot";
    for (int i = 1; i < count; ++i) {
        script += std::string(" '") + arguments[i] + "'";
    }
    std::ofstream(seen_here + "/run", std::ios::binary)
        << script << " <in >out 2>errors; echo $? >new; mv new status\n";
    _spawnl(_P_NOWAIT, "Z:/bin/sh", "sh", (folder + "/run").c_str(), nullptr);
    while (!std::filesystem::exists(seen_here + "/status")) {
        Sleep(10);
    }
    int status = 1;
    std::ifstream(seen_here + "/status") >> status;
    std::cout << std::ifstream(seen_here + "/out", std::ios::binary).rdbuf() << std::flush;
    std::cerr << std::ifstream(seen_here + "/errors", std::ios::binary).rdbuf();
    std::filesystem::remove_all(seen_here);
    return status;
}

#endif
