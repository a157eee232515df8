#include "strings/placeholder_names.hpp"

#include "base/hash.hpp"
#include "base/unicode.hpp"
#include "plotc/yarn.hpp"
#include "runtime/op_cases.hpp"
#include "sema/order_words.hpp"
#include "strings/expression_spelling.hpp"

#include <fmt/core.h>
#include <map>
#include <set>

namespace plotc {
namespace {

/// ICU takes no punctuation or space in a name, and a translator no very long one.
std::string as_identifier(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::string name;
    for (const CodePoint point : CodePoints(text)) {
        if (is_name_part(point.value) && point.value != '_' && name.size() < longest) {
            append_utf8(name, point.value);
        } else if (!name.empty() && !name.ends_with('_')) {
            name += '_';
        }
    }
    name.resize(name.size() - (name.ends_with('_') ? 1 : 0));
    return name;
}

class ArgumentNamer {
  public:
    ArgumentNamer(const Bundle& bundle, GraphId graph) : bundle_(bundle), graph_(graph) {}

    CodeArguments read(CodeId at) {
        std::vector<std::pair<CodeId, Op>> shortcuts; // each with the last instruction of its right side
        std::vector<std::pair<CodeId, PartOf>> skips; // each with the last instruction of the value that it may skip
        for (; bundle_.code.contains(at) && bundle_.code[at].op != Op::Done; at = following(at)) {
            const Instruction& instruction = bundle_.code[at];
            if (instruction.op == Op::And || instruction.op == Op::Or) {
                shortcuts.emplace_back(following(at, instruction.a), instruction.op);
            } else if (instruction.op != Op::Shown) {
                take(instruction, at);
            } else if (const ShownPart shown = ShownPart::unpack(instruction.b); shown.depth < stack_.size()) {
                skips.emplace_back(following(at, instruction.a), PartOf{stack_.size() - 1 - shown.depth, shown.part});
            }
            for (; !shortcuts.empty() && shortcuts.back().first <= at; shortcuts.pop_back()) {
                operate({shortcuts.back().second}, 2);
            }
            for (; !skips.empty() && skips.back().first <= at; skips.pop_back()) {
                stack_.back().argument.within.push_back(skips.back().second);
            }
        }
        found_.results = settle_names(stack_.size());
        return std::move(found_);
    }

  private:
    struct Named {
        MessageArgument argument;
        std::uint64_t identity = 0; ///< The same for equal expressions.
        Binding binding = Binding::Whole;
    };

    std::span<const Named> top(std::size_t count) {
        stack_.resize(std::max(stack_.size(), count));
        return std::span(stack_).last(count);
    }

    /// Replaces the top `count` values with one that is named `words` and then after them.
    void replace(const Instruction& instruction, std::size_t count, std::string words, const Type& type) {
        const std::uint32_t variant = instruction.op == Op::Yarn ? instruction.a : instruction.b;
        Named result{{"", type}, hash_word(hash_text(raw(instruction.op), words), variant)};
        std::vector<SpeltValue> spellings;
        for (const Named& operand : top(count)) {
            words.append("_").append(operand.argument.name);
            result.identity = hash_word(result.identity, operand.identity);
            spellings.push_back({operand.argument.spelling, operand.binding});
        }
        SpeltValue spelling = spell_instruction(bundle_, instruction, spellings);
        result.argument.spelling = std::move(spelling.text);
        result.binding = spelling.binding;
        result.argument.name = as_identifier(words);
        stack_.resize(stack_.size() - count);
        stack_.push_back(std::move(result));
    }

