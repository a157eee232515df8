// Conditions that lack their `[if`. Brackets often hold labels and markup, so what is in them counts only if it reads
// as an expression over the story's own names, and is true or false.
#include "base/unicode.hpp"
#include "lint/prose.hpp"
#include "syntax/habits.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>

namespace plotc::prose {
namespace {

/// No condition is longer, and a line of nothing but brackets is not read again from each of them.
constexpr std::size_t longest_condition = 256;

struct Sign {
    enum class Is : std::uint8_t { Comparison, Logic, Arithmetic };
    std::string_view typed;
    std::string_view meant;
    Is is = Is::Comparison;
};

/// A lone `=` needs a space after it, since `[speed=2]` is markup.
constexpr std::array signs{
    Sign{"==", "=="},
    Sign{"!=", "!="},
    Sign{">=", ">="},
    Sign{"<=", "<="},
    Sign{">", ">"},
    Sign{"<", "<"},
    Sign{"≥", ">="},
    Sign{"≤", "<="},
    Sign{"≠", "!="},
    Sign{"= ", "=="},
    Sign{"and", "and", Sign::Is::Logic},
    Sign{"&&", "and", Sign::Is::Logic},
    Sign{"or", "or", Sign::Is::Logic},
    Sign{"||", "or", Sign::Is::Logic},
    Sign{"+", "+", Sign::Is::Arithmetic},
    Sign{"-", "-", Sign::Is::Arithmetic},
    Sign{"*", "*", Sign::Is::Arithmetic},
    Sign{"/", "/", Sign::Is::Arithmetic},
    Sign{"%", "%", Sign::Is::Arithmetic},
};

/// How much of `text` the string or the brackets at its start take; 0 if they are not closed.
std::size_t enclosed_size(std::string_view text) {
    std::size_t depth = 0;
    bool is_quoted = false;
    for (std::size_t at = 0; at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
        is_quoted = is_quoted != (text[at] == '"');
        depth += !is_quoted && text[at] == '(' ? 1U : 0U;
        depth -= !is_quoted && text[at] == ')' ? 1U : 0U;
        if (depth == 0 && !is_quoted) {
            return at + 1;
        }
    }
    return 0;
}

struct Condition {
    std::string spelling; ///< As it is written after `[if`.
    bool is_one_name = false;
};

class ConditionReader {
  public:
    ConditionReader(const Setting& setting, std::string_view text) : setting_(setting), rest_(trim(text)) {}

    std::optional<Condition> read() {
        const bool is_one_name = is_link(rest_);
        bool is_sound = read_operand();
        while (is_sound && !rest_.empty()) {
            is_sound = read_sign() && read_operand();
        }
        return is_sound && depth_ == 0 && names_state_ && (compares_ || are_all_bools_)
                   ? std::optional(Condition{spelling_, is_one_name})
                   : std::nullopt;
    }

  private:
    bool take(std::string_view typed, std::string_view meant) {
        if (is_letter(first_point(typed).value) ? first_word(rest_) != typed : !rest_.starts_with(typed)) {
            return false;
        }
        rest_ = trim(rest_.substr(typed.size()));
        spelling_ += meant;
        return true;
    }

    void copy(std::size_t size) {
        spelling_ += rest_.substr(0, size);
        rest_ = trim(rest_.substr(size));
    }

    /// Only before a set, since `[Believe in gold]` is a label.
    bool read_membership() {
        const bool is_negated = first_word(rest_) == "not";
        const std::string_view sign = trim(rest_.substr(is_negated ? 3 : 0));
        if (first_word(sign) != "in" || setting_.kind_of(first_word(trim(sign.substr(2)))) != Kind::Set) {
            return false;
        }
        rest_ = trim(sign.substr(2));
        spelling_ += is_negated ? " not in " : " in ";
        return compares_ = true;
    }

    bool read_sign() {
        if (read_membership()) {
            return true;
        }
        const auto sign = std::ranges::find_if(signs, [&](const Sign& each) { return take(each.typed, " "); });
        if (sign == signs.end()) {
            return false;
        }
        spelling_.append(sign->meant).append(" ");
        compares_ |= sign->is == Sign::Is::Comparison;
        are_all_bools_ &= sign->is != Sign::Is::Arithmetic;
        return true;
    }

