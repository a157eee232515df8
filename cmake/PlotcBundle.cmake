# plotc_add_bundle(<target> SOURCES <file or folder>... [OUTPUT <file>] [CONFIG <plotc.toml>] [STRICT] [OPTIONS <arg>...])
#
# Adds a target, built by default, that compiles the scripts to OUTPUT: <target>.plotb in the current binary folder
# unless it is given. It runs again when a script is changed, added or removed. The target's PLOTC_BUNDLE property
# holds the bundle's full path.
cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

function(plotc_add_bundle target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "STRICT" "OUTPUT;CONFIG" "SOURCES;OPTIONS")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
        message(FATAL_ERROR "Write plotc_add_bundle(${target} SOURCES <file or folder>... [OUTPUT <file>] "
                            "[CONFIG <plotc.toml>] [STRICT] [OPTIONS <arg>...])")
    endif()
    if(NOT arg_OUTPUT)
        set(arg_OUTPUT ${target}.plotb)
    endif()
    cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
    if(arg_CONFIG)
        list(APPEND arg_OPTIONS --config ${arg_CONFIG})
    endif()
    if(arg_STRICT)
        list(APPEND arg_OPTIONS --strict)
    endif()
    cmake_path(GET arg_OUTPUT PARENT_PATH folder)
    set(depfile ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.plotc.d)
    # plotc leaves an unchanged bundle untouched. Ninja understands that, but Make would find it stale for ever.
    set(touch "")
    if(NOT CMAKE_GENERATOR MATCHES "Ninja")
        set(touch COMMAND ${CMAKE_COMMAND} -E touch_nocreate ${arg_OUTPUT})
    endif()
    add_custom_command(
        OUTPUT ${arg_OUTPUT}
        COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
        COMMAND plotc::plotc build ${arg_SOURCES} -o ${arg_OUTPUT} --depfile ${depfile} --quiet ${arg_OPTIONS}
        ${touch}
        DEPENDS plotc::plotc
        DEPFILE ${depfile}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        COMMENT "Compiling story ${target}"
        VERBATIM)
    add_custom_target(${target} ALL DEPENDS ${arg_OUTPUT})
    set_target_properties(${target} PROPERTIES PLOTC_BUNDLE ${arg_OUTPUT})
endfunction()

cmake_policy(POP)
