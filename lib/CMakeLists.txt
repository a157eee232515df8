# Each stage links only those above it.
plotc_add_stage(runtime PRIVATE ZLIB::ZLIB)
target_include_directories(plotc_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/runtime/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(plotc_runtime PROPERTIES EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON)
add_library(plotc::runtime ALIAS plotc_runtime)

plotc_add_stage(base PUBLIC plotc_runtime fmt::fmt PRIVATE PkgConfig::utf8proc Threads::Threads)
