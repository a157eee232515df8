// What `--locale` means to `build` and `play`.
#pragma once

#include "plotc/player.hpp"

namespace plotc::cli {

/// Leaves in `bundle` only the locales that `lists` name, with those that they fall back to. Throws Failure.
void keep_locales(Bundle& bundle, std::span<const std::string> lists);

/// Warns if the story has nothing for `name`, and is therefore shown as it was written. Throws Failure.
void switch_locale(const Bundle& bundle, Player& player, std::string_view name);

/// The `ru` of `locale=ru` or `locale ru`, which may stand where an option's number would.
std::optional<std::string_view> locale_in_answer(std::string_view answer);

/// The items of comma-separated lists, without the spaces around them.
std::vector<std::string_view> items_of(std::span<const std::string> lists);

} // namespace plotc::cli