    bool read_operand() {
        for (bool goes_on = true; goes_on;) {
            const bool opens = take("(", "(");
            depth_ += opens ? 1U : 0U;
            goes_on = opens || take("not", "not ") || take("!", "not ") || take("$", "") ||
                      (is_digit(first_point(rest_.substr(rest_.empty() ? 0 : 1)).value) && take("-", "-"));
        }
        const std::string_view name = take_while(rest_, [](char32_t c) { return is_name_part(c) || c == '.'; });
        const bool is_call = rest_.substr(name.size()).starts_with('(');
        const bool encloses = is_call || (name.empty() && rest_.starts_with('"'));
        const std::size_t enclosed = encloses ? enclosed_size(rest_.substr(name.size())) : 0;
        if (encloses ? enclosed == 0 : name.empty()) {
            return false;
        }
        const std::optional<Kind> kind = is_call ? kind_of_call(name) : setting_.kind_of(name);
        names_state_ |= kind.has_value();
        are_all_bools_ &= kind == Kind::Bool;
        copy(name.size() + enclosed);
        while (depth_ > 0 && take(")", ")")) {
            --depth_;
        }
        return true;
    }

    /// Of the built-in functions only `seen` gives a bool, and any number serves here as well as another.
    Kind kind_of_call(std::string_view name) const {
        if (const FunctionId* function = setting_.names.functions.find(name)) {
            return setting_.story.bundle.functions[*function].result.kind;
        }
        const VariableId* let = setting_.names.variables.find(name);
        if (let != nullptr && !setting_.story.bundle.variables[*let].parameters.empty()) {
            return setting_.story.bundle.variables[*let].type.kind;
        }
        return name == "seen" ? Kind::Bool : Kind::Int;
    }

    const Setting& setting_;
    std::string_view rest_;
    std::string spelling_;
    std::size_t depth_ = 0;
    bool names_state_ = false;
    bool compares_ = false;
    bool are_all_bools_ = true;
};

std::string advise_guard(const Setting& setting, const Condition& condition) {
    const std::string_view sigil = setting.is_random_reply ? "? " : "";
    return fmt::format("start the line with `{}[if {}]`", setting.is_option ? "* " : sigil, condition.spelling);
}

} // namespace

/// Spares a number or a name that starts an option, as in "{gold} coins is all I have", and forms.
Found condition_in_braces(const Setting& setting, std::string_view text) {
    if (!setting.is_option && !setting.is_random_reply) {
        return std::nullopt;
    }
    const std::size_t close = closing_brace(text, 0);
    const std::optional<Condition> condition = ConditionReader(setting, text.substr(1, close - 1)).read();
    return condition ? Found({text.substr(0, close + 1), "a condition",
                              "braces show a value, here `true` or `false`; " + advise_guard(setting, *condition)})
                     : std::nullopt;
}

/// Spares `[Intimidate]`, `[Might 12]`, `[gold]`, `(Lie)`, and markup that is named like a variable.
Found condition_in_brackets(const Setting& setting, std::string_view head, std::string_view rest) {
    const CodePoint opener = first_point(rest);
    const bool is_round = opener.value == '(' || opener.value == U'（';
    const std::string_view near = rest.substr(0, longest_condition);
    const std::size_t close = opener.value == '('
                                  ? enclosed_size(near) - 1
                                  : std::min({near.find(is_round ? "）" : "]"), near.find("】"), near.find("］")});
    if (close == std::string_view::npos) {
        return std::nullopt;
    }
    std::string_view inside = trim(near.substr(opener.size, close - opener.size));
    const bool has_if = is_round && first_word(inside) == "if";
    inside.remove_prefix(has_if ? 2 : 0);
    const std::optional<Condition> condition = ConditionReader(setting, inside).read();
    const std::string_view whole = rest.substr(0, close + first_point(rest.substr(close)).size);
    if (!condition || (condition->is_one_name && !has_if && (is_round || !head.empty()))) {
        return std::nullopt;
    }
    const bool is_markup = rest.find(fmt::format("[/{}]", first_word(inside))) != std::string_view::npos ||
                           rest.find("[/]") != std::string_view::npos;
    return is_markup ? std::nullopt
                     : Found({whole, "a guard with no `[if`",
                              advise_guard(setting, *condition) +
                                  (opener.value == '[' ? "; to show the brackets, write `\\[`" : "")});
}

} // namespace plotc::prose
