#include "lsp/search.hpp"

#include "project/assets.hpp"
#include "report/assumptions_text.hpp"
#include "report/witness_text.hpp"
#include "verify/verify.hpp"

#include <fmt/core.h>

namespace plotc::lsp {

Proved search_playthroughs(const Checked& checked, std::chrono::duration<double> timeout) {
    constexpr std::size_t most_steps = 30;
    verify::Settings settings;
    settings.timeout = timeout;
    struct Playthrough {
        std::string words;
        std::string witness;
    };
    std::map<std::pair<Rule, Span>, Playthrough> playthroughs;
    Proved proved;
    proved.verdict = checked.compilation.project.host.has_yarn_1()
                         ? "A story in Yarn 1 is not searched.\n"
                         : "A story with errors is not searched: mend those first.\n";
    const auto run = [&](const Compilation& compilation, Diagnostics& diagnostics) {
        const Story& story = compilation.story;
        const verify::Verdict verdict = verify::verify_story(compilation.project.sources, story, settings, diagnostics);
        for (const auto& [rule, span, witness] : verdict.proofs) {
            std::string steps = steps_as_text(story.bundle, witness, most_steps);
            steps.erase(steps.find_last_not_of('\n') + 1);
            JsonWriter json;
            verify::write_witness(json, story.bundle, witness);
            playthroughs[{rule, written_span(compilation.project, span)}] = {std::move(steps), std::move(json.text())};
        }
        proved.verdict =
            fmt::format("{} Playthroughs reach {}{} of {} and {} of {}.\n{}",
                        verdict.is_complete ? "Every question was decided." : "Some questions are undecided.",
                        verdict.is_complete ? "" : "at least ", verdict.lines.reached,
                        count_of(verdict.lines.total, "line"), verdict.options.reached,
                        count_of(verdict.options.total, "option"), assumptions_as_text(verdict.assumptions));
    };
    // It takes a compile to settle which of the search's findings are shown, by plotc.toml and `allow` comments.
    Project project = checked.compilation.project;
    project.checks_translations = false;
    Compilation again = compile(std::move(project), {Phase::Verify, run});

    std::set<std::tuple<Rule, Span, std::string_view>> known;
    for (const Finding& finding : checked.compilation.findings) {
        known.emplace(finding.diagnostic.rule, finding.diagnostic.span, finding.diagnostic.message);
    }
    for (Finding& finding : again.findings) {
        Diagnostic& found = finding.diagnostic;
        if (known.contains({found.rule, found.span, found.message})) {
            continue;
        }
        proved.proofs.push_back({{found, finding.severity}});
        if (const auto steps = playthroughs.find({found.rule, found.span}); steps != playthroughs.end()) {
            found.help += (found.help.empty() ? "to see it:\n" : "\nto see it:\n") + steps->second.words;
            proved.proofs.back().witness = steps->second.witness;
        }
        proved.findings.push_back({std::move(found), finding.severity});
    }
    locate(checked.compilation.project.sources, proved.findings);
    return proved;
}

} // namespace plotc::lsp
