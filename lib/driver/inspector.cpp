#include "driver/inspector.hpp"

#include "base/unicode.hpp"
#include "plotc/yarn.hpp"
#include "project/assets.hpp"
#include "sema/conventions.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc {
namespace {

/// It answers for the game as the rehearsal does, and leaves the story's dice alone.
class InspectingHost final : public Host {
  public:
    explicit InspectingHost(const Rehearsal& rehearsal) : rehearsal_(rehearsal) {}

    std::int32_t random(std::int32_t /*low*/, std::int32_t /*high*/) override { throw Fault("it rolls dice"); }
    Value call(FunctionId function, std::span<const Value> /*arguments*/) override {
        return rehearsal_.result_of(function);
    }

  private:
    const Rehearsal& rehearsal_;
};

std::string inspected_text(const Bundle& bundle, const Value& value) {
    const std::string text = to_text(bundle, value);
    if (std::holds_alternative<SetValue>(value)) {
        return "set(" + text + ")";
    }
    return std::holds_alternative<std::string>(value) || std::holds_alternative<TextId>(value) ? '"' + text + '"'
                                                                                               : text;
}

bool rolls_dice(const Instruction& instruction) {
    return instruction.op == Op::Random ||
           (instruction.op == Op::Yarn && operator_of(static_cast<YarnOp>(instruction.a)).is == OpClass::Dice);
}

/// Yarn's front end makes a `let` of its own for each node group, under a name that no script could write.
bool is_made_up(const Variable& variable) { return variable.name.find('(') != std::string::npos; }

} // namespace

std::optional<std::vector<Value>> Inspector::evaluate(CodeId code, const Standpoint& from) const {
    try {
        InspectingHost host(rehearsal_);
        return plotc::evaluate(bundle_, from.state, host, code, from.instance);
    } catch (const Fault&) {
        return std::nullopt;
    }
}

std::string Inspector::value_of(std::span<const Instruction> code, const Standpoint& from) const {
    const CodeId start = bundle_.code.next_id();
    std::vector<Instruction>& rows = bundle_.code.rows();
    rows.insert(rows.end(), code.begin(), code.end());
    rows.emplace_back();
    std::string text;
    try {
        InspectingHost host(rehearsal_);
        text = inspected_text(bundle_, plotc::evaluate(bundle_, from.state, host, start, from.instance).back());
    } catch (const Fault& fault) {
        text = fmt::format("? ({})", fault.what());
    }
    rows.resize(raw(start));
    return text;
}

std::string Inspector::name_of(VariableId variable) const {
    const Frame& frame = rehearsal_.player().state().stack.back();
    return std::string(conventions_of(bundle_, frame.node).words.variable_sign) + bundle_.variables[variable].name;
}

std::string Inspector::variables(std::string_view filter) const {
    const State& state = rehearsal_.player().state();
    const Standpoint here{state, state.stack.back().instance};
    const Node& node = bundle_.nodes[state.stack.back().node];
    const std::string wanted = fold_case_utf8(filter);
    std::string text;
    const auto add = [&](const std::string& name, const std::string& value, std::string_view kind) {
        if (fold_case_utf8(name).find(wanted) != std::string::npos) {
            text += printable(fmt::format("  {} = {}{}", name, value, kind.empty() ? "" : fmt::format("  ({})", kind)));
            text += '\n';
        }
    };
    for (const ParameterId id : node.parameters) {
        add(bundle_.parameters[id].name, value_of(std::array{Instruction{Op::Argument, raw(id)}}, here), "parameter");
    }
    // In the order of Storage.
    static constexpr std::array<std::string_view, 6> kinds{"", "extern", "local", "param", "let", "drive"};
    for (const VariableId id : bundle_.variables.ids()) {
        const Variable& variable = bundle_.variables[id];
        if ((variable.graph == none<GraphId> || variable.graph == node.graph) && variable.parameters.empty() &&
            !is_made_up(variable)) {
            add(name_of(id), value_of(std::array{Instruction{Op::Get, raw(id), raw(none<InstanceId>)}}, here),
                kinds.at(raw(variable.storage)));
        }
    }
    for (const FunctionId id : bundle_.functions.ids()) {
        if (const std::string& name = bundle_.functions[id].name; name.find('/') == std::string::npos) {
            add(name, inspected_text(bundle_, rehearsal_.result_of(id)), "function");
        }
    }
    return !text.empty()    ? text
           : filter.empty() ? "  The story has no variables.\n"
                            : printable(fmt::format("  No variable's name holds `{}`.", filter)) + "\n";
}

std::string Inspector::location_of(StepId step) const {
    if (compilation_ == nullptr) {
        return "";
    }
    const Span span = written_span(compilation_->project, compilation_->story.steps[step].span);
    const Location location = locate(compilation_->project.sources, std::span(&span, 1)).front();
    return fmt::format("{}:{}:{}", location.file, location.line, location.column);
}

std::string Inspector::place() const {
    const State& state = rehearsal_.player().state();
    std::string text;
    for (auto frame = state.stack.rbegin(); frame != state.stack.rend(); ++frame) {
        const Node& node = bundle_.nodes[frame->node];
        const std::string& graph = bundle_.instances[base_of(bundle_, state, frame->instance)].name;
        const std::string location = location_of(frame->step);
        text += printable(fmt::format("  {} {}{}{}{}", text.empty() ? "in" : "played from",
                                      bundle_.dialect_of(frame->node).names_nodes_by_title ? "" : graph + ".",
                                      node.name, location.empty() ? "" : ", at ", location));
        text += '\n';
    }
    std::string choices;
    for (const Act& act : rehearsal_.acts()) {
        if (const auto* index = std::get_if<std::size_t>(&act)) {
            choices += (choices.empty() ? "" : ",") + std::to_string(*index + 1);
        }
    }
    return text + (choices.empty() ? "" : "  after the choices " + choices + "\n");
}

