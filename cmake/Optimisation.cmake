# How hard GCC works on each layer. Other compilers keep their usual settings.

# What is packed for users is worth a long build. A programmer's first build is not.
if(PLOTC_PROFILE OR CMAKE_CROSSCOMPILING)
    set(PLOTC_WORTH_A_LONG_BUILD ON)
endif()

# A whole layer in one file uses up GCC's budget for inlining long before its hot loops get their share.
function(plotc_inline_generously)
    foreach(layer IN LISTS ARGN)
        if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
            target_compile_options(plotc_${layer} PRIVATE
                $<$<CONFIG:Release>:--param=inline-unit-growth=200 --param=max-inline-insns-single=200 --param=early-inlining-insns=30>)
        endif()
    endforeach()
endfunction()

# These layers mostly wait for a person or a file, and a first build would spend a minute on making them slightly quicker.
function(plotc_optimise_lightly)
    foreach(target IN LISTS ARGN)
        if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT PLOTC_WORTH_A_LONG_BUILD)
            target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
        endif()
    endforeach()
endfunction()

# Profile-guided and link-time optimisation. Both of PLOTC_PROFILE's builds must be made in one folder, since the
# counts are written beside the objects.
function(plotc_optimise_by_profile)
    foreach(target IN LISTS ARGN)
        if(PLOTC_PROFILE STREQUAL "record")
            target_compile_options(${target} PRIVATE -fprofile-generate -fprofile-update=atomic)
            target_link_options(${target} PUBLIC -fprofile-generate)
        elseif(PLOTC_PROFILE STREQUAL "use")
            # Without partial training, GCC would make all the code that the training never ran small and slow.
            target_compile_options(${target} PRIVATE -fprofile-use -fprofile-partial-training -flto=auto)
            target_link_options(${target} PUBLIC -flto=auto -ffp-contract=off)
        endif()
    endforeach()
endfunction()
