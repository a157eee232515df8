#include "sema/forms.hpp"

#include "base/unicode.hpp"
#include "plotc/locale.hpp"
#include "plotc/yarn.hpp"
#include "sema/literals.hpp"
#include "sema/scope.hpp"

#include <cmath>
#include <fmt/core.h>
#include <set>

namespace plotc {
namespace {

/// As a placeholder would show it.
std::optional<std::string> shown_number(std::string_view text) {
    const std::optional<Value> number = read_number(text, Kind::Unknown).value;
    if (!number) {
        return std::nullopt;
    }
    const auto* whole = std::get_if<std::int32_t>(&*number);
    return whole != nullptr ? std::to_string(*whole) : to_text(as<float>(*number));
}

/// Values of `type` that show every category that a player is likely to meet. Millions, which French and its kin
/// treat apart, are left out, and so are the negative numbers of a type that has others.
std::vector<double> likely_values(const Type& type, std::int32_t offset) {
    constexpr int cycle = 200; // rules look at the last two digits, and at a few small numbers
    constexpr double million = 1e6;
    const double first =
        type.high < 0 ? std::max(type.low, type.high - cycle) : std::max(type.low, std::min<double>(offset, type.high));
    // Yarn has no type for whole numbers, and most of its numbers are counts.
    const bool has_fractions = type.kind == Kind::Float && !type.same_as(yarn_number);
    std::vector<double> values;
    for (const double fraction : {0.0, 0.5}) {
        for (int step = 0; step <= cycle && (fraction == 0 || has_fractions); ++step) {
            const double value = std::floor(first) + step + fraction;
            if (value >= type.low && value <= type.high && std::abs(value) < million) {
                values.push_back(value);
            }
        }
    }
    return values;
}

class SelectionChecker {
  public:
    SelectionChecker(const Bundle& bundle, std::string_view locale, Author author, Selection& selection,
                     Diagnostics& diagnostics)
        : bundle_(bundle), locale_(locale), author_(author), selection_(selection), type_(selection.type),
          diagnostics_(diagnostics), is_ordinal_(selection.chooser == Chooser::Ordinal) {}

    bool check() {
        if (type_.kind == Kind::Unknown || !check_type()) {
            return false;
        }
        for (FormKey& key : selection_.keys) {
            if (key.name != "other") {
                selection_.chooser == Chooser::Select ? check_case(key) : check_category(key);
            }
            if (!keys_.insert(key.name).second && is_sound_) {
                refuse(Rule::DuplicateName, key.span, fmt::format("there is already a form for `{}`", key.name))
                    .with_help("remove one of them, or give it the name that was meant");
            }
        }
        if (is_sound_ && !keys_.contains("other")) {
            refuse(Rule::Syntax, selection_.span, fmt::format("the forms of `{}` have no `other`", selection_.subject))
                .with_help(
                    "add `other {...}`, which is shown when no other form fits; it may take the last one's place");
        }
        if (is_sound_ && selection_.chooser != Chooser::Select) {
            report_missing_categories();
            report_foreign_categories();
        }
        return is_sound_;
    }

  private:
    Diagnostic& refuse(Rule in_script, Span span, std::string message) {
        is_sound_ = false;
        return report(diagnostics_, author_ == Author::Writer ? in_script : Rule::MalformedTranslation, span,
                      std::move(message));
    }

    bool check_type() {
        const bool is_select = selection_.chooser == Chooser::Select;
        // A text is compared in the player's language, which only a translator knows the words of.
        const bool can_select = type_.kind == Kind::Bool || type_.kind == Kind::Enum || type_.kind == Kind::String ||
                                type_.kind == Kind::Asset || type_.kind == Kind::Actor ||
                                (type_.kind == Kind::Text && author_ == Author::Translator);
        if (type_.is_number() || (is_select && can_select)) {
            return true;
        }
        refuse(Rule::TypeMismatch, selection_.span,
               fmt::format("`{}` needs {}, but `{}` is {}", chooser_names.at(raw(selection_.chooser)),
                           is_select ? "an enum, a bool or a string" : "a number", selection_.subject,
                           describe(bundle_, type_)))
            .with_help(can_select ? "write `select`, with a form for each value"
                                  : "choose by another variable, such as an enum with a case for each form");
        return false;
    }

    void refuse_key(const FormKey& key, Rule in_script, std::string message, std::span<const std::string> known,
                    const std::string& advice = "") {
        const std::optional<std::string> nearest = nearest_name(key.name, known);
        refuse(in_script, key.span, std::move(message))
            .with_help(nearest ? did_you_mean(*nearest)
                               : fmt::format("the forms here are {}{}{}", list_names(known), advice,
                                             author_ == Author::Translator ? "; these names are not translated" : ""));
    }

    void check_case(FormKey& key) {
        if (type_.kind == Kind::Enum) {
            check_enum_case(key, bundle_.enums[EnumId{type_.which}]);
        } else if (type_.kind == Kind::Bool && key.name != "true" && key.name != "false") {
            refuse_key(key, Rule::TypeMismatch,
                       fmt::format("`{}` is a bool, and is never `{}`", selection_.subject, key.name),
                       std::vector<std::string>{"true", "false", "other"});
        } else if (const auto number = type_.is_number() ? shown_number(key.name) : std::nullopt) {
            key.name = *number;
        } else if (type_.is_number() || key.name.starts_with('=')) {
            refuse(Rule::TypeMismatch, key.span, fmt::format("`{}` is not a form of this `select`", key.name))
                .with_help(type_.is_number() ? "to choose by a number, write `plural` in place of `select`"
                                             : "leave out the `=`");
        }
    }

