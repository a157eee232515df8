#include "driver/manuscript_words.hpp"

#include "base/unicode.hpp"
#include "report/parts_shape.hpp"
#include "sema/order_words.hpp"
#include "strings/placeholder_names.hpp"

namespace plotc {
namespace {

/// Those of the blocks that Unicode keeps for Hebrew, Arabic and their kin count up, and all other letters down.
std::int64_t leaning_of(std::span<const Phrase> phrases) {
    std::int64_t leaning = 0;
    for (const Phrase& phrase : phrases) {
        for (const CodePoint point : CodePoints(phrase.is == Phrase::Is::Words ? phrase.text : std::string_view())) {
            const char32_t c = point.value;
            const bool runs_leftward = (c >= 0x590 && c <= 0x8FF) || (c >= 0xFB1D && c <= 0xFDFF) ||
                                       (c >= 0xFE70 && c <= 0xFEFF) || (c >= 0x10800 && c <= 0x10FFF) ||
                                       (c >= 0x1E800 && c <= 0x1EFFF);
            leaning += is_letter(c) ? (runs_leftward ? 1 : -1) : 0;
        }
    }
    return leaning;
}

// NOLINTBEGIN(misc-no-recursion): max_form_depth bounds it
class PatternReader {
  public:
    explicit PatternReader(std::span<const std::string> values) : values_(values) {}

    std::vector<Phrase> read(std::string_view pattern) {
        try {
            read(pattern, 0, nullptr);
        } catch (const Fault&) { // The story has an error there, and the words before it are shown.
        }
        return std::move(phrases_);
    }

  private:
    void put(Phrase::Is is, std::string_view text) {
        if (phrases_.empty() || phrases_.back().is != is) {
            phrases_.push_back({is});
        }
        phrases_.back().text += text;
    }

    /// `number` is what `#` stands for, if anything.
    void read(std::string_view rest, std::size_t depth, const std::string* number) {
        while (!rest.empty()) {
            if (rest.front() == '{') {
                read_placeholder(take_placeholder(rest), depth, number);
                continue;
            }
            if (rest.front() == '#' && number != nullptr) {
                put(Phrase::Is::Syntax, "{" + *number + "}");
            } else {
                rest.remove_prefix(rest.front() == '\\' && rest.size() > 1 ? 1 : 0);
                put(Phrase::Is::Words, rest.substr(0, 1));
            }
            rest.remove_prefix(1);
        }
    }

    void read_placeholder(const Placeholder& hole, std::size_t depth, const std::string* number) {
        const std::string value = hole.argument < values_.size() ? values_[hole.argument] : "?";
        const PartsShape shape = depth < max_form_depth ? shape_of(hole) : PartsShape::None;
        if (shape == PartsShape::Condition || (shape == PartsShape::Numbered && value.ends_with(':'))) {
            put(Phrase::Is::Syntax, shape == PartsShape::Condition ? "{if " + value + ": " : "{" + value + " ");
            for (const Placeholder::Form& part : hole.forms) {
                if (&part != hole.forms.data() && (shape == PartsShape::Numbered || !part.body.empty())) {
                    put(Phrase::Is::Syntax, " | ");
                }
                read(part.body, depth + 1, number);
            }
            put(Phrase::Is::Syntax, "}");
            return;
        }
        const std::string counted = hole.offset == 0 ? value : value + " - " + std::to_string(hole.offset);
        put(Phrase::Is::Syntax, "{" + value.substr(0, value.size() - (value.ends_with(':') ? 1 : 0)));
        for (const Placeholder::Form& form :
             depth < max_form_depth ? std::span(hole.forms) : std::span(hole.forms).first(0)) {
            put(Phrase::Is::Syntax, (&form == hole.forms.data() ? " is " : " | ") + without_escapes(form.key) + ": ");
            read(form.body, depth + 1, hole.kind == Placeholder::Select ? number : &counted);
        }
        put(Phrase::Is::Syntax, "}");
    }

