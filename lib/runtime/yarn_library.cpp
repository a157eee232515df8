#include "plotc/yarn.hpp"
#include "runtime/limits.hpp"
#include "runtime/read_float.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace plotc {
namespace {

float number_in(const Value& value) {
    const auto* whole = std::get_if<std::int32_t>(&value);
    return whole != nullptr ? static_cast<float>(*whole) : as<float>(value);
}

std::string_view without_spaces(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// .NET takes a comma anywhere between a number's first digit and its point.
std::string without_thousands_commas(std::string_view text) {
    const std::size_t first = text.starts_with('-') ? 1 : 0;
    const std::size_t end = std::min(text.find_first_not_of("0123456789,", first), text.size());
    std::string whole(text.substr(0, end));
    if (!text.substr(first).starts_with(',')) {
        std::erase(whole, ',');
    }
    return whole.append(text.substr(end));
}

float convert_to_number(const Value& value) {
    if (const auto* truth = std::get_if<bool>(&value)) {
        return *truth ? 1 : 0;
    }
    if (!std::holds_alternative<std::string>(value)) {
        return number_in(value);
    }
    std::string_view text = without_spaces(as<std::string>(value));
    constexpr float endless = std::numeric_limits<float>::infinity();
    for (const float named : {endless, -endless, std::numeric_limits<float>::quiet_NaN()}) {
        if (text == to_text(named)) {
            return named;
        }
    }
    text.remove_prefix(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
    const std::string plain = without_thousands_commas(text);
    float number = 0;
    const auto [end, error] = read_float(plain, number);
    if (error != std::errc{} || end != plain.data() + plain.size() || !std::isfinite(number)) {
        throw Fault("`number` is given text that is not a number");
    }
    return number;
}

bool convert_to_bool(const Value& value) {
    if (!std::holds_alternative<std::string>(value)) {
        return convert_to_number(value) != 0;
    }
    std::string text(without_spaces(as<std::string>(value)));
    std::ranges::transform(text, text.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; });
    if (text != "true" && text != "false") {
        throw Fault("`bool` is given text that is neither `true` nor `false`");
    }
    return text == "true";
}

float round_to_places(float number, std::int32_t places) {
    constexpr std::int32_t most_places = 15;
    if (places < 0 || places > most_places) {
        throw Fault("`round_places` takes from 0 to 15 places");
    }
    double scale = 1;
    for (; places > 0; --places) {
        scale *= 10;
    }
    return std::abs(number) < 1e16F ? static_cast<float>(round_half_even(number * scale) / scale) : number;
}

/// Yarn's `%` is that of ints, whatever it is given.
float remainder_of(const Value& left, const Value& right) {
    const std::int64_t dividend = to_nearest_int(left);
    const std::int64_t divisor = to_nearest_int(right);
    if (divisor == 0) {
        throw Fault("division by zero");
    }
    return static_cast<float>(dividend % divisor);
}

/// A result that was rounded may still be minus zero.
Value compute_exactly(const Bundle& bundle, YarnOp op, std::span<const Value> operands) {
    const Value& first = operands.front();
    const Value& last = operands.back();
    const auto left = [&] { return number_in(first); };
    const auto right = [&] { return number_in(last); };
    switch (op) {
    case YarnOp::ToText: return yarn_text(bundle, first);
    case YarnOp::ToNumber: return convert_to_number(first);
    case YarnOp::ToBool: return convert_to_bool(first);
    case YarnOp::ToWhole: return to_nearest_int(first);
    case YarnOp::Remainder: return remainder_of(first, last);
    case YarnOp::Both: return as<bool>(first) && as<bool>(last);
    case YarnOp::Either: return as<bool>(first) || as<bool>(last);
    case YarnOp::RoundPlaces: return round_to_places(number_in(first), to_nearest_int(last));
    case YarnOp::Format: return format_like_dotnet(bundle, as<std::string>(first), last);
    case YarnOp::Pick:
        if (as<EnumValue>(first).index >= operands.size() - 1) {
            throw Fault("a value has the wrong type");
        }
        return operands[as<EnumValue>(first).index + 1];
    case YarnOp::Negate: return -left();
    case YarnOp::Round: return static_cast<float>(round_half_even(left()));
    case YarnOp::Floor: return std::floor(left());
    case YarnOp::Ceil: return std::ceil(left());
    case YarnOp::Increase: return left() == std::trunc(left()) ? left() + 1 : std::ceil(left());
    case YarnOp::Decrease: return left() == std::trunc(left()) ? left() - 1 : std::floor(left());
    case YarnOp::Fraction: return left() - std::trunc(left());
    case YarnOp::Truncate: return std::trunc(left());
    case YarnOp::Add: return left() + right();
    case YarnOp::Subtract: return left() - right();
    case YarnOp::Multiply: return left() * right();
    case YarnOp::Divide: return left() / right();
    case YarnOp::LessEqual: return left() <= right();
    case YarnOp::GreaterEqual: return left() >= right();
    case YarnOp::Min: return right() < left() || std::isnan(right()) ? right() : left();
    case YarnOp::Max: return left() < right() || std::isnan(right()) ? right() : left();
    case YarnOp::Random:
    case YarnOp::Dice:
    case YarnOp::Link:
    case YarnOp::Visits:
    case YarnOp::HasContent:
    case YarnOp::RandomRange: break;
    }
    throw Fault("an operation is used where a constant is needed");
}

} // namespace

double round_half_even(double number) { return std::isfinite(number) ? number - std::remainder(number, 1.0) : number; }

bool is_computed_link(const Bundle& bundle, const Step& step) {
    if (!step.follows_link() || step.operands == none<CodeId>) {
        return false;
    }
    return bundle.code[step.operands].op == Op::Argument || bundle.last_instruction(step.operands).op == Op::Yarn;
}

std::int32_t to_nearest_int(const Value& number) {
    if (const auto* whole = std::get_if<std::int32_t>(&number)) {
        return *whole;
    }
    return to_int(round_half_even(as<float>(number)));
}

Value compute(const Bundle& bundle, YarnOp op, std::span<const Value> operands) {
    Value result = compute_exactly(bundle, op, operands);
    // Yarn rounds to ints, which have no minus zero.
    if (operator_of(op).is == OpClass::Rounding) {
        result = as<float>(result) + 0.0F;
    }
    return result;
}

std::vector<CommandWord> split_command(std::string_view text) {
    std::vector<CommandWord> words;
    std::size_t at = 0;
    while ((at = text.find_first_not_of(" \t", at)) < text.size()) {
        CommandWord& word = words.emplace_back();
        word.begin = at;
        for (; at < text.size() && text[at] != ' ' && text[at] != '\t' && text[at] != '"'; ++at) {
            word.text += text[at];
        }
        if (at < text.size() && text[at] == '"') {
            for (++at; at < text.size() && text[at] != '"'; ++at) {
                const bool is_escape = text.substr(at).starts_with(R"(\")") || text.substr(at).starts_with(R"(\\)");
                word.text += text[is_escape ? ++at : at];
            }
            at = std::min(at + 1, text.size());
        }
        word.end = at;
    }
    return words;
}

} // namespace plotc
