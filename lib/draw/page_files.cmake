# Builds the style of the reading script into plotc, as the string `script_css`.
set(style ${CMAKE_CURRENT_LIST_DIR}/page/script.css)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${style})
file(READ ${style} text)
# MSVC takes no literal of more than 16 KB, but it does join shorter ones.
string(REPLACE "\n" "\n)page\" R\"page(" text "${text}")
set(page_header "// Made from lib/draw/page by page_files.cmake.\n#pragma once\n\n#include <string_view>\n\nnamespace plotc {\n")
string(APPEND page_header "inline constexpr std::string_view script_css = R\"page(${text})page\";\n} // namespace plotc\n")
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/page/page_files.hpp CONTENT "@page_header@" @ONLY)
target_include_directories(plotc_draw PRIVATE ${PROJECT_BINARY_DIR}/page)
