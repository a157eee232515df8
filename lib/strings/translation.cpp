#include "strings/translation.hpp"

#include "base/unicode.hpp"
#include "plotc/locale.hpp"
#include "sema/literals.hpp"
#include "strings/extra_values.hpp"
#include "strings/markup.hpp"
#include "strings/varying_parts.hpp"
#include "strings/yarn_forms.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc {
namespace {

// NOLINTBEGIN(misc-no-recursion): a Message is no deeper than max_form_depth

/// Asks where a message shows one value.
struct Showing {
    const MessageArgument& argument;
    bool may_spell_out; ///< Whether a form for each value, as `{mood, select, Calm {calme} ...}`, shows it too.
    std::string_view recurring{}; ///< A category that must show the number, though its name suggests just one.

    bool is_spelt_out_by(const MessagePart& part) const {
        if (!may_spell_out || part.is != MessagePart::Is::Forms || part.text != argument.name ||
            part.forms.size() < 2) {
            return false;
        }
        const auto is_exact = [](const MessageForm& form) { return form.key.starts_with('=') || form.key == "other"; };
        return part.chooser == Chooser::Select ? argument.type.kind != Kind::String && argument.type.kind != Kind::Text
                                               : std::ranges::all_of(part.forms, is_exact);
    }

    /// "No coins" needs no place to be in, and "a coin" no number.
    bool may_leave_out(const MessagePart& part, const MessageForm& form) const {
        return form.key.starts_with('=') ||
               (part.text == argument.name && part.chooser != Chooser::Select && form.key != recurring &&
                (form.key == "zero" || form.key == "one" || form.key == "two"));
    }

    /// In some form or, with `always`, in all that should. `lacking` is then the last form found without it.
    bool holds_in(const Message& message, bool always, bool is_counted = false,
                  const MessageForm** lacking = nullptr) const {
        return std::ranges::any_of(message, [&](const MessagePart& part) {
            if (part.is != MessagePart::Is::Forms) {
                return part.is == MessagePart::Is::Count
                           ? is_counted
                           : part.is == MessagePart::Is::Name && part.text == argument.name;
            }
            const bool counts = part.chooser == Chooser::Select ? is_counted : part.text == argument.name;
            const auto shows = [&](const MessageForm& form) { return holds_in(form.body, false, counts); };
            if (is_spelt_out_by(part)) {
                return true;
            }
            if (const bool in_some = std::ranges::any_of(part.forms, shows); !always || !in_some) {
                return in_some;
            }
            return std::ranges::all_of(part.forms, [&](const MessageForm& form) {
                if (lacking != nullptr) {
                    *lacking = &form;
                }
                return may_leave_out(part, form) || holds_in(form.body, true, counts, lacking);
            });
        });
    }
};

class TranslationCompiler {
  public:
    TranslationCompiler(const Story& story, const PlayerString& source, const CatalogEntry& entry,
                        std::string_view locale, Diagnostics& diagnostics)
        : story_(story), source_(source), entry_(entry), locale_(locale),
          diagnostics_(diagnostics), result_{source.text} {}

    std::optional<CompiledTranslation> compile(std::vector<ExtraValue>& used) {
        const std::variant<Message, MessageMistake> parsed = parse_message(entry_.translation);
        if (const auto* mistake = std::get_if<MessageMistake>(&parsed)) {
            refuse(mistake->hides_placeholder ? Rule::TranslationPlaceholder : Rule::MalformedTranslation,
                   mistake->slice, mistake->message, mistake->help);
            note_variables_among_words(used);
            return std::nullopt;
        }
        if (std::variant<Message, MessageMistake> original = parse_message(source_.message); original.index() == 0) {
            original_ = std::get<Message>(std::move(original));
        }
        const auto& message = std::get<Message>(parsed);
        message_ = &message;
        write(message, false);
        used.insert(used.end(), result_.extra.begin(), result_.extra.end());
        const std::optional<MessageMistake> markup = find_unbalanced_markup(original_, message);
        if (is_sound_ && source_.graph != none<GraphId> && story_.bundle.dialect_of(source_.graph).has_markup) {
            read_markers();
        }
        if (is_sound_ && source_.has_varying_text()) {
            const auto size = static_cast<std::uint32_t>(entry_.translation.size());
            for (const MessageMistake& wrong : find_wrong_parts(story_.bundle, source_, message, size)) {
                refuse_placeholder(wrong.slice, wrong.message, wrong.help);
            }
        }
        if (is_sound_) {
            report_lost();
        }
        if (is_sound_) {
            report_stray_brace();
        }
        if (markup) {
            report(diagnostics_, Rule::UnbalancedMarkup, span_of(markup->slice), markup->message)
                .with_help(markup->help);
        }
        return is_sound_ ? std::optional(std::move(result_)) : std::nullopt;
    }

