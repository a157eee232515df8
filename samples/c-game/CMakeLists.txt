# A game in C, which needs only the runtime and so only the runtime's dependencies.
cmake_minimum_required(VERSION 3.22)
project(c_game LANGUAGES C CXX)

set(PLOTC_GIT_URL "" CACHE STRING "Build the runtime from this repository, in place of using an installed one")
set(PLOTC_GIT_TAG main CACHE STRING "The revision to build")
if(PLOTC_GIT_URL)
    include(FetchContent)
    set(PLOTC_RUNTIME_ONLY ON)
    FetchContent_Declare(plotc GIT_REPOSITORY ${PLOTC_GIT_URL} GIT_TAG ${PLOTC_GIT_TAG})
    FetchContent_MakeAvailable(plotc)
else()
    find_package(plotc REQUIRED)
endif()

add_executable(game main.c)
target_link_libraries(game PRIVATE plotc::runtime)

add_executable(game_shared main.c)
target_link_libraries(game_shared PRIVATE plotc::shared)
