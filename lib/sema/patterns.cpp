#include "sema/patterns.hpp"

#include "base/unicode.hpp"
#include "sema/forms.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

class PatternMaker {
  public:
    PatternMaker(const Scope& scope, std::span<const Operand> values) : scope_(scope), values_(values) {}

    Pattern make(Slice slice, std::span<const Mark> marks, bool opens_line) {
        for (const Mark& mark : marks) {
            const std::string_view words = scope_.view({slice.begin, mark.slice.begin});
            add_words(mark.is == Term::Is::Bar ? trim_end(words, is_blank) : words, std::exchange(opens_line, false));
            add(mark);
            slice.begin = mark.slice.end;
        }
        add_words(scope_.view(slice), opens_line);
        Pattern pattern{"", is_sound_};
        for (const std::string& piece : pieces_) {
            pattern.text += piece;
        }
        return pattern;
    }

  private:
    struct Open {
        Selection selection;
        std::vector<std::size_t> key_pieces; ///< Filled in once the keys have been checked.
        Term::Is opener = Term::Is::Selector;
    };

    bool is_in_plural() const {
        return std::ranges::any_of(open_, [](const Open& open) { return open.selection.chooser != Chooser::Select; });
    }

    void add_words(std::string_view words, bool opens_line) {
        const bool is_in_part =
            std::ranges::any_of(open_, [](const Open& open) { return open.opener != Term::Is::Selector; });
        pieces_.push_back(literal_pattern(unescape(words, opens_line, is_in_part), !open_.empty()));
    }

    void add(const Mark& mark) {
        switch (mark.is) {
        case Term::Is::Selector: open(mark.slice); break;
        case Term::Is::FormStart: start_form(mark.slice); break;
        case Term::Is::FormEnd: pieces_.emplace_back("}"); break;
        case Term::Is::SelectorEnd: close(); break;
        case Term::Is::Condition:
        case Term::Is::Order: open_parts(mark); break;
        case Term::Is::Bar:
            pieces_.emplace_back("}");
            start_part();
            break;
        case Term::Is::PartsEnd: close_parts(mark.slice); break;
        case Term::Is::Count: {
            const std::string_view text = scope_.file.text;
            const bool is_colour = is_colour_sign(text.substr(0, mark.slice.begin), text.substr(mark.slice.end));
            pieces_.emplace_back(is_in_plural() && !is_colour ? "#" : "\\#");
            break;
        }
        default: pieces_.push_back(fmt::format("{{{}}}", next_value_++));
        }
    }

    /// `head` is `{subject, plural, offset:1`, so its last two commas are the ones around the chooser.
    void open(Slice head) {
        const std::string_view text = scope_.view(head);
        const std::size_t second = text.rfind(',');
        const std::size_t first = text.rfind(',', second - 1);
        const std::string_view subject = trim(text.substr(1, first - 1));
        const Operand& value = values_[next_value_];
        Selection selection{*chooser_named(trim(text.substr(first + 1, second - first - 1))), std::string(subject),
                            scope_.span(scope_.file.slice_of(subject)), value.type};
        if (const std::size_t colon = text.find(':', second); colon != std::string_view::npos) {
            selection.offset = as<std::int32_t>(*read_number(trim(text.substr(colon + 1)), Kind::Int).value);
        }
        push(std::move(selection), head);
    }

    void push(Selection selection, Slice head) {
        if (open_.size() == max_form_depth && std::exchange(is_sound_, false)) {
            scope_.report(Rule::Limit, head, fmt::format("forms are nested more than {} levels deep", max_form_depth))
                .with_help("write separate lines, with guards");
        }
        pieces_.push_back(open_selection(next_value_++, selection.chooser, selection.offset));
        open_.push_back({std::move(selection)});
    }

    /// Varying text is a `select`, by its condition or by the number of its part.
    void open_parts(const Mark& head) {
        is_sound_ &= !values_[next_value_].failed();
        push({Chooser::Select, "", scope_.span(head.slice)}, head.slice);
        open_.back().opener = head.is;
        start_part();
    }

