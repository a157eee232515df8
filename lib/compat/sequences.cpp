// A `sequence` says its first words once, as a `[once]` does, so one that would start again is a loss. A cycle or a
// shuffle repeats anyway. Loading drops a position that it finds no place for, and reports nothing.
#include "compat/comparison.hpp"
#include "compat/outline.hpp"
#include "runtime/order.hpp"
#include "runtime/pattern.hpp"

#include <fmt/core.h>
#include <map>

namespace plotc {
namespace {

struct FormSite {
    std::string words; ///< Of its parts, without what is in braces there.
    StepId step = none<StepId>;
    VariableId let = none<VariableId>;
    SpeakerId speaker = none<SpeakerId>;

    /// One in a guard has no site, since it never moves.
    bool exists() const { return step != none<StepId> || let != none<VariableId> || speaker != none<SpeakerId>; }
};

class FormSurvey {
  public:
    explicit FormSurvey(const Bundle& bundle) : bundle_(bundle), sites_(bundle.forms.size()) {}

    Table<FormId, FormSite> take() {
        for (const StepId id : bundle_.steps.ids()) {
            const Step& step = bundle_.steps[id];
            site_ = {"", id};
            const std::vector<Instruction> values = read_code(step.operands);
            if (step.text != none<TextId>) {
                read_pattern(bundle_.texts[step.text].pattern, values, 0);
            }
            if (step.annotation != none<AnnotationId>) {
                read_code(bundle_.annotations[step.annotation].direction);
            }
        }
        for (const VariableId id : bundle_.variables.ids()) {
            site_ = {"", none<StepId>, id};
            read_code(bundle_.variables[id].value);
        }
        for (const SpeakerId id : bundle_.speakers.ids()) {
            site_ = {"", none<StepId>, none<VariableId>, id};
            read_code(bundle_.speakers[id].shown_name);
        }
        return std::move(sites_);
    }

  private:
    std::vector<Instruction> read_code(CodeId code) {
        return trace_values(bundle_, code, [&](const Instruction& at, const std::vector<Instruction>& values) {
            if (at.op == Op::Format) {
                read_pattern(bundle_.strings[StringId{at.a}], values, 0);
            } else if (at.op == Op::FormatText) {
                read_pattern(bundle_.texts[TextId{at.a}].pattern, values, 0);
            }
        });
    }

    /// Gives its words.
    // NOLINTNEXTLINE(misc-no-recursion): max_form_depth bounds it
    std::string read_pattern(std::string_view rest, const std::vector<Instruction>& values, std::size_t depth) {
        std::string words;
        while (!rest.empty() && !values.empty() && depth <= max_form_depth) {
            if (rest.front() != '{') {
                const std::string_view character = rest.substr(0, rest.front() == '\\' ? 2 : 1);
                words += character;
                rest.remove_prefix(character.size());
                continue;
            }
            Placeholder hole;
            try {
                hole = take_placeholder(rest);
            } catch (const Fault&) {
                break; // The old bundle is damaged, and this text faults whenever it is shown.
            }
            std::string parts;
            for (const Placeholder::Form& form : hole.forms) {
                parts += read_pattern(form.body, values, depth + 1) + "|";
            }
            if (hole.argument < values.size() && values[hole.argument].op == Op::Turn) {
                FormSite& site = sites_[FormId{values[hole.argument].a}] = site_;
                site.words = std::move(parts);
            }
        }
        return words;
    }

    const Bundle& bundle_;
    Table<FormId, FormSite> sites_;
    FormSite site_;
};

class SequenceComparer {
  public:
    explicit SequenceComparer(Comparison& comparison)
        : c_(comparison), old_(FormSurvey(c_.old).take()), now_(FormSurvey(c_.now).take()),
          is_kept_(c_.now.forms.size()), is_taken_(c_.now.forms.size()) {}

