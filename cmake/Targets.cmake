# The settings that every target of ours shares.
function(plotc_configure_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${PLOTC_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR})
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
    endif()
    if(MSVC)
        # The sources are UTF-8, a whole layer needs more sections than an object has room for by default, and C5030
        # is raised by each attribute that is meant for GCC and Clang.
        target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive- /Zc:__cplusplus /Zc:preprocessor /W3 /wd5030)
    elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # Records have default member values, so that an initialiser may stop early. A fused multiply-add would round
        # differently from the other runtimes.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                               -Wno-missing-field-initializers -ffp-contract=off)
        # GCC 12 raises these inside the standard library's own string code (GCC bugs 105329 and 80635).
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>)
    endif()
    if(PLOTC_WERROR)
        target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/WX,-Werror>)
    endif()
    if(PLOTC_BUILD_FUZZERS)
        target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
    endif()
    if(PLOTC_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=${PLOTC_SANITIZE} -fno-sanitize-recover=all)
        target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS _LIBCPP_ENABLE_ASSERTIONS=1 PLOTC_SANITIZED)
        # UBSan's tables hold millions of pointers, and a movable program would spend each start relocating them.
        target_link_options(${target} PRIVATE -fsanitize=${PLOTC_SANITIZE}
                            $<$<AND:$<PLATFORM_ID:Linux>,$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>>:-no-pie>)
    endif()
endfunction()

# One layer: every source file in lib/<name>, but for those that are written for another system than this.
function(plotc_add_layer name)
    file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/${name}/*.cpp)
    if(EMSCRIPTEN)
        list(FILTER sources EXCLUDE REGEX "_(posix|windows|native)\\.cpp$")
    elseif(WIN32)
        list(FILTER sources EXCLUDE REGEX "_(posix|wasm)\\.cpp$")
    else()
        list(FILTER sources EXCLUDE REGEX "_(windows|wasm)\\.cpp$")
    endif()
    add_library(plotc_${name} STATIC ${sources})
    plotc_configure_target(plotc_${name})
    target_link_libraries(plotc_${name} ${ARGN})
endfunction()

# Sets PLOTC_FMT to a static library of fmt 9, made from the headers in this folder.
function(plotc_compile_fmt headers)
    add_library(plotc_uses_fmt STATIC ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fmt_library.cpp)
    target_compile_features(plotc_uses_fmt PUBLIC cxx_std_20)
    target_include_directories(plotc_uses_fmt SYSTEM PUBLIC ${headers})
    set(PLOTC_FMT plotc_uses_fmt PARENT_SCOPE)
endfunction()

# The names that plotc/plotc.h declares, for a linker that must be told what to export.
function(plotc_list_c_functions result)
    set(header ${PROJECT_SOURCE_DIR}/lib/runtime/include/plotc/plotc.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(READ ${header} declarations)
    string(REGEX MATCHALL "plotc_[a-z_]+\\(" functions "${declarations}")
    list(TRANSFORM functions REPLACE "\\(" "")
    list(REMOVE_DUPLICATES functions)
    set(${result} ${functions} PARENT_SCOPE)
endfunction()