/// If the instruction at `at` asks something of the story's state: what a script calls that, and code that asks it.
std::pair<std::string, std::vector<Instruction>> Inspector::reading_at(CodeId at) const {
    const Instruction one = bundle_.code[at];
    const Vocabulary& words = conventions_of(bundle_, rehearsal_.player().state().stack.back().node).words;
    if (one.op == Op::Get && !is_made_up(bundle_.variables[VariableId{one.a}])) {
        const InstanceId owner{one.b};
        return {(owner == none<InstanceId> ? "" : bundle_.instances[owner].name + ".") + name_of(VariableId{one.a}),
                {one}};
    }
    if (one.op == Op::Argument) {
        return {bundle_.parameters[ParameterId{one.a}].name, {one}};
    }
    if (one.op == Op::Seen) {
        return {fmt::format(fmt::runtime(words.seen), bundle_.spell(bundle_.steps[StepId{one.a}].id)), {one}};
    }
    const Instruction next = bundle_.code[following(at)];
    if (one.op == Op::Link && next.op == Op::Visits) {
        return {fmt::format(fmt::runtime(words.visits), bundle_.spell(Link{InstanceId{one.b}, NodeId{one.a}})),
                {one, next}};
    }
    return {};
}

/// All that `guard` reads, and all that the `let`s among that read in turn.
std::string Inspector::readings_of(CodeId guard, const Standpoint& from) const {
    std::string text;
    std::set<std::string> said;
    const auto say = [&](const std::string& reading) {
        text += said.insert(reading).second ? (text.empty() ? "" : ", ") + reading : "";
    };
    std::vector<CodeId> pending{guard};
    std::set<CodeId> queued{guard};
    for (std::size_t i = 0; i < pending.size(); ++i) {
        for (CodeId at = pending[i]; bundle_.code[at].op != Op::Done; at = following(at)) {
            const Instruction one = bundle_.code[at];
            // The parameters of a `let` have values only while it is applied.
            if (const auto [name, code] = reading_at(at); !name.empty() && (i == 0 || one.op != Op::Argument)) {
                say(name + " = " + value_of(code, from));
            } else if (one.op == Op::Call) {
                const FunctionId function{one.a};
                say(fmt::format("{}(…) = {}", bundle_.functions[function].name,
                                inspected_text(bundle_, rehearsal_.result_of(function))));
            } else if (rolls_dice(one)) {
                say("dice were rolled");
            }
            const Variable* read =
                one.op == Op::Get || one.op == Op::Apply ? &bundle_.variables[VariableId{one.a}] : nullptr;
            if (read != nullptr && read->storage == Storage::Let && queued.insert(read->value).second) {
                pending.push_back(read->value);
            }
        }
    }
    return text;
}

std::string Inspector::guard_text(StepId step) const {
    if (compilation_ == nullptr) {
        return "its guard";
    }
    const StepSource& source = compilation_->story.steps[step];
    return fmt::format("{} at {}", trim(compilation_->project.sources[source.span.file].view(source.guard)),
                       location_of(step));
}

/// Empty if the step's guard is known to hold.
std::string Inspector::lock_of(StepId guarded, const Standpoint& from) const {
    const Step& step = bundle_.steps[guarded];
    if (step.once && from.state.spent.find(from.instance, guarded) != nullptr) {
        return printable(fmt::format("    {} is used up", guard_text(guarded))) + "\n";
    }
    if (step.guard == none<CodeId>) {
        return "";
    }
    if (const auto values = evaluate(step.guard, from); values && as<bool>(values->back())) {
        return "";
    }
    const std::string readings = readings_of(step.guard, from);
    return printable(fmt::format("    {} does not hold", guard_text(guarded))) + "\n" +
           (readings.empty() ? "" : "    " + printable(readings) + "\n");
}

/// An option that is made of another node's line has that line's guard too, which sees that node's arguments.
std::string Inspector::lock_of_option(StepId option) const {
    const State& state = rehearsal_.player().state();
    const Standpoint here{state, state.stack.back().instance};
    std::string own = lock_of(option, here);
    if (bundle_.steps[option].action != Action::LinkOption) {
        return own;
    }
    const std::optional<std::vector<Value>> operands = evaluate(bundle_.steps[option].operands, here);
    if (!operands) {
        return own.empty() ? "    the first line of its node is locked, for arguments that dice gave\n" : own;
    }
    const Link target = as<Link>(operands->front());
    const StepId guard = opening_of(bundle_, target.node).guard;
    if (guard == none<StepId>) {
        return own;
    }
    try {
        State there = state;
        start(bundle_, there, target,
              bind_arguments(bundle_, state, target, {{operands->begin() + 1, operands->end()}}));
        return own + lock_of(guard, {there, target.instance});
    } catch (const Fault&) {
        return own; // Its own guard has kept arguments that do not fit from being given.
    }
}

std::string Inspector::locks(const Menu& menu) const {
    const State& state = rehearsal_.player().state();
    std::string text;
    auto open = state.offered.begin();
    auto locked = menu.locked.begin();
    for (StepId id = bundle_.steps[state.stack.back().step].next; id != none<StepId>; id = bundle_.steps[id].other) {
        if (open != state.offered.end() && open->step == id) {
            ++open;
        } else {
            text += "  " + printable((locked++)->text) + "\n" + lock_of_option(id);
        }
    }
    return text.empty() ? "  No option is locked.\n" : text;
}

} // namespace plotc
