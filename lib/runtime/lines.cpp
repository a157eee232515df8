#include "runtime/lines.hpp"

#include "runtime/pattern.hpp"
#include "runtime/yarn_events.hpp"

namespace plotc {
namespace {

Line label(const Bundle& bundle, const State& state, const Step& step) {
    Line line;
    line.id = bundle.spell(step.id);
    line.locale = bundle.source_locale;
    if (bundle.dialect_of(state.stack.back().node).has_markup) {
        line.dialect = step.speaker() == none<SpeakerId> ? Line::Dialect::YarnWithSpeakerInText : Line::Dialect::Yarn;
    }
    if (step.speaker() != none<SpeakerId>) {
        const Speaker& speaker = bundle.speakers[step.speaker()];
        line.speaker = line.shown_name = speaker.name;
        line.by_player = speaker.is_player;
    }
    if (step.annotation != none<AnnotationId>) {
        line.tags = bundle.annotations[step.annotation].tags;
    }
    return line;
}

} // namespace

Line render_line(const Bundle& bundle, const State& state, Host& host, const LineSite& site, std::vector<Turn>& turns) {
    const Step& step = site.step;
    const InstanceId instance = site.instance;
    const WordingMaker wording_maker(bundle, state, host, site.arguments);
    const auto show = [&](CodeId code, std::string& text, SharedWording& wording) {
        if (code != none<CodeId>) {
            const Worded result = wording_maker.evaluate(code, instance);
            text = to_text(bundle, result.values.back());
            wording = wording_maker.shown(result.values.back(), result.wording(0), instance);
            turns.insert(turns.end(), result.turns.begin(), result.turns.end());
        }
    };
    Line line = label(bundle, state, step);
    const bool has_markup = line.dialect != Line::Dialect::Own;
    if (line.speaker) {
        show(bundle.speakers[step.speaker()].shown_name, line.shown_name, line.wordings.shown_name);
        // As in `{$name}: Hello`.
        if (has_markup && line.speaker->find('{') != std::string::npos) {
            line.speaker = line.shown_name;
        }
    }
    if (step.annotation != none<AnnotationId>) {
        show(bundle.annotations[step.annotation].direction, line.direction, line.wordings.direction);
    }
    const std::string_view pattern = bundle.texts[step.text].pattern;
    Worded arguments = wording_maker.evaluate(step.operands, instance);
    line.text = has_markup ? fill_as_yarn(bundle, pattern, arguments) : fill(bundle, pattern, arguments.values);
    keep_shown_turns(bundle, pattern, arguments.values, 0, arguments.turns);
    turns.insert(turns.end(), arguments.turns.begin(), arguments.turns.end());
    line.wordings.text = wording_maker.filled(line.text, step.text, pattern, arguments, instance);
    read_line_markup(line);
    return line;
}

Line render_locked(const Bundle& bundle, const State& state, Host& host, const LineSite& site) {
    const Step& step = site.step;
    try {
        WithoutDice without_dice(host);
        std::vector<Turn> untaken;
        return render_line(bundle, state, without_dice, site, untaken);
    } catch (const Fault&) {
        Line line = label(bundle, state, step);
        const std::string_view pattern = bundle.texts[step.text].pattern;
        line.text = fill(bundle, pattern, unknown_values(pattern));
        line.wordings.text = WordingMaker(bundle, state, host).unfilled(line.text, step.text);
        read_line_markup(line);
        return line;
    }
}

} // namespace plotc
