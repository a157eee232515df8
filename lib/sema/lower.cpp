// Blocks to steps.
#include "sema/order_words.hpp"
#include "sema/statements.hpp"
#include "sema/step_layout.hpp"
#include "system/parallel.hpp"

namespace plotc {
namespace {

using Origin = StepSource::Origin;

class Lowering {
  public:
    explicit Lowering(const Scope& scope)
        : scope_(scope), out_(scope.out), statements_(scope.ast.statements), compiler_(scope), layout_(scope.out) {}

    void lower_node(NodeId node, const NodeSyntax& syntax) {
        const auto first = make_id<StepId>(out_.steps.size());
        compiler_.begin_node(node, syntax.statements.size());
        lower_block(syntax.statements.begin, syntax.statements.end);
        layout_.add({Action::Return}, {scope_.span(syntax.name), {}, 0, Origin::NodeEnd});
        out_.nodes.push_back({node, {first, make_id<StepId>(out_.steps.size())}});
    }

  private:
    StepSource source_of(const Prepared& statement) const {
        const Statement& syntax = statement.syntax;
        const Slice slice = syntax.body == Body::Jump ? syntax.name : (syntax.text.empty() ? syntax.line : syntax.text);
        return {scope_.span(slice), syntax.guard_text,
                static_cast<std::uint16_t>(statement.words.begin - syntax.text.begin),
                syntax.body == Body::Broken ? Origin::Unreadable : Origin::Written};
    }

    void annotate(Step& step, Annotation&& annotation) {
        if (annotation.direction != none<CodeId> || !annotation.tags.empty() || !annotation.former_ids.empty()) {
            step.annotation = make_id<AnnotationId>(out_.annotations.size());
            out_.annotations.push_back(std::move(annotation));
        }
    }

    /// `END` and `RETURN` are steps of their own, so that nothing has to read code to see that flow stops.
    void simplify_jump(Step& step) {
        if (step.action != Action::Jump || step.operands == none<CodeId>) {
            return;
        }
        const Instruction link = out_.code[raw(step.operands)];
        if (link.op == Op::Link && NodeId{link.a} >= return_node && out_.code[raw(step.operands) + 1].op == Op::Done) {
            out_.code.resize(raw(step.operands));
            step = {NodeId{link.a} == end_node ? Action::End : Action::Return};
        }
    }

    void lower_block(std::uint32_t index, std::uint32_t end) {
        for (Order order = Order::Random; index < end;) {
            const Statement& syntax = statements_[index];
            if (syntax.sigil != Sigil::None) {
                index = lower_group(index, end, std::exchange(order, Order::Random));
            } else if (syntax.body == Body::Order) {
                order = order_in(scope_.view(syntax.text));
                index = syntax.block_end;
            } else if (syntax.guard != Guard::None && syntax.guard != Guard::Else) {
                index = lower_branches(index, end);
            } else {
                Prepared statement = compiler_.prepare(index);
                lower_contents(index, statement);
                index = syntax.block_end;
            }
        }
    }

    /// A statement's body, and then its block.
    void lower_contents(std::uint32_t index, Prepared& statement) {
        const Body body = statement.syntax.body;
        if (body != Body::Nothing && body != Body::Separator) {
            Step step = body == Body::Broken ? Step{Action::Play} : compiler_.body(statement);
            simplify_jump(step);
            if (step.id.exists()) {
                annotate(step, std::move(statement.annotation));
            }
            const StepId id = layout_.add(step, source_of(statement));
            if (body != Body::Jump) {
                layout_.lead_on({id, &Step::next});
            }
        }
        if (body == Body::Broken && index + 1 < statement.syntax.block_end) {
            // It may have been a guard or an option, so its block may be skipped.
            const StepId maybe = layout_.add_on({Action::Branch}, source_of(statement));
            lower_block(index + 1, statement.syntax.block_end);
            layout_.lead_on({maybe, &Step::other});
        } else if (index + 1 < statement.syntax.block_end) {
            lower_block(index + 1, statement.syntax.block_end);
        }
    }

    /// A guard that stands before a statement or a block.
    Step make_guard(Action action, Prepared& statement, bool needs_id = false) {
        Step step{action};
        compiler_.guard(statement, step);
        if (step.once || needs_id) {
            step.id = statement.id;
            annotate(step, {none<CodeId>, {}, statement.annotation.former_ids});
        }
        return step;
    }

    std::uint32_t lower_branches(std::uint32_t index, std::uint32_t end) {
        const std::size_t outer = layout_.begin_arms();
        for (bool goes_on = true; goes_on;) {
            Prepared statement = compiler_.prepare(index);
            const Statement& syntax = statement.syntax;
            if (syntax.guard == Guard::Else) {
                layout_.add_else([&] { lower_contents(index, statement); });
            } else {
                StepSource source = source_of(statement);
                source.span = scope_.span(syntax.guard_text.empty() ? syntax.line : syntax.guard_text);
                const StepId branch = layout_.add_on(make_guard(Action::Branch, statement), source);
                lower_contents(index, statement);
                layout_.fork({branch, &Step::other});
            }
            index = syntax.block_end;
            goes_on = syntax.guard != Guard::Else && index < end && statements_[index].sigil == Sigil::None &&
                      (statements_[index].guard == Guard::Elif || statements_[index].guard == Guard::Else);
        }
        layout_.end_arms(outer);
        return index;
    }

