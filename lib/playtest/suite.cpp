#include "playtest/suite.hpp"

#include "base/unicode.hpp"
#include "playtest/matching.hpp"
#include "playtest/story_view.hpp"
#include "playtest/test_file.hpp"
#include "sema/compiler.hpp"
#include "sema/links.hpp"

#include <charconv>
#include <fmt/core.h>

namespace plotc::playtest {
namespace {

class TestCompiler {
  public:
    TestCompiler(Analysis& analysis, StoryView& view, const TestFile& file, Fragment& out)
        : view_(view), file_(file), out_(out), scope_(analysis, file.ast, out), bundle_(scope_.bundle) {}

    /// Adds the steps that `seen()` asks about to `watched`.
    void add_to(std::vector<Test>& tests, std::vector<StepId>& watched) {
        const auto size = static_cast<std::uint32_t>(scope_.file.text.size());
        const std::size_t first_diagnostic = out_.diagnostics.size();
        for (const WrittenStep& written : file_.steps) {
            if (written.does == Does::Test) {
                if (&written != file_.steps.data()) {
                    tests.back().extent.end = written.line.begin;
                }
                tests.push_back({unescape(scope_.view(written.subject)),
                                 scope_.span(written.line),
                                 {written.line.begin, size + 1}});
                started_ = view_.only_graph();
            } else if (!written.is_broken) {
                tests.back().steps.push_back(compile(written));
            }
        }
        explain_yarn_habits(first_diagnostic);
        for (const SeenUse& use : std::exchange(out_.seen, {})) {
            if (const std::optional<StepId> step = view_.find_step(scope_, use.span.slice())) {
                out_.code[raw(use.instruction) - raw(out_.first_code)].a = raw(watched.emplace_back(*step));
            }
        }
    }

  private:
    void explain_yarn_habits(std::size_t first_diagnostic) {
        for (Diagnostic& diagnostic : std::span(out_.diagnostics).subspan(first_diagnostic)) {
            if (const std::string_view name = scope_.view(diagnostic.span.slice());
                diagnostic.rule == Rule::UnknownName && (name == "visited" || name == "visited_count")) {
                diagnostic.with_help("a test counts visits as a .dlg script does: write `visits(Title) > 0`");
            }
        }
    }

    TestStep compile(const WrittenStep& written) {
        TestStep step{written.does, written.by, scope_.span(written.line)};
        // A claim is about the whole story, whatever its test has started.
        scope_.graph = is_claim(step.does) ? view_.only_graph() : started_;
        switch (step.does) {
        case Does::Seed: read_seed(written.subject, step); break;
        case Does::Set: compile_setting(written, step); break;
        case Does::Start: compile_start(written, step); break;
        case Does::See:
        case Does::Choose:
        case Does::Offer:
        case Does::NoOffer: find_subject(written, step); break;
        case Does::Expect:
        case Does::Always: compile_condition(written, step); break;
        case Does::End:
        case Does::CanReach:
        case Does::CanAlwaysReach:
        case Does::NeverReach: step.link = written.subject.empty() ? Link{} : find_place(written.subject); break;
        case Does::Nothing:
        case Does::Test: break;
        }
        return step;
    }

    void read_seed(Slice slice, TestStep& step) const {
        const std::string_view digits = scope_.view(slice);
        if (std::from_chars(digits.data(), digits.data() + digits.size(), step.seed).ec != std::errc()) {
            scope_.report(Rule::OutOfRange, slice, "this seed is too large").with_help("write at most 19 digits");
        }
    }

    void find_subject(const WrittenStep& written, TestStep& step) {
        if (step.by == By::Id) {
            const std::optional<StepId> found = view_.find_step(scope_, written.subject);
            step.text = found ? bundle_.spell(bundle_.steps[*found].id) : "";
        } else if (step.by == By::Command) {
            step.text = view_.find_command(scope_, written.subject).value_or("");
            step.arguments = scope_.view(written.arguments);
        } else {
            step.text = comparable(unescape(scope_.view(written.subject), true));
        }
    }

