# A game that compiles its story as a part of its build, and plays the bundle with the runtime library.
cmake_minimum_required(VERSION 3.22)
project(vending_machine LANGUAGES CXX)

set(PLOTC_GIT_URL "" CACHE STRING "Build plotc from this repository, in place of using an installed one")
set(PLOTC_GIT_TAG main CACHE STRING "The revision to build")
if(PLOTC_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(plotc GIT_REPOSITORY ${PLOTC_GIT_URL} GIT_TAG ${PLOTC_GIT_TAG})
    FetchContent_MakeAvailable(plotc)
else()
    find_package(plotc REQUIRED)
endif()

plotc_add_bundle(story SOURCES story OUTPUT story.plotb STRICT)

add_executable(game main.cpp)
target_link_libraries(game PRIVATE plotc::runtime)
target_compile_definitions(game PRIVATE STORY_PATH="$<TARGET_PROPERTY:story,PLOTC_BUNDLE>")
add_dependencies(game story)
