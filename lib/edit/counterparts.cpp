#include "edit/counterparts.hpp"

#include "edit/uses.hpp"
#include "runtime/op_cases.hpp"

#include <fmt/core.h>
#include <map>

namespace plotc {
namespace {

std::string with_name_masked(std::string_view text, std::string_view name) {
    std::string masked;
    for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name)) {
        masked.append(text.substr(0, at)).push_back('\0');
        text.remove_prefix(at + name.size());
    }
    return masked.append(text);
}

class StoryPairer {
  public:
    StoryPairer(const Compilation& before, const Compilation& after, const Proposal& proposal)
        : before_(before), after_(after), old_(before.story.bundle), now_(after.story.bundle), proposal_(proposal),
          errors_(errors_in_scripts(before)) {}

    Counterparts pair() {
        pair_symbols();
        found_.texts = Table<TextId, TextId>(old_.texts.size(), none<TextId>);
        for (const NodeId node : old_.nodes.ids()) {
            compare_node(node);
        }
        step_ = none<StepId>;
        compare_declarations();
        compare_tests();
        // The default of a command that nothing gives is in no code.
        for (const TextId text :
             old_.texts.size() == now_.texts.size() && proposal_.renaming ? old_.texts.ids() : IdRange<TextId>()) {
            found_.texts[text] = found_.texts[text] == none<TextId> ? text : found_.texts[text];
        }
        return std::move(found_);
    }

  private:
    static std::string key_of(const Compilation& story, Symbol symbol) {
        return symbol.is == Symbol::Is::Function ? story.story.bundle.functions[FunctionId{symbol.index}].name
                                                 : full_symbol_name(story, symbol);
    }

    /// A rename leaves every table in its order. A move leaves every name as it is, but that of its node.
    void pair_kind(Symbol::Is is) {
        std::map<std::string, std::uint32_t> by_name;
        const std::size_t count = after_.story.declarations.at(raw(is)).size();
        for (std::uint32_t i = 0; proposal_.relocation && i < count; ++i) {
            by_name.emplace(key_of(after_, {is, i}), i);
        }
        for (std::uint32_t i = 0; i < before_.story.declarations.at(raw(is)).size(); ++i) {
            const auto named = proposal_.relocation ? by_name.find(key_of(before_, {is, i})) : by_name.end();
            const std::uint32_t in_order = proposal_.renaming && i < count ? i : raw(none<NodeId>);
            symbols_.at(raw(is)).push_back(named != by_name.end() ? named->second : in_order);
        }
    }

    void pair_symbols() {
        using Is = Symbol::Is;
        for (const Is is : {Is::Speaker, Is::Command, Is::Function, Is::Variable, Is::Enum, Is::Instance, Is::Node}) {
            pair_kind(is);
        }
        if (const std::optional<Relocation>& moved = proposal_.relocation; moved && !old_.is_in_yarn(moved->node)) {
            const GraphId graph = after_.story.names.graph_of_file[moved->to];
            symbols_.at(raw(Is::Node))[raw(moved->node)] = raw(now_.graphs[graph].nodes.stop) - 1;
        }
        for (const std::uint32_t node : symbols_.at(raw(Is::Node))) {
            found_.nodes.add(NodeId{node});
        }
        for (const std::uint32_t instance : symbols_.at(raw(Is::Instance))) {
            found_.instances.add(InstanceId{instance});
        }
    }

    std::uint32_t counterpart(Symbol::Is is, std::uint32_t index) const {
        const std::vector<std::uint32_t>& table = symbols_.at(raw(is));
        return index < table.size() ? table[index] : index; // Past the end are `none`, `END` and `RETURN`.
    }

    bool is_same(Symbol::Is is, std::uint32_t old, std::uint32_t now) const { return counterpart(is, old) == now; }

