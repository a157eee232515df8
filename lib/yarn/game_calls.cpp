// The calls of commands and functions that the project does not declare, held to what the game's C# defines.
#include "base/unicode.hpp"
#include "yarn/commands.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc::yarn {
namespace {

/// A value in a call.
struct Given {
    Slice slice;
    std::optional<std::string> text; ///< If it is written out.
    TypeId type = TypeId::Mistake;   ///< If it is computed, or is a function's.
};

struct GameCall {
    const Unit& unit;
    bool is_function = false;
    std::string_view name;
    Slice slice;
    std::vector<Given> values;
    /// Yarn fills values in before it splits a command into words, so text may become several words, or none.
    /// Only the values before the first such text are in `values`, and this counts the words that are sure to follow.
    std::optional<std::size_t> words_after_text;
    TypeId result = TypeId::Mistake;
};

std::string_view describe_kind(Kind kind) {
    return kind == Kind::Int     ? "a whole number"
           : kind == Kind::Float ? "a number"
           : kind == Kind::Bool  ? "true or false"
                                 : "text";
}

/// As .NET's `Convert.ChangeType` would take it.
bool converts(std::string_view text, const DefinedParameter& parameter) {
    if (parameter.kind == Kind::Bool) {
        return read_argument(text, Kind::Bool) || parameter.name.empty() ||
               fold_case(text) == fold_case(parameter.name);
    }
    std::string_view digits = trim(text);
    digits.remove_prefix(digits.starts_with('-') || digits.starts_with('+') ? 1 : 0);
    if (parameter.kind == Kind::Int) {
        return !digits.empty() && take_while(digits, is_digit) == digits;
    }
    std::string plain(digits);
    std::erase(plain, ',');
    return parameter.kind != Kind::Float || plain == "Infinity" || plain == "NaN" ||
           (!plain.starts_with('-') && read_argument(plain + (plain.ends_with('.') ? "0" : ""), Kind::Float));
}

class GameCallChecker {
  public:
    explicit GameCallChecker(Program& program) : program_(program), host_(program.host) {
        for (const bool is_function : {false, true}) {
            for (const Definition& definition : is_function ? host_.defined.functions : host_.defined.commands) {
                auto& [names, lists] = defined_.at(is_function ? 1 : 0);
                const auto [index, is_new] = names.add(definition.name);
                (is_new ? lists.emplace_back() : lists[index]).push_back(&definition);
            }
        }
        for (const Diagnostic& earlier : program.analysis.diagnostics) {
            reported_.emplace(earlier.span.file, earlier.span.begin);
        }
    }

    void run() {
        for (const Unit& unit : program_.units) {
            for (const Statement& statement : unit.script.statements) {
                if (statement.is == Statement::Is::Command) {
                    check_command(unit, statement);
                }
                check_functions(unit, statement.condition);
                check_functions(unit, statement.terms);
            }
            for (const When& when : unit.script.whens) {
                check_functions(unit, when.condition);
            }
        }
    }

  private:
    struct Defined {
        NameSet names;
        std::vector<std::vector<const Definition*>> lists;
    };

    void check_command(const Unit& unit, const Statement& command) {
        const std::vector<Word> words = words_of(unit, command, holes_in(unit, command.terms, command.text));
        if (words.empty() || !words.front().holes.empty() || program_.commands.find(words.front().text) != nullptr) {
            return;
        }
        GameCall call{unit, false, words.front().text, command.text};
        for (const Word& word : std::span(words).subspan(1)) {
            const auto is_text = [&](const Hole& hole) {
                return program_.raw_type(hole.type) != TypeId::Number && hole.type != TypeId::Bool;
            };
            const bool may_split = !word.is_quoted && std::ranges::any_of(word.holes, is_text);
            if (may_split || call.words_after_text) {
                call.words_after_text = call.words_after_text.value_or(0) + (may_split && word.is_value() ? 0 : 1);
            } else if (word.holes.empty()) {
                call.values.push_back({word.slice, word.text});
            } else {
                const bool is_plain = word.is_value() && !is_text(word.holes.front());
                call.values.push_back({word.slice, {}, is_plain ? word.holes.front().type : TypeId::Mistake});
            }
        }
        check(call, words.front().slice);
    }

