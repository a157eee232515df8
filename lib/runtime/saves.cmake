# Saves are parsed with nlohmann-json. It is all headers and stays inside one source file, so a game does not need it.
target_link_libraries(plotc_runtime PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
