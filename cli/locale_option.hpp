// What `--locale` means to `build`, `play` and `script`.
#pragma once

#include "plotc/player.hpp"

namespace plotc::cli {

/// The locale that `name` asks for, or `none` for the source. It adds `pseudo` if that is the one. Throws Failure.
LocaleId require_locale(Bundle& bundle, std::string_view name);

/// Leaves in `bundle` only the locales that `lists` name, with those that they fall back to. Throws Failure.
void keep_locales(Bundle& bundle, std::span<const std::string> lists);

/// Warns if the story has nothing for `name`, and is therefore shown as it was written. Throws Failure.
void switch_locale(const Bundle& bundle, Player& player, std::string_view name);

/// The `ru` of `locale=ru` or `locale ru`, which may stand where an option's number would.
std::optional<std::string_view> locale_in_answer(std::string_view answer);

/// The items of comma-separated lists, without the spaces around them.
std::vector<std::string_view> items_of(std::span<const std::string> lists);

} // namespace plotc::cli
