#include "ide/mentions.hpp"

#include "edit/uses.hpp"
#include "ide/calls.hpp"

namespace plotc::ide {
namespace {

/// The one pass over all of the story's references that a question needs. Gives the mentions of each stretch.
std::vector<std::vector<Mention>> compiled_mentions(const Compilation& compilation, std::span<const Span> stretches) {
    std::vector<std::vector<Mention>> found(stretches.size());
    const auto key = [](Span span) { return std::uint64_t{raw(span.file)} << 32U | span.begin; };
    const std::uint64_t first = key(stretches.front());
    const std::uint64_t width = key({stretches.back().file, {stretches.back().end, 0}}) - first;
    const auto list_for = [&](Span span) -> std::vector<Mention>* {
        if (key(span) - first > width) {
            return nullptr;
        }
        const auto at =
            static_cast<std::size_t>(std::ranges::upper_bound(stretches, key(span), {}, key) - stretches.begin() - 1);
        return stretches[at].file == span.file && span.end <= stretches[at].end ? &found[at] : nullptr;
    };
    const auto take = [&](const std::vector<Reference>& references) {
        for (const Reference& reference : references) {
            if (std::vector<Mention>* list = list_for(reference.span)) {
                list->push_back({Mention::Is::Symbol, reference.role, reference.symbol(), reference.span});
            }
        }
    };
    take(compilation.story.references);
    const auto is_script = [&](Span span) {
        return compilation.project.sources[span.file].language != Language::Other;
    };
    if (!std::ranges::all_of(stretches, is_script)) {
        take(references_outside_scripts(compilation));
    }
    return found;
}

/// Finds the names among values: assets, states and created actors, which only their types tell from plain words.
class ValueMentions {
  public:
    explicit ValueMentions(LineMentions& found)
        : found_(found), trees_(found.trees), names_(trees_.story.names), bundle_(trees_.story.bundle) {}

    void run() {
        for (const WrittenCall& call : calls_in(found_)) {
            for (const GivenValue& value : call.values) {
                add_value(value.slice, value.type, value.effect);
            }
        }
        for (const Declaration& declaration : declarations_in(trees_.ast, found_.lines)) {
            add_declaration(declaration);
        }
        for (const NodeSyntax& node : rows_in(trees_.ast.nodes, found_.lines, &NodeSyntax::line)) {
            add_defaults(node.parameters);
        }
    }

  private:
    void add_value(Slice written, const Type& type, ActorEffect effect = ActorEffect::Uses) {
        const Slice slice = without_quotes(trees_.file, written);
        const std::string_view text = trees_.view(slice);
        if (type.kind == Kind::Asset && names_.assets[type.which].contains(text)) {
            found_.add(Mention::Is::Asset, {Symbol::Is::Assets, type.which}, normal_name(text), slice);
        } else if (type.kind == Kind::State) {
            add_state(AnimatorId{type.which}, text, slice, NameRole::Reads);
        } else if (type.kind == Kind::Enum) {
            if (const auto index = names_.cases[EnumId{type.which}].find(text)) {
                found_.add({Symbol::Is::Case, trees_.story.first_cases[EnumId{type.which}] + *index}, slice);
            }
        } else if (type.kind == Kind::Actor) {
            add_actor(slice, effect);
        }
    }

    void add_actor(Slice slice, ActorEffect effect) {
        const std::string_view text = trees_.view(slice);
        if (const auto declared = names_.actors.find(text)) {
            found_.add({Symbol::Is::Actor, *declared}, slice);
        } else if (is_name_start(first_point(text).value) && text.find('{') == std::string_view::npos) {
            const NameRole role = effect == ActorEffect::Creates ? NameRole::Declares : NameRole::Reads;
            found_.add(Mention::Is::CreatedActor, {Symbol::Is::Actor}, normal_name(text), slice, role);
        }
    }

    void add_state(AnimatorId animator, std::string_view path, Slice slice, NameRole role) {
        if (const std::vector<std::uint32_t>* rows = names_.states[animator].find(path); rows && rows->size() == 1) {
            found_.add(Mention::Is::State, {Symbol::Is::Animator, raw(animator)},
                       bundle_.animators[animator].states[rows->front()].path, slice, role);
        }
    }

