#include "ide/line_scanner.hpp"

#include "sema/scope.hpp"

namespace plotc::ide::typing {
namespace {

constexpr auto ways_to_vary = std::to_array<Keyword>({{"if", " ", "Words that are shown only if a condition holds"},
                                                      {"sequence", ": ", "The next part each time, up to the last"},
                                                      {"cycle", ": ", "The next part each time, round and round"},
                                                      {"shuffle", ": ", "Each part once, in random order"}});
constexpr auto form_choosers = std::to_array<Keyword>({{"plural", ", ", "A form by how many there are"},
                                                       {"select", ", ", "A form by the value"},
                                                       {"selectordinal", ", ", "A form by place: 1st, 2nd, 3rd"}});
constexpr auto plural_forms = std::to_array<Keyword>({{"one", " "},
                                                      {"other", " ", "When no other form fits"},
                                                      {"zero", " "},
                                                      {"two", " "},
                                                      {"few", " "},
                                                      {"many", " "}});
constexpr auto allow_verbs = std::to_array<Keyword>(
    {{"allow", " ", "Silence a warning on one line"}, {"allow-file", " ", "Silence a warning in this file"}});

} // namespace

bool Scanner::take(std::string_view sign) {
    skip_gaps();
    const bool is_there = rest_.starts_with(sign);
    skip(is_there ? sign.size() : 0);
    return is_there;
}

bool Scanner::take_keyword(std::string_view word) {
    skip_gaps();
    return rest_.size() > word.size() && take_while(rest_, is_name_part) == word && take(word);
}

bool Scanner::want(Wants wants, std::string_view typed, const Type& type) {
    reading.wants = wants;
    reading.typed = typed;
    reading.type = type;
    return false;
}

bool Scanner::want_name(std::string_view typed, const Type& type, Standing standing) {
    reading.standing = standing;
    return want(Wants::Name, typed, type);
}

bool Scanner::want_keyword(std::string_view typed, std::span<const Keyword> keywords) {
    add_keywords(keywords);
    return want(Wants::Nothing, typed);
}

void Scanner::add_keywords(std::span<const Keyword> keywords) {
    reading.keywords.insert(reading.keywords.end(), keywords.begin(), keywords.end());
}

bool Scanner::stop_in(const std::optional<Callable>& callable, std::uint32_t position) {
    if (callable && !reading.call) {
        reading.call = OpenCall{*callable, position};
    }
    return false;
}

bool Scanner::is_at_comment() const {
    return rest_.starts_with("//") && (around.is_yarn() || rest_.size() == text_.size() || is_after_blank());
}

bool Scanner::comment() {
    if (!take("//") || !take("plotc:") || around.section == Section::Test) {
        return false;
    }
    const std::string_view verb = take_run(is_place_part);
    if (is_at_cursor()) {
        return want_keyword(verb, allow_verbs);
    }
    // What follows the list is the writer's reason.
    while (verb.starts_with("allow") && name(Wants::Rule, is_place_part) && take(",")) {
    }
    return false;
}

bool Scanner::words(char closer) {
    while (!is_at_cursor()) {
        if (rest_.starts_with("\\u{")) {
            skip(rest_.find('}') == std::string_view::npos ? rest_.size() : rest_.find('}') + 1);
        } else if (rest_.front() == '\\') {
            skip(2);
        } else if (rest_.front() == '{') {
            if (!braces({}, true)) {
                return false;
            }
        } else if (closer != 0 && rest_.front() == closer) {
            skip(1);
            return true;
        } else if (closer == 0 && is_at_comment()) {
            return comment();
        } else if (closer == 0 && around.is_yarn() && rest_.starts_with("<<")) {
            return true;
        } else {
            skip(1);
        }
    }
    return false;
}

bool Scanner::braces(const Type& wanted, bool is_in_text) {
    const bool is_past = ++depth_ <= deepest_nesting && take("{") && inside_braces(wanted, is_in_text);
    --depth_;
    return is_past;
}

bool Scanner::inside_braces(const Type& wanted, bool is_in_text) {
    const bool may_vary = is_in_text && !around.is_yarn();
    if (may_vary && take_keyword("if")) {
        return expression({Kind::Bool}) && words('}');
    }
    skip_gaps();
    const std::string_view first = take_while(rest_, is_name_part);
    const std::string_view then = trim(rest_.substr(first.size()));
    if (may_vary && (then.starts_with(':') || then.starts_with("："))) {
        return words('}');
    }
    const bool is_first_word = first.size() == rest_.size();
    const std::optional<Type> type = expression(wanted);
    if (!type && is_first_word && reading.wants != Wants::Nothing) {
        add_keywords(may_vary ? std::span<const Keyword>(ways_to_vary) : std::span<const Keyword>());
        reading.wants = Wants::Value; // A link or an actor needs no braces unless it is a param's.
    }
    return type && (may_vary && take(",") ? forms(*type) : take("}"));
}

bool Scanner::forms(const Type& chosen_by) {
    const std::string_view chooser = take_run(is_name_part);
    if (is_at_cursor()) {
        return want_keyword(chooser, form_choosers);
    }
    if (!take(",")) {
        return false;
    }
    while (!take("}")) {
        const std::string_view key = take_run([](char32_t c) { return is_link_part(c) || c == '=' || c == ':'; });
        if (is_at_cursor()) {
            const bool is_select = chooser == "select";
            add_keywords(is_select ? std::span<const Keyword>(plural_forms).subspan(1, 1) : plural_forms);
            return want_name(key, is_select ? chosen_by : Type{}, Standing::Alone);
        }
        if (!key.starts_with("offset:") && !(take("{") && words('}'))) {
            return false;
        }
    }
    return true;
}

bool Scanner::quoted(const Type& wanted, bool has_braces) {
    take("\"");
    if (rest_.find_first_of("\"{") == std::string_view::npos) {
        return is_named_kind(wanted.kind) && want_name(rest_, wanted, Standing::InQuotes);
    }
    if (has_braces) {
        return words('"');
    }
    while (!is_at_cursor() && rest_.front() != '"') {
        skip(rest_.front() == '\\' ? 2 : 1);
    }
    return take("\"");
}

} // namespace plotc::ide::typing