    /// Adds the Option or Choice for a member of a group, with what runs when it is taken.
    StepId lower_member(std::uint32_t index, Prepared& statement, bool needs_id) {
        const Statement& syntax = statement.syntax;
        const bool is_option = syntax.sigil == Sigil::Option;
        const bool is_link = syntax.body == Body::Jump;
        if (syntax.body == Body::Broken || (!is_option && !is_link)) {
            const StepId choice = layout_.add_on(make_guard(Action::Choice, statement, needs_id), source_of(statement));
            lower_contents(index, statement);
            return choice;
        }
        Step guard;
        compiler_.guard(statement, guard);
        Step step = compiler_.body(statement);
        step.action = is_link ? (is_option ? Action::LinkOption : Action::LinkChoice) : Action::Option;
        step.guard = guard.guard;
        step.once = guard.once;
        step.id = guard.once || is_option || needs_id ? statement.id : step.id;
        annotate(step, std::move(statement.annotation));
        const StepId member = layout_.add(step, source_of(statement));
        if (!is_link) {
            layout_.lead_on({member, &Step::next});
            lower_block(index + 1, syntax.block_end);
        }
        return member;
    }

    std::uint32_t lower_group(std::uint32_t index, std::uint32_t end, Order order) {
        const Statement& first = statements_[index];
        const std::size_t outer = layout_.begin_arms();
        StepId group = none<StepId>;
        StepId last_member = none<StepId>;
        std::uint32_t stop = index;
        bool has_member = false;
        for (; stop < end && statements_[stop].sigil == first.sigil; stop = statements_[stop].block_end) {
            has_member |= statements_[stop].guard != Guard::Else;
        }
        if (has_member) {
            group =
                layout_.add({first.sigil == Sigil::Option ? Action::Menu : Action::Select}, {scope_.span(first.line)});
        }
        // Saves keep the picks of a group that has an order, under the ids of its members.
        const bool is_ordered = has_member && order != Order::Random && first.sigil == Sigil::Random;
        if (is_ordered) {
            out_.steps[raw(group)].subject = raw(order);
        }
        bool has_else = false;
        for (; index < stop; index = statements_[index].block_end) {
            Prepared statement = compiler_.prepare(index, is_ordered && statements_[index].guard != Guard::Else);
            if (statement.syntax.guard != Guard::Else) {
                layout_.fork(last_member == none<StepId> ? StepLayout::Exit{group, &Step::next}
                                                         : StepLayout::Exit{last_member, &Step::other});
                last_member = lower_member(index, statement, is_ordered);
                continue;
            }
            if (has_member && !std::exchange(has_else, true)) {
                layout_.fork({group, &Step::other});
                out_.sources[raw(group)].origin = Origin::GroupWithElse;
            }
            layout_.add_else([&] { lower_contents(index, statement); });
        }
        if (has_member && !has_else) {
            layout_.lead_on({group, &Step::other});
        }
        layout_.end_arms(outer);
        return stop;
    }

    const Scope& scope_;
    Fragment& out_;
    const std::vector<Statement>& statements_;
    StatementCompiler compiler_;
    StepLayout layout_;
};

struct NodeRun {
    const Ast* ast;
    Range nodes;
};

/// The unit of parallel work. A long file is shared out among several, and short files share one.
struct Batch {
    std::vector<NodeRun> runs;
    std::size_t statements = 0;
};

std::vector<Batch> make_batches(std::span<const Ast> asts) {
    constexpr std::size_t batch_statements = 1024;
    std::vector<Batch> batches;
    for (const Ast& ast : asts) {
        for (std::uint32_t i = 0; i < ast.nodes.size(); ++i) {
            if (batches.empty() || batches.back().statements >= batch_statements) {
                batches.emplace_back();
            }
            Batch& batch = batches.back();
            if (i == 0 || batch.runs.empty()) {
                batch.runs.push_back({&ast, {i, i}});
            }
            ++batch.runs.back().nodes.end;
            batch.statements += ast.nodes[i].statements.size() + 1;
        }
    }
    return batches;
}

void lower_run(const Analysis& analysis, const NodeRun& run, Fragment& out) {
    const Bundle& bundle = analysis.story.bundle;
    Scope scope(analysis, *run.ast, out);
    Lowering lowering(scope);
    for (std::uint32_t node = run.nodes.begin; node < run.nodes.end; ++node) {
        const NodeId id = following(bundle.graphs[scope.graph].nodes.first, node);
        scope.parameters = bundle.nodes[id].parameters;
        lowering.lower_node(id, run.ast->nodes[node]);
    }
}

} // namespace

void lower_nodes(Analysis& analysis) {
    const std::vector<Batch> batches = make_batches(analysis.asts);
    std::size_t statements = 0;
    for (const Batch& batch : batches) {
        statements += batch.statements;
    }
    analysis.reserve_for(statements);

    const TextId first_text = analysis.story.bundle.texts.next_id();
    std::vector<std::unique_ptr<Fragment>> fragments(batches.size());
    const auto lower = [&](std::size_t i) {
        const Batch& batch = batches[i];
        Fragment& out = *(fragments[i] = std::make_unique<Fragment>(Fragment{{}, first_text}));
        out.reserve_for(batch.statements);
        for (const NodeRun& run : batch.runs) {
            lower_run(analysis, run, out);
        }
    };
    parallel_for(batches.size(), lower,
                 [&](std::size_t i) { analysis.commit(std::move(*std::exchange(fragments[i], nullptr))); });
}

} // namespace plotc
