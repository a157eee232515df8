# Builds the visual editor into plotc, through lib/cards/web_app.cpp. Without npm, or a way to its packages, the rest of
# plotc is still built.
set(web_source ${CMAKE_CURRENT_LIST_DIR})
set(web_output ${PROJECT_BINARY_DIR}/web)
set(web_strings ${web_output}/app.js.inc ${web_output}/app.css.inc)

# Gives what stands in the way, or nothing. It marks a finished install in the same way as packaging/node-modules.
function(plotc_install_web_libraries obstacle)
    find_program(PLOTC_NODE node NO_CMAKE_FIND_ROOT_PATH)
    find_program(PLOTC_NPM NAMES npm.cmd npm NO_CMAKE_FIND_ROOT_PATH)
    if(NOT PLOTC_NODE OR NOT PLOTC_NPM)
        set(${obstacle} "Node.js and npm were not found" PARENT_SCOPE)
        return()
    endif()
    set(lock ${web_source}/package-lock.json)
    set(installed ${web_source}/node_modules/installed-lock.json)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lock})
    execute_process(COMMAND ${CMAKE_COMMAND} -E compare_files ${lock} ${installed} RESULT_VARIABLE differs)
    if(differs)
        execute_process(COMMAND ${PLOTC_NPM} ci --loglevel=error --no-audit --no-fund --ignore-scripts --include=dev
                        WORKING_DIRECTORY ${web_source} OUTPUT_QUIET ERROR_VARIABLE complaint RESULT_VARIABLE failed)
        if(failed)
            set(${obstacle} "`npm ci` failed in ${web_source}:\n${complaint}" PARENT_SCOPE)
            return()
        endif()
        file(COPY_FILE ${lock} ${installed})
    endif()
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${installed})
endfunction()

set(web_obstacle "")
if(PLOTC_EDITOR)
    plotc_install_web_libraries(web_obstacle)
endif()
if(web_obstacle AND PLOTC_EDITOR STREQUAL "AUTO")
    message(WARNING "`plotc edit` and the page of `plotc graph` are left out of this build, since ${web_obstacle}")
elseif(web_obstacle)
    message(FATAL_ERROR "The visual editor cannot be built, since ${web_obstacle}")
endif()

if(PLOTC_EDITOR AND NOT web_obstacle)
    file(GLOB_RECURSE web_files CONFIGURE_DEPENDS ${web_source}/src/*)
    add_custom_command(OUTPUT ${web_strings} COMMAND ${PLOTC_NODE} ${web_source}/build.mjs ${web_output}
                       DEPENDS ${web_files} ${web_source}/build.mjs ${web_source}/package-lock.json
                       COMMENT "Bundling the visual editor" VERBATIM)
else()
    set(web_output ${PROJECT_BINARY_DIR}/no-web)
    set(web_strings ${web_output}/app.js.inc ${web_output}/app.css.inc)
    foreach(file IN LISTS web_strings)
        file(CONFIGURE OUTPUT ${file} CONTENT "")
    endforeach()
endif()
# It is compiled by itself, so that a change to the app does not compile its layer again.
set_source_files_properties(${PROJECT_SOURCE_DIR}/lib/cards/web_app.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            INCLUDE_DIRECTORIES ${web_output} OBJECT_DEPENDS "${web_strings}")
