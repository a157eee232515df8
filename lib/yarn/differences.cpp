// What plotc accepts, and Yarn Spinner refuses or plays otherwise.
#include "base/scan.hpp"
#include "base/unicode.hpp"
#include "yarn/coder.hpp"
#include "yarn/standard_functions.hpp"

#include <cmath>
#include <fmt/core.h>

namespace plotc::yarn {
namespace {

/// Where the Unity project does not say, the project file tells which versions could have written it.
SpinnerVersion version_of(const Host& host) {
    return host.version.value_or(host.project_version == 1   ? SpinnerVersion{2, 2}
                                 : host.project_version == 2 ? SpinnerVersion{2, 5}
                                                             : SpinnerVersion{3, 2});
}

bool is_title_of_version_3(std::string_view title) {
    const auto is_allowed = [](char32_t c) { return c < 0x80 ? is_name_part(c) : c < 0x2010 || c > 0x2027; };
    return !is_digit(first_point(title).value) && take_while(title, is_allowed) == title;
}

class DifferenceFinder {
  public:
    explicit DifferenceFinder(Program& program) : program_(program), version_(version_of(program.host)) {}

    void run() {
        for (const Unit& unit : program_.units) {
            unit_ = &unit;
            for (const NodeSyntax& node : unit.script.nodes) {
                check_headers(node);
            }
            for (const Statement& statement : unit.script.statements) {
                check_statement(statement);
                find_visits(statement.condition, true);
                find_visits(statement.terms, true);
            }
            for (const Slice fence : unit.script.long_fences) {
                const bool is_end = unit.view(fence).front() == '=';
                warn(fence,
                     is_end ? "Yarn Spinner refuses more than three `=` here"
                            : "Yarn Spinner shows the extra `-` as a line",
                     is_end ? "write `===`" : "write `---`")
                    .with_fix(fence, is_end ? "===" : "---");
            }
        }
        check_visits();
    }

  private:
    using Is = Statement::Is;

    struct Question {
        const Unit* unit;
        Slice slice;
        std::optional<std::string> title; ///< Nothing if it is computed.
    };

    Diagnostic& warn(Slice slice, std::string message, std::string help) {
        return program_.report(Rule::YarnDifference, unit_->span(slice), std::move(message)).with_help(std::move(help));
    }

    bool is_at_least(int first, int second) const { return version_ >= SpinnerVersion{first, second}; }

    void require_version_3(Slice slice, std::string_view feature) {
        if (program_.host.version && !is_at_least(3, 0)) {
            warn(slice,
                 fmt::format("this game has Yarn Spinner {}.{}, which has no {}", version_.first, version_.second,
                             feature),
                 "write it another way, or update the game to Yarn Spinner 3");
        } else if (program_.host.project_version == 1 || program_.host.project_version == 2) {
            warn(slice, fmt::format("Yarn Spinner has no {} in a project of version 2", feature),
                 "with Yarn Spinner 3, write `\"projectFileVersion\": 3` in the .yarnproject; or write this another "
                 "way");
        }
    }

    /// Yarn Spinner 3 allows these in a project of any version.
    void require_spinner_3(Slice slice, std::string_view feature) {
        if (program_.host.version && !is_at_least(3, 0)) {
            require_version_3(slice, feature);
        }
    }

    void check_headers(const NodeSyntax& node) {
        if (is_at_least(3, 0) && !node.broken && !is_title_of_version_3(unit_->view(node.title))) {
            warn(node.title, "Yarn Spinner 3 refuses this title",
                 "use only letters, digits and `_`, and do not start with a digit");
        }
        for (const Header& header : node.headers.of(unit_->script.headers)) {
            const std::string_view key = unit_->view(header.key);
            const std::string_view whole = unit_->view(header.value);
            const std::string_view value = trim(whole.substr(0, whole.find("//")));
            if (key == "tracking" && value == "always") {
                tracked_.add(unit_->view(node.title));
            } else if (is_at_least(3, 2) && value.size() > 1 && value.find('/') != std::string_view::npos) {
                warn(header.value, "Yarn Spinner 3.2 refuses a `/` in a header", "use another sign, such as `-`");
            } else if (is_at_least(3, 2) && key == "subtitle" && value.find_first_of(" \t") != std::string_view::npos) {
                warn(header.value, "Yarn Spinner 3.2 refuses a space in a subtitle", "write `_` in its place");
            }
        }
        bool has_once = false;
        for (const When& when : node.whens.of(unit_->script.whens)) {
            require_spinner_3(when.text, "`when:`");
            if (when.once && std::exchange(has_once, true)) {
                warn(when.text, "Yarn Spinner refuses a second `when: once` on one node",
                     "keep `once` in only one of them");
            }
            find_visits(when.condition, false);
        }
    }

