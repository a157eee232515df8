#include "sema/passes.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <bit>
#include <fmt/core.h>

namespace plotc {
namespace {

void note_unread_lines(Analysis& analysis) {
    Names& names = analysis.story.names;
    for (const Ast& ast : analysis.asts) {
        const SourceFile& file = analysis.sources[ast.file];
        names.lost_foreign_names |= file.unreadable.has_value();
        names.lost_any_names |= file.unreadable && file.unreadable->is_cut;
        const auto add_words = [&](const std::vector<Slice>& lines, NameSet& set) {
            for (const Slice line : lines) {
                for (const std::string_view word : words_in(file.view(line))) {
                    set.add(word);
                }
            }
        };
        add_words(ast.broken_lines, names.maybe_used);
        add_words(ast.broken_declarations, names.maybe_declared);
    }
}

/// An override may name one of its variables or functions by mistake, and must then find that it is no constant.
void add_facts_of_other_language(Analysis& analysis) {
    const Bundle& bundle = analysis.story.bundle;
    analysis.variables.rows().resize(bundle.variables.size());
    for (const FunctionId id : IdRange<FunctionId>{analysis.functions.next_id(), bundle.functions.next_id()}) {
        analysis.functions.add({{}, std::vector<Default>(bundle.functions[id].parameters.size())});
    }
}

template <class Id> void shift(Id& id, std::uint32_t distance) {
    if (id != none<Id>) {
        id = following(id, distance);
    }
}

} // namespace

std::size_t SignatureFacts::required() const {
    return static_cast<std::size_t>(
        std::ranges::find(defaults.rbegin(), defaults.rend(), false, &Default::exists).base() - defaults.begin());
}

void Fragment::reserve_for(std::size_t statements) {
    steps.reserve(statements * 5 / 4);
    sources.reserve(statements * 5 / 4);
    code.reserve(statements * 3 / 2);
    texts.reserve(statements);
    references.reserve(statements);
}

Instruction Fragment::instruction_for(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) {
        strings.push_back(*text);
        return {Op::String, static_cast<std::uint32_t>(strings.size() - 1)};
    }
    if (const auto* link = std::get_if<Link>(&value)) {
        return {Op::Link, raw(link->node), raw(link->instance)};
    }
    if (const auto* number = std::get_if<std::int32_t>(&value)) {
        return {Op::Int, static_cast<std::uint32_t>(*number)};
    }
    if (const auto* number = std::get_if<float>(&value)) {
        return {Op::Float, std::bit_cast<std::uint32_t>(*number)};
    }
    if (const auto* choice = std::get_if<EnumValue>(&value)) {
        return {Op::Case, raw(choice->type), choice->index};
    }
    if (const auto* text = std::get_if<TextId>(&value)) {
        return {Op::Text, raw(*text)};
    }
    return {Op::Bool, as<bool>(value) ? 1U : 0U};
}

void Fragment::add_constant(const Value& value) {
    const auto add_vector = [&](std::span<const float> components, Op op) {
        for (const float component : components) {
            code.push_back(instruction_for(component));
        }
        code.push_back({op});
    };
    if (const auto* vec2 = std::get_if<Vec2>(&value)) {
        add_vector(*vec2, Op::Vec2);
    } else if (const auto* vec3 = std::get_if<Vec3>(&value)) {
        add_vector(*vec3, Op::Vec3);
    } else if (const auto* set = std::get_if<SetValue>(&value)) {
        for (const std::uint32_t index : set->cases) {
            code.push_back({Op::Case, raw(set->type), index});
        }
        code.push_back({Op::Set, raw(set->type), static_cast<std::uint32_t>(set->cases.size())});
    } else {
        code.push_back(instruction_for(value));
    }
}

void Analysis::reserve_for(std::size_t statements) {
    Bundle& bundle = story.bundle;
    bundle.steps.rows().reserve(bundle.steps.size() + statements * 2);
    bundle.code.rows().reserve(bundle.code.size() + statements * 2);
    bundle.texts.rows().reserve(bundle.texts.size() + statements);
    story.steps.rows().reserve(story.steps.size() + statements * 2);
    story.references.reserve(story.references.size() + statements * 2);
}

void Analysis::add_declaration(Symbol::Is is, Span span, Span name) {
    std::vector<Span>& declared = story.declarations.at(raw(is));
    if (!name.slice().empty()) {
        refer(is, declared.size(), {name.file, without_quotes(sources[name.file], name.slice())}, NameRole::Declares);
    }
    declared.push_back(span);
}

void Analysis::add_cases(std::span<const Span> names) {
    story.first_cases.add(raw(story.declarations.at(raw(Symbol::Is::Case)).size()));
    for (const Span name : names) {
        add_declaration(Symbol::Is::Case, name);
    }
}

void Analysis::report_duplicate(std::string_view what, std::string_view name, Span second, Span first) {
    report(diagnostics, Rule::DuplicateName, second, fmt::format("there is already {} named `{}`", what, name))
        .with_note(first, "the first one is here")
        .with_help("rename or remove one of them");
}

