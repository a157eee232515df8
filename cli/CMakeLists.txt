file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(plotc ${sources})
plotc_configure_target(plotc)
target_link_libraries(plotc PRIVATE plotc_project CLI11::CLI11 spdlog::spdlog)
target_compile_definitions(plotc PRIVATE PLOTC_VERSION="${PROJECT_VERSION}")
set_target_properties(plotc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_executable(plotc::plotc ALIAS plotc)

include(${PROJECT_SOURCE_DIR}/lib/report/pictures.cmake)