    void check_functions(const Unit& unit, Range terms) {
        std::vector<Given> stack;
        for (std::uint32_t index = terms.begin; index < terms.end; ++index) {
            const Term& term = unit.script.terms[index];
            const Meaning& meaning = unit.meanings[index];
            const std::span<const Given> operands = std::span(stack).last(std::min(term.operands(), stack.size()));
            Given value{term.slice, {}, meaning.type};
            if (term.is == Term::Is::Call && !meaning.is_standard &&
                !program_.functions[FunctionId{meaning.target}].is_declared) {
                const std::string_view name = called_name(unit.view(term.slice));
                check({unit, true, name, term.slice, {operands.begin(), operands.end()}, {}, meaning.type},
                      unit.file.slice_of(name));
            } else if (term.is == Term::Is::String) {
                value.text = unquote(unit.view(term.slice));
            }
            value.slice.begin =
                std::min(value.slice.begin, operands.empty() ? term.slice.end : operands[0].slice.begin);
            stack.resize(stack.size() - operands.size());
            stack.push_back(std::move(value));
        }
    }

    void check(const GameCall& call, Slice name) {
        const auto& [names, lists] = defined_.at(call.is_function ? 1 : 0);
        if (reported_.contains({call.unit.script.file, name.begin})) {
            return;
        }
        if (const std::optional<std::uint32_t> known = names.find(call.name)) {
            // Different scenes may each give one name a meaning of their own, so any of them will do.
            std::optional<Diagnostic> first;
            for (const Definition* definition : lists[*known]) {
                std::optional<Diagnostic> misfit = find_misfit(call, *definition);
                if (!misfit) {
                    return;
                }
                if (!first) {
                    first = misfit->with_note(definition->span, "the game defines it here");
                }
            }
            program_.analysis.diagnostics.push_back(std::move(*first));
        } else if (call.is_function ? host_.knows_all_functions : host_.knows_all_commands) {
            report_lack(call, name);
        }
    }

    void report_lack(const GameCall& call, Slice name) {
        const Defined& same = defined_.at(call.is_function ? 1 : 0);
        const Defined& other = defined_.at(call.is_function ? 0 : 1);
        Diagnostic& lack = program_.report(
            Rule::GameCommand, call.unit.span(name),
            fmt::format("the game has no {} `{}`", call.is_function ? "function" : "command", call.name));
        if (const std::optional<std::uint32_t> twin = other.names.find(call.name)) {
            lack.with_note(other.lists[*twin].front()->span, "the game defines it here")
                .with_help(
                    call.is_function
                        ? fmt::format("it is a command, and gives no value: write `<<{} ...>>`", call.name)
                        : fmt::format("it is a function: write `{0}(...)` where a value goes, or `<<call {0}(...)>>`",
                                      call.name));
        } else if (const std::optional<std::uint32_t> nearest = same.names.nearest(call.name)) {
            lack.with_note(same.lists[*nearest].front()->span, "the game defines this one")
                .with_help(did_you_mean(same.names[*nearest]));
        } else {
            lack.with_help(fmt::format("ask a programmer to add `[Yarn{}(\"{}\")]` to a method, or take this out",
                                       call.is_function ? "Function" : "Command", call.name));
        }
    }

    static std::string usage_of(const GameCall& call, const Definition& definition) {
        std::string usage;
        for (const DefinedParameter& parameter : definition.parameters) {
            const std::string word = parameter.name.empty() ? "value" : parameter.name;
            usage += usage.empty() || !call.is_function ? "" : ",";
            usage += usage.empty() && call.is_function ? "" : " ";
            usage += parameter.takes_rest ? word + "..."
                                          : (parameter.default_value && !definition.is_vague ? "[" + word + "]" : word);
        }
        usage =
            call.is_function ? fmt::format("`{}({})`", call.name, usage) : fmt::format("`<<{}{}>>`", call.name, usage);
        return definition.takes_object
                   ? fmt::format("its method is not static, so its first word is the name of the GameObject to run it "
                                 "on: {}",
                                 usage)
                   : "write it as " + usage;
    }

