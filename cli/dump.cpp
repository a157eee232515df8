#include "driver/bundle_file.hpp"
#include "emit/json.hpp"
#include "files.hpp"
#include "output.hpp"
#include "project_options.hpp"

namespace plotc::cli {

Verb dump_verb() {
    const auto path = std::make_shared<std::string>();
    return {"dump",
            "Validate a bundle, and print it as JSON",
            {"plotc dump story.plotb  Show what a binary bundle holds."},
            {{"BUNDLE", path.get(), "FILE", "A binary or JSON bundle", {}, true}},
            [path] {
                print(write_json(read_bundle(files(), *path)));
                return Status::Clean;
            }};
}

} // namespace plotc::cli