    /// Only the types whose values are names are told.
    Type named_type(const TypeSyntax& syntax) const {
        const std::string_view name = trees_.view(syntax.name);
        if (trees_.view(syntax.prefix).starts_with("state")) {
            const AnimatorId* animator = names_.animators.find(name);
            return animator != nullptr ? Type{Kind::State, raw(*animator)} : Type();
        }
        const Type* own = names_.types.find(name);
        return own != nullptr ? *own : Type{name == "actor" ? Kind::Actor : Kind::Unknown};
    }

    void add_defaults(Range items) {
        for (const Item& item : items.of(trees_.ast.items)) {
            add_value(item.value_text, named_type(item.type));
        }
    }

    void add_declaration(const Declaration& declaration) {
        const std::span<const Item> items = declaration.items.of(trees_.ast.items);
        const std::string_view name = trees_.view(declaration.name);
        if (declaration.declares == Declares::Instance) {
            std::ranges::for_each(items, [&](const Item& item) { add_override(item); });
        } else if (declaration.declares == Declares::Animator) {
            if (const AnimatorId* animator = names_.animators.find(name)) {
                add_animator(declaration, *animator);
            }
        } else if (declaration.declares == Declares::Drive) {
            if (const AnimatorId* animator = names_.animators.find(trees_.view(declaration.target))) {
                for (const Item& item : items) {
                    const Slice state = without_quotes(trees_.file, item.name);
                    add_state(*animator, trees_.view(state), state, NameRole::Reads);
                }
            }
        } else {
            add_value(declaration.value_text, named_type(declaration.type));
            add_defaults(declaration.items);
            const Mention* owner = found_.last_in(declaration.name);
            if (owner != nullptr && (owner->names(Symbol::Is::Command) || owner->names(Symbol::Is::Function))) {
                for (const Item& item : items) {
                    found_.add(Mention::Is::GameParameter, owner->symbol, normal_name(trees_.view(item.name)),
                               item.name, NameRole::Declares);
                }
            }
        }
    }

    void add_animator(const Declaration& declaration, AnimatorId animator) {
        found_.add(Mention::Is::Controller, {Symbol::Is::Animator, raw(animator)},
                   std::string(trees_.view(declaration.target)), declaration.target);
        for (const auto& [path, slice] : written_states(trees_.file, trees_.ast, declaration)) {
            add_state(animator, path, slice, NameRole::Declares);
        }
    }

    const CommandId* command_with_id(std::uint32_t id) const {
        const Span tag = trees_.story.declared_at(Symbol::Is::Id, id);
        const Ast* ast = tree_of(trees_.compilation, tag.file);
        const Statement* tagged = ast != nullptr ? row_before(ast->statements, tag.begin, &Statement::line) : nullptr;
        return tagged != nullptr && tagged->body == Body::Command
                   ? names_.commands.find(trees_.compilation.project.sources[tag.file].view(tagged->name))
                   : nullptr;
    }

    void add_override(const Item& item) {
        const Mention* target = found_.last_in(item.name);
        if (target != nullptr && target->names(Symbol::Is::Variable)) {
            add_value(item.value_text, bundle_.variables[VariableId{target->symbol.index}].type);
        } else if (target != nullptr && target->names(Symbol::Is::Id)) {
            const CommandId* command = command_with_id(target->symbol.index);
            if (command == nullptr) {
                return;
            }
            const Slice name = split_at_dot(trees_.file, item.name).name;
            const std::vector<Parameter>& parameters = bundle_.commands[*command].parameters;
            const auto parameter = std::ranges::find(parameters, normal_name(trees_.view(name)), &Parameter::name);
            if (parameter != parameters.end()) {
                found_.add(Mention::Is::GameParameter, {Symbol::Is::Command, raw(*command)}, parameter->name, name,
                           NameRole::Writes);
                add_value(item.value_text, parameter->type);
            }
        }
    }