    /// Actors, Yarn's commands and the forms of a `select` are in a bundle as text.
    bool is_same_string(std::string_view old, std::string_view now) const {
        if (old == now || !proposal_.renaming) {
            return old == now;
        }
        const auto [shorter, longer] =
            std::ranges::minmax(proposal_.renaming->old_name, proposal_.renaming->new_name, {}, &std::string::size);
        return with_name_masked(with_name_masked(old, longer), shorter) ==
               with_name_masked(with_name_masked(now, longer), shorter);
    }

    bool is_same_text(TextId old, TextId now) {
        if (!old_.texts.contains(old) || !now_.texts.contains(now)) {
            return old == now;
        }
        found_.texts[old] = now;
        return is_same_string(old_.texts[old].pattern, now_.texts[now].pattern);
    }

    StepId step_after(StepId step) const {
        const NodeId node = old_.node_of(step);
        return found_.nodes[node] == none<NodeId> ? none<StepId>
                                                  : following(now_.nodes[found_.nodes[node]].steps.first,
                                                              raw(step) - raw(old_.nodes[node].steps.first));
    }

    bool is_same_step_id(StepId old, StepId now) const {
        return old_.steps.contains(old) ? step_after(old) == now : old == now;
    }

    void note_ids(LineId old, LineId now, const std::vector<std::string>& old_formers,
                  const std::vector<std::string>& new_formers, bool is_shuffled = false) {
        if (step_ == none<StepId> || !old.exists() || !now.exists()) {
            return;
        }
        if (old_formers != new_formers || (old != now && old_.spell(old) != now_.spell(now))) {
            found_.ids.push_back({before_.story.steps[step_].span, is_shuffled, old_.spell(old), now_.spell(now),
                                  old_formers, new_formers});
        }
    }

    bool is_same_instruction(const Instruction& old, const Instruction& now) {
        using Is = Symbol::Is;
        if (old.op != now.op) {
            return false;
        }
        switch (old.op) {
        case Op::String:
        case Op::Format:
            return old.b == now.b && is_same_string(old_.strings[StringId{old.a}], now_.strings[StringId{now.a}]);
        case Op::Text:
            has_new_text_ |= old_.spell(old_.texts[TextId{old.a}].id) != now_.spell(now_.texts[TextId{now.a}].id);
            return is_same_text(TextId{old.a}, TextId{now.a});
        case Op::FormatText: return old.b == now.b && is_same_text(TextId{old.a}, TextId{now.a});
        case Op::Case:
        case Op::Set: return old.b == now.b && is_same(Is::Enum, old.a, now.a);
        case Op::Link: return is_same(Is::Node, old.a, now.a) && is_same(Is::Instance, old.b, now.b);
        case Op::Get: return is_same(Is::Variable, old.a, now.a) && is_same(Is::Instance, old.b, now.b);
        case Op::Apply: return is_same(Is::Variable, old.a, now.a) && old.b == now.b;
        case Op::Call: return is_same(Is::Function, old.a, now.a) && old.b == now.b;
        case Op::Seen: return !errors_.empty() || is_same_step_id(StepId{old.a}, StepId{now.a});
        case Op::Argument:
            return old_.parameters[ParameterId{old.a}].position == now_.parameters[ParameterId{now.a}].position;
        case Op::Turn: {
            const Form& was = old_.forms[FormId{old.a}];
            const Form& form = now_.forms[FormId{now.a}];
            note_ids(was.id, form.id, was.former_ids, form.former_ids, was.order == Order::Shuffle);
            return was.order == form.order && was.parts == form.parts;
        }
        case Op::Done:
        case Op::Bool:
        case Op::Int:
        case Op::Float:
        case Op::Visits:
        case Op::Random:
        case Op::And:
        case Op::Or:
        case Op::Yarn:
        case Op::Shown:
        case PLOTC_COMPUTED_OPS: break;
        }
        return old.a == now.a && old.b == now.b;
    }

    bool is_same_code(CodeId old, CodeId now) {
        for (; old_.code.contains(old) && now_.code.contains(now); old = following(old), now = following(now)) {
            if (!is_same_instruction(old_.code[old], now_.code[now])) {
                return false;
            }
            if (old_.code[old].op == Op::Done) {
                return true;
            }
        }
        return old == now;
    }

