// Bundle to JSON. But for forms and parameters, no index into a table is written, only the name or content that it
// stands for, so the output does not depend on how the compiler ordered or shared its strings, texts and code. That is
// what lets a bundle read back from either format print the same bytes.
#include "base/json_writer.hpp"
#include "emit/json.hpp"
#include "emit/json_checksum.hpp"
#include "emit/json_words.hpp"
#include "runtime/format.hpp"
#include "runtime/op_cases.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <unordered_set>

namespace plotc {
namespace {

template <class Real> std::string shortest(Real number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

std::string spell_float(float number) {
    // JSON parsers read a double, which is then rounded again. Of all floats, only this one's shortest digits end up
    // as its neighbour that way.
    constexpr float rounds_twice = 7.038531e-26F;
    const std::string digits = std::abs(number) == rounds_twice ? shortest(double{number}) : shortest(number);
    // Without a point, `-0` would be read as an integer and lose its sign.
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

/// Enough for most stories, so that the output is seldom moved as it grows.
std::size_t likely_size(const Bundle& bundle) {
    std::size_t size = 4096 + bundle.steps.size() * 96 + bundle.code.size() * 24 + bundle.nodes.size() * 96;
    for (const Text& text : bundle.texts) {
        size += text.pattern.size();
    }
    return size;
}

class BundlePrinter {
  public:
    explicit BundlePrinter(const Bundle& bundle) : bundle_(bundle) {}

    std::string run() {
        out_.text().reserve(likely_size(bundle_));
        out_.begin_object(JsonWriter::Lines);
        member("format", json_words::format_name);
        out_.key("version").number(format::version_for(bundle_));
        table("enums", bundle_.enums);
        out_.key("asset_types").strings(bundle_.asset_types);
        out_.key("actors").strings(bundle_.actors);
        table("animators", bundle_.animators);
        table("variables", bundle_.variables);
        table("speakers", bundle_.speakers);
        table("commands", bundle_.commands);
        list("functions", bundle_.functions, [&](const Signature& row) { write_function(row); });
        list("graphs", bundle_.graphs.ids(), [&](GraphId graph) { write(graph); });
        table("instances", std::span(bundle_.instances.rows()).subspan(bundle_.graphs.size()));
        table("entries", bundle_.entries);
        if (!bundle_.forms.empty()) {
            table("forms", bundle_.forms);
        }
        if (!bundle_.parameters.empty()) {
            table("parameters", bundle_.parameters);
        }
        if (!bundle_.source_locale.empty()) {
            member("source_locale", bundle_.source_locale);
        }
        if (!bundle_.locales.empty()) {
            table("locales", bundle_.locales);
        }
        out_.literal(""); // the comma and indent before the checksum
        seal_json(out_.text());
        return std::move(out_.text());
    }

  private:
    template <class Rows, class Write>
    void list(std::string_view key, const Rows& rows, Write write_row, JsonWriter::Layout layout = JsonWriter::Lines) {
        out_.key(key).begin_array(layout);
        for (const auto& row : rows) {
            out_.begin_object();
            write_row(row);
            out_.end();
        }
        out_.end();
    }

    template <class Rows>
    void table(std::string_view key, const Rows& rows, JsonWriter::Layout layout = JsonWriter::Lines) {
        list(
            key, rows, [this](const auto& row) { this->write(row); }, layout);
    }

    void member(std::string_view key, std::string_view text) { out_.key(key).string(text); }
    void member(std::string_view key, LineId id) { member(key, bundle_.spell(id)); }

    void flag(std::string_view key, bool is_set) {
        if (is_set) {
            out_.key(key).boolean(true);
        }
    }

    void names(std::string_view key, const std::vector<std::string>& all) {
        if (!all.empty()) {
            out_.key(key).strings(all);
        }
    }

    /// A root is named too, unlike in Bundle::spell, so that a graph called END cannot be taken for the end.
    void link(Link to) {
        if (!to.is_place()) {
            return member("link", bundle_.spell(to));
        }
        const Node& node = bundle_.nodes[to.node];
        const InstanceId owner = to.instance == none<InstanceId> ? InstanceId{raw(node.graph)} : to.instance;
        member("link", bundle_.instances[owner].name + "." + node.name);
    }

    void text(std::string_view key, TextId id) {
        member(key, bundle_.texts[id].pattern);
        if (!bundle_.locales.empty() && written_ids_.insert(bundle_.texts[id].id.bits()).second) {
            written_texts_.push_back(id);
        }
        if (bundle_.texts[id].id != step_id_) {
            member("text_id", bundle_.texts[id].id);
        }
    }

    void type(std::string_view key, const Type& spelt) {
        out_.key(key).begin_object();
        member("kind", json_words::kinds.at(raw(spelt.kind)));
        if (spelt.kind == Kind::Enum || spelt.kind == Kind::Asset) {
            member("of", bundle_.spell(spelt));
        } else if (spelt.kind == Kind::Set) {
            member("of", bundle_.enums[EnumId{spelt.which}].name);
        } else if (spelt.kind == Kind::State) {
            member("of", bundle_.animators[AnimatorId{spelt.which}].name);
        }
        flag("yarn", spelt.same_as(yarn_number) || spelt.same_as(yarn_anything));
        bound("low", spelt.low);
        bound("high", spelt.high);
        out_.end();
    }

    void bound(std::string_view key, double number) {
        if (!std::isfinite(number)) {
            return;
        }
        if (std::abs(number) < 0x1p53 && number == std::trunc(number)) {
            out_.key(key).number(static_cast<std::int64_t>(number));
        } else {
            out_.key(key).literal(shortest(number));
        }
    }

    void code(std::string_view key, CodeId start) {
        if (start == none<CodeId>) {
            return;
        }
        out_.key(key).begin_array();
        for (CodeId at = start; bundle_.code[at].op != Op::Done; at = following(at)) {
            const Instruction& instruction = bundle_.code[at];
            const std::string_view name = json_words::ops.at(raw(instruction.op));
            if (format::operand_count(instruction.op) == 0) {
                out_.string(name);
            } else {
                out_.begin_object();
                operands(name, instruction);
                out_.end();
            }
        }
        out_.end();
    }

    void operands(std::string_view key, const Instruction& instruction) {
        const std::uint32_t a = instruction.a;
        const std::uint32_t b = instruction.b;
        switch (instruction.op) {
        case Op::Bool: out_.key(key).boolean(a != 0); break;
        case Op::Int: out_.key(key).number(static_cast<std::int32_t>(a)); break;
        case Op::Float: out_.key(key).literal(spell_float(std::bit_cast<float>(a))); break;
        case Op::String:
        case Op::Format: member(key, bundle_.strings[StringId{a}]); break;
        case Op::Text:
        case Op::FormatText: text(key, TextId{a}); break;
        case Op::Case:
            member(key, bundle_.enums[EnumId{a}].cases[b].name);
            member("enum", bundle_.enums[EnumId{a}].name);
            break;
        case Op::Link: link({InstanceId{b}, NodeId{a}}); break;
        case Op::Get: get(bundle_.variables[VariableId{a}], InstanceId{b}); break;
        case Op::Seen: member(key, bundle_.steps[StepId{a}].id); break;
        case Op::Call: member(key, bundle_.functions[FunctionId{a}].name); break;
        case Op::Yarn: member(key, json_words::yarn_ops.at(a)); break;
        case Op::Set: member(key, bundle_.enums[EnumId{a}].name); break;
        case Op::Apply: member(key, bundle_.variables[VariableId{a}].name); break;
        case Op::Shown:
            out_.key(key)
                .number(a)
                .key("depth")
                .number(ShownPart::unpack(b).depth)
                .key("part")
                .number(ShownPart::unpack(b).part);
            break;
        case Op::Turn:
        case Op::Argument:
        case Op::Done:
        case Op::Visits:
        case Op::Random:
        case Op::And:
        case Op::Or:
        case PLOTC_COMPUTED_OPS: out_.key(key).number(a);
        }
        if (instruction.op == Op::Format || instruction.op == Op::FormatText || instruction.op == Op::Set ||
            instruction.op == Op::Apply || (instruction.op == Op::Yarn && a == raw(YarnOp::Pick))) {
            out_.key("count").number(b);
        }
    }

    void owner(const Variable& variable) {
        if (variable.graph != none<GraphId>) {
            member("graph", bundle_.name_of(variable.graph));
        }
    }

    void get(const Variable& variable, InstanceId instance) {
        member("get", variable.name);
        owner(variable);
        if (instance != none<InstanceId>) {
            member("instance", bundle_.instances[instance].name);
        }
    }

    void write(const EnumCase& row) {
        member("name", row.name);
        out_.key("number").number(row.number);
        names("former_names", row.former_names);
    }

    void write(const Enum& row) {
        member("name", row.name);
        table("cases", row.cases);
    }

    void write(const AnimatorState& row) {
        member("path", row.path);
        out_.key("hash").number(row.hash).key("parent_hash").number(row.parent_hash);
    }

    void write(const DriveCase& row) {
        out_.key("state_hash").number(row.state_hash);
        code("value", row.value);
    }

    void write(const Drive& row) {
        member("variable", bundle_.variables[row.variable].name);
        out_.key("layer_hash").number(row.layer_hash);
        table("cases", row.cases);
    }

    void write(const Animator& row) {
        member("name", row.name);
        table("states", row.states);
        table("drives", row.drives);
    }

    void write(const Form& row) {
        member("id", row.id);
        out_.key("number").number(row.number);
        member("order", json_words::orders.at(raw(row.order)));
        out_.key("parts").number(row.parts);
        names("former_ids", row.former_ids);
    }

    void write(const OwnParameter& row) {
        member("name", row.name);
        type("type", row.type);
        out_.key("position").number(row.position);
        code("value", row.value);
        names("former_names", row.former_names);
    }

    void parameters(IdRange<ParameterId> list) {
        if (!list.empty()) {
            out_.key("parameters").begin_array().number(raw(list.first)).number(raw(list.stop)).end();
        }
    }

    void write(const Variable& row) {
        member("name", row.name);
        parameters(row.parameters);
        member("storage", json_words::storages.at(raw(row.storage)));
        owner(row);
        type("type", row.type);
        code("value", row.value);
        names("former_names", row.former_names);
    }

    void write(const Speaker& row) {
        member("name", row.name);
        flag("player", row.is_player);
        code("shown_name", row.shown_name);
    }

    void write(const Parameter& row) {
        member("name", row.name);
        type("type", row.type);
        if (row.effect != ActorEffect::Uses) {
            member("effect", json_words::effects.at(raw(row.effect)));
        }
        flag("exposed", row.exposed);
    }

    void write(const Signature& row) {
        member("name", row.name);
        flag("built_in", row.built_in);
        table("parameters", row.parameters, JsonWriter::Inline);
    }

    void write_function(const Signature& row) {
        write(row);
        type("result", row.result);
    }

    void write(GraphId graph) {
        member("name", bundle_.name_of(graph));
        names("former_names", bundle_.instances[InstanceId{raw(graph)}].former_names);
        list("nodes", bundle_.graphs[graph].nodes, [&](NodeId node) { write(bundle_.nodes[node]); });
    }

    void write(const Node& node) {
        member("name", node.name);
        parameters(node.parameters);
        names("tags", node.tags);
        names("former_names", node.former_names);
        is_target_.assign(node.steps.size(), false);
        list("steps", node.steps, [&](StepId step) { write_step(node, step); });
        step_id_ = {};
    }

    void write_step(const Node& node, StepId id) {
        const Step& step = bundle_.steps[id];
        const json_words::StepShape& shape = json_words::steps.at(raw(step.action));
        // Flow only goes down a node, so whatever leads here has been written already.
        if (const std::uint32_t position = raw(id) - raw(node.steps.first); is_target_[position]) {
            out_.key("label").number(position);
        }
        member("do", shape.name);
        step_id_ = step.id;
        if (step.id.exists()) {
            member("id", step.id);
        }
        flag("once", step.once);
        code("if", step.guard);
        content(step, shape);
        flag("watched", step.watched);
        if (shape.has_next && step.next != following(id)) {
            target("next", node, step.next);
        }
        if (shape.other != nullptr && step.other != none<StepId>) {
            target(shape.other, node, step.other);
        }
    }

    void content(const Step& step, const json_words::StepShape& shape) {
        if (shape.subject != nullptr && step.speaker() != none<SpeakerId>) {
            member(shape.subject, subject_of(step));
        }
        if (step.action == Action::Choice && step.priority() != 0) {
            out_.key("priority").number(step.priority());
        }
        if (step.order() != Order::Random) {
            member("order", json_words::orders.at(raw(step.order())));
        }
        if (json_words::has_text(step.action)) {
            text("text", step.text);
        }
        if (shape.operands != nullptr) {
            code(shape.operands, step.operands);
        }
        if (step.annotation != none<AnnotationId>) {
            const Annotation& annotation = bundle_.annotations[step.annotation];
            code("direction", annotation.direction);
            names("tags", annotation.tags);
            names("former_ids", annotation.former_ids);
        }
        if (step.action == Action::Set) {
            owner(bundle_.variables[step.variable()]);
        }
    }

    const std::string& subject_of(const Step& step) const {
        switch (step.action) {
        case Action::Command: return bundle_.commands[step.command()].name;
        case Action::Set: return bundle_.variables[step.variable()].name;
        default: return bundle_.speakers[step.speaker()].name;
        }
    }

    void target(std::string_view key, const Node& node, StepId to) {
        const std::uint32_t position = raw(to) - raw(node.steps.first);
        is_target_[position] = true;
        out_.key(key).number(position);
    }

    void write(const Override& row) {
        if (row.step == none<StepId>) {
            member("param", bundle_.variables[VariableId{row.target}].name);
        } else {
            const Step& step = bundle_.steps[row.step];
            member("step", step.id);
            member("parameter", bundle_.commands[step.command()].parameters[row.target].name);
        }
        code("value", row.value);
    }

    void write(const Instance& row) {
        member("name", row.name);
        member("graph", bundle_.name_of(row.graph));
        names("former_names", row.former_names);
        table("overrides", row.overrides);
    }

    void write(const Entry& row) {
        link(row.link);
        flag("once", row.once);
    }

    /// In the order of their texts above. A text that nothing uses is not there, and neither is its translation.
    void write(const Locale& row) {
        member("name", row.name);
        out_.key("translations").begin_array(JsonWriter::Lines);
        for (std::size_t i = 0; i < written_texts_.size();
             ++i) { // NOLINT(modernize-loop-convert): `extra` may add more
            const TextId id = written_texts_[i];
            if (const Translation* found = row.find(id)) {
                out_.begin_object();
                member("id", bundle_.texts[id].id);
                member("text", found->pattern);
                code("extra", found->extra);
                out_.end();
            }
        }
        out_.end();
    }

    const Bundle& bundle_;
    JsonWriter out_;
    std::vector<TextId> written_texts_; ///< Kept only if there are locales.
    std::unordered_set<std::uint64_t> written_ids_;
    LineId step_id_;              ///< Of the step being written, which its texts need not repeat.
    std::vector<bool> is_target_; ///< For each step of the node being written, whether it needs a label.
};

} // namespace

std::string write_json(const Bundle& bundle) { return BundlePrinter(bundle).run(); }

} // namespace plotc