    std::span<const std::string> values_;
    std::vector<Phrase> phrases_;
};
// NOLINTEND(misc-no-recursion)

/// The hidden count of a `{cycle: ...}` or its kin is named after its order, and is shown as a script spells that.
std::vector<std::string> argument_names(std::span<const MessageArgument> arguments) {
    std::vector<std::string> names;
    for (const MessageArgument& argument : arguments) {
        const std::string_view order = word_of(order_in(argument.name));
        const std::string_view stem = trim_end(argument.name, [](char32_t c) { return is_digit(c) || c == '_'; });
        const bool is_turn = stem == order && argument.variable == none<VariableId> && argument.type.kind == Kind::Int;
        names.push_back(is_turn ? std::string(order) + ":" : argument.name);
    }
    return names;
}

/// Yarn undoes these only when it reads the line's markup, which a manuscript shows as it is written.
void undo_markup_escapes(std::string& words) {
    for (std::size_t at = 0; (at = words.find('\\', at)) != std::string::npos && at + 1 < words.size(); ++at) {
        words.erase(at, std::string_view("[]:").find(words[at + 1]) != std::string_view::npos ? 1 : 0);
    }
}

} // namespace

std::vector<std::string> ManuscriptWords::names_of_values(CodeId code, GraphId graph) const {
    return argument_names(name_arguments(bundle_, code, graph).results);
}

ManuscriptWords::Shown ManuscriptWords::show(TextId text, std::vector<std::string> values, GraphId graph) const {
    for (LocaleId id = locale_; id != none<LocaleId>; id = bundle_.fallback_of(bundle_.locales[raw(id)])) {
        if (const Translation* translation = bundle_.locales[raw(id)].find(text)) {
            append(values, names_of_values(translation->extra, graph));
            return {PatternReader(values).read(translation->pattern)};
        }
    }
    const std::string_view pattern = bundle_.texts[text].pattern;
    return {PatternReader(values).read(pattern), locale_ != none<LocaleId> && !pattern.empty()};
}

/// A shown name or a direction.
std::string ManuscriptWords::show_string(CodeId code, GraphId graph) const {
    const Instruction& last = bundle_.last_instruction(code);
    if (last.op == Op::String) {
        return bundle_.strings[StringId{last.a}];
    }
    const CodeArguments named = name_arguments(bundle_, code, graph);
    if (last.op != Op::Text && last.op != Op::FormatText && last.op != Op::Format) {
        return named.results.empty() ? "" : "{" + named.results.back().name + "}";
    }
    const std::vector<std::string> values = argument_names(named.filled.back().arguments);
    std::string text;
    for (const Phrase& phrase : last.op == Op::Format ? PatternReader(values).read(bundle_.strings[StringId{last.a}])
                                                      : show(TextId{last.a}, values, graph).phrases) {
        text += phrase.text;
    }
    return text;
}

void ManuscriptWords::add(Shown shown, Passage& passage) {
    const std::int64_t leaning = leaning_of(shown.phrases);
    passage.is_right_to_left = leaning > 0;
    passage.is_untranslated |= shown.is_untranslated;
    leaning_ += shown.is_untranslated ? 0 : leaning;
    append(passage.phrases, std::move(shown.phrases));
    if (shown.is_untranslated) {
        passage.phrases.push_back({Phrase::Is::Note, "(not translated)"});
    }
}

void ManuscriptWords::add_line(StepId line, std::span<const std::string_view> written, Passage& passage) {
    const Step& step = bundle_.steps[line];
    const GraphId graph = bundle_.nodes[bundle_.node_of(line)].graph;
    if (step.speaker() != none<SpeakerId>) {
        const Speaker& speaker = bundle_.speakers[step.speaker()];
        passage.phrases.push_back(
            {speaker.is_player ? Phrase::Is::Player : Phrase::Is::Npc,
             speaker.shown_name == none<CodeId> ? speaker.name : show_string(speaker.shown_name, graph)});
        if (step.annotation != none<AnnotationId> && bundle_.annotations[step.annotation].direction != none<CodeId>) {
            passage.phrases.push_back({Phrase::Is::Direction,
                                       "(" + show_string(bundle_.annotations[step.annotation].direction, graph) + ")"});
        }
        passage.phrases.push_back({Phrase::Is::Note, ":"});
    }
    std::vector<std::string> values = names_of_values(step.operands, graph);
    for (std::size_t i = 0; values.size() == written.size() && i < values.size(); ++i) {
        values[i] = written[i].empty() ? values[i] : std::string(written[i]);
    }
    Shown shown = show(step.text, std::move(values), graph);
    for (Phrase& phrase : shown.phrases) {
        if (phrase.is == Phrase::Is::Words && bundle_.dialect_of(graph).has_markup) {
            undo_markup_escapes(phrase.text);
        }
    }
    add(std::move(shown), passage);
}

void ManuscriptWords::add_text_values(StepId step, Passage& passage) {
    if (locale_ == none<LocaleId>) {
        return;
    }
    const GraphId graph = bundle_.nodes[bundle_.node_of(step)].graph;
    for (const auto& [instruction, arguments] : name_arguments(bundle_, bundle_.steps[step].operands, graph).filled) {
        if (instruction.op != Op::Format) {
            passage.phrases.push_back({Phrase::Is::Note, "reads"});
            add(show(TextId{instruction.a}, argument_names(arguments), graph), passage);
        }
    }
}

} // namespace plotc
