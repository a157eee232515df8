find_package(Catch2 REQUIRED)
# Debian's own Python comes first, since that is the one that sees Debian's python3-* packages.
find_program(PLOTC_PYTHON python3 HINTS /usr/bin REQUIRED)

# Unit and property tests: one program, and one CTest test for each file.
file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
list(FILTER unit_sources EXCLUDE REGEX "/support.cpp$") # plotc_fuzz_targets has it
add_executable(plotc_tests ${unit_sources})
plotc_configure_target(plotc_tests)
target_link_libraries(plotc_tests PRIVATE plotc_lsp plotc_fuzz_targets Catch2::Catch2)
target_compile_definitions(plotc_tests PRIVATE PLOTC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising Catch2's macros takes far longer than running them.
target_compile_options(plotc_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
set_source_files_properties(unit/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.cpp)
foreach(file IN LISTS unit_tests)
    get_filename_component(name ${file} NAME_WE)
    add_test(NAME unit.${name} COMMAND plotc_tests --filenames-as-tags --warn NoTests "[#${name}]")
endforeach()

# Golden cases: scripts with the diagnostics and transcripts that they must give.
file(GLOB case_files CONFIGURE_DEPENDS cases/*.txt)
foreach(file IN LISTS case_files)
    get_filename_component(name ${file} NAME_WE)
    add_test(NAME cases.${name} COMMAND ${PLOTC_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/cases/run.py $<TARGET_FILE:plotc> ${file})
    set_tests_properties(cases.${name} PROPERTIES ENVIRONMENT PLOTC_SANITIZE=${PLOTC_SANITIZE})
endforeach()

# The command as users meet it. A file whose every test is skipped is reported as skipped.
file(GLOB cli_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(file IN LISTS cli_tests)
    get_filename_component(name ${file} NAME_WE)
    add_test(NAME cli.${name} COMMAND ${PLOTC_PYTHON} -B ${file})
    set_tests_properties(cli.${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
                         "PLOTC=$<TARGET_FILE:plotc>;PLOTC_BUILD_DIR=${PROJECT_BINARY_DIR};PLOTC_SANITIZE=${PLOTC_SANITIZE}")
endforeach()

# The visual editor in Chromium. The sanitizers would slow it most and tell least: the tests above cover its C++.
if(NOT PLOTC_SANITIZE)
    file(GLOB web_tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/web/test/*.test.mjs)
    foreach(file IN LISTS web_tests)
        get_filename_component(name ${file} NAME_WE)
        add_test(NAME web.${name} COMMAND node --test-reporter=spec ${file})
        set_tests_properties(web.${name} PROPERTIES ENVIRONMENT PLOTC=$<TARGET_FILE:plotc>)
    endforeach()
endif()
