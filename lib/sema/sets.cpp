// `set(Knife, Letter)`. Like a bare case, it may have to wait for its use to tell which enum is meant.
#include "sema/compiler.hpp"

#include <fmt/core.h>

namespace plotc {

Operand Compiler::set_literal(Slice slice, std::span<Operand> members) {
    Operand set = emit(combine(members, slice), {Op::Set, 0, static_cast<std::uint32_t>(members.size())});
    set.form = Operand::Form::OpenSet;
    set.members.assign(members.begin(), members.end());
    for (Operand& member : set.members) {
        if (!is_open(member)) {
            settle(member, {});
            settle_set(set, {});
            break;
        }
    }
    return set;
}

bool Compiler::is_open(const Operand& operand) const {
    return operand.form == Operand::Form::OpenSet ||
           (operand.form == Operand::Form::Name && !scope_.is_value(scope_.view(operand.slice)));
}

/// The one enum that has all of them.
Type Compiler::enum_of_members(const Operand& set) {
    const auto has = [&](EnumId id, const Operand& member) {
        return scope_.names.cases[id].contains(scope_.view(member.slice));
    };
    std::vector<EnumId> fitting;
    std::optional<EnumId> partly;
    for (const EnumId id : set.members.empty() ? IdRange<EnumId>() : scope_.names.cases.ids()) {
        const auto count = std::ranges::count_if(set.members, [&](const Operand& member) { return has(id, member); });
        if (static_cast<std::size_t>(count) == set.members.size()) {
            fitting.push_back(id);
        } else if (count > 0 && !partly) {
            partly = id;
        }
    }
    if (fitting.size() == 1 || (fitting.empty() && partly)) {
        // The enum that has only some of them serves to report the others.
        return {Kind::Enum, raw(fitting.empty() ? *partly : fitting.front())};
    }
    if (set.members.empty()) {
        scope_.report(Rule::TypeMismatch, set.slice, "nothing here tells what this is a set of")
            .with_help("name the enum in the declaration, as in `var found: set of Clue = set()`");
    } else if (const Slice first = set.members.front().slice; fitting.empty()) {
        if (!scope_.names.excuses(scope_.view(first))) {
            scope_.report(Rule::UnknownName, first, fmt::format("no enum has a case `{}`", scope_.view(first)))
                .with_help(fmt::format("a set holds the cases of an enum, declared like `enum Clue = {}`",
                                       scope_.view(first)));
        }
    } else {
        const std::string& one = scope_.bundle.enums[fitting[0]].name;
        const std::string& other = scope_.bundle.enums[fitting[1]].name;
        out_.suggested_names.insert(out_.suggested_names.end(), {one, other});
        scope_
            .report(Rule::TypeMismatch, first,
                    fmt::format("both `{}` and `{}` have a case `{}`", one, other, scope_.view(first)))
            .with_help(fmt::format("say which is meant, as in `{}.{}`", one, scope_.view(first)));
    }
    return {};
}

void Compiler::settle_set(Operand& set, const Type& hint) {
    const auto other = std::ranges::find_if(set.members, [&](const Operand& member) { return !is_open(member); });
    const bool is_told = hint.kind == Kind::Enum || hint.kind == Kind::Set;
    const Type member_type = other != set.members.end() ? other->type
                             : is_told                  ? Type{Kind::Enum, hint.which}
                                                        : enum_of_members(set);
    set.form = Operand::Form::Settled;
    set.type = set_type(scope_, member_type, other != set.members.end() ? other->slice : set.slice);
    std::vector<Value> cases;
    for (Operand& member : set.failed() ? std::span<Operand>() : std::span(set.members)) {
        convert(member, {member_type, "set"});
        set.type = member.failed() ? Type{} : set.type;
        set.needs = std::max(set.needs, member.needs);
        if (member.constant) {
            cases.push_back(*member.constant);
        }
    }
    if (!set.failed()) {
        out_.code[set.last_instruction].a = set.type.which;
        if (cases.size() == set.members.size()) {
            set.constant = set_of(EnumId{set.type.which}, cases);
        }
    }
    set.members.clear();
}

} // namespace plotc
