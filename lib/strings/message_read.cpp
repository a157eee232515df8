#include "strings/message.hpp"

#include "base/unicode.hpp"
#include "sema/literals.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

constexpr std::string_view forms_example = "forms are written `{coins, plural, one {# coin} other {# coins}}`";
constexpr std::string_view brace_advice = "to show a brace, put it between apostrophes: `'{'`";

/// Translators' tools wrap long messages, and keyboards add their own spaces and direction marks.
bool is_message_gap(char32_t c) { return is_gap(c) || is_odd_space(c) || c == '\n' || c == '\r'; }

// NOLINTBEGIN(misc-no-recursion): max_form_depth bounds it
class MessageReader {
  public:
    MessageReader(std::string_view text, bool reads_markers)
        : text_(text), rest_(text), reads_markers_(reads_markers) {}

    Message read() { return read_parts(0, false); }

  private:
    Slice declared_at(std::string_view piece) const {
        const auto begin = static_cast<std::uint32_t>(piece.data() - text_.data());
        return {begin, begin + static_cast<std::uint32_t>(piece.size())};
    }

    std::string_view behind() const { return text_.substr(0, text_.size() - rest_.size()); }

    std::string_view take(std::size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    bool take_sign(std::string_view sign) {
        rest_ = trim_start(rest_, is_message_gap);
        return rest_.starts_with(sign) && !take(sign.size()).empty();
    }

    std::string_view take_name() {
        rest_ = trim_start(rest_, is_message_gap);
        const auto is_part = [](char32_t c) { return is_name_part(c) || is_invisible(c) || c == '-' || c == '.'; };
        const std::size_t sign = rest_.starts_with('=') || rest_.starts_with('$') ? 1 : 0;
        return take(sign + take_while(rest_.substr(sign), is_part).size());
    }

    [[noreturn]] void refuse(std::string_view where, std::string message, std::string_view help,
                             bool hides_placeholder = false) const {
        // NOLINTNEXTLINE(hicpp-exception-baseclass): it is the result, and parse_message returns it
        throw MessageMistake{declared_at(where), std::move(message), std::string(help), hides_placeholder};
    }

    /// `opener` is the brace that is open.
    [[noreturn]] void expect(std::string_view opener, std::string_view wanted, std::string_view help) const {
        if (rest_.empty()) {
            refuse(opener, "this `{` is never closed", fmt::format("add the `}}`; {}", brace_advice));
        }
        const std::string_view word = take_while(rest_, is_name_part);
        const std::string_view found = word.empty() ? rest_.substr(0, first_point(rest_).size) : word;
        const char32_t sign = first_point(found).value;
        const bool is_wide = sign == U'，' || sign == U'｛' || sign == U'｝' || sign == U'＝' || sign == U'：';
        refuse(
            found, fmt::format("found `{}` where {} is needed", found, wanted),
            is_wide
                ? fmt::format("this is a full-width sign; write a plain `{}`", static_cast<char>(sign - 0xFF00 + ' '))
                : std::string(sign == U'\u060C' || sign == U'、' ? "this is another script's comma; write a plain `,`"
                                                                 : help));
    }

    void add_words(Message& parts, std::string_view words) const {
        if (parts.empty() || parts.back().is != MessagePart::Is::Words || parts.back().is_quoted ||
            parts.back().slice.end != declared_at(words).begin) {
            parts.push_back({MessagePart::Is::Words, "", declared_at(words)});
        }
        parts.back().text += words;
        parts.back().slice.end = declared_at(words).end;
    }

    Message read_parts(std::size_t depth, bool is_in_plural) {
        Message parts;
        while (!rest_.empty() && !(rest_.starts_with('}') && depth > 0) &&
               !(rest_.starts_with('"') && marker_ != nullptr)) {
            if (rest_.starts_with('{')) {
                parts.push_back(read_placeholder(depth, is_in_plural));
            } else if (const std::optional<Chooser> chooser = marker_ahead()) {
                parts.push_back(read_marker(*chooser, depth));
            } else if (marker_ != nullptr && rest_.starts_with('%')) {
                parts.push_back({MessagePart::Is::Name, marker_->text, declared_at(take(1))});
            } else if (reads_markers_ && rest_.starts_with('\\') && rest_.find_first_of(R"([\"%)", 1) == 1) {
                add_words(parts, take(2));
            } else if (rest_.starts_with("''")) {
                add_words(parts, take(2).substr(0, 1));
            } else if (rest_.starts_with("'{") || rest_.starts_with("'}") ||
                       (is_in_plural && rest_.starts_with("'#"))) {
                parts.push_back(read_quoted());
            } else if (rest_.starts_with('#') && is_in_plural && !is_colour_sign(behind(), rest_.substr(1))) {
                parts.push_back({MessagePart::Is::Count, "", declared_at(take(1))});
            } else {
                add_words(parts, take(rest_.find_first_of(reads_markers_ ? R"({}'#["%\)" : "{}'#", 1)));
            }
        }
        return parts;
    }

    std::optional<Chooser> marker_ahead() const {
        if (!reads_markers_ || marker_ != nullptr || !rest_.starts_with('[')) {
            return std::nullopt;
        }
        const std::string_view name = take_while(trim(rest_.substr(1)), is_name_part);
        return name == "ordinal" ? Chooser::Ordinal : (name == "selectordinal" ? std::nullopt : chooser_named(name));
    }

    [[noreturn]] void refuse_marker(std::string_view opener, std::string_view wanted) const {
        const std::string_view found = rest_.substr(0, first_point(rest_).size);
        refuse(found.empty() ? opener : found, fmt::format("this `{}` needs {} here", opener, wanted),
               R"(write it as in `[plural value={coins} one="% coin" other="% coins"/]`, with straight quotes)");
    }

    MessagePart read_marker(Chooser chooser, std::size_t depth) {
        const std::size_t start = behind().size();
        take(1);
        take_name();
        const std::string_view opener = behind().substr(start);
        MessagePart part{MessagePart::Is::Forms, "", declared_at(opener), false, true, chooser};
        bool has_value = false;
        while (!take_sign("/")) {
            const std::string_view key = take_name();
            if (key.empty() || !take_sign("=")) {
                refuse_marker(opener, key.empty() ? "another form or `/]`" : "`=`");
            }
            Message value = read_marker_value(part, opener, depth);
            if (fold_case(key) != U"value") {
                part.forms.push_back({normal_name(key), declared_at(key), std::move(value)});
                continue;
            }
            has_value = true;
            part.text = value.size() == 1 && value.front().is == MessagePart::Is::Name ? value.front().text : "";
        }
        if (!has_value || part.forms.empty() || !take_sign("]")) {
            refuse_marker(opener, !has_value ? "`value=`" : (part.forms.empty() ? "a form" : "`]`"));
        }
        return part;
    }

    Message read_marker_value(const MessagePart& marker, std::string_view opener, std::size_t depth) {
        if (take_sign("\"")) {
            marker_ = &marker;
            Message value = read_parts(depth, false);
            marker_ = nullptr;
            if (!take_sign("\"")) {
                refuse_marker(opener, "a closing quote");
            }
            return value;
        }
        if (rest_.starts_with('{')) {
            return {read_placeholder(depth, false)};
        }
        const std::string_view word =
            take_while(rest_, [](char32_t c) { return is_name_part(c) || c == '.' || c == '-'; });
        if (word.empty()) {
            refuse_marker(opener, "text in quotes");
        }
        return {{MessagePart::Is::Words, std::string(word), declared_at(take(word.size()))}};
    }

    MessagePart read_quoted() {
        const bool follows_letter = is_letter(last_point(behind()).value);
        const std::string_view start = rest_.substr(0, 2);
        MessagePart part{MessagePart::Is::Words, "", declared_at(rest_.substr(1, 0)), true};
        take(1);
        bool is_closed = false;
        while (!rest_.empty() && !is_closed) {
            part.text += take(rest_.find('\''));
            part.slice.end = declared_at(rest_).begin;
            is_closed = !rest_.starts_with("''") && rest_.starts_with('\'');
            part.text += take(is_closed ? 1 : 2).substr(0, is_closed ? 0 : 1);
        }
        if (!is_closed || (follows_letter && part.text.find_first_not_of("{}#'") != std::string::npos)) {
            refuse(start, fmt::format("this apostrophe turns the `{}` after it into plain text", start.back()),
                   "write two apostrophes, `''`, or a curly one, `’`", start.back() != '}');
        }
        return part;
    }

    MessagePart read_placeholder(std::size_t depth, bool is_in_plural) {
        const std::string_view opener = take(1);
        const std::string_view name = take_name();
        if (name.empty()) {
            expect(opener, "the name of a placeholder",
                   fmt::format("copy the placeholder from the source; {}", brace_advice));
        }
        MessagePart part{MessagePart::Is::Name, normal_name(name), declared_at(name)};
        if (take_sign("}")) {
            return part;
        }
        if (!take_sign(",")) {
            expect(opener, "`}` or `,`", fmt::format("copy the placeholder from the source; {}", brace_advice));
        }
        const std::string_view before_kind = rest_;
        const std::string kind = normal_name(take_name());
        if (kind == "number" && take_sign("}")) {
            return part;
        }
        const std::optional<Chooser> chooser = chooser_named(kind);
        if (!chooser) {
            rest_ = trim_start(before_kind, is_message_gap);
            const auto nearest =
                nearest_name(kind, std::vector<std::string>(chooser_names.begin(), chooser_names.end()));
            expect(opener, "`plural`, `selectordinal` or `select`",
                   nearest ? did_you_mean(*nearest)
                           : "these words are not translated, and ICU's styles of numbers and dates are not supported");
        }
        if (depth == max_form_depth) {
            refuse(opener, fmt::format("forms are nested more than {} levels deep", max_form_depth),
                   "look for a `}` that is missing");
        }
        part.is = MessagePart::Is::Forms;
        part.chooser = *chooser;
        read_forms(part, opener, depth, is_in_plural || chooser != Chooser::Select);
        return part;
    }

    void read_forms(MessagePart& part, std::string_view opener, std::size_t depth, bool is_in_plural) {
        if (!take_sign(",")) {
            expect(opener, "`,`", forms_example);
        }
        if (part.chooser != Chooser::Select && take_sign("offset:")) {
            rest_ = trim_start(rest_, is_message_gap);
            const std::string_view digits = take_while(rest_, is_digit);
            const std::optional<Value> offset = read_number(digits, Kind::Int).value;
            if (!offset) {
                expect(opener, "a whole number", "write how many to take off the number, as in `offset:1`");
            }
            take(digits.size());
            part.offset = as<std::int32_t>(*offset);
        }
        while (part.forms.empty() || !take_sign("}")) {
            const std::string_view key = take_name();
            if (key.empty()) {
                expect(opener, part.forms.empty() ? "the name of a form" : "another form or `}`", forms_example);
            }
            if (!take_sign("{")) {
                expect(opener, "`{`",
                       "a form is one name, and its words in braces; the last has a second `}` after it");
            }
            const std::string_view form_opener = behind().substr(behind().size() - 1);
            part.forms.push_back({normal_name(key), declared_at(key), read_parts(depth + 1, is_in_plural)});
            if (!take_sign("}")) {
                expect(form_opener, "`}`", "");
            }
        }
    }

    std::string_view text_;
    std::string_view rest_;
    bool reads_markers_;
    const MessagePart* marker_ = nullptr; ///< The one whose quotes are open.
};
// NOLINTEND(misc-no-recursion)

} // namespace

std::variant<Message, MessageMistake> parse_message(std::string_view text, bool reads_markers) {
    try {
        return MessageReader(text, reads_markers).read();
    } catch (MessageMistake& mistake) {
        return std::move(mistake);
    }
}

} // namespace plotc
