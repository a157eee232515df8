# Each stage links only those above it.
plotc_add_stage(runtime PRIVATE ZLIB::ZLIB $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(plotc_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/runtime/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(plotc_runtime PROPERTIES EXPORT_NAME runtime POSITION_INDEPENDENT_CODE ON)
add_library(plotc::runtime ALIAS plotc_runtime)

plotc_add_stage(base PUBLIC plotc_runtime fmt::fmt PRIVATE PkgConfig::utf8proc Threads::Threads)
plotc_add_stage(syntax PUBLIC plotc_base PRIVATE taocpp::pegtl)
target_include_directories(plotc_syntax PRIVATE ${PROJECT_SOURCE_DIR}/grammar)
plotc_add_stage(sema PUBLIC plotc_syntax)
plotc_add_stage(strings PUBLIC plotc_sema PRIVATE pugixml::pugixml Iconv::Iconv ${PLOTC_CSV_LIBRARY})
plotc_add_stage(import PUBLIC plotc_sema PRIVATE PkgConfig::yaml)
plotc_add_stage(yarn PUBLIC plotc_sema PRIVATE taocpp::pegtl nlohmann_json::nlohmann_json)
target_include_directories(plotc_yarn PRIVATE ${PROJECT_SOURCE_DIR}/grammar)
plotc_add_stage(flow PUBLIC plotc_sema)
plotc_add_stage(lint PUBLIC plotc_flow)
plotc_add_stage(emit PUBLIC plotc_base PRIVATE nlohmann_json::nlohmann_json)
plotc_add_stage(verify PUBLIC plotc_flow PRIVATE nlohmann_json::nlohmann_json)
plotc_add_stage(report PUBLIC plotc_flow PRIVATE nlohmann_json::nlohmann_json)
plotc_add_stage(project PUBLIC plotc_lint plotc_strings plotc_import plotc_yarn plotc_emit plotc_verify plotc_report PRIVATE tomlplusplus::tomlplusplus)

# A whole stage in one file uses up GCC's budget for inlining long before its hot loops get their share.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    foreach(stage runtime syntax sema yarn flow lint)
        target_compile_options(plotc_${stage} PRIVATE
            $<$<CONFIG:Release>:--param=inline-unit-growth=200 --param=max-inline-insns-single=200 --param=early-inlining-insns=30>)
    endforeach()
endif()
