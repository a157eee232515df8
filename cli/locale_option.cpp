#include "locale_option.hpp"

#include "base/failure.hpp"
#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "output.hpp"
#include "plotc/locale.hpp"
#include "strings/pseudo_locale.hpp"

#include <fmt/core.h>

namespace plotc::cli {
namespace {

/// Names the language that the scripts are in, which a project need not state.
constexpr std::string_view source_word = "source";

/// Scripts whose language is not stated are taken to be English, here as in `plotc strings`.
bool names_source(const Bundle& bundle, std::string_view name) {
    return name == source_word || (bundle.source_locale.empty() && locale_fallbacks(name).back() == "en");
}

std::string locales_there_are(const Bundle& bundle) {
    std::string names;
    for (const Locale& locale : bundle.locales) {
        names += locale.name == pseudo_locale ? "" : fmt::format("`{}`, ", locale.name);
    }
    return fmt::format("there are {}`{}` (as written) and `{}`; a translation is listed under [locales] in plotc.toml",
                       names, bundle.source_locale.empty() ? source_word : bundle.source_locale, pseudo_locale);
}

void require_locale_name(const Bundle& bundle, std::string_view name) {
    if (!is_locale_name(name)) {
        throw Failure(fmt::format("`{}` is not the name of a locale, as `ru` or `pt-BR` is", name),
                      locales_there_are(bundle));
    }
}

} // namespace

LocaleId require_locale(Bundle& bundle, std::string_view name) {
    require_locale_name(bundle, name);
    if (normal_locale(name) == pseudo_locale) {
        add_pseudo_locale(bundle);
    }
    const std::optional<LocaleId> found = bundle.find_locale(name);
    if (!found && !names_source(bundle, name)) {
        throw Failure(fmt::format("the story has no locale `{}`", name), locales_there_are(bundle));
    }
    return found.value_or(none<LocaleId>);
}

void keep_locales(Bundle& bundle, std::span<const std::string> lists) {
    std::vector<std::string_view> names = items_of(lists);
    if (names.empty()) {
        names.emplace_back();
    }
    std::vector<std::string> kept;
    for (const std::string_view name : names) {
        for (LocaleId id = require_locale(bundle, name); id != none<LocaleId>;
             id = bundle.fallback_of(bundle.locales[raw(id)])) {
            kept.push_back(bundle.locales[raw(id)].name);
        }
    }
    std::erase_if(bundle.locales, [&](const Locale& locale) { return std::ranges::count(kept, locale.name) == 0; });
}

void switch_locale(const Bundle& bundle, Player& player, std::string_view name) {
    require_locale_name(bundle, name);
    if (player.set_locale(name) || names_source(bundle, name)) {
        return;
    }
    log_warning(normal_locale(name) == pseudo_locale
                    ? "`pseudo` is made before the story starts; begin with `--locale pseudo` to switch to it"
                    : fmt::format("the story has no locale `{}`, and is shown as written; {}", name,
                                  locales_there_are(bundle)));
}

std::optional<std::string_view> locale_in_answer(std::string_view answer) {
    constexpr std::size_t word = std::string_view("locale=").size();
    const bool is_switch = answer.starts_with("locale=") || answer.starts_with("locale ");
    return is_switch ? std::optional(trim(answer.substr(word))) : std::nullopt;
}

std::vector<std::string_view> items_of(std::span<const std::string> lists) {
    std::vector<std::string_view> items;
    for (std::string_view list : lists) {
        while (!list.empty()) {
            const std::size_t comma = std::min(list.find(','), list.size());
            items.push_back(trim(list.substr(0, comma)));
            list.remove_prefix(std::min(comma + 1, list.size()));
        }
    }
    return items;
}

} // namespace plotc::cli