    void check_statement(const Statement& statement) {
        if (statement.is_unread) {
            return;
        }
        if (statement.once) {
            require_version_3(statement.guard_text.empty() ? statement.whole : statement.guard_text, "`once`");
        }
        if (!statement.tags.empty()) {
            check_tags(statement);
        }
        if (statement.is_prose() && is_at_least(3, 2)) {
            check_quote(statement);
        }
        const std::string_view whole = unit_->view(statement.whole);
        if (statement.is == Is::Item || statement.is == Is::Enum) {
            require_version_3(statement.whole, statement.is == Is::Item ? "line groups" : "enums");
        } else if (statement.is == Is::Jump || statement.is == Is::Detour) {
            check_link(statement);
        } else if (statement.is == Is::Declare || statement.is == Is::Set) {
            check_variable(statement);
        } else if (statement.is == Is::Case) {
            const std::optional<Value> value =
                statement.terms.empty() ? std::nullopt : literal_of(*unit_, statement.terms);
            if (const float* number = value ? std::get_if<float>(&*value) : nullptr;
                number != nullptr && *number != std::trunc(*number)) {
                warn(statement.whole, "Yarn Spinner refuses a case whose value is a fraction",
                     "give it a whole number");
            }
        } else if (statement.is == Is::Stop && !whole.ends_with("stop>>")) {
            warn(statement.whole, "with a space after `stop`, Yarn Spinner hands this to the game as a command",
                 "write `<<stop>>`")
                .with_fix(statement.whole, "<<stop>>");
        } else if (statement.is == Is::Command &&
                   take_while(unit_->view(statement.text), [](char32_t c) { return !is_blank(c); }) == "local") {
            warn(statement.text, "Yarn Spinner keeps the word `local` for itself, and refuses this",
                 "give the command another name");
        }
    }

    void check_tags(const Statement& statement) {
        const Slice first = unit_->script.tags[statement.tags.begin];
        const Slice tag{first.begin - 1, first.end};
        if (!statement.is_prose()) {
            warn(tag, "Yarn Spinner refuses a tag after a command", "take it out, or make it a comment with `//`");
        } else if (!statement.guard_text.empty() && tag.begin < statement.guard_text.begin) {
            warn(tag, "Yarn Spinner refuses a tag before a condition", "move it to the end of the line");
        }
    }

    /// Yarn Spinner puts all that comes before the first colon between quotes, in a marker for the speaker.
    void check_quote(const Statement& line) {
        const std::string_view text = unit_->view(line.text);
        const char* const end = text.data() + text.size();
        if (const char* stop = find_any<'"', ':'>(text.data(), end);
            stop == end || (*stop == ':' && line.terms.empty() && stop[-1] != '\\') || text.starts_with("[character")) {
            return;
        }
        const std::vector<Hole> holes = holes_in(*unit_, line.terms, line.text);
        std::size_t next_hole = 0;
        bool has_quote = false;
        for (std::uint32_t at = line.text.begin; at < line.text.end; ++at) {
            const char c = unit_->file.text[at];
            has_quote |= c == '"';
            if (next_hole < holes.size() && holes[next_hole].slice.begin == at) {
                at = holes[next_hole++].slice.end - 1;
            } else if (c == '\\') {
                ++at;
            } else if (c == ':') {
                if (has_quote) {
                    warn({line.text.begin, at + 1},
                         "Yarn Spinner 3.2 garbles a line that has a `\"` before its first colon",
                         "if this is no speaker's name, write `\\:` for the colon; or use curly quotes");
                }
                return;
            }
        }
    }

