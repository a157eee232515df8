#include "emit/json_code.hpp"

#include "emit/json_words.hpp"
#include "runtime/format.hpp"
#include "runtime/op_cases.hpp"

#include <bit>
#include <cmath>

namespace plotc {
namespace {

float read_float(JsonValue value) {
    // The shortest digits of the largest float are a little above it, so the limit is where rounding gives infinity.
    constexpr double overflows = 0x1.ffffffp127;
    constexpr double largest = std::numeric_limits<float>::max();
    if (std::abs(value.number()) >= overflows) {
        value.expected("a number that fits in 32 bits");
    }
    return static_cast<float>(std::clamp(value.number(), -largest, largest));
}

} // namespace

CodeId JsonCodeReader::code(JsonValue holder, const char* key, LineId step_id) {
    const std::optional<JsonValue> list = holder.find(key);
    if (!list) {
        return none<CodeId>;
    }
    const CodeId start = bundle_.code.next_id();
    for (const JsonValue& item : list->items()) {
        bundle_.code.add(instruction(item, step_id));
    }
    bundle_.code.add({Op::Done});
    return start;
}

TextId JsonCodeReader::text(JsonValue holder, const char* key, LineId step_id) {
    const Text read{step_id.exists() && !holder.find("text_id") ? step_id : id(holder["text_id"].string()),
                    holder[key].string()};
    // A text that several places use is written at each, but is one text to a translator.
    const auto [known, is_new] = texts_.try_emplace(read.id.bits(), bundle_.texts.next_id());
    return !is_new && bundle_.texts[known->second].pattern == read.pattern ? known->second : bundle_.texts.add(read);
}

LineId JsonCodeReader::id(std::string_view spelling) {
    const std::optional<LineId> derived = LineId::parse_derived(spelling);
    return derived ? *derived : LineId::named(string(spelling));
}

TextId JsonCodeReader::find_text(std::string_view spelling) {
    const auto found = texts_.find(id(spelling).bits());
    if (found == texts_.end()) {
        damaged_json("no text is named " + quoted_for_message(spelling));
    }
    return found->second;
}

Link JsonCodeReader::link(JsonValue spelling) const {
    const std::string_view name = spelling.string();
    if (name == "END" || name == "RETURN") {
        return {none<InstanceId>, name == "END" ? end_node : return_node};
    }
    const std::size_t dot = name.find('.');
    if (dot == std::string_view::npos) {
        spelling.expected("`graph.node`, `END` or `RETURN`");
    }
    const InstanceId instance = symbols_.instances.at(name.substr(0, dot));
    return {instance, symbols_.nodes.at(name.substr(dot + 1), raw(bundle_.instances[instance].graph))};
}

void JsonCodeReader::finish() {
    for (const auto& [kept_at, name] : unresolved_seen_) {
        bundle_.code[kept_at].a = raw(symbols_.watched_steps.at(name));
    }
    std::vector<std::string_view*> views;
    for (Text& row : bundle_.texts) {
        views.push_back(&row.pattern);
    }
    for (Locale& locale : bundle_.locales) {
        for (Translation& row : locale.translations) {
            views.push_back(&row.pattern);
        }
    }
    std::string patterns;
    for (const std::string_view* view : views) {
        patterns += *view;
    }
    std::string_view kept = bundle_.keep(std::move(patterns));
    for (std::string_view* view : views) {
        *view = kept.substr(0, view->size());
        kept.remove_prefix(view->size());
    }
}

StringId JsonCodeReader::string(std::string_view content) {
    const auto [known, is_new] = strings_.try_emplace(content, bundle_.strings.next_id());
    return is_new ? bundle_.strings.add(std::string(content)) : known->second;
}

Instruction JsonCodeReader::instruction(JsonValue item, LineId step_id) {
    if (item.is_string()) {
        const Op op = read_word<Op>(item, json_words::ops);
        if (op == Op::Done || format::operand_count(op) > 0) {
            item.expected("an instruction");
        }
        return {op};
    }
    for (std::size_t i = 0; i < json_words::ops.size(); ++i) {
        const auto op = static_cast<Op>(i);
        const char* key = json_words::ops[i].data();
        if (format::operand_count(op) > 0 && item.find(key)) {
            return with_operands(op, item, key, step_id);
        }
    }
    item.expected("an instruction");
}

Instruction JsonCodeReader::with_operands(Op op, JsonValue item, const char* key, LineId step_id) {
    const JsonValue value = item[key];
    switch (op) {
    case Op::Bool: return {op, value.boolean() ? 1U : 0U};
    case Op::Int: return {op, static_cast<std::uint32_t>(value.integer())};
    case Op::Float: return {op, std::bit_cast<std::uint32_t>(read_float(value))};
    case Op::String: return {op, raw(string(value.string()))};
    case Op::Text: return {op, raw(text(item, key, step_id))};
    case Op::Case: {
        const std::uint32_t type = raw(symbols_.enums.at(item["enum"].string()));
        return {op, type, symbols_.cases.at(value.string(), type)};
    }
    case Op::Link: return link_instruction(value);
    case Op::Get: return get_instruction(item);
    case Op::Seen: unresolved_seen_.emplace_back(bundle_.code.next_id(), value.string()); return {op};
    case Op::Call: return {op, raw(symbols_.functions.at(value.string()))};
    case Op::Format: return {op, raw(string(value.string())), item["count"].count()};
    case Op::FormatText: return {op, raw(text(item, key, step_id)), item["count"].count()};
    case Op::Yarn: {
        const auto which = read_word<YarnOp>(value, json_words::yarn_ops);
        return {op, raw(which),
                which == YarnOp::Pick ? item["count"].count() : static_cast<std::uint32_t>(arity(which))};
    }
    case Op::Set: return {op, raw(symbols_.enums.at(value.string())), item["count"].count()};
    case Op::Apply: return {op, raw(symbols_.variables.at(value.string())), item["count"].count()};
    case Op::Shown: return {op, value.count(), ShownPart{item["depth"].count(), item["part"].count()}.pack()};
    case Op::Turn:
    case Op::Argument:
    case Op::Done:
    case Op::Visits:
    case Op::Random:
    case Op::And:
    case Op::Or:
    case PLOTC_COMPUTED_OPS: break;
    }
    return {op, value.count()};
}

Instruction JsonCodeReader::link_instruction(JsonValue spelling) const {
    const Link to = link(spelling);
    // A graph's own name leaves the instance open, so that an instance's links to its own nodes stay in it.
    const bool names_graph = raw(to.instance) < bundle_.graphs.size();
    return {Op::Link, raw(to.node), raw(names_graph ? none<InstanceId> : to.instance)};
}

Instruction JsonCodeReader::get_instruction(JsonValue item) const {
    const VariableId variable = symbols_.variables.at(item["get"].string(), raw(symbols_.owner_in(item)));
    const std::optional<JsonValue> instance = item.find("instance");
    return {Op::Get, raw(variable), raw(instance ? symbols_.instances.at(instance->string()) : none<InstanceId>)};
}

} // namespace plotc