    bool has_same_subject(const Step& old, const Step& now) const {
        if (old.action == Action::Line || old.action == Action::Option) {
            return is_same(Symbol::Is::Speaker, old.subject, now.subject);
        }
        if (old.action == Action::Command || old.action == Action::Set) {
            return is_same(old.action == Action::Set ? Symbol::Is::Variable : Symbol::Is::Command, old.subject,
                           now.subject);
        }
        return old.subject == now.subject;
    }

    bool is_same_step(const Step& old, const Step& now) {
        static const Annotation nothing;
        const Annotation& was = old.annotation == none<AnnotationId> ? nothing : old_.annotations[old.annotation];
        const Annotation& is = now.annotation == none<AnnotationId> ? nothing : now_.annotations[now.annotation];
        note_ids(old.id, now.id, was.former_ids, is.former_ids);
        return old.action == now.action && old.once == now.once && has_same_subject(old, now) &&
               is_same_step_id(old.next, now.next) && is_same_step_id(old.other, now.other) &&
               is_same_text(old.text, now.text) && is_same_code(old.guard, now.guard) &&
               is_same_code(old.operands, now.operands) && is_same_code(was.direction, is.direction) &&
               was.tags == is.tags;
    }

    void require(bool is_same, Span where, std::string_view what = "mean something else") const {
        if (is_same) {
            return;
        }
        if (!where.exists()) {
            proposal_.refuse("the story would play differently", "make this change by hand");
        }
        const SourceFile& file = before_.project.sources[where.file];
        const Slice line = file.line_at(where.begin);
        if (std::ranges::none_of(errors_, [&](const Finding* error) {
                return error->diagnostic.span.file == where.file && file.line_at(error->diagnostic.span.begin) == line;
            })) {
            proposal_.refuse(fmt::format("{} would then {}", spell_place(before_.project, where), what),
                             proposal_.renaming ? "choose another name, or change that line first"
                                                : "choose another file, or change that line first");
        }
    }

    void compare_node(NodeId id) {
        const Node& old = old_.nodes[id];
        const Span home = before_.story.declared_at(id);
        if (found_.nodes[id] == none<NodeId> || now_.nodes[found_.nodes[id]].steps.size() != old.steps.size()) {
            proposal_.refuse(fmt::format("the node at {} would play differently", spell_place(before_.project, home)),
                             "choose another name");
        }
        const Node& now = now_.nodes[found_.nodes[id]];
        for (std::uint32_t i = 0; i < old.steps.size(); ++i) {
            step_ = following(old.steps.first, i);
            const Step& was = old_.steps[step_];
            const Step& step = now_.steps[following(now.steps.first, i)];
            const bool is_prose = was.action == Action::Line || was.action == Action::Option;
            const bool changes_voice =
                is_prose && (was.speaker() == none<SpeakerId>) != (step.speaker() == none<SpeakerId>);
            require(!changes_voice, before_.story.steps[step_].span,
                    was.speaker() == none<SpeakerId> ? "be spoken, though it is narration"
                                                     : "be narration, though it is spoken");
            require(is_same_step(was, step), before_.story.steps[step_].span);
            if (std::exchange(has_new_text_, false) && (was.action == Action::Set || was.follows_link())) {
                found_.steps_with_new_texts.push_back(before_.story.steps[step_].span);
            }
        }
        step_ = none<StepId>;
        compare_defaults(old.parameters, now.parameters, home);
        note_new_texts(home);
    }

    void note_new_texts(Span declaration) {
        if (std::exchange(has_new_text_, false)) {
            found_.declarations_with_new_texts.push_back(declaration);
        }
    }

    void compare_defaults(IdRange<ParameterId> old, IdRange<ParameterId> now, Span where) {
        require(old.size() == now.size(), where);
        for (std::uint32_t i = 0; i < std::min(old.size(), now.size()); ++i) {
            require(is_same_code(old_.parameters[following(old.first, i)].value,
                                 now_.parameters[following(now.first, i)].value),
                    where);
        }
    }

