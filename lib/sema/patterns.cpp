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
            add_words({slice.begin, mark.slice.begin}, std::exchange(opens_line, false));
            add(mark);
            slice.begin = mark.slice.end;
        }
        add_words(slice, opens_line);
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
    };

    bool is_in_plural() const {
        return std::ranges::any_of(open_, [](const Open& open) { return open.selection.chooser != Chooser::Select; });
    }

    void add_words(Slice slice, bool opens_line) {
        pieces_.push_back(literal_pattern(unescape(scope_.view(slice), opens_line), !open_.empty()));
    }

    void add(const Mark& mark) {
        switch (mark.is) {
        case Term::Is::Selector: open(mark.slice); break;
        case Term::Is::FormStart: start_form(mark.slice); break;
        case Term::Is::FormEnd: pieces_.emplace_back("}"); break;
        case Term::Is::SelectorEnd: close(); break;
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
        if (open_.size() == max_form_depth && std::exchange(is_sound_, false)) {
            scope_.report(Rule::Limit, head, fmt::format("forms are nested more than {} levels deep", max_form_depth))
                .with_help("write separate lines, with guards");
        }
        pieces_.push_back(open_selection(next_value_++, selection.chooser, selection.offset));
        open_.push_back({std::move(selection)});
    }

    void start_form(Slice start) {
        const std::string_view key = trim(scope_.view({start.begin, start.end - 1}));
        open_.back().selection.keys.push_back({normal_name(key), scope_.span(scope_.file.slice_of(key))});
        open_.back().key_pieces.push_back(pieces_.size());
        pieces_.emplace_back();
    }

    void close() {
        auto& [selection, key_pieces] = open_.back();
        is_sound_ &= check_selection(scope_.bundle, scope_.bundle.source_locale, Author::Writer, selection,
                                     scope_.out.diagnostics);
        for (std::size_t i = 0; i < key_pieces.size(); ++i) {
            pieces_[key_pieces[i]] = selection.keys[i].name + "{";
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