void Analysis::commit(Fragment&& fragment) {
    Bundle& bundle = story.bundle;
    const std::uint32_t code_shift = raw(bundle.code.next_id()) - raw(fragment.first_code);
    const std::uint32_t text_shift = raw(bundle.texts.next_id()) - raw(fragment.first_text);
    const std::uint32_t string_shift = raw(bundle.strings.next_id());
    const std::uint32_t step_shift = raw(bundle.steps.next_id());
    const std::uint32_t annotation_shift = raw(bundle.annotations.next_id());
    for (Instruction& instruction : fragment.code) {
        if (instruction.op == Op::String || instruction.op == Op::Format) {
            instruction.a += string_shift;
        } else if ((instruction.op == Op::Text || instruction.op == Op::FormatText) &&
                   TextId{instruction.a} >= fragment.first_text) {
            instruction.a += text_shift;
        } else if (instruction.op == Op::Turn) {
            instruction.a += raw(bundle.forms.next_id());
        }
    }
    const auto graph_at = [&](StepId id) {
        const auto first_step = [](const auto& node) { return node.second.first; };
        return bundle.nodes[std::prev(std::ranges::upper_bound(fragment.nodes, id, {}, first_step))->first].graph;
    };
    for (Step& step : fragment.steps) {
        const auto id = make_id<StepId>(static_cast<std::size_t>(&step - fragment.steps.data()));
        const bool follows_link = step.follows_link();
        if (const Instruction* first =
                follows_link && step.operands != none<CodeId> ? &fragment.code[raw(step.operands)] : nullptr;
            first != nullptr && first->op == Op::Link) {
            links.emplace_back(graph_at(id), Link{InstanceId{first->b}, NodeId{first->a}});
        }
        if (step.action == Action::LinkOption) {
            linked_options.push_back(following(id, step_shift));
        }
        shift(step.next, step_shift);
        shift(step.other, step_shift);
        shift(step.text, text_shift);
        shift(step.guard, code_shift);
        shift(step.operands, code_shift);
        shift(step.annotation, annotation_shift);
    }
    for (const auto& [node, steps] : fragment.nodes) {
        bundle.nodes[node].steps = {following(steps.first, step_shift), following(steps.stop, step_shift)};
    }
    std::ranges::for_each(fragment.annotations, [&](Annotation& row) { shift(row.direction, code_shift); });
    std::ranges::for_each(fragment.uses, [&](Use& row) { shift(row.step, step_shift); });
    std::ranges::for_each(fragment.seen, [&](SeenUse& row) { shift(row.instruction, code_shift); });
    std::ranges::for_each(fragment.unknown_speakers, [&](UnknownSpeaker& row) { shift(row.step, step_shift); });
    if (!fragment.patterns.empty()) {
        bundle.storage.push_back(std::make_shared<const std::deque<std::string>>(std::move(fragment.patterns)));
    }
    append(bundle.code.rows(), std::move(fragment.code));
    append(bundle.strings.rows(), std::move(fragment.strings));
    append(bundle.texts.rows(), std::move(fragment.texts));
    std::ranges::for_each(fragment.unfolded, [&](UnfoldedValue& row) { shift(row.code, code_shift); });
    append(unfolded, std::move(fragment.unfolded));
    append(bundle.forms.rows(), std::move(fragment.forms));
    append(bundle.steps.rows(), std::move(fragment.steps));
    append(bundle.annotations.rows(), std::move(fragment.annotations));
    append(story.steps.rows(), std::move(fragment.sources));
    append(story.references, std::move(fragment.references));
    append(story.uses, std::move(fragment.uses));
    append(story.likely_targets, std::move(fragment.likely_targets));
    append(seen, std::move(fragment.seen));
    append(unknown_speakers, std::move(fragment.unknown_speakers));
    append(suggested_names, std::move(fragment.suggested_names));
    append(diagnostics, std::move(fragment.diagnostics));
}

Story build_story(const Sources& sources, std::span<const Ast> asts,
                  const std::optional<std::vector<ListedEntry>>& entries, Resources& resources,
                  Diagnostics& diagnostics, std::string_view source_locale, FrontEnd* other_language) {
    Analysis analysis{sources, asts, resources, diagnostics};
    analysis.story.bundle.source_locale = source_locale;
    analysis.story.are_entries_listed = entries.has_value();
    note_unread_lines(analysis);
    declare_graphs(analysis);
    if (other_language != nullptr) {
        other_language->declare_graph(analysis);
    }
    declare_names(analysis);
    collect_written_ids(analysis);
    define_animators(analysis);
    find_instance_bases(analysis);
    define_values(analysis);
    lower_nodes(analysis);
    declare_unknown_speakers(analysis);
    if (other_language != nullptr) {
        other_language->lower();
        add_facts_of_other_language(analysis);
    }
    define_overrides(analysis);
    check_unfolded_values(analysis);
    check_linked_options(analysis);
    resolve_seen(analysis);
    find_entries(analysis, entries);
    for (const std::string& name : analysis.suggested_names) {
        analysis.story.names.maybe_used.add(name);
    }
    std::ranges::stable_sort(analysis.story.uses, {}, &Use::step);
    return std::move(analysis.story);
}

} // namespace plotc
