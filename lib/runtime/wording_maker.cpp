#include "runtime/wording_maker.hpp"

#include "runtime/yarn_events.hpp"

namespace plotc {
namespace {

/// A translation may show a variable that holds the very text that it translates.
constexpr std::uint32_t deepest_extras = 3;

void show_string(LocaleId locale, const SharedWording& wording, std::string& text) {
    if (wording) {
        text = wording->in(locale);
    }
}

void show_line(const Bundle& bundle, LocaleId locale, Line& line) {
    show_string(locale, line.wordings.shown_name, line.shown_name);
    show_string(locale, line.wordings.direction, line.direction);
    show_string(locale, line.wordings.text, line.text);
    if (line.wordings.text) {
        const Table<LocaleId, Words>& all = line.wordings.text->translated;
        line.locale = bundle.language_of(all.contains(locale) ? all[locale].language : none<LocaleId>);
        read_line_markup(line);
    }
}

} // namespace

// NOLINTBEGIN(misc-no-recursion): deepest_extras bounds it
template <class Make> SharedWording WordingMaker::in_each_locale(const std::string& source, Make make) const {
    Wording wording{source};
    for (const LocaleId locale : state_.fallbacks.ids()) {
        Words& words = wording.translated.rows().emplace_back();
        try {
            words = only_ == none<LocaleId> || only_ == locale ? make(locale) : words;
        } catch (const Fault&) {
            words.text = source;
        }
    }
    return std::make_shared<const Wording>(std::move(wording));
}

template <class Fill>
std::optional<Words> WordingMaker::first_translation(LocaleId locale, TextId text, Fill fill_in) const {
    for (; locale != none<LocaleId> && text != none<TextId>; locale = state_.fallbacks[locale]) {
        try {
            if (const Translation* found = bundle_.locales[raw(locale)].find(text)) {
                return Words{fill_in(*found, locale), locale};
            }
        } catch (const Fault&) {
            continue;
        }
    }
    return std::nullopt;
}

std::optional<Words> WordingMaker::translated(LocaleId locale, TextId text, const Worded& arguments,
                                              InstanceId instance) const {
    return first_translation(locale, text, [&](const Translation& translation, LocaleId language) {
        if (translation.extra == none<CodeId>) {
            return fill_for(locale, language, translation.pattern, arguments, instance);
        }
        if (depth_ == deepest_extras) {
            throw Fault("translations show each other");
        }
        WithoutDice host(host_);
        WordingMaker inner(bundle_, state_, host, arguments_);
        inner.only_ = locale;
        inner.depth_ = depth_ + 1;
        const Worded extra = inner.evaluate(translation.extra, instance);
        Worded all = arguments;
        all.wordings.resize(all.values.size());
        all.values.insert(all.values.end(), extra.values.begin(), extra.values.end());
        all.wordings.insert(all.wordings.end(), extra.wordings.begin(), extra.wordings.end());
        return inner.fill_for(locale, language, translation.pattern, all, instance);
    });
}

/// `pattern` is in `language`, but what fills it is in `locale` as far as can be.
std::string WordingMaker::fill_for(LocaleId locale, LocaleId language, std::string_view pattern,
                                   const Worded& arguments, InstanceId instance) const {
    return fill(bundle_, pattern, arguments.values, bundle_.language_of(language), [&](std::size_t index) {
        const Value& value = arguments.values[index];
        if (const SharedWording wording = arguments.wording(index)) {
            return wording->in(locale);
        }
        const auto* text = std::get_if<TextId>(&value);
        const std::optional<Words> words = text != nullptr ? translated(locale, *text, {}, instance) : std::nullopt;
        return words ? words->text : to_text(bundle_, value);
    });
}

SharedWording WordingMaker::filled(const std::string& source, TextId text, std::string_view pattern,
                                   const Worded& arguments, InstanceId instance) const {
    bool has_words = text != none<TextId>;
    for (std::size_t i = 0; i < arguments.values.size() && is_on(); ++i) {
        has_words = has_words || arguments.wording(i) || std::holds_alternative<TextId>(arguments.values[i]);
    }
    if (!is_on() || !has_words) {
        return nullptr;
    }
    return in_each_locale(source, [&](LocaleId locale) {
        std::optional<Words> words = translated(locale, text, arguments, instance);
        return words ? std::move(*words) : Words{fill_for(locale, none<LocaleId>, pattern, arguments, instance)};
    });
}
// NOLINTEND(misc-no-recursion)

SharedWording WordingMaker::shown(const Value& value, SharedWording wording, InstanceId instance) const {
    const auto* text = std::get_if<TextId>(&value);
    if (text == nullptr || !is_on()) {
        return wording;
    }
    return filled(to_text(bundle_, value), *text, bundle_.texts[*text].pattern, {}, instance);
}

SharedWording WordingMaker::unfilled(const std::string& source, TextId text) const {
    const auto fill_in = [&](const Translation& translation, LocaleId /*language*/) {
        const std::string both = std::string(bundle_.texts[text].pattern).append(translation.pattern);
        return fill(bundle_, translation.pattern, unknown_values(both));
    };
    const auto make = [&](LocaleId locale) { return first_translation(locale, text, fill_in).value_or(Words{source}); };
    return is_on() ? in_each_locale(source, make) : nullptr;
}

std::vector<Value> unknown_values(std::string_view pattern) {
    std::vector<Value> values(static_cast<std::size_t>(std::ranges::count(pattern, '{')), std::string("?"));
    return values;
}

void begin_translating(const Bundle& bundle, State& state) {
    for (const Locale& locale : bundle.locales) {
        state.fallbacks.add(bundle.fallback_of(locale));
    }
    for (const VariableId id : bundle.locales.empty() ? IdRange<VariableId>{} : bundle.variables.ids()) {
        if (bundle.variables[id].storage == Storage::Var || bundle.variables[id].storage == Storage::Driven) {
            word_constant(bundle, state, id, bundle.variables[id].value);
        }
    }
}

void word_constant(const Bundle& bundle, State& state, VariableId variable, CodeId code) {
    if (!state.fallbacks.empty() && std::holds_alternative<std::string>(state.variables[variable])) {
        NoHost host;
        SharedWording wording = WordingMaker(bundle, state, host).evaluate(code, none<InstanceId>).wording(0);
        state.wordings.at(none<InstanceId>, variable) = std::move(wording);
    }
}

SharedWording stored_wording(const State& state, InstanceId instance, VariableId variable, const Value& value) {
    const SharedWording* kept = state.wordings.find(instance, variable);
    const auto* words = std::get_if<std::string>(&value);
    // The game, or a save, may have put something else there since.
    return kept != nullptr && *kept && words != nullptr && (*kept)->source == *words ? *kept : nullptr;
}

void show_in(const Bundle& bundle, LocaleId locale, Event& event) {
    if (auto* line = std::get_if<Line>(&event)) {
        show_line(bundle, locale, *line);
    } else if (auto* menu = std::get_if<Menu>(&event)) {
        for (std::vector<Line>* options : {&menu->options, &menu->locked}) {
            for (Line& option : *options) {
                show_line(bundle, locale, option);
            }
        }
    } else if (auto* command = std::get_if<Command>(&event)) {
        for (std::size_t i = 0; i < std::min(command->wordings.size(), command->arguments.size()); ++i) {
            if (command->wordings[i]) {
                command->arguments[i] = command->wordings[i]->in(locale);
            }
        }
    }
}

} // namespace plotc
