// The visual editor, as CMake built it from lib/web.
#pragma once

#include <string>
#include <string_view>

namespace plotc::cards {

struct WebApp {
    std::string script;
    std::string style;
};

/// If this plotc was built without npm, it throws a Failure that says so, and ends with `alternative`.
WebApp web_app(std::string_view alternative);

/// How a page that holds the app begins, up to the last lines of its `<head>`.
std::string page_head(std::string_view title);

} // namespace plotc::cards
