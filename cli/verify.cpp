#include "verify/verify.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "output.hpp"
#include "project/assets.hpp"
#include "project_options.hpp"
#include "report/assumptions_text.hpp"
#include "report/witness_text.hpp"
#include "report_options.hpp"
#include "search_options.hpp"
#include "sema/typed_link.hpp"

#include <deque>
#include <fmt/core.h>

namespace plotc::cli {
namespace {

struct VerifyOptions {
    ProjectOptions project;
    ReportOptions reporting;
    SearchOptions search;
    std::optional<std::string> reach;
};

/// One project, with its verdict unless it has errors.
struct Verified {
    Compilation compilation;
    std::optional<verify::Verdict> verdict;
};

Verified verify_project(const Request& request, const VerifyOptions& options) {
    verify::Settings settings = options.search.settings();
    std::optional<verify::Verdict> verdict;
    const auto run = [&](const Compilation& compilation, Diagnostics& diagnostics) {
        if (options.reach) {
            settings.reach = find_named_link(compilation.story.bundle, *options.reach);
        }
        verdict = verify::verify_story(compilation.project.sources, compilation.story, settings, diagnostics);
    };
    Compilation compilation = compile(open(request), {Phase::Verify, run});
    return {std::move(compilation), std::move(verdict)};
}

class VerifyReport {
  public:
    VerifyReport(const VerifyOptions& options, std::deque<Verified>& projects)
        : options_(options), projects_(projects) {
        for (Verified& project : projects) {
            append(findings_, std::move(project.compilation.findings));
            is_complete_ &= project.verdict && project.verdict->is_complete;
            if (project.verdict) {
                gather(project.compilation, *project.verdict);
            }
        }
        sort_findings(findings_);
    }

    Status show() {
        const bool is_pretty = options_.reporting.format == "pretty";
        Status status = Status::Clean;
        if (is_pretty) {
            options_.reporting.apply_baseline(findings_);
            print(proofs_.as_text(findings_));
            status = options_.reporting.status_of(findings_);
        } else {
            status = options_.reporting.report(
                findings_, {[&](JsonWriter& json, std::size_t index) { proofs_.write(json, findings_[index]); },
                            [&](JsonWriter& json) { write_summary(json); }});
        }
        const Verified& first = projects_.front();
        if (options_.reporting.format != "json" && (is_pretty || log_level() != LogLevel::Quiet)) {
            flush_output();
            (is_pretty ? print
                       : print_aside)(summary_as_text() + (options_.reach && first.verdict ? way_as_text() : ""));
        }
        return options_.reach && first.verdict && !first.verdict->way ? Status::Findings : status;
    }

  private:
    struct Unreached {
        bool is_line = false;
        std::string id;
        Location location;
    };

    void gather(const Compilation& compilation, const verify::Verdict& verdict) {
        const Bundle& bundle = compilation.story.bundle;
        for (const verify::Verdict::Proof& proof : verdict.proofs) {
            proofs_.add(compilation, proof.rule, proof.span, proof.witness);
        }
        lines_ = {lines_.reached + verdict.lines.reached, lines_.total + verdict.lines.total};
        choices_ = {choices_.reached + verdict.options.reached, choices_.total + verdict.options.total};
        states_ += verdict.states;
        for (const Entry& entry : bundle.entries) {
            entries_.push_back(bundle.spell(entry.link));
        }
        for (const auto& [assumption, names] : verdict.assumptions) {
            append(assumptions_[assumption], std::vector(names));
        }
        gather_unreached(compilation, verdict);
        for (const verify::Ending& ending : verdict.endings) {
            (ending.is_reached ? endings_ : missed_)
                .push_back(bundle.spell(Link{InstanceId{raw(bundle.nodes[ending.node].graph)}, ending.node}));
        }
    }

    void gather_unreached(const Compilation& compilation, const verify::Verdict& verdict) {
        std::vector<Span> spans;
        spans.reserve(verdict.unreached.size());
        for (const StepId step : verdict.unreached) {
            spans.push_back(written_span(compilation.project, compilation.story.steps[step].span));
        }
        const std::vector<Location> locations = locate(compilation.project.sources, spans);
        for (std::size_t i = 0; i < spans.size(); ++i) {
            const Bundle& bundle = compilation.story.bundle;
            const Step& step = bundle.steps[verdict.unreached[i]];
            unreached_.push_back(
                {step.action == Action::Line, step.id.exists() ? bundle.spell(step.id) : "", locations[i]});
        }
    }

