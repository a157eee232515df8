// Nodes to steps, in the order of the script.
#include "base/scan.hpp"
#include "sema/ids.hpp"
#include "sema/step_layout.hpp"
#include "system/parallel.hpp"
#include "yarn/commands.hpp"
#include "yarn/prose.hpp"

namespace plotc::yarn {
namespace {

using Origin = StepSource::Origin;

/// Yarn's complexity score of a condition: one for the test, and one for each `and`, `or` and `xor` in it.
std::uint32_t complexity_of(const Unit& unit, Range condition, bool once) {
    const auto joins_tests = [](const Term& term) { return term.is_logic() && term.sign != Sign::Not; };
    return static_cast<std::uint32_t>(std::ranges::count_if(condition.of(unit.script.terms), joins_tests)) +
           (condition.empty() ? 0 : 1) + (once ? 1 : 0);
}

/// A shadow line, and the line whose text it shows.
using Shadow = std::pair<LineId, LineId>;

class NodeLowering {
  public:
    NodeLowering(const Program& program, NodeId node, Fragment& out, IdDeriver& ids, std::vector<Shadow>& shadows)
        : program_(program), node_(node), facts_(program[node]), unit_(*facts_.unit),
          statements_(unit_.script.statements), out_(out), layout_(out), coder_(program, unit_, out, out.diagnostics),
          ids_(ids), shadows_(shadows) {}

    void run() {
        const auto first = make_id<StepId>(out_.steps.size());
        const Range body = facts_.syntax->statements;
        ids_.begin_node({}, {facts_.id_key}, body.size() + 2 * facts_.members.size());
        if (facts_.members.empty()) {
            lower_block(body.begin, body.end);
        } else {
            lower_hub();
        }
        layout_.add({Action::Return}, {program_.story.declared_at(node_), {}, 0, Origin::NodeEnd});
        out_.nodes.push_back({node_, {first, make_id<StepId>(out_.steps.size())}});
    }

  private:
    using Is = Statement::Is;

    LineId derive(std::string_view kind, std::string_view content, LineId written = {}) {
        std::vector<std::string> no_former_ids;
        return ids_.derive(kind, content, written, no_former_ids);
    }

    StepSource source_of(const Statement& statement, Slice slice) const {
        return {unit_.span(slice.empty() ? statement.whole : slice), statement.guard_text, 0,
                statement.is_unread || statement.is == Is::Broken ? Origin::Unreadable : Origin::Written};
    }

    void lower_hub() {
        const std::size_t outer = layout_.begin_arms();
        const StepId group = layout_.add({Action::Select}, {program_.story.declared_at(node_)});
        StepLayout::Exit way{group, &Step::next};
        for (const NodeId member : facts_.members) {
            const Unit& unit = *program_[member].unit;
            const std::span<const When> whens = program_[member].syntax->whens.of(unit.script.whens);
            const Span span = program_.story.declared_at(member);
            Step choice{.action = Action::Choice, .subject = 0, .id = derive("when", program_[member].id_key)};
            for (const When& when : whens) {
                choice.once |= when.once;
                choice.subject += complexity_of(unit, when.condition, when.once);
            }
            const CodeId guard = out_.next_code();
            if (Coder(program_, unit, out_, out_.diagnostics).conditions_of(*program_[member].syntax)) {
                choice.guard = out_.finish_code(guard);
            }
            layout_.fork(way);
            way = {layout_.add_on(choice, {span, {whens.front().text.begin, whens.back().text.end}}), &Step::other};
            Step play{
                .action = Action::Play, .operands = out_.next_code(), .id = derive("play", program_[member].id_key)};
            out_.code.insert(out_.code.end(), {{Op::Link, raw(member), raw(none<InstanceId>)}, {}});
            layout_.add_on(play, {span});
        }
        layout_.lead_on({group, &Step::other});
        layout_.end_arms(outer);
    }

    void lower_block(std::uint32_t index, std::uint32_t end) {
        while (index < end) {
            const Statement& statement = statements_[index];
            if (statement.is == Is::Option || statement.is == Is::Item) {
                index = lower_group(index, end);
            } else if (statement.is == Is::If) {
                index = lower_branches(index, end);
            } else {
                const bool is_before_options =
                    statement.block_end < end && statements_[statement.block_end].is == Is::Option;
                statement.is == Is::Line ? lower_line(index, is_before_options) : lower_command(statement);
                index = statement.block_end;
            }
        }
    }

    Step guarded(Action action, const Statement& statement, LineId id) {
        Step step{action, statement.once};
        step.id = statement.once || action != Action::Branch ? id : LineId();
        if (!statement.condition.empty()) {
            const CodeId start = out_.next_code();
            coder_.expression(statement.condition);
            step.guard = out_.finish_code(start);
        }
        return step;
    }