  private:
    Span span_of(Slice slice) const { return entry_.translation_origin.span_of(slice.begin, slice.end); }

    Diagnostic& refuse(Rule rule, Slice slice, std::string message, std::string help) {
        is_sound_ = false;
        return report(diagnostics_, rule, span_of(slice), std::move(message)).with_help(std::move(help));
    }

    void refuse_placeholder(Slice slice, std::string message, std::string help) {
        refuse(Rule::TranslationPlaceholder, slice, std::move(message), std::move(help))
            .with_note(source_.span, "the source is here");
    }

    const MessageArgument* find_argument(std::string_view name) const {
        const auto found = std::ranges::find(source_.arguments, name, &MessageArgument::name);
        return found == source_.arguments.end() ? nullptr : &*found;
    }

    std::optional<ExtraValue> find_variable(std::string_view name) const { return find_extra(story_, source_, name); }

    void note_variables_among_words(std::vector<ExtraValue>& used) const {
        for (const std::string_view word : words_in(entry_.translation)) {
            if (const std::optional<ExtraValue> variable = find_variable(word)) {
                used.push_back(*variable);
            }
        }
    }

    /// Its position among the pattern's values, and its type.
    std::optional<std::pair<std::size_t, Type>> resolve(const MessagePart& part) {
        const MessageArgument* argument = find_argument(part.text);
        // Yarn shows an enum as its case's value, but forms are named after the cases.
        const bool needs_cases = argument != nullptr && part.chooser == Chooser::Select &&
                                 argument->variable != none<VariableId> && argument->type.kind != Kind::Enum &&
                                 story_.bundle.variables[argument->variable].type.kind == Kind::Enum;
        if (argument != nullptr && !needs_cases) {
            return std::pair(find_computed(part, *argument), argument->type);
        }
        const auto is_subject = [&](const OpenForm& open) { return open.choice->text == part.text; };
        const bool may_be_extra = part.is == MessagePart::Is::Forms || std::ranges::any_of(open_, is_subject);
        std::optional<ExtraValue> variable = may_be_extra ? find_variable(part.text) : std::nullopt;
        variable = may_be_extra && !variable ? find_renamed_extra(story_, source_, part.text) : variable;
        if (!variable) {
            report_invented(part);
            return std::nullopt;
        }
        const auto position =
            static_cast<std::size_t>(std::ranges::find(result_.extra, *variable) - result_.extra.begin());
        if (position == result_.extra.size()) {
            result_.extra.push_back(*variable);
        }
        return std::pair(source_.arguments.size() + position, type_of(story_.bundle, *variable));
    }

    /// The source may compute one value in each of several parts. This is the one that is sure to be there.
    std::size_t find_computed(const MessagePart& part, const MessageArgument& first) {
        for (std::size_t i = 0; i < source_.arguments.size(); ++i) {
            const MessageArgument& argument = source_.arguments[i];
            if (argument.name == part.text && find_unshown_part(story_.bundle, source_, argument, open_) == nullptr) {
                return i;
            }
        }
        const std::string home =
            describe_part(story_.bundle, source_, *find_unshown_part(story_.bundle, source_, first, open_));
        refuse_placeholder(part.slice, fmt::format("`{}` has no value here", part.text),
                           fmt::format("it is worked out only while its part is shown, so keep it inside {}", home));
        return 0;
    }

