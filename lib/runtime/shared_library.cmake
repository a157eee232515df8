# The runtime's own objects again, as libplotc: a shared library that exports the C API and nothing else.
add_library(plotc_shared SHARED $<TARGET_OBJECTS:plotc_runtime>)
add_library(plotc::shared ALIAS plotc_shared)
target_link_libraries(plotc_shared PRIVATE ZLIB::ZLIB)
target_include_directories(plotc_shared INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_LIST_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(plotc_shared PROPERTIES OUTPUT_NAME plotc EXPORT_NAME shared LINKER_LANGUAGE CXX
                      VERSION ${PROJECT_VERSION} SOVERSION 0)
if(PLOTC_SANITIZE)
    target_link_options(plotc_shared PRIVATE -fsanitize=${PLOTC_SANITIZE})
endif()

# Each linker is told what to export in its own way.
if(WIN32)
    plotc_list_c_functions(functions)
    list(JOIN functions "\n" exports)
    file(CONFIGURE OUTPUT plotc.def CONTENT "EXPORTS\n${exports}\n")
    target_sources(plotc_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/plotc.def)
elseif(APPLE)
    target_link_options(plotc_shared PRIVATE "LINKER:-exported_symbol,_plotc_*")
else()
    file(CONFIGURE OUTPUT plotc.map CONTENT "{ global: plotc_*; local: *; };\n")
    target_link_options(plotc_shared PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/plotc.map")
endif()
