#include "yarn/commands.hpp"

#include "base/unicode.hpp"
#include "sema/compiler.hpp"

#include <fmt/core.h>

namespace plotc::yarn {
namespace {

class CommandCompiler {
  public:
    CommandCompiler(const Program& program, const Unit& unit, const Statement& command, Fragment& out)
        : program_(program), unit_(unit), command_(command), out_(out), coder_(program, unit, out, out.diagnostics),
          holes_(holes_in(unit, command.terms, command.text)) {}

    void run(Step& step) {
        const std::size_t first_instruction = out_.code.size();
        const std::size_t first_string = out_.strings.size();
        const CodeId start = out_.next_code();
        const std::string_view name = take_while(unit_.view(command_.text), [](char32_t c) { return !is_blank(c); });
        const KnownCommand* known = program_.commands.find(name);
        if (known != nullptr && known->id != none<CommandId>) {
            out_.references.push_back(
                {Symbol::Is::Command, NameRole::Reads, raw(known->id), unit_.span(unit_.file.slice_of(name))});
        } else if (known == nullptr && name.find('{') == std::string_view::npos) {
            report_unknown(name);
        }
        if (known != nullptr && known->is_checked && compile_arguments(name, *known) && known->id != none<CommandId>) {
            step.subject = raw(known->id);
            step.operands = known->parameters.empty() ? none<CodeId> : out_.finish_code(start);
            return;
        }
        out_.code.resize(first_instruction);
        out_.strings.resize(first_string);
        compile_as_text();
        step.subject = raw(program_.text_command);
        step.operands = out_.finish_code(start);
    }

  private:
    Diagnostic& complain(Rule rule, Slice slice, std::string message) {
        return report(out_.diagnostics, rule, unit_.span(slice), std::move(message));
    }

    void compile_as_text() {
        if (holes_.empty()) {
            coder_.constant(std::string(unit_.view(command_.text)));
            return;
        }
        std::string pattern;
        std::uint32_t at = command_.text.begin;
        for (std::size_t i = 0; i < holes_.size(); at = holes_[i++].slice.end) {
            pattern += fmt::format("{}{{{}}}", literal_pattern(unit_.view({at, holes_[i].slice.begin})), i);
        }
        // The values may have been compiled once already, and what is wrong with them reported.
        Diagnostics repeated;
        Coder(program_, unit_, out_, has_coded_ ? repeated : out_.diagnostics)
            .format(pattern + literal_pattern(unit_.view({at, command_.text.end})), holes_);
    }

    /// The keyword that `name` was meant to be, to judge by what follows it.
    std::string_view meant_keyword(std::string_view name) const {
        static const std::vector<std::string> links{"jump", "detour", "goto"};
        static const std::vector<std::string> assignments{"set", "declare"};
        static const std::vector<std::string> tests{"if", "elseif", "elif", "elsif"};
        const std::string_view rest = trim(unit_.view(command_.text).substr(name.size()));
        const auto nearest = [&](const std::vector<std::string>& words) {
            const std::optional<std::string> found = nearest_name(name, words);
            return found ? std::string_view(*std::ranges::find(words, *found)) : "";
        };
        if (rest.empty() && name.front() == 'E') {
            const std::u32string folded = fold_case(name);
            return folded == U"else" ? "else" : (folded == U"endif" ? "endif" : "");
        }
        if (rest.starts_with('$')) {
            const std::string_view test = nearest(tests);
            if (!test.empty()) {
                return test == "if" ? "if" : "elseif";
            }
            return rest.find('=') != std::string_view::npos || rest.find(" to ") != std::string_view::npos
                       ? nearest(assignments)
                       : "";
        }
        if (name.size() <= links[1].size() + 1 && program_.titles().find(rest) != nullptr) {
            const std::string_view link = nearest(links);
            return link == "goto" ? "jump" : link;
        }
        return "";
    }

    void report_unknown(std::string_view name) {
        const Slice slice = unit_.file.slice_of(name);
        const std::string_view keyword = meant_keyword(name);
        const bool is_error = program_.has_declared_commands && !program_.story.names.excuses(name) &&
                              (is_declarable(name) || !program_.definitions.commands.empty());
        if (is_error) {
            const std::vector<Definition>& in_game = program_.host.defined.commands;
            if (const auto defined = std::ranges::find(in_game, name, &Definition::name); defined != in_game.end()) {
                complain(Rule::UnknownCommand, slice,
                         fmt::format("the project declares its commands, but not `{}`", name))
                    .with_note(defined->span, "the game defines it here")
                    .with_help(
                        "declare it beside the others; `plotc import --commands` drafts the missing declarations");
                return;
            }
            const auto nearest = program_.commands.nearest(name);
            complain(Rule::UnknownCommand, slice, fmt::format("no command is named `{}`", name))
                .with_help(!keyword.empty() ? did_you_mean(keyword)
                           : nearest        ? did_you_mean(out_.suggested_names.emplace_back(nearest->name))
                                     : "if the game has it, declare it beside the others; `plotc import --commands` "
                                       "drafts the missing declarations");
        } else if (!keyword.empty()) {
            complain(Rule::SuspiciousText, slice, fmt::format("Yarn has no `{}`, so this goes to the game", name))
                .with_help(did_you_mean(keyword));
        }
    }

