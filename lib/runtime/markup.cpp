#include "plotc/markup.hpp"

#include "plotc/locale.hpp"
#include "plotc/value.hpp"

#include <algorithm>

namespace plotc {
namespace {

/// More than this in one line is no writer's work, and closing them out of order would take quadratic time.
constexpr std::size_t most_open_marks = 256;

bool is_same_key(std::string_view left, std::string_view right) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c; };
    return std::ranges::equal(left, right, {}, lower, lower);
}

bool is_decimal(std::string_view text) {
    text.remove_prefix(text.starts_with('-') ? 1 : 0);
    return !text.empty() && text.find_first_not_of("0123456789.") == std::string_view::npos &&
           std::ranges::count(text, '.') <= 1 && text.front() != '.' && text.back() != '.';
}

class MarkupReader {
  public:
    MarkupReader(std::string_view text, std::string_view locale) : whole_(text), rest_(text), locale_(locale) {}

    MarkedText run(bool finds_speaker) {
        bool is_read = true;
        while (is_read && !rest_.empty()) {
            marker_ = rest_;
            is_read = take("[") ? read_marker() : read_character();
        }
        if (is_read && !open_.empty()) {
            marker_ = written_[open_.back()];
            is_read = fail(MarkupProblem::Is::Unbalanced, "`[" + out_.marks[open_.back()].name + "]` is never closed");
        }
        if (!is_read) {
            out_ = {std::string(whole_), {}, {}, std::move(out_.problem)};
            colon_ = whole_.find(':') < whole_.find('[') ? whole_.find(':') : std::string::npos;
        }
        if (finds_speaker) {
            take_speaker();
        }
        return std::move(out_);
    }

  private:
    bool fail(MarkupProblem::Is is, std::string message) {
        out_.problem = {is, std::move(message),
                        std::string(marker_.substr(0, std::min(marker_.find(']'), marker_.size()) + 1))};
        return false;
    }

    bool refuse() { return fail(MarkupProblem::Is::Malformed, "a `[` starts markup that cannot be read"); }

    bool take(std::string_view start) {
        const bool is_there = rest_.starts_with(start);
        rest_.remove_prefix(is_there ? start.size() : 0);
        return is_there;
    }

