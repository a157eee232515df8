// Runs postfix code. A `let` or a default is a call on an explicit stack, since chains of them can be any length.
#include "plotc/yarn.hpp"
#include "runtime/op_cases.hpp"
#include "runtime/order.hpp"
#include "runtime/pattern.hpp"
#include "runtime/wording_maker.hpp"

#include <bit>
#include <cmath>

namespace plotc {
namespace {

InstanceId owner_in(const Bundle& bundle, const State& state, InstanceId running, GraphId graph, InstanceId named) {
    if (named != none<InstanceId>) {
        return named;
    }
    const bool inside = running != none<InstanceId> && bundle.instances[base_of(bundle, state, running)].graph == graph;
    return inside ? running : InstanceId{raw(graph)};
}

class Evaluation {
  public:
    /// With no `wording_maker`, it makes no Wordings.
    Evaluation(const Bundle& bundle, const State& state, Host& host, CodeId code, InstanceId instance,
               const WordingMaker* wording_maker, const Arguments* arguments)
        : bundle_(bundle), state_(state), host_(host), wording_maker_(wording_maker), arguments_(arguments), at_(code),
          instance_(instance) {}

    Worded run() {
        while (true) {
            const Instruction& instruction = bundle_.code[at_];
            at_ = following(at_);
            if (instruction.op != Op::Done) {
                execute(instruction);
            } else if (callers_.empty()) {
                return {std::move(values_), std::move(wordings_), std::move(turns_)};
            } else {
                finish_variable();
            }
        }
    }

  private:
    struct Caller {
        CodeId resume;
        InstanceId instance;
        VariableId wanted;
        std::size_t first_argument; ///< In `values_`. With none, it is where the result goes.
        std::size_t arguments;
    };

    void execute(const Instruction& instruction) {
        const std::uint32_t a = instruction.a;
        const std::uint32_t b = instruction.b;
        switch (instruction.op) {
        case Op::Bool: values_.emplace_back(a != 0); break;
        case Op::Int: values_.emplace_back(static_cast<std::int32_t>(a)); break;
        case Op::Float: values_.emplace_back(std::bit_cast<float>(a)); break;
        case Op::String: values_.emplace_back(bundle_.strings[StringId{a}]); break;
        case Op::Text: values_.emplace_back(TextId{a}); break;
        case Op::Case: values_.emplace_back(EnumValue{EnumId{a}, b}); break;
        case Op::Link: values_.emplace_back(link_to({InstanceId{b}, NodeId{a}})); break;
        case Op::Get: get(VariableId{a}, InstanceId{b}); break;
        case Op::Visits: replace(1, visits(as<Link>(values_.back()))); break;
        case Op::Seen: values_.emplace_back(std::ranges::binary_search(state_.seen, StepId{a})); break;
        case Op::Call: call(FunctionId{a}); break;
        case Op::Random: replace(2, random(as<std::int32_t>(top(2)[0]), as<std::int32_t>(values_.back()))); break;
        case Op::Format: format(none<TextId>, bundle_.strings[StringId{a}], b); break;
        case Op::FormatText: format(TextId{a}, bundle_.texts[TextId{a}].pattern, b); break;
        case Op::Done: break;
        case Op::Yarn: run_yarn(static_cast<YarnOp>(a), b); break;
        case Op::Turn: turn(FormId{a}); break;
        case Op::Shown:
            if (!is_shown(ShownPart::unpack(b))) {
                values_.emplace_back(std::string());
                at_ = following(at_, a);
            }
            break;
        case Op::Set: replace(b, set_of(EnumId{a}, top(b))); break;
        case Op::Argument: argument(bundle_.parameters[ParameterId{a}]); break;
        case Op::Apply: apply(VariableId{a}); break;
        case Op::And:
        case Op::Or:
            if (as<bool>(values_.back()) == (instruction.op == Op::Or)) {
                at_ = following(at_, a);
            } else {
                values_.pop_back();
            }
            break;
        case PLOTC_COMPUTED_OPS:
            instruction.op == Op::Add
                ? add()
                : replace(arity(instruction.op), compute(bundle_, instruction.op, top(arity(instruction.op))));
        }
    }