    void run() {
        std::vector<FormId> unsettled;
        for (const FormId id : c_.old.forms.ids()) {
            bool is_settled = !is_sequence(c_.old, old_, id);
            for (const FormId found : takers_of(id)) {
                is_taken_[raw(found)] = true;
                if (now_[found].words == old_[id].words) {
                    is_kept_[raw(found)] = is_settled = true;
                }
            }
            unsettled.insert(unsettled.end(), is_settled ? 0 : 1, id);
        }
        for (const FormId id : c_.now.forms.ids()) {
            if (!is_kept_[raw(id)] && is_sequence(c_.now, now_, id)) {
                candidates_.emplace(home_of(id), id);
                by_words_.emplace(now_[id].words, id);
            }
        }
        for (const FormId id : unsettled) {
            compare(id);
        }
    }

  private:
    static bool is_sequence(const Bundle& bundle, const Table<FormId, FormSite>& sites, FormId id) {
        return bundle.forms[id].order == Order::Sequence && bundle.forms[id].parts > 1 && sites[id].exists();
    }

    std::string key_of(FormId old) const {
        return form_key(c_.old.spell(c_.old.forms[old].id), c_.old.forms[old].number);
    }

    NodeId home_of(FormId now) const {
        return now_[now].step == none<StepId> ? none<NodeId> : c_.now.node_of(now_[now].step);
    }

    /// Loading cannot follow a statement that has no id of its own in the bundle to another graph.
    bool has_left_its_graph(FormId old, FormId now) {
        return old_[old].step != none<StepId> && now_[now].step != none<StepId> &&
               c_.graphs[c_.old.nodes[c_.old.node_of(old_[old].step)].graph] != c_.now.nodes[home_of(now)].graph &&
               c_.finder.steps(c_.now.spell(c_.now.forms[now].id), Role::Any).empty();
    }

    /// The forms that loading gives the position of `old` to.
    std::vector<FormId> takers_of(FormId old) {
        std::vector<FormId> found = c_.finder.forms(key_of(old));
        std::erase_if(found, [&](FormId now) { return has_left_its_graph(old, now); });
        return found;
    }

    /// One with the same words or, if `may_be_reworded`, the first new one in the same node or `let`.
    std::optional<FormId> guess_heir(FormId old, bool may_be_reworded) {
        const FormSite& site = old_[old];
        const NodeId home = site.step == none<StepId> ? none<NodeId> : c_.nodes[c_.old.node_of(site.step)];
        for (auto [each, end] = by_words_.equal_range(site.words); each != end; ++each) {
            if (!is_kept_[raw(each->second)] && (may_be_reworded || home_of(each->second) == home)) {
                return each->second;
            }
        }
        const std::optional<VariableId> let = site.let == none<VariableId>
                                                  ? std::nullopt
                                                  : c_.finder.variable(none<GraphId>, c_.old.variables[site.let].name);
        for (auto [each, end] = candidates_.equal_range(home); may_be_reworded && each != end; ++each) {
            const FormId id = each->second;
            if (!is_kept_[raw(id)] && !is_taken_[raw(id)] && (home != none<NodeId> || let == now_[id].let)) {
                return id;
            }
        }
        return std::nullopt;
    }

    /// A statement or a node that is gone has a finding already, which stands for all that went with it.
    bool has_finding(StepId old) const {
        return old != none<StepId> && ((place_role(c_.old.steps[old]) && c_.places[old] == none<StepId>) ||
                                       c_.nodes[c_.old.node_of(old)] == none<NodeId>);
    }

    void compare(FormId old) {
        const std::vector<FormId> takers = takers_of(old);
        const std::optional<FormId> heir = guess_heir(old, takers.empty());
        if (!heir || (takers.empty() && has_finding(old_[old].step))) {
            return;
        }
        is_kept_[raw(*heir)] = true;
        const FormSite& site = now_[*heir];
        const Span span = site.step != none<StepId>      ? c_.story.steps[site.step].span
                          : site.let != none<VariableId> ? c_.story.declared_at(Symbol::Is::Variable, raw(site.let))
                                                         : c_.story.declared_at(Symbol::Is::Speaker, raw(site.speaker));
        c_.report(Rule::RepeatedOnce, "sequence " + key_of(old), span,
                  "saves would lose their place in the `sequence` here, which could start again")
            .with_help(advise(old, *heir));
    }