    std::string summary_as_text() const {
        if (std::ranges::any_of(projects_,
                                [](const Verified& one) { return one.compilation.project.host.has_yarn_1(); })) {
            return "a story in Yarn 1 is not searched\n";
        }
        if (std::ranges::any_of(projects_, [](const Verified& project) { return !project.verdict; })) {
            return "a story with errors is not searched: mend those first\n";
        }
        if (std::ranges::all_of(projects_, [](const Verified& project) { return project.compilation.asts.empty(); })) {
            return "there is no story here to search, so only the cameras were checked\n";
        }
        const auto share = [](verify::Share part, std::string_view noun) {
            return fmt::format("{} of {} ({}%)", part.reached, count_of(part.total, noun),
                               part.total == 0 ? 100 : part.reached * 100 / part.total);
        };
        std::string text = "entries: " + (entries_.empty() ? "none" : printable(list_names(entries_))) + "\n" +
                           assumptions_as_text(assumptions_);
        text += fmt::format("playthroughs reach {}{} and {}\n", is_complete_ ? "" : "at least ", share(lines_, "line"),
                            share(choices_, "option"));
        text += "endings reached: " + (endings_.empty() ? "none" : printable(list_names(endings_))) + "\n";
        if (!missed_.empty()) {
            text += "endings not reached: " + printable(list_names(missed_)) + "\n";
        }
        return text + (!is_complete_       ? "some questions are undecided\n"
                       : findings_.empty() ? "every question was decided, and there are no problems\n"
                                           : "every question was decided\n");
    }

    std::string way_as_text() const {
        const Verified& project = projects_.front();
        const std::string name = printable(*options_.reach);
        if (project.verdict->way) {
            return fmt::format("a way to `{}`:\n", name) +
                   steps_as_text(project.compilation.story.bundle, *project.verdict->way, SIZE_MAX);
        }
        return project.verdict->is_way_decided ? fmt::format("no playthrough reaches `{}`\n", name)
                                               : fmt::format("no way to `{}` was found, but there may be one\n", name);
    }

    void write_summary(JsonWriter& json) const {
        const auto write_share = [&](std::string_view key, verify::Share part) {
            json.key(key).begin_object().key("reached").number(static_cast<std::int64_t>(part.reached));
            json.key("total").number(static_cast<std::int64_t>(part.total)).end();
        };
        json.key("complete").boolean(is_complete_).key("summary").begin_object(JsonWriter::Lines);
        write_share("lines", lines_);
        write_share("options", choices_);
        json.key("endings").begin_object().key("reached").strings(endings_).key("not_reached").strings(missed_).end();
        json.key("states").number(static_cast<std::int64_t>(states_)).end();
        write_assumptions(json.key("entries").strings(entries_).key("assumptions"), assumptions_);
        json.key("unreached").begin_array(JsonWriter::Lines);
        for (const auto& [is_line, id, location] : unreached_) {
            json.begin_object().key("kind").string(is_line ? "line" : "option").key("file").string(location.file);
            json.key("line").number(location.line).key("column").number(location.column).key("id");
            (id.empty() ? json.null() : json.string(id)).end();
        }
        json.end();
        if (const Verified& project = projects_.front(); options_.reach && project.verdict) {
            json.key("reach").begin_object().key("link").string(*options_.reach).key("reachable");
            if (project.verdict->way) {
                verify::write_witness(json.boolean(true).key("witness"), project.compilation.story.bundle,
                                      *project.verdict->way);
            } else {
                json.literal(project.verdict->is_way_decided ? "false" : "null");
            }
            json.end();
        }
    }

    const VerifyOptions& options_;
    const std::deque<Verified>& projects_;
    std::vector<Finding> findings_;
    Proofs proofs_;
    bool is_complete_ = true;
    verify::Share lines_;
    verify::Share choices_;
    std::vector<std::string> entries_;
    verify::Assumptions assumptions_;
    std::vector<Unreached> unreached_;
    std::vector<std::string> endings_;
    std::vector<std::string> missed_;
    std::uint64_t states_ = 0;
};

Status run_verify(const VerifyOptions& options) {
    const std::vector<Request> requests = split_by_project(options.project.request());
    if (options.reach && requests.size() > 1) {
        throw Failure("--reach works on one project, and these paths lie in several", "name the paths of one of them");
    }
    std::deque<Verified> projects;
    for (const Request& request : requests) {
        projects.push_back(verify_project(request, options));
    }
    return VerifyReport(options, projects).show();
}

} // namespace

Verb verify_verb() {
    const auto options = std::make_shared<VerifyOptions>();
    options->project.checks_game = true;
    return {"verify",
            "Search every playthrough for dead branches, empty menus, soft-locks and faults",
            {"plotc verify story  Prove that no player can get stuck, or show how one can.",
             "plotc verify story --reach inn.cellar  Print a way to that node."},
            options->project.describe(options->reporting.describe(
                options->search.describe(
                    {{"--reach", &options->reach, "LINK", "Print a way to `graph`, `graph.node` or a Yarn title"}}),
                options->project.alternation)),
            [options] {
                return options->reporting.run([&] { return run_verify(*options); },
                                              {{}, [](JsonWriter& json) { json.key("complete").boolean(false); }});
            }};
}

} // namespace plotc::cli
