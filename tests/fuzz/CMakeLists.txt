add_library(plotc_fuzz_targets STATIC targets.cpp catalog_target.cpp game_target.cpp playtest_target.cpp ../unit/support.cpp)
plotc_configure_target(plotc_fuzz_targets)
target_link_libraries(plotc_fuzz_targets PUBLIC plotc_cards PRIVATE nlohmann_json::nlohmann_json)

foreach(name script yarn bundle catalog game playtest)
    if(PLOTC_BUILD_FUZZERS)
        add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
        target_link_libraries(${name}_fuzzer PRIVATE plotc_fuzz_targets)
        target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name}_fuzzer OBJECT ${name}_fuzzer.cpp) # compiled all the same, so that it cannot rot
    endif()
    plotc_configure_target(${name}_fuzzer)
endforeach()
