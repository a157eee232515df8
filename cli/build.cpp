#include "emit/binary.hpp"
#include "emit/json.hpp"
#include "output.hpp"
#include "project_options.hpp"
#include "report_options.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct BuildOptions {
    ProjectOptions project;
    ReportOptions reporting;
    std::string output;
    std::optional<std::string> emit;
};

void refuse_to_overwrite_input(const Project& project, const std::string& output) {
    const std::string extension = file_extension(output);
    const std::string real = real_path(absolute_path(output));
    const bool is_input = std::ranges::any_of(project.files.rows(), [&](const ProjectFile& file) {
        return file_name(file.path) == file_name(real) && real_path(file.path) == real;
    });
    if (is_input || extension == ".dlg" || extension == ".plot") {
        throw Failure(fmt::format("{} is the name of a source file, and will not be overwritten with a bundle", output),
                      "name the bundle something.plotb or something.json");
    }
}

Status run_build(const BuildOptions& options) {
    Project project = open(options.project.request());
    refuse_to_overwrite_input(project, options.output);
    const Compilation compilation = compile(std::move(project));
    if (options.reporting.report(compilation.findings) != Status::Clean) {
        log_info(fmt::format("{} was not written", options.output));
        return Status::Findings;
    }
    const Bundle& bundle = compilation.story.bundle;
    const bool is_json = options.emit ? *options.emit == "json" : file_extension(options.output) == ".json";
    const std::string bytes = is_json ? write_json(bundle) : write_binary(bundle);
    create_folders(parent_path(options.output));
    const bool wrote = write_file(options.output, bytes, Durability::Rebuildable);
    log_info(fmt::format("{} {}: {}, {}, {} bytes", wrote ? "wrote" : "unchanged", options.output,
                         count_of(bundle.graphs.size(), "graph"), count_of(bundle.nodes.size(), "node"), bytes.size()));
    return Status::Clean;
}

} // namespace

Verb build_verb() {
    const auto options = std::make_shared<BuildOptions>();
    std::vector<Option> own{
        {"-o,--output", &options->output, "FILE", "The bundle to write", {}, true},
        {"--emit",
         &options->emit,
         "",
         "The bundle's format; by default JSON if FILE ends in .json, else binary",
         {"bin", "json"}},
    };
    return {"build",
            "Check a project, and compile it to a bundle",
            {"plotc build story -o story.plotb  Write the bundle that a game loads.",
             "plotc build story -o story.json --strict  Write it as JSON, and only if there is no warning."},
            options->project.describe(options->reporting.describe(std::move(own), options->project.alternation)),
            [options] { return run_build(*options); }};
}

} // namespace plotc::cli