    void start_part() {
        Open& open = open_.back();
        open.key_pieces.push_back(pieces_.size());
        pieces_.push_back(open.opener == Term::Is::Condition ? "true{" : fmt::format("{}{{", open.key_pieces.size()));
    }

    void close_parts(Slice brace) {
        const Open& open = open_.back();
        const bool is_lone = open.key_pieces.size() == 1;
        if (is_lone && open.opener == Term::Is::Condition) {
            pieces_.emplace_back("}other{");
        } else {
            pieces_[open.key_pieces.back()] = "other{";
        }
        pieces_.emplace_back("}}");
        if (is_lone) {
            warn_of_wide_bar({open.selection.span.end, brace.begin});
        }
        open_.pop_back();
    }

    /// A Chinese or Japanese keyboard types this bar, which would turn all the parts into one.
    void warn_of_wide_bar(Slice part) const {
        constexpr std::string_view full_width_bar = "｜";
        const std::string_view words = scope_.view(part);
        const std::size_t at = words.substr(0, words.find('{')).find(full_width_bar);
        if (at != std::string_view::npos) {
            scope_
                .report(Rule::SuspiciousText, scope_.file.slice_of(words.substr(at, full_width_bar.size())),
                        "this full-width `｜` will be shown to the player")
                .with_help("to end a part, write the half-width `|`; to show this one, write `\\u{FF5C}`");
        }
    }

    void start_form(Slice start) {
        const std::string_view key = trim(scope_.view({start.begin, start.end - 1}));
        open_.back().selection.keys.push_back({normal_name(key), scope_.span(scope_.file.slice_of(key))});
        open_.back().key_pieces.push_back(pieces_.size());
        pieces_.emplace_back();
    }

    /// The forms of a `select` are named after the cases of an enum, or after actors.
    void refer_to_value(const Selection& selection, const FormKey& key) const {
        const Type& type = selection.type;
        if (selection.chooser != Chooser::Select || key.name == "other") {
            return;
        }
        if (type.kind == Kind::Enum) {
            if (const auto index = scope_.names.cases[EnumId{type.which}].find(key.name)) {
                scope_.refer(Symbol::Is::Case, scope_.analysis.story.first_cases[EnumId{type.which}] + *index,
                             key.span.slice());
            }
        } else if (const auto actor = type.kind == Kind::Actor ? scope_.names.actors.find(key.name) : std::nullopt) {
            scope_.refer(Symbol::Is::Actor, *actor, key.span.slice());
        }
    }

    void close() {
        auto& [selection, key_pieces, opener] = open_.back();
        is_sound_ &= check_selection(scope_.bundle, scope_.bundle.source_locale, Author::Writer, selection,
                                     scope_.out.diagnostics);
        for (std::size_t i = 0; i < key_pieces.size(); ++i) {
            pieces_[key_pieces[i]] = selection.keys[i].name + "{";
            refer_to_value(selection, selection.keys[i]);
        }
        pieces_.emplace_back("}");
        open_.pop_back();
    }

    const Scope& scope_;
    std::span<const Operand> values_;
    std::size_t next_value_ = 0;
    std::vector<std::string> pieces_;
    std::vector<Open> open_;
    bool is_sound_ = true;
};

} // namespace

Pattern make_pattern(const Scope& scope, Slice slice, std::span<const Mark> marks, std::span<const Operand> values,
                     bool opens_line) {
    if (!std::ranges::all_of(marks, &Mark::is_placeholder)) {
        return PatternMaker(scope, values).make(slice, marks, opens_line);
    }
    Pattern pattern; // the common case, which needs no pieces
    for (std::size_t i = 0; i < marks.size(); ++i) {
        pattern.text +=
            literal_pattern(unescape(scope.view({slice.begin, marks[i].slice.begin}), opens_line && i == 0));
        pattern.text += "{" + std::to_string(i) + "}";
        slice.begin = marks[i].slice.end;
    }
    pattern.text += literal_pattern(unescape(scope.view(slice), opens_line && marks.empty()));
    return pattern;
}

} // namespace plotc