    void take(const Instruction& instruction, CodeId at) {
        const std::uint32_t a = instruction.a;
        const auto push = [&](std::string words, const Type& type) { replace(instruction, 0, std::move(words), type); };
        switch (instruction.op) {
        case Op::Bool: push(a != 0 ? "true" : "false", {Kind::Bool}); break;
        case Op::Int: push(std::to_string(static_cast<std::int32_t>(a)), {Kind::Int}); break;
        case Op::Float: push(fmt::format("{}", std::bit_cast<float>(a)), {Kind::Float}); break;
        case Op::String: push(bundle_.strings[StringId{a}], {Kind::String}); break;
        case Op::Case: push(bundle_.enums[EnumId{a}].cases[instruction.b].name, {Kind::Enum, a}); break;
        case Op::Link:
            push(bundle_.nodes.contains(NodeId{a}) ? bundle_.nodes[NodeId{a}].name : "end", {Kind::Link});
            break;
        case Op::Get: get(instruction); break;
        case Op::Visits: replace(instruction, 1, "visits", {Kind::Int}); break;
        case Op::Seen:
            push("seen_" + (bundle_.steps.contains(StepId{a}) && bundle_.steps[StepId{a}].id.exists()
                                ? bundle_.spell(bundle_.steps[StepId{a}].id)
                                : ""),
                 {Kind::Bool});
            break;
        case Op::Call: {
            const Signature& function = bundle_.functions[FunctionId{a}];
            replace(instruction, function.parameters.size(), function.name, function.result);
            break;
        }
        case Op::Random:
            replace(instruction, 2, "random", {Kind::Int});
            stack_.back().identity = raw(at); // no two throws are the same
            break;
        case Op::Turn:
            push(std::string(word_of(bundle_.forms[FormId{a}].order)), {Kind::Int});
            stack_.back().identity = raw(at);
            stack_.back().argument.form = FormId{a};
            break;
        case Op::Shown: break;
        case Op::Set: replace(instruction, instruction.b, "set", {Kind::Set, a}); break;
        case Op::Argument: {
            const OwnParameter& parameter = bundle_.parameters[ParameterId{a}];
            push_own_name(instruction, parameter.name, parameter.type).parameter = ParameterId{a};
            break;
        }
        case Op::Apply: apply(instruction, at); break;
        case Op::Yarn: operate_as_yarn(instruction, at); break;
        case Op::Text:
        case Op::Format:
        case Op::FormatText: {
            const std::size_t count = instruction.op == Op::Text ? 0 : instruction.b;
            found_.filled.push_back({instruction, settle_names(count)});
            replace(instruction, count, "text", {instruction.op == Op::Format ? Kind::String : Kind::Text});
            stack_.back().identity = raw(at);
            break;
        }
        case Op::Done:
        case Op::And:
        case Op::Or:
        case PLOTC_COMPUTED_OPS: operate(instruction, arity(instruction.op));
        }
    }

    void get(const Instruction& instruction) {
        const VariableId id{instruction.a};
        const Variable& variable = bundle_.variables[id];
        const bool is_foreign = InstanceId{instruction.b} == none<InstanceId> && variable.graph != graph_;
        if (const InstanceId owner{is_foreign ? raw(variable.graph) : instruction.b};
            bundle_.instances.contains(owner)) {
            replace(instruction, 0, bundle_.instances[owner].name + "_" + variable.name, variable.type);
        } else {
            const std::string name = variable.name.substr(variable.name.starts_with('$') ? 1 : 0);
            push_own_name(instruction, name, variable.type).variable = id;
        }
    }

    MessageArgument& push_own_name(const Instruction& instruction, const std::string& name, const Type& type) {
        const bool is_spellable = take_while(name, is_name_part) == name;
        stack_.push_back(
            {{is_spellable ? name : as_identifier(name), type}, hash_word(raw(instruction.op), instruction.a)});
        stack_.back().argument.spelling = name;
        return stack_.back().argument;
    }

    /// An argument that has a default is left out of the name, so that changing the default makes nothing stale.
    void apply(const Instruction& instruction, CodeId at) {
        const Variable& let = bundle_.variables[VariableId{instruction.a}];
        const std::size_t first = stack_.size() - std::min<std::size_t>(instruction.b, stack_.size());
        for (const ParameterId id : let.parameters) {
            const OwnParameter& parameter = bundle_.parameters[id];
            if (parameter.value != none<CodeId> && first + parameter.position < stack_.size()) {
                stack_[first + parameter.position].argument.name.clear();
            }
        }
        replace(instruction, instruction.b, let.name, let.type);
        if (!applied_.insert(stack_.back().identity).second && rolls_dice(VariableId{instruction.a})) {
            stack_.back().identity = raw(at);
        }
    }

    bool rolls_dice(VariableId let) const {
        std::set<VariableId> met{let};
        for (std::vector<VariableId> unread{let}; !unread.empty();) {
            CodeId at = bundle_.variables[unread.back()].value;
            for (unread.pop_back(); bundle_.code.contains(at) && bundle_.code[at].op != Op::Done; at = following(at)) {
                const Instruction& each = bundle_.code[at];
                if (each.op == Op::Random) {
                    return true;
                }
                if ((each.op == Op::Get || each.op == Op::Apply) &&
                    bundle_.variables[VariableId{each.a}].storage == Storage::Let &&
                    met.insert(VariableId{each.a}).second) {
                    unread.push_back(VariableId{each.a});
                }
            }
        }
        return false;
    }