    void report_invented(const MessagePart& part) {
        if (!invented_.insert(part.text).second) {
            return;
        }
        const bool chooses = part.is == MessagePart::Is::Forms;
        std::vector<std::string> names;
        std::vector<std::string> unused;
        for (const MessageArgument& argument : source_.arguments) {
            if (std::ranges::count(names, argument.name) == 0) {
                names.push_back(argument.name);
                bool is_used = false;
                for_each_part(*message_, [&](const MessagePart& each) {
                    is_used |= each.is != MessagePart::Is::Words && each.text == argument.name;
                });
                unused.insert(unused.end(), is_used ? 0 : 1, argument.name);
            }
        }
        std::optional<std::string> meant = nearest_name(part.text, names);
        if (const auto variable = chooses && !meant ? story_.names.variables.nearest(part.text) : std::nullopt) {
            meant = variable->name == part.text ? meant : std::string(variable->name);
        }
        std::string help = names.empty() ? "the source has no placeholder" : "the source has " + list_names(names);
        if (meant || unused.size() == 1) {
            help = did_you_mean(meant.value_or(unused.empty() ? "" : unused.front())) +
                   " The names in braces are not translated";
        } else if (chooses) {
            help +=
                "; forms can also be chosen by the story's variables, and by the locals and params of the line's file";
        } else {
            help += find_variable(part.text)
                        ? "; another variable can choose a form, with `select` or `plural`, but is not shown"
                        : "; to show a brace, put it between apostrophes: `'{'`";
        }
        refuse_placeholder(part.slice,
                           chooses
                               ? fmt::format("`{}` is neither a placeholder of the source nor a variable", part.text)
                               : fmt::format("the source has no placeholder `{{{}}}`", part.text),
                           std::move(help));
    }

    void write(const Message& message, bool is_in_form) {
        for (const MessagePart& part : message) {
            if (part.is == MessagePart::Is::Words) {
                report_disguised(part);
                result_.pattern += literal_pattern(part.text, is_in_form);
            } else if (part.is == MessagePart::Is::Count) {
                result_.pattern += '#';
            } else if (const auto value = resolve(part); part.is == MessagePart::Is::Name) {
                result_.pattern += fmt::format("{{{}}}", value ? value->first : 0);
            } else {
                write_forms(part, value ? value->first : 0, value ? value->second : Type{});
            }
        }
    }

    void write_forms(const MessagePart& part, std::size_t position, const Type& type) {
        Selection selection{part.chooser, part.text, span_of(part.slice), type, part.offset};
        for (const MessageForm& form : part.forms) {
            selection.keys.push_back({form.key, span_of(form.slice)});
        }
        is_sound_ &= check_selection(story_.bundle, locale_, Author::Translator, selection, diagnostics_);
        result_.pattern += open_selection(position, part.chooser, part.offset);
        for (std::size_t i = 0; i < part.forms.size(); ++i) {
            result_.pattern += selection.keys[i].name + "{";
            open_.push_back({&part, &part.forms[i]});
            write(part.forms[i].body, true);
            open_.pop_back();
            result_.pattern += '}';
        }
        result_.pattern += '}';
    }

    /// Words that were meant as a placeholder: `'{name}'`, which ICU takes for quoted, or `｛name｝`.
    void report_disguised(const MessagePart& part) {
        const std::string_view brace = part.is_quoted ? "{" : "｛";
        const std::string_view words = part.text;
        for (std::size_t at = words.find(brace); at != std::string_view::npos; at = words.find(brace, at + 1)) {
            const std::string_view name = take_while(trim(words.substr(at + brace.size())), is_name_part);
            const std::string as_words = fmt::format("{}{}", part.is_quoted ? "'{'" : brace, name);
            if ((find_argument(name) == nullptr && !find_variable(name)) ||
                source_.message.find(as_words) != std::string::npos) {
                continue;
            }
            const auto begin = part.slice.begin + static_cast<std::uint32_t>(at);
            return refuse_placeholder(
                {begin, begin + static_cast<std::uint32_t>(brace.size() + name.size())},
                fmt::format("`{}` is {}, and so would not be filled in", name,
                            part.is_quoted ? "quoted by the apostrophe before its brace" : "in full-width braces"),
                part.is_quoted ? "write two apostrophes for each one, `''`, or curly ones, `’`"
                               : fmt::format("write plain braces, as in `{{{}}}`", name));
        }
    }

    /// Yarn's markers go into the pattern as words, which the runtime reads. From here on they are checked as forms.
    void read_markers() {
        std::variant<Message, MessageMistake> original = parse_message(source_.message, true);
        std::variant<Message, MessageMistake> parsed = parse_message(entry_.translation, true);
        if (original.index() != 0) {
            return;
        }
        if (const auto* mistake = std::get_if<MessageMistake>(&parsed)) {
            refuse(Rule::MalformedTranslation, mistake->slice, mistake->message, mistake->help);
            return;
        }
        original_ = std::get<Message>(std::move(original));
        with_markers_ = std::get<Message>(std::move(parsed));
        message_ = &with_markers_;
        for_each_part(with_markers_, [&](const MessagePart& part) {
            const auto lack =
                part.is_marker && !part.text.empty() ? find_lacking_form(part, original_, locale_) : std::nullopt;
            if (lack && part.chooser == Chooser::Select) {
                refuse(Rule::MalformedTranslation, lack->slice, lack->message, lack->help);
            } else if (lack) {
                report(diagnostics_, Rule::PluralCategory, span_of(lack->slice), lack->message).with_help(lack->help);
            }
        });
    }