    void check_enum_case(FormKey& key, const Enum& type) {
        if (std::ranges::find(type.cases, key.name, &EnumCase::name) != type.cases.end()) {
            return;
        }
        std::vector<std::string> names;
        for (const EnumCase& each : type.cases) {
            if (author_ == Author::Translator && std::ranges::count(each.former_names, key.name) > 0) {
                key.name = each.name;
                return;
            }
            names.push_back(each.name);
        }
        names.emplace_back("other");
        refuse_key(key, Rule::UnknownName, fmt::format("`{}` has no case named `{}`", type.name, key.name), names);
    }

    std::vector<std::string> categories() const {
        std::vector<std::string> names;
        for (const Plural category : plurals_of(locale_, is_ordinal_)) {
            names.emplace_back(plural_names.at(raw(category)));
        }
        return names;
    }

    void check_category(FormKey& key) {
        if (const auto exact = key.name.starts_with('=') ? shown_number(key.name.substr(1)) : std::nullopt) {
            key.name = "=" + *exact;
        } else if (shown_number(key.name)) {
            refuse(Rule::Syntax, key.span, "the form for one exact number starts with `=`")
                .with_help(fmt::format("write `={}`", key.name));
        } else if (!plural_named(key.name)) {
            refuse_key(key, Rule::Syntax, fmt::format("`{}` is not a plural category", key.name), categories(),
                       ", or an exact number such as `=0`");
        }
    }

    std::string language() const { return locale_.empty() ? "English" : fmt::format("`{}`", locale_); }

    std::string language_advice() const {
        return locale_.empty() ? "; if the story is not in English, set `locale` under `[project]` in plotc.toml" : "";
    }

    void report_missing_categories() {
        if (std::ranges::all_of(categories(), [&](const std::string& name) { return keys_.contains(name); })) {
            return;
        }
        std::array<std::string, plural_names.size()> examples;
        for (const double value : likely_values(type_, selection_.offset)) {
            const std::string shown = to_text(static_cast<float>(value));
            const Plural category =
                plural_of(locale_, to_text(static_cast<float>(value - selection_.offset)), is_ordinal_);
            if (std::string& example = examples.at(raw(category)); example.empty() && !keys_.contains("=" + shown)) {
                example = shown;
            }
        }
        std::vector<std::string> missing;
        std::string additions;
        for (std::size_t i = 0; i < examples.size(); ++i) {
            if (const std::string name(plural_names.at(i)); !examples.at(i).empty() && !keys_.contains(name)) {
                additions += fmt::format("{}`{} {{...}}` for numbers like {}", missing.empty() ? "" : ", and ", name,
                                         examples.at(i));
                missing.push_back(name);
            }
        }
        if (!missing.empty()) {
            report(diagnostics_, Rule::PluralCategory, selection_.span,
                   fmt::format("the forms of `{}` lack {}, which {} needs", selection_.subject, list_names(missing),
                               language()))
                .with_help("add " + additions + language_advice());
        }
    }

    void report_foreign_categories() {
        const std::vector<std::string> known = categories();
        const auto foreign = std::ranges::find_if(selection_.keys, [&](const FormKey& key) {
            return plural_named(key.name) && std::ranges::count(known, key.name) == 0;
        });
        if (foreign == selection_.keys.end()) {
            return;
        }
        const std::uint32_t number = raw(*plural_named(foreign->name)); // zero, one and two come first
        const bool has_rules = locale_.empty() || is_known_language(locale_);
        report(diagnostics_, Rule::PluralCategory, foreign->span,
               fmt::format("the form `{}` is never shown, as {}", foreign->name,
                           has_rules ? fmt::format("{} has only {}", language(), list_names(known))
                                     : fmt::format("no plural rules are known for {}", language())))
            .with_help((number <= 2 ? fmt::format("remove it, or write `={0}` for exactly {0}", number) : "remove it") +
                       language_advice());
    }

    const Bundle& bundle_;
    std::string_view locale_;
    Author author_;
    Selection& selection_;
    const Type& type_;
    Diagnostics& diagnostics_;
    bool is_ordinal_;
    bool is_sound_ = true;
    std::set<std::string> keys_;
};

} // namespace

std::optional<Chooser> chooser_named(std::string_view name) {
    const auto found = std::ranges::find(chooser_names, name);
    return found == chooser_names.end() ? std::nullopt
                                        : std::optional(static_cast<Chooser>(found - chooser_names.begin()));
}

bool check_selection(const Bundle& bundle, std::string_view locale, Author author, Selection& selection,
                     Diagnostics& diagnostics) {
    return SelectionChecker(bundle, locale, author, selection, diagnostics).check();
}

std::string open_selection(std::size_t argument, Chooser chooser, std::int32_t offset) {
    return fmt::format("{{{},{},{}", argument, chooser_names.at(raw(chooser)),
                       offset == 0 ? "" : fmt::format("offset:{} ", offset));
}

bool is_colour_sign(std::string_view before, std::string_view after) {
    before.remove_suffix(before.ends_with('"') || before.ends_with('\'') ? 1 : 0);
    const std::string_view digits = take_while(after, [](char32_t c) { return is_digit(c) || (c | 0x20U) - 'a' < 6; });
    return (before.ends_with('=') || before.ends_with('<')) && digits.size() >= 3;
}

} // namespace plotc
