// The operations on what stands above a file's first node: names, and the overrides of instances.
#include "base/unicode.hpp"
#include "edit/drafting.hpp"
#include "edit/new_name.hpp"
#include "edit/proposal.hpp"
#include "edit/row_spelling.hpp"
#include "edit/tagging.hpp"
#include "edit/uses.hpp"
#include "sema/scope.hpp"
#include "unity_assets/script_text.hpp"

#include <cmath>
#include <fmt/format.h>

namespace plotc::rows {
namespace {

bool is_speaker(Declares declares) { return declares == Declares::Player || declares == Declares::Npc; }

bool is_of_its_file(Declares declares) { return declares == Declares::Local || declares == Declares::Param; }

/// `name: type = value`
std::string spell_typed(const Setting& setting, const TypedName& typed, bool needs_value) {
    const auto all = named_types(setting.cards.bundle);
    const auto found = std::ranges::find(all, typed.type, [](const auto& named) { return named.first; });
    if (found == all.end()) {
        throw Failure(fmt::format("there is no type `{}`", typed.type));
    }
    Type type = found->second.type;
    type.low = type.is_number() ? typed.low.value_or(type.low) : type.low;
    type.high = type.is_number() ? typed.high.value_or(type.high) : type.high;
    const auto fits = [&](double end) {
        return std::isinf(end) ||
               (std::abs(end) < 2147483648.0 && (type.kind == Kind::Float || end == std::floor(end)));
    };
    if (type.low > type.high || !fits(type.low) || !fits(type.high)) {
        throw Failure(fmt::format("that is no range for {}", describe(setting.cards.bundle, found->second.type)));
    }
    const std::optional<Piece> value =
        typed.value || !needs_value ? typed.value : first_value(setting.cards.bundle, type);
    return fmt::format("{}{}: {}{}", typed.is_exposed ? "expose " : "", declared_name(Declares::Var, typed.name),
                       type.is_number() ? setting.cards.bundle.spell(type) : typed.type,
                       value ? " = " + spell_expression(setting, *value, type) : "");
}

/// The cases that stay keep the numbers that they were given.
std::string spell_cases(const Setting& setting, const NewDeclaration& declaration, const Declaration* old) {
    const SourceFile& file = setting.cards.source(setting.file);
    std::vector<std::string> cases;
    for (const std::string& typed : declaration.cases) {
        cases.push_back(declared_name(Declares::Enum, typed));
        for (const Item& item : old != nullptr ? old->items.of(setting.cards.find_file(setting.file)->ast->items)
                                               : std::span<const Item>()) {
            if (normal_name(file.view(item.name)) == cases.back() && !item.value_text.empty()) {
                cases.back().append(" = ").append(file.view(item.value_text));
            }
        }
    }
    if (cases.empty()) {
        throw Failure("a list needs at least one entry");
    }
    return fmt::format("{}", fmt::join(cases, ", "));
}

std::string spell_declaration(const Setting& setting, const NewDeclaration& declaration,
                              const Declaration* old = nullptr) {
    const std::string name = declared_name(declaration.declares, declaration.name);
    switch (declaration.declares) {
    case Declares::Player:
    case Declares::Npc:
        spell_speech_head(name, {}); // This refuses a name that no line could start with.
        return fmt::format("{} {}{}", declaration.declares == Declares::Npc ? "npc" : "player",
                           is_plain_speaker_name(name) ? name : unity::quote_text(name),
                           declaration.shown_name.empty() ? "" : " " + spell_quoted_words(declaration.shown_name));
    case Declares::Var: return "var " + spell_typed(setting, declaration, true);
    case Declares::Local: return "local " + spell_typed(setting, declaration, true);
    case Declares::Param: return "param " + spell_typed(setting, declaration, false);
    case Declares::Extern:
        return "extern " + spell_typed(setting, {name, declaration.type, declaration.low, declaration.high}, false);
    case Declares::Enum: return fmt::format("enum {} = {}", name, spell_cases(setting, declaration, old));
    case Declares::Actor: return "actor " + name;
    case Declares::Instance:
        return fmt::format("instance {} = {}", name, declared_name(Declares::Instance, declaration.base));
    case Declares::Command: {
        std::vector<std::string> parameters;
        std::ranges::transform(declaration.parameters, std::back_inserter(parameters),
                               [&](const TypedName& one) { return spell_typed(setting, one, false); });
        return fmt::format("command {}({})", name, fmt::join(parameters, ", "));
    }
    default: throw Failure("this can be declared only as text");
    }
}

bool is_taken(const ScriptCards& cards, const Setting& setting, Declares declares, const std::string& name) {
    const Names& names = cards.story.names;
    if (is_speaker(declares)) {
        const SpeakerId* speaker = names.speakers.find(name);
        return speaker != nullptr && cards.story.declared_at(Symbol::Is::Speaker, raw(*speaker)).exists();
    }
    switch (declares) {
    case Declares::Enum: return names.types.find(name) != nullptr;
    case Declares::Actor: return names.actors.contains(name);
    case Declares::Instance: return names.instances.find(name) != nullptr;
    case Declares::Command: return names.commands.find(name) != nullptr;
    default: return setting.type_of(name).has_value();
    }
}

bool are_alike(Declares one, Declares other) { return one == other || (is_speaker(one) && is_speaker(other)); }

/// The file with the most declarations of this kind, or else one of declarations alone, or else the writer's own.
const CardFile* home_for(const ScriptCards& cards, const Declare& operation) {
    const Declares declares = operation.declaration.declares;
    if (is_of_its_file(declares)) {
        return &writable_file(cards, operation.file);
    }
    const CardFile* best = nullptr;
    std::tuple<std::ptrdiff_t, bool, bool> best_claim;
    for (const CardFile& file : cards.files()) {
        const auto is_alike = [&](const Declaration& one) { return are_alike(one.declares, declares); };
        const std::tuple claim(std::ranges::count_if(file.ast->declarations, is_alike), file.cards.empty(),
                               file.path == operation.file);
        const SourceFile& source = cards.source(file.id);
        if (source.language == Language::Dialogue && !source.unreadable &&
            !cards.compilation.project.files[file.id].is_generated && (best == nullptr || claim > best_claim)) {
            best = &file;
            best_claim = claim;
        }
    }
    return best;
}

/// With the lines of its block.
Slice lines_of(const SourceFile& file, const Ast& ast, const Declaration& declaration) {
    const bool has_block = !declaration.items.empty() && ast.items[declaration.items.end - 1].depth > 0;
    return {declaration.line.begin,
            file.line_at((has_block ? ast.items[declaration.items.end - 1] : declaration).line.begin).end};
}

Edit line_below(const SourceFile& file, FileId id, Slice above, const std::string& line) {
    return {{id, {above.end, above.end}}, as_lines_of(file, "\n" + line)};
}

std::pair<const CardFile*, const Declaration*> find_declaration(const ScriptCards& cards,
                                                                const DeclarationRef& wanted) {
    const CardFile& file = writable_file(cards, wanted.file);
    const auto found = std::ranges::find_if(file.ast->declarations, [&](const Declaration& one) {
        return one.declares == wanted.declares &&
               normal_name(cards.source(file.id).view(without_quotes(cards.source(file.id), one.name))) == wanted.name;
    });
    if (found == file.ast->declarations.end() || found->broken) {
        throw Clash(fmt::format("`{}` is no longer declared as it was", wanted.name));
    }
    return {&file, &*found};
}

/// The left side of an override, and what it takes. It adds an id to the command's line if that has none written.
std::pair<std::string, Type> override_target(const ScriptCards& cards, const SetOverride& operation, GraphId graph,
                                             Edits& edits) {
    if (!operation.row) {
        const VariableId* param = cards.story.names.graphs[graph].variables.find(operation.name);
        if (param == nullptr || cards.bundle.variables[*param].storage != Storage::Param) {
            throw Clash(fmt::format("`{}` is no longer a param", operation.name));
        }
        return {operation.name, cards.bundle.variables[*param].type};
    }
    const OpenCard open(cards, operation.row->card);
    const Statement& statement = open.lines[open.statement(*operation.row)];
    const std::optional<StepId> id = open.reader.step_in(statement.text);
    const Signature* command =
        statement.body == Body::Command ? find_signature(cards, open.lines.file.view(statement.name)) : nullptr;
    const std::vector<Parameter> parameters = command != nullptr ? command->parameters : std::vector<Parameter>();
    const auto parameter = std::ranges::find(parameters, operation.name, &Parameter::name);
    if (!id || parameter == parameters.end() || !parameter->exposed || open.reader.setting().graph() != graph) {
        throw Clash(fmt::format("this step no longer lets an instance change `{}`", operation.name));
    }
    const std::string written = cards.bundle.spell(cards.bundle.steps[*id].id);
    Tagging tagging;
    if (operation.value) {
        tag_statement(cards.compilation, cards.story.steps[*id].span, written, {}, tagging);
    }
    if (!tagging.left_out.empty()) {
        throw Failure("this step needs an id, and " + tagging.left_out.front().message);
    }
    append(edits, std::move(tagging.edits));
    return {written + "." + operation.name, parameter->type};
}

} // namespace

std::vector<std::pair<std::string, Parameter>> named_types(const Bundle& bundle) {
    std::vector<std::pair<std::string, Parameter>> types;
    const auto add = [&](Kind kind, std::size_t count) {
        for (std::uint32_t which = 0; which < count; ++which) {
            types.emplace_back(bundle.spell(Type{kind, which}), Parameter{"", {kind, which}});
        }
    };
    for (const Kind kind : {Kind::Bool, Kind::Int, Kind::Float, Kind::Text, Kind::String, Kind::Vec2, Kind::Vec3,
                            Kind::Link, Kind::Actor}) {
        add(kind, 1);
    }
    types.emplace_back("new actor", Parameter{"", {Kind::Actor}, ActorEffect::Creates});
    types.emplace_back("old actor", Parameter{"", {Kind::Actor}, ActorEffect::Removes});
    add(Kind::Enum, bundle.enums.size());
    add(Kind::Set, bundle.enums.size());
    add(Kind::Asset, bundle.asset_types.size());
    add(Kind::State, bundle.animators.size());
    return types;
}

std::string declared_name(Declares declares, std::string_view typed) {
    std::string name = is_speaker(declares) ? normal_name(trim(typed)) : unity::to_place_name(typed, "");
    if (name.empty()) {
        throw Failure("this needs a name, with a letter in it");
    }
    if (!is_speaker(declares) && declares != Declares::Instance) {
        std::ranges::replace(name, '-', '_');
        name.insert(0, is_name_start(first_point(name).value) ? "" : "_");
    }
    return name;
}

Symbol symbol_of(const ScriptCards& cards, const DeclarationRef& declaration) {
    const auto [file, found] = find_declaration(cards, declaration);
    for (const Reference& reference : cards.story.references) {
        if (reference.role == NameRole::Declares &&
            reference.span == Span(file->id, without_quotes(cards.source(file->id), found->name))) {
            return reference.symbol();
        }
    }
    throw Failure(fmt::format("`{}` is declared with a mistake", declaration.name), "mend that in the file's text");
}

Drafted draft(const ScriptCards& cards, const Declare& operation) {
    const NewDeclaration& declaration = operation.declaration;
    const std::string name = declared_name(declaration.declares, declaration.name);
    const CardFile* home = home_for(cards, operation);
    if (home == nullptr || cards.source(home->id).language != Language::Dialogue) {
        throw Failure(fmt::format("`{}` must be declared in a dialogue file", name), "add one first");
    }
    const Setting setting{cards, home->id};
    if (is_taken(cards, setting, declaration.declares, name)) {
        throw Failure(fmt::format("the story has something called `{}` already", name), "give it another name");
    }
    const std::string line = spell_declaration(setting, declaration);
    const SourceFile& file = cards.source(home->id);
    const std::vector<Declaration>& all = home->ast->declarations;
    const auto like = std::find_if(all.rbegin(), all.rend(), [&](const Declaration& one) {
        return are_alike(one.declares, declaration.declares);
    });
    if (home->head.empty()) {
        return drafted("Add " + name,
                       {{home->id, {}}, as_lines_of(file, line + (home->cards.empty() ? "\n" : "\n\n"))});
    }
    const Slice above = all.empty() ? home->head : lines_of(file, *home->ast, like != all.rend() ? *like : all.back());
    return drafted("Add " + name, line_below(file, home->id, above, line));
}

Drafted draft(const ScriptCards& cards, const Redeclare& operation) {
    const auto [file, old] = find_declaration(cards, operation.old);
    const SourceFile& source = cards.source(file->id);
    NewDeclaration declaration = operation.declaration;
    declaration.name = operation.old.name;
    const Slice written{old->line.begin, old->tags.empty() ? old->line.end : old->tags.begin};
    return drafted("Change " + declaration.name, {{file->id, source.slice_of(trim(source.view(written)))},
                                                  spell_declaration({cards, file->id}, declaration, old)});
}

Drafted draft(const ScriptCards& cards, const Undeclare& operation) {
    const auto [file, old] = find_declaration(cards, operation.old);
    const SourceFile& source = cards.source(file->id);
    const Span lines(file->id, with_line_end(source, lines_of(source, *file->ast, *old)));
    for (const Reference& use : uses_of(cards.compilation, symbol_of(cards, operation.old))) {
        if (!overlap(use.span, lines)) {
            throw Failure(fmt::format("`{}` is still used, at {}", operation.old.name,
                                      spell_place(cards.compilation.project, use.span)),
                          "take it out there first");
        }
    }
    return {"Delete " + operation.old.name, {{lines, ""}}};
}

Drafted draft(const ScriptCards& cards, const SetOverride& operation) {
    const InstanceId* id = cards.story.names.instances.find(operation.instance);
    const Span home = id != nullptr ? cards.story.declared_at(Symbol::Is::Instance, raw(*id)) : Span();
    const Declaration* declaration = cards.declaration_at(home);
    if (declaration == nullptr || declaration->declares != Declares::Instance ||
        cards.bundle.instances[*id].graph == none<GraphId>) {
        throw Clash(fmt::format("there is no instance `{}`", operation.instance));
    }
    const CardFile& file = writable_file(cards, cards.path_of(home.file));
    const SourceFile& source = cards.source(file.id);
    Drafted changed{fmt::format("Change {} of {}", operation.name, operation.instance)};
    const std::pair<std::string, Type> target =
        override_target(cards, operation, cards.bundle.instances[*id].graph, changed.edits);
    const std::span<const Item> items = declaration->items.of(file.ast->items);
    const auto old = std::ranges::find_if(
        items, [&](const Item& item) { return normal_name(source.view(item.name)) == target.first; });
    const std::string value =
        operation.value ? spell_expression({cards, file.id}, *operation.value, target.second) : "";
    if (old != items.end()) {
        changed.edits.push_back(operation.value && !old->broken
                                    ? Edit{{file.id, old->value_text}, value}
                                    : Edit{{file.id, with_line_end(source, old->line)}, ""});
    } else if (operation.value) {
        const std::string indent =
            items.empty() ? indent_unit(source, *file.ast)
                          : std::string(take_while(source.view(source.line_at(items.front().line.begin)), is_blank));
        changed.edits.push_back(line_below(source, file.id, lines_of(source, *file.ast, *declaration),
                                           fmt::format("{}{} = {}", indent, target.first, value)));
    }
    return changed;
}

} // namespace plotc::rows