    void check_link(const Statement& link) {
        if (link.is == Is::Detour) {
            require_spinner_3(link.whole, "`detour`");
        }
        const NodeId* target = link.name.empty() ? nullptr : program_.titles().find(unit_->view(link.name));
        if (target == nullptr || !is_at_least(3, 0)) {
            return;
        }
        if (const NodeFacts& node = program_[*target];
            node.members.empty() && node.syntax->statements.empty() && !node.syntax->broken) {
            warn(link.name,
                 fmt::format("`{}` is empty, so Yarn Spinner 3 leaves it out and stops with an error here",
                             unit_->view(link.name)),
                 "put something in it, such as `<<stop>>`; a comment is not enough")
                .with_note(program_.story.declared_at(*target), "it is here");
        }
    }

    void check_variable(const Statement& statement) {
        const VariableId* id = program_.story.names.variables.find(unit_->view(statement.name).substr(1));
        const VariableUse* use = id != nullptr ? &program_.variables[*id] : nullptr;
        if (use == nullptr || use->declaration == nullptr || use->declaration->terms.empty()) {
            return;
        }
        const Statement& declaration = *use->declaration;
        const bool is_formula = program_.bundle.variables[*id].storage == Storage::Let;
        const Slice value = use->unit->script.terms[declaration.terms.begin].slice;
        const bool is_in_brackets =
            use->unit->view({declaration.name.end, value.begin}).find('(') != std::string_view::npos;
        if (&statement == &declaration && (is_formula || is_in_brackets)) {
            require_version_3(statement.whole, "smart variables");
        } else if (statement.is == Is::Set && is_in_brackets && !is_formula) {
            warn(statement.name,
                 "Yarn Spinner takes a value in brackets for a formula, and refuses to set this variable",
                 "take the brackets out of its declaration")
                .with_note(use->unit->span(declaration.whole), "it is declared here");
        }
    }

    /// Yarn Spinner counts visits only to the nodes that it sees asked about in a body, outside any other call.
    void find_visits(Range terms, bool is_in_body) {
        std::uint32_t outer_call = std::numeric_limits<std::uint32_t>::max(); // Where the last outermost call starts.
        for (std::uint32_t index = terms.end; index-- > terms.begin;) {
            const Term& term = unit_->script.terms[index];
            if (term.is != Term::Is::Call) {
                continue;
            }
            const bool is_nested = term.slice.begin > outer_call;
            outer_call = std::min(outer_call, term.slice.begin);
            const Meaning& meaning = unit_->meanings[index];
            if (!meaning.is_standard || standard_functions.at(meaning.target).op != YarnOp::Visits ||
                term.arguments != 1) {
                continue;
            }
            const Term& argument = unit_->script.terms[index - 1];
            const std::optional<std::string> title =
                argument.is == Term::Is::String ? std::optional(unquote(unit_->view(argument.slice))) : std::nullopt;
            if (title && is_in_body && !is_nested) {
                tracked_.add(*title);
            } else {
                questions_.push_back({unit_, term.slice, title});
            }
        }
    }

    void check_visits() {
        // Before Yarn Spinner had these functions, each game wrote its own.
        const std::vector<Definition>& own = program_.host.defined.functions;
        if (!is_at_least(2, 2) || std::ranges::count(own, "visited", &Definition::name) > 0) {
            return;
        }
        for (const auto& [unit, slice, title] : questions_) {
            unit_ = unit;
            const NodeId* node = title ? program_.titles().find(*title) : nullptr;
            if (node != nullptr && !tracked_.contains(*title) && !program_[*node].is_untracked) {
                warn(slice,
                     fmt::format("Yarn Spinner does not count visits to `{}`, so there this never finds one", *title),
                     fmt::format("give `{}` the header `tracking: always`", *title))
                    .with_note(program_.story.declared_at(*node), "it is here");
            } else if (!title && tracked_.size() == 0) {
                warn(slice, "Yarn Spinner counts visits to no node of this story, so there this never finds one",
                     "give each node that this may ask about the header `tracking: always`");
            }
        }
    }

    Program& program_;
    const SpinnerVersion version_;
    const Unit* unit_ = nullptr;
    NameSet tracked_;
    std::vector<Question> questions_;
};

} // namespace

void find_differences(Program& program) { DifferenceFinder(program).run(); }

} // namespace plotc::yarn
