// The tables that the rest of the code asks: of operators, of rules, and of the ways in which Yarn differs.
#include "plotc/yarn.hpp"
#include "runtime/op_cases.hpp"
#include "support.hpp"

#include <catch2/catch.hpp>
#include <set>

namespace plotc::test {

TEST_CASE("an operator's class says whether `compute` takes it, and its arity how many values") {
    const Bundle bundle;
    for (const Operator& row : operators) {
        CAPTURE(row.json_name);
        bool is_listed_as_computed = false;
        switch (row.op) {
        case PLOTC_COMPUTED_OPS: is_listed_as_computed = true; break;
        default: break;
        }
        const std::set<OpClass> computed{OpClass::Logic, OpClass::Arithmetic, OpClass::Rounding, OpClass::Comparison,
                                         OpClass::Vector};
        CHECK(is_listed_as_computed == computed.contains(row.is));
        if (is_listed_as_computed) {
            const bool takes_sets = row.op == Op::In || row.op == Op::NotIn || row.op == Op::Count;
            const Value operand =
                row.is == OpClass::Logic ? Value(true) : (takes_sets ? Value(SetValue()) : Value(2.5F));
            const Value result = compute(bundle, row.op, std::vector<Value>(row.arity, operand));
            CHECK(std::holds_alternative<bool>(result) == (row.is == OpClass::Logic || row.is == OpClass::Comparison));
            CHECK(std::holds_alternative<std::int32_t>(result) == (row.is == OpClass::Rounding));
        } else {
            CHECK_THROWS_AS(compute(bundle, row.op, std::vector<Value>{1}), Fault);
        }
    }
}

TEST_CASE("no two operators, and no two rules, share a name") {
    const auto count_distinct = [](const auto& rows, auto name) {
        std::set<std::string_view> names;
        std::ranges::transform(rows, std::inserter(names, names.end()), name);
        return names.size();
    };
    CHECK(count_distinct(operators, &Operator::json_name) == operators.size());
    CHECK(count_distinct(yarn_operators, &YarnOperator::json_name) == yarn_operators.size());
    CHECK(count_distinct(all_rules(), &RuleInfo::name) == all_rules().size());
}

TEST_CASE("an allow comment is called unused only by a run of its rule's phase") {
    for (const RuleInfo& rule : all_rules()) {
        if (rule.severity != Severity::Warning || rule.rule == Rule::UnusedAllow) {
            continue;
        }
        for (const Phase run : {Phase::Check, Phase::Translations, Phase::Verify}) {
            CAPTURE(rule.name, run);
            Project project =
                project_of({{"a.dlg", "== start\nHello. // plotc: allow " + std::string(rule.name) + "\n"}});
            project.checks_translations = run == Phase::Translations;
            const ExtraCheck search{Phase::Verify, [](const Compilation&, Diagnostics&) {}};
            const Compilation compilation = compile(std::move(project), run == Phase::Verify ? search : ExtraCheck());
            CHECK(compilation.findings.size() == (rule.phase == Phase::Check || rule.phase == run ? 1U : 0U));
        }
    }
}

TEST_CASE("in a story of both languages, each graph keeps its own dialect and words") {
    const Compilation mixed =
        compile_files({{"a.dlg", "== start\n-> Start\n"}, {"b.yarn", "title: Start\n---\nHello.\n===\n"}});
    const Bundle& bundle = mixed.story.bundle;
    CHECK_FALSE(bundle.dialect_of(NodeId{0}).jump_ends_plays);
    CHECK(bundle.dialect_of(NodeId{1}).jump_ends_plays);
    CHECK(conventions_of(bundle, NodeId{0}).words.play == "Play");
    CHECK(conventions_of(bundle, NodeId{1}).words.play == "detour");
    CHECK(bundle.dialect().lists_only_what_is_used);
    CHECK_FALSE(compile_files({{"a.dlg", "== start\nHello.\n"}}).story.bundle.dialect().lists_only_what_is_used);
}

} // namespace plotc::test