    std::string advise(FormId old, FormId heir) {
        const std::string id = c_.old.spell(c_.old.forms[old].id);
        const Form& form = c_.now.forms[heir];
        if (form.number != c_.old.forms[old].number) {
            return "saves know it by how many of `sequence`, `cycle` and `shuffle` come before it in its line, so keep "
                   "that as it was";
        }
        if (old_[old].step == none<StepId> || now_[heir].step == none<StepId>) {
            return "saves know it by the declaration or the statement that it was in, so keep it there, under that "
                   "name";
        }
        if (has_left_its_graph(old, heir)) {
            return "saves cannot follow an assignment or a link into another graph; move it back";
        }
        const bool has_written_id = c_.story.names.ids.find(c_.now.spell(form.id)) != nullptr;
        return fmt::format("if this takes its place, end this line with `#{}:{}`", has_written_id ? "was" : "id", id);
    }

    Comparison& c_;
    const Table<FormId, FormSite> old_;
    const Table<FormId, FormSite> now_;
    std::vector<bool> is_kept_;                ///< New forms that an old one accounts for.
    std::vector<bool> is_taken_;               ///< New forms that get a saved position, rightly or not.
    std::multimap<NodeId, FormId> candidates_; ///< Those in declarations are under `none`.
    std::multimap<std::string, FormId> by_words_;
};

/// Saves know how far a `~ sequence` has got by the id of the member that it picked last.
void compare_sequence_group(Comparison& c, StepId group, const std::map<StepId, StepId>& new_groups) {
    std::vector<StepId> lost;
    StepId present = none<StepId>;
    for (StepId id = c.old.steps[group].next; id != none<StepId>; id = c.old.steps[id].other) {
        const std::vector<StepId> found = c.finder.steps(c.old.spell(c.old.steps[id].id), Role::Choice);
        const auto kept = found.empty() ? new_groups.end() : new_groups.find(found.front());
        present = present == none<StepId> && kept != new_groups.end() ? kept->second : present;
        const StepId statement = statement_under(c.old, id);
        const bool has_finding = (c.old.steps[id].once && found.empty()) ||
                                 (place_role(c.old.steps[statement]) && c.places[statement] == none<StepId>);
        if ((kept == new_groups.end() || kept->second != present) && !has_finding) {
            lost.push_back(id);
        }
    }
    for (const StepId id : present == none<StepId> ? std::vector<StepId>() : lost) {
        const std::string spelt = c.old.spell(c.old.steps[id].id);
        c.report(Rule::RepeatedOnce, "sequence " + spelt, c.story.steps[present].span,
                 fmt::format("the choice with the id `{}` is gone from this `sequence`, which would start again in "
                             "saves that picked it last",
                             spelt))
            .with_help(fmt::format("end the `?` line that takes its place with `#was:{}`", spelt));
    }
}

} // namespace

void compare_sequences(Comparison& comparison) {
    if (!comparison.old.forms.empty() && !comparison.now.forms.empty()) {
        SequenceComparer(comparison).run();
    }
    std::map<StepId, StepId> new_groups; // by member
    for (const StepId group : comparison.now.steps.ids()) {
        const Step& step = comparison.now.steps[group];
        for (StepId id = step.order() == Order::Sequence ? step.next : none<StepId>; id != none<StepId>;
             id = comparison.now.steps[id].other) {
            new_groups.emplace(id, group);
        }
    }
    for (const StepId group : comparison.old.steps.ids()) {
        if (comparison.old.steps[group].order() == Order::Sequence) {
            compare_sequence_group(comparison, group, new_groups);
        }
    }
}

} // namespace plotc
