#include "cards/web_app.hpp"

#include "base/failure.hpp"

#include <initializer_list>

namespace plotc::cards {
namespace {

std::string join_literals(std::initializer_list<const char*> parts) {
    std::string whole;
    for (const char* part : parts) {
        whole += part;
    }
    return whole;
}

} // namespace

WebApp web_app(std::string_view alternative) {
    WebApp app;
    app.script = join_literals({
#include "app.js.inc"
    });
    app.style = join_literals({
#include "app.css.inc"
    });
    if (app.script.empty()) {
        throw Failure("this plotc has no visual editor, since it was built without npm",
                      "install Node.js and npm and build it again, or " + std::string(alternative));
    }
    return app;
}

} // namespace plotc::cards