    /// With no `wanted`, a value of any type will do.
    void compile_value(Range terms, std::optional<Wanted> wanted) {
        Compiler compiler(scope_);
        const bool wants_link = wanted && wanted->type.kind == Kind::Link;
        for (const Term& term : terms.of(file_.ast.terms)) {
            if (term.is == Term::Is::Order) {
                scope_.report(Rule::Syntax, term.slice, "text in a test cannot take turns")
                    .with_help("write the one text that you mean");
                return;
            }
            if (const GraphId owner = term.is == Term::Is::Word || (term.is == Term::Is::Name && wants_link)
                                          ? view_.only_owner_of(scope_.view(term.slice))
                                          : none<GraphId>;
                owner != none<GraphId>) {
                compiler.set_other_graph(owner);
            }
        }
        if (!wanted) {
            compiler.expression(terms);
            return;
        }
        // What a test gives is never translated, so it is a string, as what the game gives is.
        wanted->type.kind = wanted->type.kind == Kind::Text ? Kind::String : wanted->type.kind;
        compiler.expression(terms, *wanted);
    }

    void compile_condition(const WrittenStep& written, TestStep& step) {
        const std::size_t first = out_.code.size();
        step.code = out_.next_code();
        compile_value(file_.operands[written.operands.begin], Wanted{{Kind::Bool}});
        out_.finish_code(step.code);
        if (step.does == Does::Expect) {
            add_probes({out_.code.begin() + static_cast<std::ptrdiff_t>(first), out_.code.end()}, step);
        }
    }

    void add_probes(const std::vector<Instruction>& code, TestStep& step) {
        const auto add = [&](std::string name, std::span<const Instruction> reads) {
            if (std::ranges::find(step.probes, name, &Probe::name) == step.probes.end()) {
                const CodeId start = out_.next_code();
                out_.code.insert(out_.code.end(), reads.begin(), reads.end());
                step.probes.push_back({std::move(name), out_.finish_code(start)});
            }
        };
        constexpr std::size_t most_probes = 12;
        for (std::size_t i = 0; i < code.size() && step.probes.size() < most_probes; ++i) {
            const InstanceId instance{code[i].b};
            if (code[i].op == Op::Get) {
                add((instance == none<InstanceId> ? "" : bundle_.instances[instance].name + ".") +
                        bundle_.variables[VariableId{code[i].a}].name,
                    std::span(code).subspan(i, 1));
            } else if (code[i].op == Op::Link && code[i + 1].op == Op::Visits) {
                add(fmt::format("visits({})", bundle_.spell(Link{instance, NodeId{code[i].a}})),
                    std::span(code).subspan(i, 2));
            }
        }
    }

    const VariableId* find_stored(Slice written, TestStep& step) {
        const DottedName parts = split_at_dot(scope_.file, written);
        const InstanceId* owner = parts.owner.empty() ? nullptr : scope_.names.instances.find(scope_.view(parts.owner));
        const GraphId graph = owner != nullptr ? bundle_.instances[*owner].graph : none<GraphId>;
        const VariableId* found = parts.owner.empty() ? scope_.find_variable(scope_.view(written))
                                  : graph != none<GraphId>
                                      ? scope_.names.graphs[graph].variables.find(scope_.view(parts.name))
                                      : nullptr;
        if (found != nullptr && owner != nullptr) {
            scope_.refer(Symbol::Is::Instance, *owner, parts.owner);
            step.link.instance = *owner;
        }
        if (found != nullptr) {
            scope_.refer(Symbol::Is::Variable, *found, parts.name, NameRole::Writes);
        }
        return found;
    }

    void report_unknown_setting(Slice written) const {
        const std::string_view name = scope_.view(written);
        const auto variable = scope_.names.variables.nearest(name);
        const auto function = scope_.names.functions.nearest(name);
        scope_.report(Rule::UnknownName, written, fmt::format("no variable or function is named `{}`", name))
            .with_help(variable   ? did_you_mean(variable->name)
                       : function ? did_you_mean(function->name)
                                  : "name a `var`, an `extern` or a `function`, or a local as in `chest.opened`");
    }

    void compile_setting(const WrittenStep& written, TestStep& step) {
        const std::string_view name = scope_.view(written.subject);
        std::optional<Wanted> wanted;
        if (const VariableId* variable = find_stored(written.subject, step)) {
            const Variable& row = bundle_.variables[step.variable = *variable];
            if (row.storage == Storage::Let || row.storage == Storage::Param) {
                scope_.report(Rule::ReadOnly, written.subject, fmt::format("`{}` cannot be set", name))
                    .with_help(row.storage == Storage::Let ? "it is computed; set what it is computed from"
                                                           : "it is a param; start an instance that has the value");
                return;
            }
            wanted = {row.type, name};
        } else if (const FunctionId* function = scope_.names.functions.find(name)) {
            scope_.refer(Symbol::Is::Function, step.function = *function, written.subject, NameRole::Writes);
            if (!view_.gives_anything(*function)) {
                wanted = {bundle_.functions[*function].result, name};
            }
        } else {
            report_unknown_setting(written.subject);
            return;
        }
        step.code = out_.next_code();
        compile_value(file_.operands[written.operands.begin], wanted);
        out_.finish_code(step.code);
    }