    bool has_right_count(std::string_view name, const KnownCommand& known, std::span<const Word> arguments) {
        const std::size_t most = known.parameters.size();
        const std::size_t least = SignatureFacts{{}, known.defaults}.required();
        if (arguments.size() >= least && (arguments.size() <= most || known.takes_rest)) {
            return true;
        }
        // Yarn fills values in before it splits the words, so one piece of text can be several, or none.
        const auto may_split = [&](const Word& word) {
            return !word.is_quoted && std::ranges::any_of(word.holes, [&](const Hole& hole) {
                return hole.type != TypeId::Number && hole.type != TypeId::Bool && !program_.enum_of(hole.type);
            });
        };
        if (arguments.size() < least && std::ranges::any_of(arguments, may_split)) {
            return false;
        }
        std::vector<std::string> names;
        std::ranges::transform(known.parameters, std::back_inserter(names), &Parameter::name);
        const std::string wanted = known.takes_rest ? "at least " + count_of(least, "value")
                                   : least == most  ? count_of(most, "value")
                                                    : fmt::format("{} to {} values", least, most);
        complain(Rule::ArgumentCount, command_.text,
                 fmt::format("`{}` takes {}, but has {} here", name, wanted, arguments.size()))
            .with_note(known.span, "it is declared here")
            .with_help(names.empty()
                           ? "write its name alone"
                           : fmt::format("give {}{}", list_names(names),
                                         arguments.size() > most ? "; put quotes around text that has spaces" : ""));
        return false;
    }

    bool compile_arguments(std::string_view name, const KnownCommand& known) {
        const std::vector<Word> words = words_of(unit_, command_, holes_);
        const std::span<const Word> arguments = std::span(words).subspan(1);
        if (!has_right_count(name, known, arguments)) {
            return false;
        }
        has_coded_ = true;
        bool is_typed = true;
        for (std::size_t i = 0; i < std::max(arguments.size(), known.parameters.size()); ++i) {
            if (i < arguments.size()) {
                is_typed &=
                    compile_argument(arguments[i], known.parameters[std::min(i, known.parameters.size() - 1)], known);
            } else if (const std::optional<Value>& value = known.defaults[i].value) {
                coder_.constant(*value);
            } else {
                is_typed = false;
            }
        }
        return is_typed;
    }

    bool refuse(const Word& word, const Parameter& parameter, const KnownCommand& known, std::string_view given) {
        const Kind kind = parameter.type.kind;
        const std::string wanted = kind == Kind::Float  ? "a number"
                                   : kind == Kind::Int  ? "a whole number"
                                   : kind == Kind::Bool ? "true or false"
                                                        : plotc::describe(program_.bundle, parameter.type);
        complain(Rule::TypeMismatch, word.slice,
                 fmt::format("`{}` takes {}, but this is {}", parameter.name, wanted, given))
            .with_note(known.span, "the command is declared here")
            .with_help(word.text.starts_with('$')
                           ? fmt::format("to use the variable's value, write `{{{}}}`", word.text)
                           : fmt::format("write {} here, or check the order of the values", wanted));
        return false;
    }

    /// False if it can only be settled in play, or is wrong.
    bool compile_argument(const Word& word, const Parameter& parameter, const KnownCommand& known) {
        const Kind kind = parameter.type.kind;
        if (word.holes.empty()) {
            return kind != Kind::Unknown && compile_literal(word, parameter, known);
        }
        const TypeId given = word.holes.front().type;
        const TypeId wanted = program_.from_bundle(parameter.type);
        const bool is_known = given != TypeId::Mistake && !program_.to_bundle(given).same_as(yarn_anything);
        // Text may spell a number in play. Only a project's own declaration makes that a mistake.
        const bool may_spell_it = given == TypeId::String && !known.span.exists();
        if (word.is_value() && wanted != TypeId::String && wanted != TypeId::Mistake && is_known && !may_spell_it) {
            const bool is_enum = program_.enum_of(wanted).has_value();
            coder_.expression(word.holes.front().terms,
                              is_enum ? Passing::AsItIs : (kind == Kind::Int ? Passing::Whole : Passing::Raw));
            return (is_enum ? given : program_.raw_type(given)) == wanted ||
                   refuse(word, parameter, known, program_.describe(given));
        }
        coder_.format(word.text, word.holes);
        return wanted == TypeId::String;
    }

    bool compile_literal(const Word& word, const Parameter& parameter, const KnownCommand& known) {
        const Kind kind = parameter.type.kind;
        if (kind == Kind::Enum || is_named_kind(kind)) {
            const Scope scope(program_.analysis, unit_.outline, out_);
            return !Compiler(scope).named(word.text, word.slice, parameter.type).failed();
        }
        // Unity's Yarn Spinner also takes a flag's own name for `true`.
        const bool is_flag = kind == Kind::Bool && fold_case(word.text) == fold_case(parameter.name);
        const std::optional<Value> value = is_flag ? true : read_argument(word.text, kind);
        if (!value) {
            return refuse(word, parameter, known, fmt::format("`{}`", word.text));
        }
        try {
            coder_.constant(fit(program_.bundle, *value, parameter.type, parameter.name));
            return true;
        } catch (const Fault& fault) {
            complain(Rule::OutOfRange, word.slice, fault.what())
                .with_note(known.span, "the command is declared here")
                .with_help("write a value within the range, or widen the range");
            return false;
        }
    }

    const Program& program_;
    const Unit& unit_;
    const Statement& command_;
    Fragment& out_;
    Coder coder_;
    const std::vector<Hole> holes_;
    bool has_coded_ = false;
};

} // namespace

void compile_command(const Program& program, const Unit& unit, const Statement& command, Fragment& out, Step& step) {
    CommandCompiler(program, unit, command, out).run(step);
}

} // namespace plotc::yarn