    std::span<Value> top(std::size_t count) { return std::span(values_).last(count); }

    void drop(std::size_t count) {
        values_.resize(values_.size() - count);
        if (wordings_.size() > values_.size()) {
            wordings_.resize(values_.size());
        }
        // What went into the values that are dropped goes into the one that takes their place.
        for (auto turn = turns_.rbegin(); turn != turns_.rend() && turn->value > values_.size(); ++turn) {
            turn->value = values_.size();
        }
    }

    void turn(FormId form) {
        const std::int32_t part = current_part(bundle_, state_, host_, instance_, form);
        turns_.push_back({instance_, form, part, values_.size()});
        values_.emplace_back(part);
    }

    bool is_shown(ShownPart which) const {
        const Value& chooser = values_[values_.size() - 1 - which.depth];
        return chooser == Value(static_cast<std::int32_t>(which.part + 1)) ||
               (which.part < 2 && chooser == Value(which.part == 0));
    }

    void push_copy(const std::vector<Value>& values, const std::vector<SharedWording>& wordings, std::size_t index) {
        SharedWording wording = wording_maker_ != nullptr && index < wordings.size() ? wordings[index] : nullptr;
        Value copy = values[index];
        values_.push_back(std::move(copy));
        word_top(std::move(wording));
    }

    void argument(const OwnParameter& parameter) {
        const bool has_own = !state_.stack.empty() && state_.arguments.size() == state_.stack.size();
        const Arguments* given = arguments_ == nullptr && has_own ? &state_.arguments.back() : arguments_;
        if (!callers_.empty() && parameter.position < callers_.back().arguments) {
            push_copy(values_, wordings_, callers_.back().first_argument + parameter.position);
        } else if (callers_.empty() && given != nullptr && parameter.position < given->values.size()) {
            push_copy(given->values, given->wordings, parameter.position);
        } else {
            throw Fault("`" + parameter.name + "` has been given no value");
        }
    }

    void apply(VariableId id) {
        const Variable& let = bundle_.variables[id];
        const std::span<Value> arguments = top(let.parameters.size());
        for (const ParameterId each : let.parameters) {
            const OwnParameter& parameter = bundle_.parameters[each];
            Value& given = arguments[parameter.position];
            given = fit(bundle_, std::move(given), parameter.type, parameter.name);
        }
        begin_variable(id, let.value, instance_, arguments.size());
    }

    void replace(std::size_t count, Value result) {
        drop(count);
        values_.push_back(std::move(result));
    }

    void word_top(SharedWording wording) {
        if (wording) {
            wordings_.resize(values_.size());
            wordings_.back() = std::move(wording);
        }
    }

    /// Replaces the top `count` values with `result`, which is `pattern` filled with them.
    void replace_with_words(std::size_t count, Value result, TextId text, std::string_view pattern) {
        SharedWording wording;
        if (wording_maker_ != nullptr && std::holds_alternative<std::string>(result)) {
            wordings_.resize(values_.size());
            const auto back = static_cast<std::ptrdiff_t>(count);
            const Worded arguments{{values_.end() - back, values_.end()}, {wordings_.end() - back, wordings_.end()}};
            wording = wording_maker_->filled(as<std::string>(result), text, pattern, arguments, instance_);
        }
        replace(count, std::move(result));
        word_top(std::move(wording));
    }

    void format(TextId text, std::string_view pattern, std::size_t count) {
        keep_shown_turns(bundle_, pattern, top(count), values_.size() - count, turns_);
        replace_with_words(count, fill(bundle_, pattern, top(count)), text, pattern);
    }

    void add() { replace_with_words(2, compute(bundle_, Op::Add, top(2)), none<TextId>, "{0}{1}"); }

