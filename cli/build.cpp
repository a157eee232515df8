#include "driver/depfile.hpp"
#include "emit/binary.hpp"
#include "emit/json.hpp"
#include "files.hpp"
#include "locale_option.hpp"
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
    std::optional<std::string> depfile;
    std::vector<std::string> locales;
};

void add_depfile(const Project& project, const BuildOptions& options) {
    const Depfile depfile = make_depfile(project, options.output);
    if (!depfile.unspellable.empty()) {
        log_warning(fmt::format("Make or Ninja would misread {}, so the bundle will be rebuilt every time; keep % = : "
                                "; | * ? [ ' \" & < > ^ out of names",
                                list_names(depfile.unspellable)));
    }
    writer().add_output(*options.depfile, depfile.text, depfile_output());
}

Status run_build(const BuildOptions& options) {
    Request request = options.project.request();
    for (const std::string_view locale : items_of(options.locales)) {
        request.checked_locales.emplace_back(locale);
    }
    Project project = open(request);
    writer().check_output_name(options.output, bundle_output());
    if (options.depfile) {
        writer().check_output_name(*options.depfile, depfile_output());
        if (files().absolute_path(*options.depfile) == files().absolute_path(options.output)) {
            throw Failure("the depfile and the bundle have the same name",
                          "give the depfile one of its own, such as story.d");
        }
    }
    const bool is_json = options.emit ? *options.emit == "json" : file_extension(options.output) == ".json";
    std::string bytes;
    const auto encode = [&](const Story& story) {
        bytes = is_json ? write_json(story.bundle) : write_binary(story.bundle);
    };
    Compilation& compilation =
        keep_until_exit(compile(std::move(project), {}, options.locales.empty() ? encode : SideJob{}));
    const std::string baseline_summary = options.reporting.stage_baseline(compilation.findings);
    options.reporting.show(compilation.findings);
    if (options.reporting.status_of(compilation.findings) != Status::Clean) {
        options.reporting.commit_with_baseline(baseline_summary);
        log_info(fmt::format("{} was not written", options.output));
        return Status::Findings;
    }
    Bundle& bundle = compilation.story.bundle;
    if (!options.locales.empty()) {
        keep_locales(bundle, options.locales);
    }
    if (bytes.empty()) { // locales were chosen, or an asset had a mistake of conversion, which is not the user's
        validate(bundle);
        encode(compilation.story);
    }
    if (options.depfile) { // first, since making it changes a folder that it may list
        add_depfile(compilation.project, options);
    }
    const std::size_t size = bytes.size();
    writer().add_output(options.output, std::move(bytes), bundle_output());
    const bool wrote = options.reporting.commit_with_baseline(baseline_summary).changed.contains(options.output);
    log_info(fmt::format("{} {}: {}, {}, {} bytes", wrote ? "wrote" : "unchanged", options.output,
                         count_of(bundle.graphs.size(), "graph"), count_of(bundle.nodes.size(), "node"), size));
    return Status::Clean;
}

} // namespace

Verb build_verb() {
    const auto options = std::make_shared<BuildOptions>();
    options->project.checks_translations = true;
    std::vector<Option> own{
        {"-o,--output", &options->output, "FILE", "The bundle to write", {}, true},
        {"--depfile", &options->depfile, "FILE", "Also write what the bundle depends on, for Make or Ninja"},
        {"--locale", &options->locales, "ru,pt-BR", "Keep only these translations; `pseudo` is for testing layouts"},
        {"--emit",
         &options->emit,
         "",
         "The bundle's format; by default JSON if FILE ends in .json, else binary",
         {"bin", "json"}},
    };
    return {"build",
            "Check a project, and compile it to a bundle",
            {"plotc build story -o story.plotb  Write the bundle that a game loads.",
             "plotc build story -o story.plotb --locale ru  Leave out the other translations.",
             "plotc build story -o story.json --strict  Write it as JSON, and only if there is no warning."},
            options->project.describe(options->reporting.describe(std::move(own), options->project.alternation)),
            [options] { return options->reporting.run([&] { return run_build(*options); }); }};
}

} // namespace plotc::cli