    LineMentions& found_;
    const FileTrees& trees_;
    const Names& names_;
    const Bundle& bundle_;
};

LineMentions completed_mentions(const FileTrees& trees, Slice lines, std::vector<Mention> compiled) {
    LineMentions found(trees, lines, std::move(compiled));
    add_guessed_names(found);
    found.settle();
    ValueMentions(found).run();
    found.settle();
    return found;
}

} // namespace

LineMentions::LineMentions(const FileTrees& of, Slice stretch, std::vector<Mention> known)
    : trees(of), lines(stretch), added_(std::move(known)) {
    std::erase_if(added_, [](const Mention& mention) { return mention.span.slice().empty(); });
    settle();
}

const Mention* LineMentions::last_in(Slice slice) const {
    const auto after =
        std::ranges::partition_point(settled_, [&](const Mention& mention) { return mention.span.begin < slice.end; });
    return after != settled_.begin() && (after - 1)->span.end > slice.begin ? &*(after - 1) : nullptr;
}

bool LineMentions::is_free(Slice slice) const {
    return !slice.empty() && holds(lines, slice) && last_in(slice) == nullptr;
}

void LineMentions::add(Symbol symbol, Slice slice, NameRole role) { add(Mention::Is::Symbol, symbol, "", slice, role); }

void LineMentions::add(Mention::Is is, Symbol owner, std::string name, Slice slice, NameRole role) {
    if (is_free(slice)) {
        added_.push_back({is, role, owner, {trees.id, slice}, std::move(name)});
    }
}

void LineMentions::settle() {
    if (added_.empty()) {
        return;
    }
    const auto is_earlier = [](const Mention& one, const Mention& other) { return one.span.begin < other.span.begin; };
    std::stable_sort(added_.begin(), added_.end(), is_earlier);
    const auto old_count = static_cast<std::ptrdiff_t>(settled_.size());
    for (Mention& mention : added_) {
        if (std::ssize(settled_) == old_count || settled_.back().span.end <= mention.span.begin) {
            settled_.push_back(std::move(mention));
        }
    }
    added_.clear();
    std::inplace_merge(settled_.begin(), settled_.begin() + old_count, settled_.end(), is_earlier);
}

LineMentions mentions_in(const FileTrees& trees, Slice lines) {
    const std::array stretch{Span(trees.id, lines)};
    return completed_mentions(trees, lines, std::move(compiled_mentions(trees.compilation, stretch).front()));
}

std::vector<Mention> mentions_in(const Compilation& compilation, std::span<const Span> stretches) {
    std::vector<Mention> all;
    if (stretches.empty()) {
        return all;
    }
    std::vector<std::vector<Mention>> compiled = compiled_mentions(compilation, stretches);
    for (std::size_t i = 0; i < stretches.size();) {
        const FileTrees trees(compilation, stretches[i].file);
        for (; i < stretches.size() && stretches[i].file == trees.id; ++i) {
            append(all, completed_mentions(trees, stretches[i].slice(), std::move(compiled[i])).take());
        }
    }
    return all;
}

std::optional<Mention> mention_at(const Compilation& compilation, FileId file, std::uint32_t offset) {
    if (!is_written_file(compilation, file) || offset > compilation.project.sources[file].text.size()) {
        return std::nullopt;
    }
    const FileTrees trees(compilation, file);
    const LineMentions found = mentions_in(trees, trees.file.line_at(offset));
    const char sign = trees.file.text[offset];
    const Mention* mention = found.last_in({offset, offset + (sign == '$' || sign == '@' ? 2 : 1)});
    mention = mention == nullptr && offset > 0 ? found.last_in({offset - 1, offset}) : mention;
    return mention != nullptr ? std::optional(*mention) : std::nullopt;
}

std::vector<std::pair<std::string, Slice>> written_states(const SourceFile& file, const Ast& ast,
                                                          const Declaration& animator) {
    std::vector<std::pair<std::string, Slice>> states;
    std::vector<std::string> ancestors;
    for (const Item& item : animator.items.of(ast.items)) {
        ancestors.resize(std::min<std::size_t>(item.depth - 1U, ancestors.size()));
        const std::string_view name = file.view(item.name);
        const std::string above = ancestors.empty() ? "" : ancestors.back() + (name.starts_with('/') ? "" : ".");
        states.emplace_back(ancestors.emplace_back(above + std::string(name)), item.name);
    }
    return states;
}

} // namespace plotc::ide
