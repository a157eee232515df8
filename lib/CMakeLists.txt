# The layers. Each may use only those above it here, and tests/cli/test_layers.py holds every #include to this order.
plotc_add_layer(runtime PRIVATE ZLIB::ZLIB $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(plotc_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/runtime/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(plotc_runtime PROPERTIES EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON)
add_library(plotc::runtime ALIAS plotc_runtime)

plotc_add_layer(base PUBLIC plotc_runtime fmt::fmt PRIVATE PkgConfig::utf8proc ${PLOTC_UTF8CPP})
plotc_add_layer(system PUBLIC plotc_base PRIVATE Threads::Threads)
plotc_add_layer(syntax PUBLIC plotc_base PRIVATE taocpp::pegtl)
plotc_add_layer(sema PUBLIC plotc_syntax plotc_system)
plotc_add_layer(yarn PUBLIC plotc_sema PRIVATE taocpp::pegtl nlohmann_json::nlohmann_json)
plotc_add_layer(unity_assets PUBLIC plotc_sema PRIVATE PkgConfig::yaml)
plotc_add_layer(strings PUBLIC plotc_sema PRIVATE pugixml::pugixml ${PLOTC_CSV_LIBRARY})
plotc_add_layer(flow PUBLIC plotc_sema)
plotc_add_layer(lint PUBLIC plotc_flow)
plotc_add_layer(emit PUBLIC plotc_base PRIVATE nlohmann_json::nlohmann_json)
plotc_add_layer(verify PUBLIC plotc_flow PRIVATE nlohmann_json::nlohmann_json)
plotc_add_layer(compat PUBLIC plotc_sema)
plotc_add_layer(report PUBLIC plotc_lint plotc_verify PRIVATE nlohmann_json::nlohmann_json)
plotc_add_layer(draw PUBLIC plotc_report)
plotc_add_layer(project PUBLIC plotc_yarn plotc_unity_assets plotc_strings plotc_report PRIVATE tomlplusplus::tomlplusplus)
plotc_add_layer(driver PUBLIC plotc_project plotc_emit plotc_compat plotc_draw PRIVATE nlohmann_json::nlohmann_json)
plotc_add_layer(edit PUBLIC plotc_driver)
include(draw/page_files.cmake)

# A whole layer in one file uses up GCC's budget for inlining long before its hot loops get their share.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    foreach(layer runtime syntax sema yarn flow lint)
        target_compile_options(plotc_${layer} PRIVATE
            $<$<CONFIG:Release>:--param=inline-unit-growth=200 --param=max-inline-insns-single=200 --param=early-inlining-insns=30>)
    endforeach()
endif()