    void push_stored(InstanceId instance, VariableId id, const Value& value) {
        values_.push_back(value);
        if (wording_maker_ != nullptr) {
            word_top(stored_wording(state_, instance, id, value));
        }
    }

    InstanceId owner(GraphId graph, InstanceId named) const {
        return owner_in(bundle_, state_, instance_, graph, named);
    }

    Link link_to(Link link) const {
        return link.is_place() ? Link{owner(bundle_.nodes[link.node].graph, link.instance), link.node} : link;
    }

    std::int32_t visits(Link link) const {
        const std::int32_t* count = state_.visits.find(link.instance, link.node);
        return count != nullptr ? *count : 0;
    }

    std::int32_t random(std::int32_t low, std::int32_t high) {
        if (low > high) {
            throw Fault("the low end of `random` is above its high end");
        }
        return host_.random(low, high);
    }

    Value draw(YarnOp op, std::span<const Value> ends) {
        if (op == YarnOp::Random) {
            return static_cast<float>(random(0, random_fractions - 1)) / random_fractions;
        }
        if (op == YarnOp::Dice) {
            const std::int32_t sides = to_nearest_int(ends[0]);
            return static_cast<float>(random(1, sides == 0 ? 1 : sides));
        }
        // Whole steps up from the low end, which keeps any fraction that it has.
        const std::array<Value, 2> cut{compute(bundle_, YarnOp::Truncate, ends.first(1)),
                                       compute(bundle_, YarnOp::Truncate, ends.last(1))};
        const std::int32_t low = to_nearest_int(cut[0]);
        const auto steps = static_cast<float>(std::int64_t{random(low, to_nearest_int(cut[1]))} - low);
        return compute(bundle_, YarnOp::Add, std::array<Value, 2>{steps, ends[0]});
    }

    void ask_about_title(YarnOp op) {
        const std::string title = as<std::string>(values_.back());
        const std::optional<Link> link = bundle_.find_title(title);
        if (op == YarnOp::Link && !link) {
            throw Fault("no node is titled `" + title + "`");
        }
        if (op == YarnOp::Link) {
            replace(1, *link);
        } else if (op == YarnOp::Visits) {
            const bool is_tracked = link && std::ranges::count(bundle_.nodes[link->node].tags, untracked_tag) == 0;
            replace(1, is_tracked ? visits(*link) : 0);
        } else if (const std::optional<VariableId> test = bundle_.find_variable(content_test_name(title))) {
            drop(1);
            get(*test, none<InstanceId>);
        } else {
            replace(1, link.has_value());
        }
    }

    void run_yarn(YarnOp op, std::size_t count) {
        if (operator_of(op).is == OpClass::Story) {
            ask_about_title(op);
            return;
        }
        Value result = is_pure(op) ? compute(bundle_, op, top(count)) : draw(op, top(count));
        if (const auto* number = std::get_if<float>(&result);
            state_.is_strict && number != nullptr && !std::isfinite(*number)) {
            throw Fault(op == YarnOp::Divide ? "division by zero, which in Yarn gives `Infinity` or `NaN`"
                                             : "the result is too large for a float");
        }
        replace(count, std::move(result));
    }

    void call(FunctionId id) {
        const Signature& function = bundle_.functions[id];
        const std::span<Value> arguments = top(function.parameters.size());
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            const Parameter& parameter = function.parameters[i];
            arguments[i] = fit(bundle_, std::move(arguments[i]), parameter.type, parameter.name);
            if (parameter.type.kind == Kind::Text) {
                arguments[i] = to_text(bundle_, arguments[i]);
            }
        }
        replace(arguments.size(), fit(bundle_, host_.call(id, arguments), function.result, function.name));
    }

