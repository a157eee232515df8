if(PLOTC_STATIC)
    set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()

find_package(ZLIB REQUIRED)
find_package(nlohmann_json REQUIRED)
if(PLOTC_RUNTIME_ONLY)
    return()
endif()

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(CLI11 REQUIRED)
find_package(pegtl 3.2 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(pugixml 1.11 REQUIRED)
find_package(utf8cpp REQUIRED)
# Its target got a namespace in version 4.
set(PLOTC_UTF8CPP $<IF:$<TARGET_EXISTS:utf8cpp::utf8cpp>,utf8cpp::utf8cpp,utf8cpp>)

# These two come with no CMake package.
find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)

# And libcsv with neither kind.
find_library(PLOTC_CSV_LIBRARY csv REQUIRED)

if(PLOTC_STATIC)
    # Debian has no static build of fmt, spdlog or toml++, but each also works from its headers alone.
    set(PLOTC_FMT fmt::fmt-header-only)
    set(PLOTC_SPDLOG spdlog::spdlog_header_only)
    set_target_properties(${PLOTC_SPDLOG} PROPERTIES INTERFACE_LINK_LIBRARIES ${PLOTC_FMT})
    set(PLOTC_TOML "")
    set(PLOTC_PUGIXML pugixml::static)
else()
    set(PLOTC_FMT fmt::fmt)
    set(PLOTC_SPDLOG spdlog::spdlog)
    set(PLOTC_TOML tomlplusplus::tomlplusplus)
    set(PLOTC_PUGIXML pugixml::pugixml)
endif()
