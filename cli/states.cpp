#include "base/json_writer.hpp"
#include "base/unicode.hpp"
#include "files.hpp"
#include "output.hpp"
#include "project/assets.hpp"
#include "unity_assets/controller.hpp"
#include "verb.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct StatesOptions {
    std::string path;
    std::string format = "text";
};

std::string states_as_json(const std::vector<AnimatorState>& states) {
    JsonWriter json;
    json.begin_object(JsonWriter::Lines).key("states").begin_array(JsonWriter::Lines);
    for (const AnimatorState& state : states) {
        json.begin_object().key("path").string(state.path);
        json.key("hash").number(state.hash).key("parent_hash").number(state.parent_hash).end();
    }
    return json.end().end().finish();
}

/// Where clips are looked for when the controller is in no Unity project.
std::string folder_around(const std::string& given, const std::string& file) {
    const std::optional<std::string> config = config_path_for(files(), given, std::nullopt);
    if (config) {
        return parent_path(*config);
    }
    const std::string working_folder = files().absolute_path(".");
    return given != file && is_within(file, working_folder) ? working_folder : parent_path(file);
}

Status run_states(const StatesOptions& options) {
    const std::string file = files().absolute_path(options.path);
    const SourceFile source = files().read_source(options.path, options.path, Language::Other);
    Listing searched;
    unity::GuidIndex others(files(), unity::asset_folders(files(), file, folder_around(options.path, file)), searched);
    const unity::Controller controller = unity::read_controller(source, others);
    if (controller.damage) {
        throw failure_of(source, *controller.damage);
    }
    if (options.format == "json") {
        print(states_as_json(controller.states));
    } else {
        for (const AnimatorState& state : controller.states) {
            print(fmt::format("{:>11}  {}\n", state.hash, printable(state.path)));
        }
    }
    for (const std::string& remark : controller.remarks) {
        log_warning(remark);
    }
    if (controller.states.empty()) {
        log_warning("this controller has no layers");
    }
    return Status::Clean;
}

} // namespace

Verb states_verb() {
    const auto options = std::make_shared<StatesOptions>();
    return {"states",
            "List the states of a Unity animator controller, with their hashes",
            {"plotc states Assets/Hero.controller  Show each path that a script may name.",
             "plotc states Assets/Hero.controller --format json  Give each state's parent too."},
            {{"FILE", &options->path, "FILE", "A .controller file", {}, true},
             {"--format", &options->format, "", "How to print the states", {"text", "json"}}},
            [options] { return run_states(*options); }};
}

} // namespace plotc::cli
