# What `cmake --install` and `cpack` deliver.
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/plotc)

install(TARGETS plotc_runtime plotc_shared EXPORT plotcTargets)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/lib/runtime/include/ TYPE INCLUDE)
install(EXPORT plotcTargets NAMESPACE plotc:: DESTINATION ${package_dir})
write_basic_package_version_file(plotcConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES plotcConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/plotcConfigVersion.cmake
              ${PROJECT_SOURCE_DIR}/cmake/PlotcBundle.cmake DESTINATION ${package_dir})
if(PLOTC_RUNTIME_ONLY)
    return()
endif()

install(TARGETS plotc EXPORT plotcTargets)
# `./dev run` builds only the command, and what it leaves must be whole enough to install.
add_dependencies(plotc plotc_shared)
install(FILES ${PROJECT_SOURCE_DIR}/man/plotc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_SOURCE_DIR}/man/plotc-language.5 DESTINATION ${CMAKE_INSTALL_MANDIR}/man5)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)

# Made while installing, so that a build of the plotc target alone can be installed too.
function(plotc_install_completion shell folder name)
    set(script ${CMAKE_CURRENT_BINARY_DIR}/${name})
    install(CODE "execute_process(COMMAND \"$<TARGET_FILE:plotc>\" completion ${shell} OUTPUT_FILE \"${script}\"
                                  COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${script} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder})
endfunction()
plotc_install_completion(bash bash-completion/completions plotc)
plotc_install_completion(zsh zsh/vendor-completions _plotc)
plotc_install_completion(fish fish/vendor_completions.d plotc.fish)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The plotc authors")
set(CPACK_PACKAGE_VENDOR "The plotc authors")
set(CPACK_PACKAGE_DESCRIPTION "Checks, compiles and plays game dialogue (.dlg) and cutscenes (.plot).")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz, zlib1g-dev")
include(CPack)