    /// Calls `compare` with each row of a table, its counterpart, and where it is declared.
    template <class Id, class Row, class Compare>
    void compare_rows(Symbol::Is is, const Table<Id, Row>& old, const Table<Id, Row>& now, const Compare& compare) {
        for (const Id id : old.ids()) {
            if (const Id other{counterpart(is, raw(id))}; now.contains(other)) {
                compare(old[id], now[other], before_.story.declared_at(is, raw(id)));
                has_new_text_ &= is != Symbol::Is::Speaker; // No save holds a shown name.
                note_new_texts(before_.story.declared_at(is, raw(id)));
            }
        }
    }

    void compare_declarations() {
        using Is = Symbol::Is;
        compare_rows(Is::Variable, old_.variables, now_.variables,
                     [&](const Variable& old, const Variable& now, Span where) {
                         require(old.type.kind == now.type.kind && is_same_code(old.value, now.value), where);
                         compare_defaults(old.parameters, now.parameters, where);
                     });
        compare_rows(Is::Speaker, old_.speakers, now_.speakers,
                     [&](const Speaker& old, const Speaker& now, Span where) {
                         require(is_same_code(old.shown_name, now.shown_name), where);
                     });
        compare_rows(Is::Instance, old_.instances, now_.instances,
                     [&](const Instance& old, const Instance& now, Span where) {
                         require(old.overrides.size() == now.overrides.size(), where);
                         for (std::size_t i = 0; i < std::min(old.overrides.size(), now.overrides.size()); ++i) {
                             require(is_same_code(old.overrides[i].value, now.overrides[i].value), where);
                         }
                     });
        for (const AnimatorId id : errors_.empty() ? old_.animators.ids() : IdRange<AnimatorId>()) {
            for (std::size_t i = 0; i < old_.animators[id].drives.size(); ++i) {
                const Drive& old = old_.animators[id].drives[i];
                require(std::ranges::equal(old.cases, now_.animators[id].drives.at(i).cases,
                                           [&](const DriveCase& was, const DriveCase& is) {
                                               return is_same_code(was.value, is.value);
                                           }),
                        before_.story.declared_at(Is::Variable, raw(old.variable)));
            }
        }
    }

    /// Each name in a test must stand for what it did. Only a graph's may be added or dropped, before a node's.
    void compare_tests() const {
        const auto names_in = [](const Compilation& compilation) {
            std::vector<Reference> names = compilation.suite.references;
            std::erase_if(names, [](const Reference& each) {
                return each.is == Symbol::Is::Instance || each.is == Symbol::Is::Id;
            });
            return names;
        };
        if (!proposal_.renaming || before_.has_errors()) {
            return;
        }
        const std::vector<Reference> old = names_in(before_);
        const std::vector<Reference> now = names_in(after_);
        const auto differing = std::ranges::mismatch(old, now, {}, &Reference::symbol, &Reference::symbol).in1;
        require(differing == old.end() && old.size() == now.size(), differing != old.end() ? differing->span : Span());
    }

    const Compilation& before_;
    const Compilation& after_;
    const Bundle& old_;
    const Bundle& now_;
    const Proposal& proposal_;
    const std::vector<const Finding*> errors_;
    std::array<std::vector<std::uint32_t>, Symbol::kinds> symbols_;
    StepId step_ = none<StepId>; ///< The one that is being compared.
    bool has_new_text_ = false;  ///< In the code that has been compared since this was last cleared.
    Counterparts found_;
};

} // namespace

Link Counterparts::link_after(const Bundle& after, Link link) const {
    const NodeId node = nodes[link.node];
    const InstanceId instance = instances[link.instance];
    const GraphId graph = after.nodes[node].graph;
    return {after.instances.contains(instance) && after.instances[instance].graph == graph ? instance
                                                                                           : InstanceId{raw(graph)},
            node};
}

Counterparts find_counterparts(const Compilation& before, const Compilation& after, const Proposal& proposal) {
    return StoryPairer(before, after, proposal).pair();
}

} // namespace plotc