    void get(VariableId id, InstanceId named) {
        const Variable& variable = bundle_.variables[id];
        if (variable.storage == Storage::Let) {
            begin_variable(id, variable.value, instance_);
        } else if (variable.graph == none<GraphId>) {
            if (!state_.variables.contains(id)) {
                throw Fault("`" + variable.name + "` is read where a constant is needed");
            }
            push_stored(none<InstanceId>, id, state_.variables[id]);
        } else if (const InstanceId instance = owner(variable.graph, named);
                   const Value* stored = state_.locals.find(instance, id)) {
            push_stored(instance, id, *stored);
        } else if (const Value* given = scene_value(bundle_, state_, instance, none<StepId>, raw(id))) {
            values_.push_back(settle_link(bundle_, state_, instance, *given));
        } else {
            const Override* changed = bundle_.find_override(base_of(bundle_, state_, instance), none<StepId>, raw(id));
            begin_variable(id, changed != nullptr ? changed->value : variable.value, instance);
        }
    }

    void begin_variable(VariableId id, CodeId code, InstanceId instance, std::size_t arguments = 0) {
        if (code == none<CodeId>) {
            throw Fault("`" + bundle_.variables[id].name + "` has no value" +
                        (instance == none<InstanceId>
                             ? ""
                             : " in `" + bundle_.instances[base_of(bundle_, state_, instance)].name + "`"));
        }
        // Thirty lets that each use the next one twice are a billion evaluations.
        if (++variables_computed_ > max_silent_steps) {
            throw Fault("an expression takes more than a million steps");
        }
        callers_.push_back({at_, instance_, id, values_.size() - arguments, arguments});
        at_ = code;
        instance_ = instance;
    }

    void finish_variable() {
        const Caller caller = callers_.back();
        callers_.pop_back();
        const Variable& variable = bundle_.variables[caller.wanted];
        values_.back() = fit(bundle_, std::move(values_.back()), variable.type, variable.name);
        if (caller.arguments > 0) {
            SharedWording wording = wordings_.size() == values_.size() ? wordings_.back() : nullptr;
            replace(caller.arguments + 1, std::move(values_.back()));
            word_top(std::move(wording));
        }
        at_ = caller.resume;
        instance_ = caller.instance;
    }

    const Bundle& bundle_;
    const State& state_;
    Host& host_;
    const WordingMaker* wording_maker_;
    const Arguments* arguments_;
    CodeId at_;
    InstanceId instance_;
    std::vector<Value> values_;
    std::vector<SharedWording> wordings_; ///< Beside `values_`, and never longer.
    std::vector<Turn> turns_;
    std::vector<Caller> callers_;
    std::uint32_t variables_computed_ = 0;
};

} // namespace

const Value* scene_value(const Bundle& bundle, const State& state, InstanceId instance, StepId step,
                         std::uint32_t target) {
    if (!bundle.instances.contains(instance)) {
        for (const SceneValue& given : state.keyed[raw(instance) - bundle.instances.size()].values) {
            if (given.step == step && given.target == target) {
                return &given.value;
            }
        }
    }
    return nullptr;
}

Value settle_link(const Bundle& bundle, const State& state, InstanceId instance, Value value) {
    if (auto* link = std::get_if<Link>(&value); link != nullptr && link->is_place()) {
        link->instance = owner_in(bundle, state, instance, bundle.nodes[link->node].graph, link->instance);
    }
    return value;
}

std::vector<Value> evaluate(const Bundle& bundle, const State& state, Host& host, CodeId code, InstanceId instance) {
    return WordingMaker(bundle, state, host).plain_values(code, instance);
}

std::vector<Value> WordingMaker::plain_values(CodeId code, InstanceId instance) const {
    if (code == none<CodeId>) {
        return {};
    }
    return Evaluation(bundle_, state_, host_, code, instance, nullptr, arguments_).run().values;
}

Worded WordingMaker::evaluate(CodeId code, InstanceId instance) const {
    if (code == none<CodeId>) {
        return {};
    }
    return Evaluation(bundle_, state_, host_, code, instance, is_on() ? this : nullptr, arguments_).run();
}

} // namespace plotc
