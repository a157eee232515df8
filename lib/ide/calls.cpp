#include "ide/calls.hpp"

#include "plotc/yarn.hpp"

namespace plotc::ide {
namespace {

/// The arguments of the Call at `call`, which is a row of `terms`.
template <class AnyTerm>
std::vector<Slice> bracketed_arguments(const SourceFile& file, std::span<const AnyTerm> terms, const AnyTerm& call) {
    const std::string_view written = file.view(call.slice);
    std::string masked(written);
    for (const AnyTerm* inner = &call; inner != terms.data() && holds(call.slice, (--inner)->slice);) {
        if (inner->is == AnyTerm::Is::String) {
            masked.replace(inner->slice.begin - call.slice.begin, inner->slice.size(), inner->slice.size(), '"');
        }
    }
    std::vector<Slice> arguments;
    std::size_t begin = std::min(masked.find('('), masked.size()) + 1;
    int depth = 0;
    for (std::size_t at = begin; at <= masked.size() && depth >= 0; ++at) {
        const char sign = at < masked.size() ? masked[at] : ')';
        depth += sign == '(' ? 1 : (sign == ')' ? -1 : 0);
        if (depth < 0 || (depth == 0 && sign == ',')) {
            arguments.push_back(file.slice_of(trim(written.substr(begin, at - begin))));
            begin = at + 1;
        }
    }
    return arguments;
}

class CallFinder {
  public:
    explicit CallFinder(const LineMentions& found) : found_(found), trees_(found.trees), bundle_(trees_.story.bundle) {}

    std::vector<WrittenCall> run() {
        const Slice lines = found_.lines;
        for (const Statement& statement : rows_in(trees_.ast.statements, lines, &Statement::line)) {
            add_command(statement);
        }
        for (const yarn::Statement& statement : rows_in(trees_.script.statements, lines, &yarn::Statement::whole)) {
            if (statement.is == yarn::Statement::Is::Command) {
                add_yarn_command(statement);
            }
        }
        for (const playtest::WrittenStep& step : rows_in(trees_.tests.steps, lines, &playtest::WrittenStep::line)) {
            if (step.does == playtest::Does::Start) {
                const Term call{Term::Is::Call, {}, {step.subject.begin, std::max(step.subject.end, step.line.end)}};
                const std::span<const Term> own = rows_in(trees_.ast.terms, step.line, &Term::slice);
                std::vector<Term> terms(own.begin(), own.end());
                terms.push_back(call);
                add(step.subject, bracketed_arguments<Term>(trees_.file, terms, terms.back()), false);
            }
        }
        add_functions(rows_in(trees_.ast.terms, lines, &Term::slice));
        add_functions(rows_in(trees_.script.terms, lines, &yarn::Term::slice));
        return std::move(calls_);
    }

  private:
    template <class AnyTerm> void add_functions(std::span<const AnyTerm> terms) {
        for (const AnyTerm& term : terms) {
            if (term.is == AnyTerm::Is::Call) {
                const std::string_view text = trees_.view(term.slice);
                add(trees_.slice_of(text.substr(0, text.find('('))), bracketed_arguments(trees_.file, terms, term),
                    false);
            }
        }
    }

    std::vector<GivenValue> own_parameters(IdRange<ParameterId> ids) const {
        std::vector<GivenValue> all;
        for (const ParameterId id : ids) {
            all.push_back({{}, bundle_.parameters[id].name, bundle_.parameters[id].type});
        }
        return all;
    }

    /// Of the game's methods of this name, those that can take so many values must agree on what they call them.
    std::vector<GivenValue> defined_parameters(std::string_view name, bool is_function, std::size_t count) const {
        std::vector<const yarn::Definition*> all = definitions_named(trees_.compilation, name, is_function);
        if (all.size() > 1) {
            std::erase_if(all, [&](const yarn::Definition* one) {
                const auto needed = std::ranges::count_if(one->parameters, [](const yarn::DefinedParameter& each) {
                    return !each.default_value && !each.takes_rest;
                });
                const bool takes_rest = !one->parameters.empty() && one->parameters.back().takes_rest;
                return one->is_vague || count < static_cast<std::size_t>(needed) ||
                       (count > one->parameters.size() && !takes_rest);
            });
        }
        std::vector<GivenValue> parameters;
        for (std::size_t i = 0; !all.empty() && i < all.front()->parameters.size(); ++i) {
            const yarn::DefinedParameter& first = all.front()->parameters[i];
            const bool is_agreed = std::ranges::all_of(all, [&](const yarn::Definition* other) {
                return i < other->parameters.size() && other->parameters[i].name == first.name;
            });
            parameters.push_back(is_agreed ? GivenValue{{}, first.name, {first.kind}} : GivenValue());
        }
        return parameters;
    }

    std::vector<GivenValue> game_parameters(Symbol symbol, std::size_t count) const {
        const bool is_function = symbol.is == Symbol::Is::Function;
        const Signature& signature =
            is_function ? bundle_.functions[FunctionId{symbol.index}] : bundle_.commands[CommandId{symbol.index}];
        // The parameters of a function that Yarn infers have no names but numbers.
        if (is_function && declaration_of(trees_.compilation, symbol) == nullptr) {
            return defined_parameters(trees_.story.name_of(symbol), true, count);
        }
        std::vector<GivenValue> all;
        for (const Parameter& parameter : signature.parameters) {
            const bool is_play = signature.built_in && parameter.type.kind == Kind::Link;
            all.push_back({{}, is_play ? std::string_view() : parameter.name, parameter.type, parameter.effect});
        }
        return all;
    }