    void annotate(Step& step, const Statement& statement, bool is_before_options) {
        Annotation annotation;
        for (const Slice tag : statement.tags.of(unit_.script.tags)) {
            if (!unit_.view(tag).starts_with("line:")) {
                annotation.tags.emplace_back(unit_.view(tag));
            }
        }
        // Yarn Spinner adds this, so that a game can keep the line on screen beside the options.
        if (is_before_options && std::ranges::find(annotation.tags, "lastline") == annotation.tags.end()) {
            annotation.tags.emplace_back("lastline");
        }
        if (!annotation.tags.empty()) {
            step.annotation = make_id<AnnotationId>(out_.annotations.size());
            out_.annotations.push_back(std::move(annotation));
        }
    }

    LineId id_of_line(std::uint32_t index) {
        return derive("", unit_.view(statements_[index].text), unit_.speeches[index].written_id);
    }

    /// Gives `step`, whose id is set, its speaker, text and tags.
    StepSource add_words(Step& step, std::uint32_t index, bool is_before_options = false) {
        const Statement& line = statements_[index];
        const Speech& speech = unit_.speeches[index];
        const Slice words{speech.words, line.text.end};
        std::string_view pattern = unit_.view(words);
        check_prose(program_, unit_, line, holes_in(unit_, line.terms, line.text), out_.diagnostics);
        if (const char* end = pattern.data() + pattern.size(); find_any<'\\', '{'>(pattern.data(), end) != end) {
            const std::vector<Hole> holes = holes_in(unit_, line.terms, words);
            const CodeId start = out_.next_code();
            for (const Hole& hole : holes) {
                coder_.expression(hole.terms, Passing::Raw);
            }
            step.operands = holes.empty() ? none<CodeId> : out_.finish_code(start);
            pattern = out_.patterns.emplace_back(pattern_of(unit_, words, holes));
        }
        if (speech.shadowed.exists()) {
            shadows_.emplace_back(step.id, speech.shadowed);
        } else {
            step.text = out_.add_text(step.id, pattern);
        }
        step.subject = raw(speech.speaker);
        annotate(step, line, is_before_options);
        StepSource source = source_of(line, line.text);
        source.words = static_cast<std::uint16_t>(words.begin - line.text.begin);
        return source;
    }

    void say(std::uint32_t index, LineId id, bool is_before_options) {
        Step step{.action = Action::Line, .id = id};
        const StepSource source = add_words(step, index, is_before_options);
        layout_.add_on(step, source);
    }

    void lower_line(std::uint32_t index, bool is_before_options) {
        const Statement& line = statements_[index];
        const LineId id = id_of_line(index);
        if (line.guard_text.empty()) {
            say(index, id, is_before_options);
            return;
        }
        const StepId branch = layout_.add_on(guarded(Action::Branch, line, id), source_of(line, line.guard_text));
        say(index, id, is_before_options);
        layout_.lead_on({branch, &Step::other});
    }

    void lower_link(const Statement& statement) {
        Step step{statement.is == Is::Jump ? Action::Jump : Action::Play};
        const CodeId start = out_.next_code();
        step.operands = coder_.destination(statement) ? out_.finish_code(start) : none<CodeId>;
        const StepSource source = source_of(
            statement, statement.terms.empty() ? statement.name : unit_.script.terms[statement.terms.end - 1].slice);
        if (statement.is == Is::Jump) {
            layout_.add(step, source);
        } else {
            step.id = derive("@", unit_.view(statement.whole));
            layout_.add_on(step, source);
        }
    }

    void lower_command(const Statement& statement) {
        Step step{Action::Play};
        const CodeId start = out_.next_code();
        switch (statement.is) {
        case Is::Jump:
        case Is::Detour: lower_link(statement); return;
        case Is::Return:
        case Is::Stop:
            layout_.add({statement.is == Is::Stop ? Action::End : Action::Return}, source_of(statement, {}));
            return;
        case Is::Set:
            step.action = Action::Set;
            step.subject = raw(*program_.story.names.variables.find(unit_.view(statement.name).substr(1)));
            coder_.assignment(statement, step.variable());
            step.operands = out_.finish_code(start);
            break;
        case Is::Call:
            step.action = Action::Call;
            coder_.expression(statement.terms);
            step.operands = out_.finish_code(start);
            break;
        case Is::Command:
            step.action = Action::Command;
            step.id = derive("@", unit_.view(statement.text));
            compile_command(program_, unit_, statement, out_, step);
            annotate(step, statement, false);
            break;
        case Is::Broken: break;
        default: return;
        }
        layout_.add_on(step, source_of(statement, {}));
    }