    void report_lost() {
        std::set<std::string_view> asked;
        for (const MessageArgument& argument : source_.arguments) {
            const Showing in_source{argument, false};
            const Showing here{argument, true};
            if (!asked.insert(argument.name).second || !in_source.holds_in(original_, false)) {
                continue;
            }
            const std::string advice =
                fmt::format("put `{{{}}}` where it belongs{}", argument.name,
                            argument.type.is_number() ? ", or `#` in the forms of its `plural`" : "");
            const MessageForm* lacking = nullptr;
            if (!here.holds_in(*message_, false)) {
                refuse_placeholder({0, static_cast<std::uint32_t>(entry_.translation.size())},
                                   fmt::format("this translation has lost `{{{}}}`", argument.name), advice);
            } else if (in_source.holds_in(original_, true) && !here.holds_in(*message_, true, false, &lacking) &&
                       lacking != nullptr) {
                refuse_placeholder(lacking->slice,
                                   fmt::format("the form `{}` has lost `{{{}}}`", lacking->key, argument.name), advice);
            } else if (in_source.holds_in(original_, true)) {
                report_numberless_form(argument);
            }
        }
    }

    /// English "a coin" is for 1 alone, but the Russian form `one` is for 21 too.
    void report_numberless_form(const MessageArgument& argument) {
        bool has_ordinal = false;
        bool has_marker = false;
        for_each_part(*message_, [&](const MessagePart& part) {
            has_ordinal |= part.chooser == Chooser::Ordinal;
            has_marker |= part.is_marker;
        });
        for (const int number : {10, 11, 21, 22, 101, 102}) {
            if (!argument.type.is_number() || number < argument.type.low || number > argument.type.high) {
                continue;
            }
            const Plural category = plural_of(locale_, std::to_string(number), has_ordinal);
            const Showing here{argument, true, plural_names.at(raw(category))};
            if (const MessageForm* lacking = nullptr;
                category <= Plural::Two && !here.holds_in(*message_, true, false, &lacking) && lacking != nullptr) {
                report(diagnostics_, Rule::PluralCategory, span_of(lacking->slice),
                       fmt::format("the form `{}` does not show the number, but in `{}` it is also for {}",
                                   lacking->key, locale_, number))
                    .with_help(has_marker
                                   ? "put `%` in it"
                                   : "put `#` in it; words for one exact number go in a form such as `=1 {...}`");
                return;
            }
        }
    }

    /// ICU shows a `}` that closes nothing, but it is one too many unless the source shows one too.
    void report_stray_brace() {
        const auto has_brace = [](const MessagePart& part) { return part.text.find('}') != std::string::npos; };
        const auto stray = std::ranges::find_if(
            *message_, [&](const MessagePart& part) { return !part.is_quoted && has_brace(part); });
        if (stray != message_->end() && std::ranges::none_of(original_, has_brace)) {
            const auto at = stray->slice.begin + static_cast<std::uint32_t>(stray->text.find('}'));
            refuse(Rule::MalformedTranslation, {at, at + 1}, "this `}` closes nothing",
                   "remove it; to show a brace, put it between apostrophes: `'}'`");
        }
    }

    const Story& story_;
    const PlayerString& source_;
    const CatalogEntry& entry_;
    std::string_view locale_;
    Diagnostics& diagnostics_;
    CompiledTranslation result_;
    Message original_;
    Message with_markers_;
    const Message* message_ = nullptr;
    std::vector<OpenForm> open_;
    std::set<std::string> invented_;
    bool is_sound_ = true;
};
// NOLINTEND(misc-no-recursion)

} // namespace

std::optional<CompiledTranslation> compile_translation(const Story& story, const PlayerString& source,
                                                       const CatalogEntry& entry, std::string_view locale,
                                                       std::vector<ExtraValue>& used, Diagnostics& diagnostics) {
    return TranslationCompiler(story, source, entry, locale, diagnostics).compile(used);
}

} // namespace plotc