    std::string_view take_until(std::string_view stops) {
        const std::string_view taken = rest_.substr(0, rest_.find_first_of(stops));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    void skip_spaces() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size())); }

    /// With the spaces around it.
    std::string take_name() {
        const auto is_part = [](char c) {
            return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || (c & 0x80) != 0;
        };
        skip_spaces();
        std::string name(rest_.begin(), std::ranges::find_if_not(rest_, is_part));
        rest_.remove_prefix(name.size());
        skip_spaces();
        return name;
    }

    bool read_character() {
        const bool is_escape = rest_.starts_with("\\[") || rest_.starts_with("\\]") || rest_.starts_with("\\:");
        if (rest_.front() == ':' && colon_ == std::string::npos) {
            colon_ = out_.text.size();
        }
        out_.text += rest_[is_escape ? 1 : 0];
        rest_.remove_prefix(is_escape ? 2 : 1);
        return true;
    }

    /// `\%` is kept for `choose_form`, where a bare `%` stands for the value.
    std::optional<std::string> take_value() {
        skip_spaces();
        if (!take("\"")) {
            const std::string_view bare = take_until(" \t]/\"[");
            return bare.empty() ? std::nullopt : std::optional(std::string(bare));
        }
        std::string value(take_until("\"\\"));
        while (take("\\") && !rest_.empty()) {
            value.append(rest_.front() == '%' ? "\\" : "").push_back(rest_.front());
            rest_.remove_prefix(1);
            value += take_until("\"\\");
        }
        return take("\"") ? std::optional(value) : std::nullopt;
    }

    bool read_properties(Marker& mark) {
        // `[size=2]` is short for `[size size=2]`.
        for (std::string key = rest_.starts_with('=') ? mark.name : take_name(); !key.empty(); key = take_name()) {
            std::optional<std::string> value = take("=") ? take_value() : std::nullopt;
            if (!value) {
                return false;
            }
            mark.properties.emplace_back(std::move(key), std::move(*value));
        }
        return true;
    }

    void end_mark(std::size_t index) { out_.marks[index].length = out_.text.size() - out_.marks[index].start; }

    bool read_closer() {
        const std::string name = take_name();
        if (!take("]")) {
            return refuse();
        }
        if (name.empty()) {
            std::ranges::for_each(std::exchange(open_, {}), [&](std::size_t index) { end_mark(index); });
            return true;
        }
        const auto opened = std::find_if(open_.rbegin(), open_.rend(),
                                         [&](std::size_t index) { return out_.marks[index].name == name; });
        if (opened == open_.rend()) {
            return fail(MarkupProblem::Is::Unbalanced, "`[/" + name + "]` closes nothing");
        }
        end_mark(*opened);
        open_.erase(std::next(opened).base());
        return true;
    }

    bool choose_form(const Marker& mark) {
        using Is = MarkupProblem::Is;
        const std::string* value = mark.find("value");
        const bool is_select = mark.name == "select";
        if (value == nullptr || (!is_select && !is_decimal(*value))) {
            return fail(Is::Malformed,
                        "`[" + mark.name + "]` needs a `value=`" + (is_select ? "" : " that is a number"));
        }
        const std::string key =
            is_select ? *value : std::string(plural_names.at(raw(plural_of(locale_, *value, mark.name == "ordinal"))));
        const std::string* form = mark.find(key);
        if (form == nullptr) {
            fail(is_select ? Is::NoCase : Is::NoForm, "`[" + mark.name + "]` has nothing for `" + key + "`");
            form = mark.find("other");
        }
        for (std::size_t at = 0; form != nullptr && at < form->size(); ++at) {
            const bool is_escape = form->compare(at, 2, "\\%") == 0;
            out_.text += (*form)[at] == '%' ? *value : std::string(1, (*form)[is_escape ? ++at : at]);
            if (out_.text.size() > max_string_bytes) {
                return refuse();
            }
        }
        return form != nullptr;
    }

    bool read_verbatim(Marker mark) {
        const std::size_t end = rest_.find("[/nomarkup]");
        if (end == std::string_view::npos) {
            return fail(MarkupProblem::Is::Unbalanced, "`[nomarkup]` is never closed");
        }
        mark.length = end;
        out_.marks.push_back(std::move(mark));
        out_.text += rest_.substr(0, end);
        rest_.remove_prefix(end);
        return take("[/nomarkup]");
    }

    bool read_marker() {
        skip_spaces();
        if (take("/")) {
            return read_closer();
        }
        Marker mark{take_name(), out_.text.size()};

        if (mark.name.empty() || !read_properties(mark)) {
            return refuse();
        }
        const bool closes_itself = take("/");
        skip_spaces();
        if (!take("]") || open_.size() == most_open_marks) {
            return refuse();
        }
        const bool is_form = mark.name == "plural" || mark.name == "ordinal" || mark.name == "select";
        // A marker that stands for a place between two words would leave two spaces there.
        const std::string* trims = mark.find("trimwhitespace");
        if ((out_.text.empty() || out_.text.back() == ' ') &&
            (trims != nullptr ? *trims == "true" : closes_itself && !is_form)) {
            take(" ");
        }
        if (is_form) {
            return closes_itself ? choose_form(mark)
                                 : fail(MarkupProblem::Is::Malformed, "`[" + mark.name + "]` must end in `/]`");
        }
        if (mark.name == "nomarkup" && !closes_itself) {
            return read_verbatim(std::move(mark));
        }
        if (!closes_itself) {
            written_.resize(out_.marks.size() + 1, marker_);
            open_.push_back(out_.marks.size());
        }
        out_.marks.push_back(std::move(mark));
        return true;
    }

    void erase_text(std::size_t start, std::size_t length) {
        const auto moved = [&](std::size_t at) { return at <= start ? at : std::max(at, start + length) - length; };
        for (Marker& mark : out_.marks) {
            mark.length = moved(mark.start + mark.length) - moved(mark.start);
            mark.start = moved(mark.start);
        }
        out_.text.erase(start, length);
    }

    void take_speaker() {
        const auto named = std::ranges::find(out_.marks, "character", &Marker::name);
        if (named != out_.marks.end()) {
            const Marker mark = std::move(*named);
            out_.marks.erase(named);
            out_.speaker = mark.find("name") != nullptr ? std::optional(*mark.find("name")) : std::nullopt;
            erase_text(mark.start, mark.length);
        } else if (colon_ != std::string::npos && colon_ > 0) {
            out_.speaker = out_.text.substr(0, out_.text.find_last_not_of(' ', colon_ - 1) + 1);
            erase_text(0, std::min(out_.text.find_first_not_of(" \t", colon_ + 1), out_.text.size()));
        }
    }

    std::string_view whole_;
    std::string_view rest_;
    std::string_view locale_;
    MarkedText out_;
    std::vector<std::size_t> open_;
    std::string_view marker_;               ///< From the start of the one being read, to the end of the text.
    std::vector<std::string_view> written_; ///< The same for each of `open_`, by its index.
    std::size_t colon_ = std::string::npos; ///< In the text so far.
};

} // namespace

const std::string* Marker::find(std::string_view key) const {
    const auto found = std::ranges::find_if(properties, [&](const auto& one) { return is_same_key(one.first, key); });
    return found != properties.end() ? &found->second : nullptr;
}

MarkedText read_markup(std::string_view text, std::string_view locale, bool finds_speaker) {
    return MarkupReader(text, locale).run(finds_speaker);
}

} // namespace plotc
