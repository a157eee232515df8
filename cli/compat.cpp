#include "compat/compat.hpp"

#include "driver/bundle_file.hpp"
#include "files.hpp"
#include "output.hpp"
#include "project_options.hpp"
#include "report_options.hpp"
#include "search_options.hpp"
#include "verify/old_saves.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct CompatOptions {
    std::string old_bundle;
    ProjectOptions project;
    ReportOptions reporting;
    SearchOptions search;
};

/// The list lies beside the bundle, so what was accepted for one release says nothing about another.
AcceptedLosses read_accepted(const std::string& old_bundle) {
    const std::string path = old_bundle + ".accepted";
    if (files().kind_of(path) == FileKind::Missing) {
        return {path, ""};
    }
    return {path, files().read_source(path, path, Language::Other).text};
}

void log_verdict(const std::string& old_bundle, const AcceptedLosses& accepted) {
    if (accepted.taken() == 0) {
        log_info(fmt::format("saves made with {} lose nothing", old_bundle));
    } else {
        log_info(fmt::format("saves made with {} lose only what {} accepts: {} {}", old_bundle, accepted.path(),
                             accepted.taken(), accepted.taken() == 1 ? "loss" : "losses"));
    }
}

void report_strandings(const verify::SaveVerdict& verdict, AcceptedLosses& accepted, Diagnostics& found) {
    for (const verify::SaveVerdict::Stranding& stranding : verdict.strandings) {
        const std::string name = fmt::format("{} {}", info_of(stranding.diagnostic.rule).name, stranding.name);
        accepted.report(name, stranding.diagnostic, found);
    }
    if (verdict.doubt) {
        found.push_back(*verdict.doubt);
    }
}

Status report_with_proofs(const ReportOptions& reporting, std::vector<Finding>& findings, const Proofs& proofs,
                          bool is_complete) {
    if (reporting.format != "pretty" || findings.empty()) {
        return reporting.report(findings,
                                {[&](JsonWriter& json, std::size_t index) { proofs.write(json, findings[index]); },
                                 [&](JsonWriter& json) { json.key("complete").boolean(is_complete); }});
    }
    reporting.apply_baseline(findings);
    print(proofs.as_text(findings));
    return reporting.status_of(findings);
}

Status run_compat(const CompatOptions& options) {
    const Bundle old = read_bundle(files(), options.old_bundle);
    AcceptedLosses accepted = read_accepted(options.old_bundle);
    std::vector<AcceptedLosses::Line> unused;
    const verify::Settings settings = options.search.settings();
    std::optional<verify::SaveVerdict> verdict;
    bool is_all_accepted = false;
    const ExtraCheck check{Phase::Compat, [&](const Compilation& now, Diagnostics& found) {
                               const std::size_t earlier = found.size();
                               check_compat(old, now.story, now.project.sources, found, &accepted);
                               // What a save meets once it has lost something would only be an echo of that loss.
                               if (found.size() == earlier) {
                                   verdict = verify::verify_old_saves(old, now.story, settings);
                                   report_strandings(*verdict, accepted, found);
                                   is_all_accepted = found.size() == earlier;
                                   unused = accepted.unused();
                               }
                           }};
    Compilation compilation = compile(open(options.project.request()), check);
    // The story's own warnings are for `check` to give; they harm no save.
    std::erase_if(compilation.findings, [&](const Finding& found) {
        return found.severity != Severity::Error && found.diagnostic.rule != Rule::Inconclusive &&
               info_of(found.diagnostic.rule).phase != Phase::Compat;
    });
    Proofs proofs;
    for (const auto& stranding :
         verdict ? std::span(verdict->strandings) : std::span<verify::SaveVerdict::Stranding>()) {
        proofs.add(compilation, stranding.diagnostic.rule, stranding.diagnostic.span, stranding.witness, &old);
    }
    const bool is_complete = verdict && verdict->is_complete();
    // What a comment or a setting has silenced is still a loss, so the findings alone cannot give the all-clear.
    const bool is_clean = compilation.findings.empty() && is_all_accepted;
    const Status status = report_with_proofs(options.reporting, compilation.findings, proofs, is_complete);
    for (const AcceptedLosses::Line& line : unused) {
        log_warning(fmt::format("{}:{}: there is no loss `{}` to accept; remove the line, or it could hide a later one",
                                accepted.path(), line.number, line.loss));
    }
    if (is_clean && (options.reporting.format == "pretty" || accepted.taken() > 0)) {
        log_verdict(options.old_bundle, accepted);
    } else if (verdict && !is_complete && options.reporting.format == "pretty") {
        log_info(fmt::format("saves made with {} load, but not all that can happen afterwards was decided",
                             options.old_bundle));
    }
    return status;
}

} // namespace

Verb compat_verb() {
    const auto options = std::make_shared<CompatOptions>();
    std::vector<Option> all = options->project.describe(
        options->reporting.describe(options->search.describe({}), options->project.alternation));
    all.insert(all.begin(), {"OLD", &options->old_bundle, "FILE", "The bundle that players have now", {}, true});
    return {"compat",
            "Report what a changed story would do to players' saves",
            {"plotc compat shipped/1.0.plotb story  Fail if a save made with 1.0 could lose something or get stuck."},
            std::move(all),
            [options] { return options->reporting.run([&] { return run_compat(*options); }); }};
}

} // namespace plotc::cli
