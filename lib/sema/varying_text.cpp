// The values that fill prose, and those that choose between the parts of `{if ...}`, `{cycle: ...}` and their kin.
#include "plotc/operators.hpp"
#include "sema/compiler.hpp"
#include "sema/order_words.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// Whether running `instruction` for nothing cannot be noticed: it cannot fault, roll dice or call the game.
bool is_harmless(const Bundle& bundle, const Instruction& instruction) {
    const OpClass is = operator_of(instruction.op).is;
    if (instruction.op == Op::Get) {
        return bundle.variables[VariableId{instruction.a}].storage != Storage::Let;
    }
    return is == OpClass::Constant || is == OpClass::Story || is == OpClass::Junction || is == OpClass::Logic ||
           is == OpClass::Comparison || is == OpClass::Set || instruction.op == Op::Count;
}

} // namespace

void Compiler::take_mark(const Term& term) {
    if (term.is == Term::Is::Order) {
        open_order(term.slice);
    } else if (term.is == Term::Is::Bar) {
        ++open_parts_.back().part;
    } else if (term.is == Term::Is::PartsEnd) {
        close_parts(term.slice);
    } else {
        Operand& value = stack_.back();
        term.is == Term::Is::Condition ? convert(value, {{Kind::Bool}, ""}) : settle(value, {});
        value.slice = term.slice;
        compute_only_if_shown(value);
        if (term.is == Term::Is::Condition) {
            open_parts_.push_back({stack_.size() - 1});
        }
    }
}

void Compiler::open_order(Slice head) {
    const bool follows_twin = !out_.forms.empty() && out_.forms.back().id == form_id_;
    const auto id = make_id<FormId>(out_.forms.size());
    out_.forms.push_back({form_id_, follows_twin ? out_.forms.back().number + 1 : 0, order_in(scope_.view(head)), 1,
                          former_form_ids_ != nullptr ? *former_form_ids_ : std::vector<std::string>()});
    Operand chooser = emit(begin(head), {Op::Turn, raw(id)});
    chooser.type = {Kind::Int};
    chooser.needs = Needs::State;
    open_parts_.push_back({stack_.size(), 0, id});
    stack_.push_back(std::move(chooser));
}

void Compiler::close_parts(Slice brace) {
    const OpenParts closed = open_parts_.back();
    open_parts_.pop_back();
    if (closed.form != none<FormId>) {
        out_.forms[raw(closed.form)].parts = std::min(closed.part + 1, max_parts);
    }
    if (Operand& chooser = stack_[closed.chooser]; closed.part >= max_parts) {
        scope_
            .report(Rule::Limit, {chooser.slice.begin, brace.end},
                    fmt::format("this has {} parts, and the most is {}", closed.part + 1, max_parts))
            .with_help("write each as a line of its own after `? `, under `~ shuffle`, `~ cycle` or `~ sequence`");
        chooser.type = {};
    }
}

/// Makes `{if n > 0: {12 / n}}` safe. Most values need nothing, so that their text stays a plain `select`.
void Compiler::compute_only_if_shown(Operand& value) {
    const std::size_t outer = openings_.empty() ? 0 : openings_.back().outer_parts;
    const auto first = static_cast<std::ptrdiff_t>(value.first_instruction);
    if (open_parts_.size() == outer || value.failed() ||
        std::all_of(out_.code.begin() + first, out_.code.end(),
                    [&](const Instruction& each) { return is_harmless(scope_.bundle, each); })) {
        return;
    }
    const auto count = static_cast<std::uint32_t>(open_parts_.size() - outer);
    auto length = static_cast<std::uint32_t>(out_.code.size() - value.first_instruction) + count;
    std::vector<Instruction> tests;
    for (const OpenParts& open : std::span(open_parts_).subspan(outer)) {
        const auto depth = static_cast<std::uint32_t>(stack_.size() - 2 - open.chooser);
        tests.push_back({Op::Shown, --length, ShownPart{depth, std::min(open.part, max_parts - 1)}.pack()});
    }
    out_.code.insert(out_.code.begin() + first, tests.begin(), tests.end());
    value.last_instruction += count;
    const CodeId moved = following(out_.first_code, static_cast<std::uint32_t>(value.first_instruction));
    for (auto use = out_.seen.rbegin(); use != out_.seen.rend() && use->instruction >= moved; ++use) {
        use->instruction = following(use->instruction, count);
    }
}

} // namespace plotc