    std::uint32_t lower_branches(std::uint32_t index, std::uint32_t end) {
        const std::size_t outer = layout_.begin_arms();
        for (bool goes_on = true; goes_on;) {
            const Statement& arm = statements_[index];
            if (arm.is == Is::Else) {
                layout_.add_else([&] { lower_block(index + 1, arm.block_end); });
            } else {
                const Statement& first = statements_[index + 1 < arm.block_end ? index + 1 : index];
                const LineId id =
                    arm.once ? derive("once", unit_.view(first.text.empty() ? first.whole : first.text)) : LineId();
                const StepId branch =
                    layout_.add_on(guarded(Action::Branch, arm, id), {unit_.span(arm.whole), arm.whole});
                lower_block(index + 1, arm.block_end);
                layout_.fork({branch, &Step::other});
            }
            index = arm.block_end;
            goes_on = index < end && (statements_[index].is == Is::ElseIf || statements_[index].is == Is::Else);
        }
        layout_.end_arms(outer);
        return index;
    }

    StepId lower_member(std::uint32_t index) {
        const Statement& statement = statements_[index];
        const LineId id = id_of_line(index);
        const bool is_option = statement.is == Is::Option && !statement.is_unread;
        Step step = guarded(is_option ? Action::Option : Action::Choice, statement, id);
        step.subject = complexity_of(unit_, statement.condition, statement.once);
        const StepSource source = is_option ? add_words(step, index) : source_of(statement, statement.text);
        const StepId member = layout_.add_on(step, source);
        if (!is_option && !statement.is_unread) {
            say(index, id, false);
        }
        lower_block(index + 1, statement.block_end);
        return member;
    }

    std::uint32_t lower_group(std::uint32_t index, std::uint32_t end) {
        const Statement& first = statements_[index];
        const std::size_t outer = layout_.begin_arms();
        const StepId group =
            layout_.add({first.is == Is::Option ? Action::Menu : Action::Select}, {unit_.span(first.whole)});
        StepLayout::Exit way{group, &Step::next};
        do {
            layout_.fork(way);
            way = {lower_member(index), &Step::other};
            index = statements_[index].block_end;
        } while (index < end && statements_[index].is == first.is && !statements_[index].starts_group);
        layout_.lead_on({group, &Step::other});
        layout_.end_arms(outer);
        return index;
    }

    const Program& program_;
    const NodeId node_;
    const NodeFacts& facts_;
    const Unit& unit_;
    const std::vector<Statement>& statements_;
    Fragment& out_;
    StepLayout layout_;
    Coder coder_;
    IdDeriver& ids_;
    std::vector<Shadow>& shadows_;
};

void share_texts(Bundle& bundle, std::span<const Shadow> shadows) {
    std::vector<LineId> wanted;
    for (const auto& [shadow, source] : shadows) {
        wanted.insert(wanted.end(), {shadow, source});
    }
    const std::unordered_map<std::uint64_t, StepId> steps = find_steps(bundle, wanted);
    for (const auto& [shadow, source] : shadows) {
        bundle.steps[steps.at(shadow.bits())].text = bundle.steps[steps.at(source.bits())].text;
    }
}

} // namespace

void lower_nodes(Program& program) {
    constexpr std::size_t batch_statements = 1024;
    std::vector<IdRange<NodeId>> batches;
    std::size_t statements = 0;
    for (const NodeId node : program.node_ids()) {
        if (batches.empty() || statements >= batches.size() * batch_statements) {
            batches.push_back({node, node});
        }
        batches.back().stop = following(node);
        statements += program[node].syntax->statements.size() + 1;
    }
    program.analysis.reserve_for(statements);

    const TextId first_text = program.bundle.texts.next_id();
    std::vector<std::unique_ptr<Fragment>> fragments(batches.size());
    std::vector<std::vector<Shadow>> shadows(batches.size());
    const auto lower = [&](std::size_t i) {
        Fragment& out = *(fragments[i] = std::make_unique<Fragment>(Fragment{{}, first_text}));
        out.reserve_for(batch_statements);
        IdDeriver ids(program.analysis);
        for (const NodeId node : batches[i]) {
            NodeLowering(program, node, out, ids, shadows[i]).run();
        }
    };
    std::vector<Shadow> all_shadows;
    parallel_for(batches.size(), lower, [&](std::size_t i) {
        program.analysis.commit(std::move(*std::exchange(fragments[i], nullptr)));
        append(all_shadows, std::move(shadows[i]));
    });
    share_texts(program.bundle, all_shadows);
}

} // namespace plotc::yarn
