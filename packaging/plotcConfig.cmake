# Gives plotc::plotc (the command), plotc::runtime (what a game links), plotc::shared (its C API as a shared library) and
# plotc_add_bundle().
include(CMakeFindDependencyMacro)
find_dependency(ZLIB)
include(${CMAKE_CURRENT_LIST_DIR}/plotcTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/PlotcBundle.cmake)