    void operate(const Instruction& instruction, std::size_t count) {
        const Op op = instruction.op;
        const Operator& about = operator_of(op);
        Kind kind = Kind::Int;
        for (const Named& operand : top(count)) {
            const Kind given = operand.argument.type.kind;
            kind = given != Kind::Int && (kind == Kind::Int || kind == Kind::Float) ? given : kind;
        }
        if (about.is == OpClass::Junction || about.is == OpClass::Logic || about.is == OpClass::Comparison) {
            kind = Kind::Bool;
        } else if (about.is == OpClass::Rounding) {
            kind = Kind::Int;
        } else if (about.is == OpClass::Vector) {
            kind = op == Op::Vec2 ? Kind::Vec2 : Kind::Vec3;
        }
        Type type{kind};
        for (const Named& operand : top(count)) {
            const bool gives_set = about.is == OpClass::Arithmetic && operand.argument.type.kind == Kind::Set;
            type = gives_set ? operand.argument.type : type;
        }
        if (about.is_infix) {
            stack_[stack_.size() - 2].argument.name.append("_").append(about.word);
        }
        replace(instruction, count, about.is_infix ? "" : std::string(about.word), type);
    }

    void operate_as_yarn(const Instruction& instruction, CodeId at) {
        const auto op = static_cast<YarnOp>(instruction.a);
        const std::span<const Named> operands = top(instruction.b);
        if (op == YarnOp::Pick && !operands.empty()) { // an enum, which Yarn shows as its case's value
            Named picked = operands.front();
            picked.argument.type = operands.back().argument.type;
            stack_.resize(stack_.size() - operands.size());
            stack_.push_back(std::move(picked));
            return;
        }
        const YarnOperator& about = operator_of(op);
        const bool is_infix = about.is_infix && operands.size() == 2;
        if (is_infix) {
            stack_[stack_.size() - 2].argument.name.append("_").append(about.word);
        }
        replace(instruction, operands.size(), is_infix ? "" : std::string(about.word),
                about.result == Kind::Float ? yarn_number : Type{about.result});
        if (op == YarnOp::Random || op == YarnOp::Dice || op == YarnOp::RandomRange) {
            stack_.back().identity = raw(at);
        }
    }

    static bool has_own_name(const MessageArgument& argument) {
        return argument.variable != none<VariableId> || argument.parameter != none<ParameterId>;
    }

    /// Gives different values among the top `count` different names. A variable or a parameter keeps its own.
    std::vector<MessageArgument> settle_names(std::size_t count) {
        const std::span<const Named> values = top(count);
        const std::size_t first = stack_.size() - count;
        std::set<std::string> taken;
        for (const Named& value : values) {
            if (has_own_name(value.argument)) {
                taken.insert(value.argument.name);
            }
        }
        std::map<std::uint64_t, std::string> given;
        std::map<std::string, int> last_numbers;
        std::vector<MessageArgument> arguments;
        for (const Named& value : values) {
            MessageArgument& argument = arguments.emplace_back(value.argument);
            // Only the code of a story with errors can name a chooser that is not among the values before this one.
            std::erase_if(argument.within,
                          [&](const PartOf& part) { return part.chooser - first >= arguments.size(); });
            std::ranges::for_each(argument.within, [&](PartOf& part) { part.chooser -= first; });
            if (has_own_name(argument)) {
                continue;
            }
            std::string& name = given[value.identity];
            if (name.empty()) {
                const std::string stem = is_name_start(first_point(argument.name).value)
                                             ? argument.name
                                             : as_identifier("value_" + argument.name);
                int& number = last_numbers.try_emplace(stem, 1).first->second;
                for (name = stem; !taken.insert(name).second;) {
                    name = fmt::format("{}_{}", stem, ++number);
                }
            }
            argument.name = name;
        }
        return arguments;
    }

    const Bundle& bundle_;
    GraphId graph_;
    std::vector<Named> stack_;
    std::set<std::uint64_t> applied_; ///< The identities of the applications so far.
    CodeArguments found_;
};

} // namespace

CodeArguments name_arguments(const Bundle& bundle, CodeId code, GraphId graph) {
    return ArgumentNamer(bundle, graph).read(code);
}

} // namespace plotc
