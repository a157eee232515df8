#include "sema/statements.hpp"

#include "base/hash.hpp"
#include "sema/command_arguments.hpp"
#include "sema/patterns.hpp"
#include "sema/speech.hpp"
#include "sema/tags.hpp"
#include "syntax/parse.hpp"

#include <fmt/core.h>

namespace plotc {

void StatementCompiler::begin_node(NodeId node, std::size_t statements) {
    ids_.begin_node(scope_.bundle.instances[InstanceId{raw(scope_.graph)}], scope_.bundle.nodes[node], statements);
}

void StatementCompiler::find_speaker(Prepared& statement) const {
    const std::optional<Speech> speech = split_speech(scope_.view(statement.syntax.text));
    if (!speech) {
        return;
    }
    // The whole head first, since a name in quotes may hold brackets.
    const SpeakerId* whole = scope_.names.speakers.find(speech->head);
    const SpeakerId* speaker = whole != nullptr || speech->name.size() == speech->head.size()
                                   ? whole
                                   : scope_.names.speakers.find(speech->name);
    if (speaker != nullptr) {
        statement.speaker = *speaker;
        scope_.refer(Symbol::Is::Speaker, *speaker,
                     scope_.file.slice_of(whole != nullptr ? speech->head : speech->name));
    } else if (speech->is_spaced && looks_like_name(speech->name)) {
        statement.unknown_speaker = scope_.file.slice_of(speech->name);
    } else {
        return;
    }
    statement.words = scope_.file.slice_of(speech->words);
    statement.direction =
        whole != nullptr || speech->direction.empty() ? Slice() : scope_.file.slice_of(speech->direction);
}

LineId StatementCompiler::read_tags(Prepared& statement) const {
    LineId written;
    for (const std::string_view tag : split_tags(scope_.view(statement.syntax.tags()))) {
        if (const auto id = tag_value(tag, "id:")) {
            const WrittenId* declared = scope_.names.ids.find(*id);
            written = declared != nullptr && declared->span == scope_.span(tag_slice(scope_.file, tag)) ? declared->id
                                                                                                        : written;
        } else if (const auto former = tag_value(tag, "was:")) {
            statement.annotation.former_ids.push_back(normal_name(*former));
        } else {
            statement.annotation.tags.emplace_back(tag);
        }
    }
    return written;
}

Prepared StatementCompiler::prepare(std::uint32_t index, bool needs_id) {
    const Statement& syntax = scope_.ast.statements[index];
    Prepared statement{syntax};
    statement.words = syntax.text;
    const LineId written = syntax.tags().empty() ? LineId() : read_tags(statement);
    // Quotes may hold a text value, whose id comes from its statement's.
    const bool may_hold_text = syntax.body == Body::Command ||
                               ((syntax.body != Body::Prose || !syntax.is_plain || !syntax.condition.empty()) &&
                                scope_.view(syntax.line).find('"') != std::string_view::npos);
    if (syntax.body == Body::Prose) {
        find_speaker(statement);
        const std::string unknown =
            statement.unknown_speaker.empty() ? "" : normal_name(scope_.view(statement.unknown_speaker));
        statement.id =
            ids_.derive(statement.speaker != none<SpeakerId> ? scope_.bundle.speakers[statement.speaker].name : unknown,
                        scope_.view(statement.words), written, statement.annotation.former_ids);
    } else if (syntax.body == Body::Nothing &&
               (syntax.is_once() || may_hold_text || needs_id || syntax.sigil == Sigil::Option)) {
        while (scope_.ast.statements[index].body == Body::Nothing && index + 1 < syntax.block_end) {
            ++index;
        }
        statement.id = ids_.derive("[]", compact(scope_.view(scope_.ast.statements[index].text)), written,
                                   statement.annotation.former_ids);
    } else if (syntax.is_once() || may_hold_text || needs_id || written.exists()) {
        statement.id = ids_.derive("@", compact(scope_.view(syntax.text)), written, statement.annotation.former_ids);
    }
    if (may_hold_text) {
        const std::uint64_t own = statement.id.is_named()
                                      ? hash_text(0, scope_.analysis.written_names[statement.id.name()])
                                      : statement.id.bits();
        compiler_.set_text_seed(hash_text(own, "text"));
    }
    if (may_hold_text || !syntax.is_plain) {
        former_ids_ = statement.annotation.former_ids;
        compiler_.set_form_id(statement.id, &former_ids_);
    }
    return statement;
}

void StatementCompiler::guard(const Prepared& statement, Step& step) {
    const Statement& syntax = statement.syntax;
    step.once = syntax.is_once();
    step.id = step.once ? statement.id : step.id;
    if (!syntax.condition.empty() && syntax.body != Body::Broken) {
        const CodeId start = scope_.out.next_code();
        compiler_.expression(syntax.condition, Wanted{{Kind::Bool}, ""});
        step.guard = scope_.out.finish_code(start);
    }
}

/// Compiles the placeholders that lie in `slice`, and counts them.
std::string_view StatementCompiler::pattern(Slice slice, const Statement& syntax, std::size_t& placeholders) {
    if (syntax.is_plain) {
        return scope_.view(slice);
    }
    std::vector<Mark> marks = marks_in(scope_.ast, syntax.parts);
    // Forms are kept or left out whole, even where a brace in quotes made a colon in them seem the speaker's.
    std::size_t kept = 0;
    std::size_t depth = 0;
    bool is_inside = false;
    for (const Mark& mark : marks) {
        is_inside = depth > 0 ? is_inside : mark.slice.begin >= slice.begin && mark.slice.end <= slice.end;
        depth = mark.opens() ? depth + 1 : depth - (mark.closes() ? 1 : 0);
        if (is_inside) {
            slice.end = std::max(slice.end, mark.slice.end);
            marks[kept++] = mark;
        }
    }
    marks.resize(kept);
    const std::vector<Operand> values = compiler_.placeholders(marks);
    placeholders = values.size();
    return scope_.out.patterns.emplace_back(
        make_pattern(scope_, slice, marks, values, slice.begin == syntax.text.begin).text);
}

void StatementCompiler::line(Prepared& statement, Step& step) {
    Fragment& out = scope_.out;
    step.action = Action::Line;
    step.id = statement.id;
    step.subject = raw(statement.speaker);
    if (!statement.unknown_speaker.empty()) {
        out.unknown_speakers.push_back({make_id<StepId>(out.steps.size()), scope_.span(statement.unknown_speaker)});
    }
    std::size_t placeholders = 0;
    if (!statement.direction.empty()) {
        const CodeId start = out.next_code();
        const std::string_view direction = pattern(statement.direction, statement.syntax, placeholders);
        out.strings.push_back(placeholders == 0 ? unescape(scope_.view(statement.direction)) : std::string(direction));
        out.code.push_back({placeholders == 0 ? Op::String : Op::Format,
                            static_cast<std::uint32_t>(out.strings.size() - 1),
                            static_cast<std::uint32_t>(placeholders)});
        statement.annotation.direction = out.finish_code(start);
    }
    const CodeId start = out.next_code();
    placeholders = 0;
    step.text = out.add_text(statement.id, pattern(statement.words, statement.syntax, placeholders));
    step.operands = placeholders == 0 ? none<CodeId> : out.finish_code(start);
}

void StatementCompiler::jump(const Statement& syntax, Step& step) {
    const CodeId start = scope_.out.next_code();
    const Wanted wanted{{Kind::Link}, "->"};
    const Operand target = syntax.parts.empty() ? compiler_.named(scope_.view(syntax.name), syntax.name, wanted.type)
                           : scope_.ast.terms[syntax.parts.end - 1].is == Term::Is::Call
                               ? compiler_.link_with_arguments(syntax.name, syntax.parts)
                               : compiler_.expression({syntax.parts.begin, syntax.parts.end - 1}, wanted);
    step.action = Action::Jump;
    step.operands = scope_.out.finish_code(target.failed() ? none<CodeId> : start);
}

void StatementCompiler::report_unknown_command(const Statement& syntax) const {
    const std::string_view name = scope_.view(syntax.name);
    if (!scope_.names.excuses(name)) {
        const auto nearest = scope_.names.commands.nearest(name);
        scope_.report(Rule::UnknownCommand, syntax.name, fmt::format("no command is named `{}`", name))
            .with_help(nearest ? scope_.suggest(nearest->name)
                               : fmt::format(
                                     "if the game has it, declare it at the top of a .dlg file, as in `command {}({})`",
                                     name, syntax.parts.empty() ? "" : "value: string"));
    }
    for (const std::string_view word : words_in(scope_.view({syntax.name.end, syntax.text.end}))) {
        scope_.out.suggested_names.emplace_back(word);
    }
}

bool StatementCompiler::arguments(const Statement& syntax, CommandId command) {
    const Argument* first = syntax.parts.empty() ? nullptr : &scope_.ast.arguments[syntax.parts.begin];
    if (first == nullptr || first->call.empty()) {
        return compile_arguments(compiler_, syntax, command);
    }
    const std::string_view written = scope_.view(first->slice);
    const InstanceId* yarn = scope_.names.instances.find(yarn_graph_name);
    const bool is_title = yarn != nullptr && scope_.names.graphs[GraphId{raw(*yarn)}].nodes.find(written) != nullptr;
    if (command == scope_.analysis.play && !is_title) {
        const Slice name = scope_.file.slice_of(trim(written.substr(0, written.find('('))));
        return !compiler_.link_with_arguments(name, first->call).failed();
    }
    const Ast plain = parse_own_play(scope_.ast.file, scope_.file, syntax.line, scope_.out.diagnostics);
    Scope scope(scope_.analysis, plain, scope_.out);
    scope.parameters = scope_.parameters;
    Compiler compiler(scope, compiler_);
    return !plain.statements.empty() && compile_arguments(compiler, plain.statements.front(), command);
}

void StatementCompiler::command(const Statement& syntax, Step& step) {
    const CommandId* command = scope_.names.commands.find(scope_.view(syntax.name));
    step.action = command != nullptr && *command == scope_.analysis.play ? Action::Play : Action::Command;
    if (command == nullptr) {
        report_unknown_command(syntax);
        return;
    }
    scope_.refer(Symbol::Is::Command, *command, syntax.name);
    step.subject = step.action == Action::Play ? step.subject : raw(*command);
    const CodeId start = scope_.out.next_code();
    const bool fits = arguments(syntax, *command);
    if (scope_.out.next_code() != start) {
        step.operands = scope_.out.finish_code(fits ? start : none<CodeId>);
    }
}

bool StatementCompiler::check_writable(VariableId id, Slice where) const {
    const Variable& variable = scope_.bundle.variables[id];
    std::string_view cause;
    switch (variable.storage) {
    case Storage::Var:
    case Storage::Local: return true;
    case Storage::Extern:
        cause =
            "the game owns an `extern`; ask the game with a command, or declare it with `var` and list it in `sets` "
            "under `[game]` in plotc.toml";
        break;
    case Storage::Param: cause = "a `param` is fixed for each instance; copy it to a `local`, and change that"; break;
    case Storage::Let: cause = "a `let` is computed; change what it is computed from, or declare it with `var`"; break;
    case Storage::Driven: cause = "a `drive` variable follows its animator"; break;
    }
    scope_.report(Rule::ReadOnly, where, fmt::format("`{}` cannot be changed by a script", variable.name))
        .with_note(scope_.analysis.story.declared_at(Symbol::Is::Variable, raw(id)), "it is declared here")
        .with_help(std::string(cause));
    return false;
}

void StatementCompiler::assignment(const Statement& syntax, Step& step) {
    step.action = Action::Set;
    const std::string_view written = scope_.view(syntax.name);
    const std::size_t dot = written.find('.');
    const InstanceId* owner =
        dot == std::string_view::npos ? nullptr : scope_.names.instances.find(written.substr(0, dot));
    const bool is_own = owner != nullptr && raw(*owner) == raw(scope_.graph);
    const VariableId* id = scope_.find_variable(is_own ? written.substr(dot + 1) : written);
    if (is_own) {
        scope_.refer(Symbol::Is::Instance, *owner, split_at_dot(scope_.file, syntax.name).owner);
    }
    const CodeId start = scope_.out.next_code();
    if (const std::optional<ParameterId> parameter = scope_.find_parameter(written)) {
        scope_.refer(Symbol::Is::Parameter, *parameter, syntax.name, NameRole::Writes);
        scope_.report(Rule::ReadOnly, syntax.name, fmt::format("`{}` cannot be changed by a script", written))
            .with_note(scope_.analysis.story.declared_at(Symbol::Is::Parameter, raw(*parameter)), "it is declared here")
            .with_help("a parameter keeps the value that its node was given; copy it to a `local`, and change that");
        compiler_.expression(syntax.parts, Wanted{});
        id = nullptr;
    } else if (id == nullptr) {
        if (owner != nullptr && !is_own) {
            scope_
                .report(Rule::ReadOnly, syntax.name, fmt::format("`{}` belongs to another graph or instance", written))
                .with_help("only its own file changes a `local`; to share it, declare it with `var`");
            scope_.out.suggested_names.emplace_back(written.substr(dot + 1));
        } else {
            compiler_.report_unknown_variable(syntax.name, {});
        }
        compiler_.expression(syntax.parts, Wanted{});
    } else if (const Variable& variable = scope_.bundle.variables[*id]; syntax.assigns == Op::Done) {
        scope_.refer(Symbol::Is::Variable, *id, split_at_dot(scope_.file, syntax.name).name, NameRole::Writes);
        compiler_.expression(syntax.parts,
                             Wanted{check_writable(*id, syntax.name) ? variable.type : Type{}, variable.name});
    } else {
        const bool is_writable = check_writable(*id, syntax.name);
        Operand before = compiler_.variable(*id, syntax.name);
        scope_.out.references.back().role = NameRole::Writes;
        std::array operands{
            std::move(before),
            compiler_.expression(syntax.parts, variable.type.kind == Kind::Set ? variable.type : Type{})};
        if (is_writable) {
            Operand sum = compiler_.operate(syntax.assigns, operands, {syntax.name.begin, syntax.text.end});
            compiler_.convert(sum, {variable.type, variable.name});
        }
    }
    step.subject = id != nullptr ? raw(*id) : step.subject;
    step.operands = scope_.out.finish_code(start);
}

Step StatementCompiler::body(Prepared& statement) {
    Step step;
    switch (statement.syntax.body) {
    case Body::Jump: jump(statement.syntax, step); break;
    case Body::Assignment: assignment(statement.syntax, step); break;
    case Body::Command:
        command(statement.syntax, step);
        step.id = statement.id;
        break;
    default: line(statement, step);
    }
    return step;
}

} // namespace plotc
