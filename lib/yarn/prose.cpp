#include "yarn/prose.hpp"

#include "base/hash.hpp"
#include "base/scan.hpp"
#include "base/unicode.hpp"
#include "runtime/pattern.hpp"

#include <fmt/core.h>

namespace plotc::yarn {
namespace {

/// Yarn takes all before the first colon for a name. Where markup comes first, only the runtime can tell.
std::optional<std::uint32_t> find_name_end(const Unit& unit, const Statement& line) {
    std::span<const Term> terms = line.terms.of(unit.script.terms);
    const char* const start = unit.file.text.data();
    const char* const end = start + line.text.end;
    for (const char* at = start + line.text.begin; at < end;) {
        at = find_any<':', '\\', '{', '['>(at, end);
        if (at == end || *at == '[') {
            break;
        }
        if (*at == ':') {
            const bool names_itself = std::string_view(at, end).find("[character") != std::string_view::npos;
            return at == start + line.text.begin || names_itself
                       ? std::nullopt
                       : std::optional(static_cast<std::uint32_t>(at - start));
        }
        if (*at == '\\') {
            at += 2;
            continue;
        }
        const auto hole = std::ranges::find(terms, Term::Is::Placeholder, &Term::is);
        at = start + hole->slice.end;
        terms = {hole + 1, terms.end()};
    }
    return std::nullopt;
}

class LineDeclarer {
  public:
    explicit LineDeclarer(Program& program) : program_(program), story_(program.story), bundle_(program.bundle) {
        for (const SpeakerId id : bundle_.speakers.ids()) {
            speakers_.add(bundle_.speakers[id].name, id);
        }
    }

    void run() {
        for (Unit& unit : program_.units) {
            unit.speeches.resize(unit.script.statements.size());
            for (std::size_t i = 0; i < unit.speeches.size(); ++i) {
                if (const Statement& line = unit.script.statements[i]; line.is_prose() && !line.is_unread) {
                    find_speaker(unit, line, unit.speeches[i]);
                    unit.speeches[i].written_id = line.tags.empty() ? LineId() : declare_id(unit, line);
                }
            }
        }
        for (const auto& [unit, line] : shadows_) {
            check_shadow(*unit, *line);
        }
    }

  private:
    void find_speaker(const Unit& unit, const Statement& line, Speech& speech) {
        speech.words = line.text.begin;
        const std::optional<std::uint32_t> colon = find_name_end(unit, line);
        if (!colon) {
            return;
        }
        const std::string_view head = trim_end(unit.view({line.text.begin, *colon}), is_any_space);
        const Span span = unit.span(unit.file.slice_of(head));
        speech.words = unit.file.slice_of(trim_start(unit.view({*colon + 1, line.text.end}), is_any_space)).begin;
        const std::string unescaped = head.find('\\') == std::string_view::npos ? "" : without_escapes(head);
        const std::string_view name = unescaped.empty() ? head : unescaped;
        if (const SpeakerId* known = speakers_.find(name)) {
            speech.speaker = *known;
            program_.analysis.refer(Symbol::Is::Speaker, *known, span);
            return;
        }
        speech.speaker = bundle_.speakers.add({std::string(name)});
        speakers_.add(name, speech.speaker);
        program_.analysis.refer(Symbol::Is::Speaker, speech.speaker, span);
        program_.analysis.add_declaration(Symbol::Is::Speaker, span, {});
        program_.speakers.push_back({speech.speaker, &unit, &line, span.slice()});
    }

    LineId declare_id(const Unit& unit, const Statement& line) {
        LineId id;
        bool has_id = false;
        for (const Slice tag : line.tags.of(unit.script.tags)) {
            const bool is_shadow = unit.view(tag).starts_with("shadow:");
            if (!is_shadow && !unit.view(tag).starts_with("line:")) {
                continue;
            }
            const Span span = unit.span({tag.begin - 1, tag.end});
            const std::string_view text = unit.view(tag).substr(unit.view(tag).find(':') + 1);
            if (std::exchange(has_id, true) || text.empty()) {
                program_.report(Rule::Syntax, span, text.empty() ? "this tag has no id" : "this line has an id already")
                    .with_help("a line has one `#line:id` or one `#shadow:id`, with no space after the colon");
            } else if (is_shadow) {
                shadows_.emplace_back(&unit, &line);
            } else {
                id = program_.analysis.declare_id(text, span, "#line:");
                lines_.add(text, {&unit, &line});
            }
        }
        return id;
    }