    std::optional<Diagnostic> find_misfit(const GameCall& call, const Definition& definition) const {
        const std::vector<DefinedParameter>& parameters = definition.parameters;
        const bool takes_rest = !parameters.empty() && parameters.back().takes_rest;
        const auto least = static_cast<std::size_t>(std::ranges::count_if(
            parameters, [](const DefinedParameter& one) { return !one.default_value && !one.takes_rest; }));
        const std::size_t count = call.values.size() + call.words_after_text.value_or(0);
        const auto misfit = [&](Slice slice, std::string message, std::string help) {
            return Diagnostic{Rule::GameCommand, call.unit.span(slice), std::move(message), std::move(help)};
        };
        if ((count < least && !call.words_after_text) || (count > parameters.size() && !takes_rest)) {
            const std::string wanted = takes_rest                   ? "at least " + count_of(least, "value")
                                       : least == parameters.size() ? count_of(least, "value")
                                       : definition.is_vague        ? "at most " + count_of(parameters.size(), "value")
                                                             : fmt::format("{} to {} values", least, parameters.size());
            const bool may_need_quotes = count > least && !call.is_function && !parameters.empty();
            return misfit(
                call.slice, fmt::format("the game's `{}` takes {}, but has {} here", call.name, wanted, count),
                usage_of(call, definition) + (may_need_quotes ? "; put quotes around text that has spaces" : ""));
        }
        for (std::size_t i = 0; i < call.values.size(); ++i) {
            const Given& given = call.values[i];
            const DefinedParameter& parameter = parameters[std::min(i, parameters.size() - 1)];
            if (!fits(given, parameter, !call.is_function || definition.converts_values, call.is_function)) {
                const bool lacks_braces = !call.is_function && given.text && given.text->starts_with('$');
                return misfit(given.slice,
                              fmt::format("the game's `{}` takes {}{}, but this is {}", call.name,
                                          describe_kind(parameter.kind),
                                          parameter.name.empty() ? " here" : " for `" + parameter.name + "`",
                                          given.text && !call.is_function ? "`" + *given.text + "`"
                                                                          : program_.describe(given.type)),
                              lacks_braces ? fmt::format("to use the variable's value, write `{{{}}}`", *given.text)
                                           : usage_of(call, definition));
            }
        }
        if (call.is_function && !definition.converts_values &&
            !fits({.type = call.result}, {.kind = definition.result}, false, true)) {
            return misfit(call.slice,
                          fmt::format("the game's `{}` gives {}, but is used as {}", call.name,
                                      describe_kind(definition.result), program_.describe(call.result)),
                          "compare it with a value, or convert it with `number(...)`, `string(...)` or `bool(...)`");
        }
        return std::nullopt;
    }

    /// Yarn Spinner's compiler holds a `[YarnFunction]` to its types. Every other value is converted in play.
    bool fits(const Given& given, const DefinedParameter& parameter, bool is_converted, bool is_function) const {
        if (given.text && is_converted) {
            return converts(*given.text, parameter);
        }
        const TypeId wanted = program_.from_bundle({parameter.kind});
        const TypeId type = program_.raw_type(given.type);
        const bool is_known = type == TypeId::Bool || type == TypeId::Number || type == TypeId::String;
        return !is_known || wanted == TypeId::Mistake || type == wanted ||
               (is_converted && (is_function || wanted == TypeId::String));
    }

    Program& program_;
    const Host& host_;
    std::array<Defined, 2> defined_;                      ///< The commands, then the functions.
    std::set<std::pair<FileId, std::uint32_t>> reported_; ///< One finding is enough for one word.
};

} // namespace

void check_game_calls(Program& program) {
    const Host& host = program.host;
    if (host.knows_all_commands || !host.defined.commands.empty() || !host.defined.functions.empty()) {
        GameCallChecker(program).run();
    }
}

} // namespace plotc::yarn
