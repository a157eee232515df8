# What Dependencies.cmake gives, for a system that Debian has no builds for. The libraries are compiled here, from the
# folder that packaging/toolchains fills.
enable_language(C)
set(from ${PLOTC_LIBRARY_SOURCES})

if(EMSCRIPTEN)
    # Node 20 and every browser since 2022 catch exceptions themselves, which is far quicker than doing it in JavaScript.
    add_compile_options(-fwasm-exceptions)
    add_link_options(-fwasm-exceptions)
    add_library(Threads::Threads INTERFACE IMPORTED)
else()
    find_package(Threads REQUIRED)
endif()

add_library(plotc_library_headers INTERFACE)
target_include_directories(plotc_library_headers SYSTEM INTERFACE ${from}/include)
target_compile_definitions(plotc_library_headers INTERFACE SPDLOG_FMT_EXTERNAL)
foreach(name IN ITEMS nlohmann_json::nlohmann_json CLI11::CLI11 taocpp::pegtl)
    add_library(${name} ALIAS plotc_library_headers)
endforeach()
foreach(name IN ITEMS FAST_FLOAT SPDLOG TOML UTF8CPP)
    set(PLOTC_${name} plotc_library_headers)
endforeach()
plotc_compile_fmt(${from}/include)

function(plotc_compile_library name headers)
    file(GLOB sources ${ARGN})
    add_library(plotc_uses_${name} STATIC ${sources})
    target_include_directories(plotc_uses_${name} SYSTEM PUBLIC ${headers})
endfunction()

plotc_compile_library(csv ${from}/libcsv ${from}/libcsv/libcsv.c)
plotc_compile_library(pugixml ${from}/pugixml/src ${from}/pugixml/src/pugixml.cpp)
set(PLOTC_PUGIXML plotc_uses_pugixml)
plotc_compile_library(tomcrypt ${from}/libtomcrypt/src/headers ${from}/libtomcrypt/src/hashes/sha2/sha256.c)
target_compile_definitions(plotc_uses_tomcrypt PUBLIC LTC_NOTHING LTC_SHA256 LTC_NO_ASM LTC_NO_TEST ARGTYPE=3)
plotc_compile_library(utf8proc ${from}/utf8proc ${from}/utf8proc/utf8proc.c)
target_compile_definitions(plotc_uses_utf8proc PUBLIC UTF8PROC_STATIC)
plotc_compile_library(yaml ${from}/libyaml/include ${from}/libyaml/src/*.c)
target_compile_definitions(plotc_uses_yaml PUBLIC YAML_DECLARE_STATIC
                           PRIVATE YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")
# plotc needs nothing of zlib but its checksum.
plotc_compile_library(zlib ${from}/zlib ${from}/zlib/crc32.c)
add_library(ZLIB::ZLIB ALIAS plotc_uses_zlib)

# In WebAssembly, Node does the serving. For Windows, libevent's own settings spare the minute that its CMake would take.
if(WIN32)
    set(parts buffer buffer_iocp bufferevent bufferevent_async bufferevent_filter bufferevent_pair bufferevent_ratelim
              bufferevent_sock event event_iocp evmap evthread evthread_win32 evutil evutil_rand evutil_time http listener log
              signal strlcpy win32select)
    list(TRANSFORM parts REPLACE ".+" "${from}/libevent/\\0.c")
    plotc_compile_library(event "${from}/libevent/include;${from}/libevent/WIN32-Code/nmake" ${parts})
    target_include_directories(plotc_uses_event PRIVATE ${from}/libevent/compat ${from}/libevent/WIN32-Code)
    target_compile_definitions(plotc_uses_event PUBLIC EVENT__HAVE_STDINT_H)
    target_compile_options(plotc_uses_event PRIVATE -w)
    set(PLOTC_LIBEVENT plotc_uses_event)
endif()