    /// A graph with a param that has no default runs only as its instances, so nothing could be true of it itself.
    Link find_place(Slice written) const {
        const Link link = view_.find_place(scope_, written).value_or(Link{});
        if (!link.is_place() || raw(link.instance) >= bundle_.graphs.size()) {
            return link;
        }
        for (const VariableId id : scope_.names.graphs[bundle_.nodes[link.node].graph].variables.values()) {
            if (const Declaration& syntax = *scope_.analysis.variables[id].declared.syntax;
                syntax.value_text.empty() && !syntax.broken) {
                scope_
                    .report(Rule::OverrideMissing, written,
                            fmt::format("`{}` never runs itself, because its param `{}` has no default",
                                        bundle_.instances[link.instance].name, bundle_.variables[id].name))
                    .with_help("name one of its instances");
                break;
            }
        }
        return link;
    }

    void compile_start(const WrittenStep& written, TestStep& step) {
        step.link = find_place(written.subject);
        if (!step.link.is_place()) {
            return;
        }
        const Node& node = bundle_.nodes[step.link.node];
        const std::size_t given = written.operands.size();
        const std::size_t least = scope_.analysis.required_among(node.parameters);
        const std::size_t most = node.parameters.size();
        if (const std::string_view name = scope_.view(written.subject); given < least || given > most) {
            scope_
                .report(Rule::ArgumentCount, written.subject,
                        fmt::format("`{}` takes {}{}, but has {}", name,
                                    least == most ? "" : fmt::format("{} to ", least), count_of(most, "argument"),
                                    given))
                .with_help(most == 0 ? "leave out the brackets" : usage_of(bundle_, name, node.parameters));
        } else {
            step.code = out_.next_code();
            for (std::uint32_t i = 0; i < given; ++i) {
                const OwnParameter& parameter = bundle_.parameters[following(node.parameters.first, i)];
                compile_value(file_.operands[written.operands.begin + i], Wanted{parameter.type, parameter.name});
            }
            out_.finish_code(step.code);
        }
        started_ = bundle_.is_yarn(node.graph) ? view_.only_graph() : node.graph;
    }

    StoryView& view_;
    const TestFile& file_;
    Fragment& out_;
    Scope scope_;
    const Bundle& bundle_;
    GraphId started_ = none<GraphId>;
};

class TestsFrontEnd final : public FrontEnd {
  public:
    TestsFrontEnd(FrontEnd* scripts, const Project& project, Suite& suite)
        : scripts_(scripts), project_(project), suite_(suite) {}

    void declare_graph(Analysis& analysis) override {
        analysis_ = &analysis;
        if (scripts_ != nullptr) {
            scripts_->declare_graph(analysis);
        }
    }

    void lower() override {
        if (scripts_ != nullptr) {
            scripts_->lower();
        }
        Fragment out = analysis_->new_fragment();
        std::vector<StepId> watched;
        compile_files(out, watched);
        append(suite_.diagnostics, std::exchange(out.diagnostics, {}));
        suite_.references = std::exchange(out.references, {});
        if (project_.tests != TestUse::Run) {
            return;
        }
        // The story gains the code, and nothing that a lint would take for one of its own uses or links.
        out.uses.clear();
        out.likely_targets.clear();
        out.suggested_names.clear();
        analysis_->commit(std::move(out));
        for (const StepId step : watched) {
            analysis_->story.bundle.steps[step].watched = true;
        }
    }

  private:
    void compile_files(Fragment& out, std::vector<StepId>& watched) {
        StoryView view(*analysis_);
        for (const FileId id : project_.files.ids()) {
            if (project_.files[id].is_test) {
                const TestFile file = parse_tests(id, project_.sources[id], suite_.diagnostics);
                TestCompiler(*analysis_, view, file, out).add_to(suite_.tests, watched);
            }
        }
    }

    FrontEnd* scripts_;
    const Project& project_;
    Suite& suite_;
    Analysis* analysis_ = nullptr;
};

} // namespace

std::unique_ptr<FrontEnd> with_tests(FrontEnd* scripts, const Project& project, Suite& suite) {
    return std::make_unique<TestsFrontEnd>(scripts, project, suite);
}

} // namespace plotc::playtest
