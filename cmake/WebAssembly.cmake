# The two modules of the npm package: plotc.wasm is the command, and runtime.wasm the C API. Neither has any of
# Emscripten's JavaScript. lib/npm gives them the few calls that they import, which keeps them quick to start.
add_executable(plotc_web ${PROJECT_SOURCE_DIR}/lib/runtime/web/functions.cpp)
plotc_configure_target(plotc_web)
target_link_libraries(plotc_web PRIVATE plotc_runtime)
set_target_properties(plotc_web PROPERTIES OUTPUT_NAME runtime)

plotc_list_c_functions(exports)
list(APPEND exports plotc_web_provide plotc_web_watch malloc free)
list(TRANSFORM exports PREPEND _)
list(JOIN exports "," exports)
target_link_options(plotc_web PRIVATE --no-entry -sEXPORTED_FUNCTIONS=${exports} -sSTACK_SIZE=1MB -sINITIAL_HEAP=1MB)
# Memory costs nothing until it is touched, but each request for more does.
target_link_options(plotc PRIVATE -sSTACK_SIZE=8MB -sINITIAL_HEAP=256MB -sMAXIMUM_MEMORY=4GB)
# Only the command uses vector instructions, since Node 20 has them and Safari before 16.4 does not.
foreach(layer IN ITEMS base syntax sema yarn unity_assets game lint emit)
    target_compile_options(plotc_${layer} PRIVATE -msimd128 -msse2)
endforeach()

foreach(module IN ITEMS plotc plotc_web)
    set_target_properties(${module} PROPERTIES SUFFIX .wasm)
    # With the stack first in memory, running out of it stops the module and overwrites nothing.
    target_link_options(${module} PRIVATE -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 LINKER:--stack-first)
    # It asks for a binaryen that conda-forge does not have.
    target_link_options(${module} PRIVATE -Wno-version-check)
endforeach()
