// Keeps a file open until its own input ends, as Excel does: others may read the file, but not replace it. With a
// second argument, they may not even read it.
#ifdef _WIN32

#include <iostream>
#include <windows.h>

int main(int count, char** arguments) {
    const DWORD sharing = count > 2 ? 0 : FILE_SHARE_READ;
    if (CreateFileA(arguments[1], GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr) == INVALID_HANDLE_VALUE) {
        return 1;
    }
    std::cout << "held" << std::endl;
    std::cin.get();
    return 0;
}

#endif
