# The toolchain file that builds for Windows on Debian. Only the `posix` compilers have std::thread.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# Without a time stamp, the same sources give the same program.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-s -Wl,--no-insert-timestamp")