    void check_shadow(const Unit& unit, const Statement& line) {
        const Slice tag = *find_tag(unit, line, "shadow:");
        const std::string_view id = unit.view(tag);
        const Line* source = lines_.find(id);
        if (const WrittenId* written = story_.names.ids.find(id)) {
            program_.analysis.refer(Symbol::Is::Id, written->index, unit.span(tag));
        }
        if (source == nullptr) {
            if (!story_.names.excuses(id)) {
                const auto nearest = lines_.nearest(id);
                program_.report(Rule::DanglingLink, unit.span(tag), fmt::format("no line has the id `{}`", id))
                    .with_help(nearest ? did_you_mean(nearest->name)
                                       : fmt::format("end the line that this one repeats with `#line:{}`", id));
            }
        } else if (!line.terms.empty()) {
            program_.report(Rule::Syntax, unit.span(line.text), "a shadow line cannot hold a `{value}`")
                .with_help("take the `#shadow:` tag off, so that it is a line of its own");
        } else if (unit.view(line.text) != source->first->view(source->second->text)) {
            program_.report(Rule::Syntax, unit.span(line.text), "a shadow line must read exactly as its source does")
                .with_note(source->first->span(source->second->text), "its source is here")
                .with_help("copy the source's words, or take the `#shadow:` tag off");
        } else {
            Unit& own = program_.units[static_cast<std::size_t>(&unit - program_.units.data())];
            own.speeches[static_cast<std::size_t>(&line - unit.script.statements.data())].shadowed =
                story_.names.ids.find(id)->id;
        }
    }

    using Line = std::pair<const Unit*, const Statement*>;

    Program& program_;
    Story& story_;
    Bundle& bundle_;
    NameMap<SpeakerId> speakers_;
    NameMap<Line> lines_;
    std::vector<Line> shadows_;
};

/// A backslash before one of `plain` is dropped.
std::string make_pattern(const Unit& unit, Slice slice, std::span<const Hole> holes, std::string_view plain) {
    const std::string& text = unit.file.text;
    std::string pattern;
    std::size_t filled = 0;
    for (std::uint32_t at = slice.begin; at < slice.end; ++at) {
        if (filled < holes.size() && holes[filled].slice.begin == at) {
            at = holes[filled].slice.end - 1;
            pattern += fmt::format("{{{}}}", filled++);
        } else if (text[at] != '\\') {
            pattern += text[at];
        } else if (const char next = at + 1 < slice.end ? text[at + 1] : ' ';
                   next == '\\' || next == '{' || next == '}') {
            pattern.append(1, '\\').push_back(text[++at]);
        } else if (plain.find(next) == std::string_view::npos) {
            pattern += R"(\\)";
        }
    }
    return pattern;
}

} // namespace

std::string pattern_of(const Unit& unit, Slice slice, std::span<const Hole> holes) {
    return make_pattern(unit, slice, holes, "<>#/");
}

std::optional<Slice> find_tag(const Unit& unit, const Statement& statement, std::string_view prefix) {
    for (const Slice tag : statement.tags.of(unit.script.tags)) {
        if (unit.view(tag).starts_with(prefix)) {
            return Slice{tag.begin + static_cast<std::uint32_t>(prefix.size()), tag.end};
        }
    }
    return std::nullopt;
}

void declare_lines(Program& program) { LineDeclarer(program).run(); }

/// Each name is a text, so that it is translated once. It is never read as markup, so its escapes are all undone here.
void define_speakers(Program& program) {
    Fragment out = program.analysis.new_fragment();
    for (const NewSpeaker& speaker : program.speakers) {
        Coder coder(program, *speaker.unit, out, out.diagnostics);
        const std::vector<Hole> holes = holes_in(*speaker.unit, speaker.statement->terms, speaker.head);
        const CodeId start = out.next_code();
        for (const Hole& hole : holes) {
            coder.expression(hole.terms, Passing::Raw);
        }
        Speaker& row = program.bundle.speakers[speaker.speaker];
        const TextId text =
            out.add_text(LineId::derived(hash_text(hash_text(0, "yarn speaker"), row.name)),
                         out.patterns.emplace_back(make_pattern(*speaker.unit, speaker.head, holes, "<>#/:[]")));
        out.code.push_back(
            {holes.empty() ? Op::Text : Op::FormatText, raw(text), static_cast<std::uint32_t>(holes.size())});
        row.shown_name = out.finish_code(start);
    }
    program.analysis.commit(std::move(out));
}

} // namespace plotc::yarn