    std::vector<GivenValue> parameters_of(const Mention* callee, std::size_t count) const {
        if (callee != nullptr && callee->is == Mention::Is::GameCommand) {
            return defined_parameters(callee->name, false, count);
        }
        if (callee == nullptr || callee->is != Mention::Is::Symbol) {
            return {};
        }
        const std::uint32_t index = callee->symbol.index;
        switch (callee->symbol.is) {
        case Symbol::Is::Command:
        case Symbol::Is::Function: return game_parameters(callee->symbol, count);
        case Symbol::Is::Variable: return own_parameters(bundle_.variables[VariableId{index}].parameters);
        case Symbol::Is::Node: return own_parameters(bundle_.nodes[NodeId{index}].parameters);
        case Symbol::Is::Instance: {
            const GraphId graph = bundle_.instances[InstanceId{index}].graph;
            const bool has_root = graph != none<GraphId> && !bundle_.graphs[graph].nodes.empty();
            return own_parameters(has_root ? bundle_.nodes[bundle_.graphs[graph].nodes.first].parameters
                                           : IdRange<ParameterId>());
        }
        default: return {};
        }
    }

    /// Null if the last part of `name` means nothing, as in `shop.typo`.
    const Mention* callee_in(Slice name) const {
        const Mention* last = found_.last_in(name);
        return last != nullptr && last->span.end >= trees_.slice_of(trim(trees_.view(name))).end ? last : nullptr;
    }

    void add(Slice name, const std::vector<Slice>& arguments, bool is_bare) {
        WrittenCall call{parameters_of(callee_in(name), arguments.size()), is_bare};
        call.values.resize(arguments.size());
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            call.values[i].slice = arguments[i];
        }
        calls_.push_back(std::move(call));
    }

    std::size_t required_by(const Mention& command, std::size_t all) const {
        const Declaration* declaration = declaration_of(trees_.compilation, command.symbol);
        if (declaration == nullptr) {
            return all;
        }
        const Ast& ast =
            *tree_of(trees_.compilation, trees_.story.declared_at(command.symbol.is, command.symbol.index).file);
        return static_cast<std::size_t>(std::ranges::count_if(
            declaration->items.of(ast.items), [](const Item& item) { return item.value_text.empty(); }));
    }

    /// A full-width comma is a part of the words before it, unless the command needs it to be a separator.
    std::vector<Slice> joined_arguments(const Statement& statement) const {
        const std::span<const Argument> pieces = statement.parts.of(trees_.ast.arguments);
        const auto wide = static_cast<std::size_t>(std::ranges::count_if(pieces, &Argument::after_wide_comma));
        const Mention* command = wide > 0 ? callee_in(statement.name) : nullptr;
        const std::vector<GivenValue> parameters = parameters_of(command, pieces.size());
        const bool has_enough = command == nullptr || pieces.size() - wide >= required_by(*command, parameters.size());
        std::vector<Slice> arguments;
        bool follows_words = false;
        for (const Argument& piece : pieces) {
            if (piece.after_wide_comma && follows_words && (has_enough || arguments.size() >= parameters.size())) {
                arguments.back().end = piece.slice.end;
                continue;
            }
            const Kind kind =
                arguments.size() < parameters.size() ? parameters[arguments.size()].type.kind : Kind::Text;
            follows_words = !piece.quoted && (kind == Kind::String || kind == Kind::Text);
            arguments.push_back(piece.slice);
        }
        return arguments;
    }

    void add_command(const Statement& statement) {
        // A broken line keeps its name, but only a command's has nothing or an `@` before it.
        const bool is_broken_command = statement.body == Body::Broken && !statement.name.empty() &&
                                       (trees_.file.language == Language::Plot ||
                                        trim(trees_.view({statement.line.begin, statement.name.begin})).ends_with('@'));
        if ((statement.body == Body::Command || is_broken_command) && !statement.parts.empty() &&
            trees_.ast.arguments[statement.parts.begin].call.empty()) {
            add(statement.name, joined_arguments(statement), true);
        }
    }

    void add_yarn_command(const yarn::Statement& statement) {
        const Slice text = statement.text;
        std::string masked(trees_.view(text));
        for (const yarn::Term& term : statement.terms.of(trees_.script.terms)) {
            if (term.is == yarn::Term::Is::Placeholder && holds(text, term.slice)) {
                masked.replace(term.slice.begin - text.begin, term.slice.size(), term.slice.size(), '_');
            }
        }
        std::vector<Slice> words;
        for (const CommandWord& word : split_command(masked)) {
            words.push_back(trees_.slice_of(trees_.view(text).substr(word.begin, word.end - word.begin)));
        }
        if (!words.empty()) {
            add(words.front(), {words.begin() + 1, words.end()}, true);
        }
    }

    const LineMentions& found_;
    const FileTrees& trees_;
    const Bundle& bundle_;
    std::vector<WrittenCall> calls_;
};

} // namespace

std::vector<WrittenCall> calls_in(const LineMentions& found) { return CallFinder(found).run(); }

} // namespace plotc::ide
