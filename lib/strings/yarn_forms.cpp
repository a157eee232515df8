#include "strings/yarn_forms.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "plotc/locale.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// Yarn finds a form whatever its case.
bool has_form(const MessagePart& marker, std::string_view key) {
    return std::ranges::any_of(marker.forms,
                               [&](const MessageForm& form) { return fold_case(form.key) == fold_case(key); });
}

std::optional<MessageMistake> find_lacking_category(const MessagePart& marker, std::string_view locale) {
    constexpr int highest_tried = 120; // Only millions and fractions have categories that no lower number has.
    std::vector<std::string> lacking;
    std::string additions;
    for (int number = 0; number <= highest_tried; ++number) {
        const std::string name(
            plural_names.at(raw(plural_of(locale, std::to_string(number), marker.chooser == Chooser::Ordinal))));
        if (!has_form(marker, name) && std::ranges::count(lacking, name) == 0) {
            additions +=
                fmt::format(R"({}`{}="..."` for numbers like {})", lacking.empty() ? "" : ", and ", name, number);
            lacking.push_back(name);
        }
    }
    if (lacking.empty()) {
        return std::nullopt;
    }
    return MessageMistake{
        marker.slice,
        fmt::format("the forms of `{}` lack {}, which `{}` needs", marker.text, list_names(lacking), locale),
        "add " + additions};
}

/// Only the source tells which values there are.
std::optional<MessageMistake> find_lacking_case(const MessagePart& marker, const Message& source) {
    std::vector<std::string> lacking;
    for_each_part(source, [&](const MessagePart& part) {
        for (const MessageForm& form : part.forms) {
            if (part.chooser == Chooser::Select && part.text == marker.text && !has_form(marker, form.key)) {
                lacking.push_back(form.key);
            }
        }
    });
    if (lacking.empty() || has_form(marker, "other")) {
        return std::nullopt;
    }
    return MessageMistake{marker.slice, fmt::format("this `[select]` has nothing for {}", list_names(lacking)),
                          "give it each form that the source has; the names before `=` are not translated"};
}

} // namespace

std::optional<MessageMistake> find_lacking_form(const MessagePart& marker, const Message& source,
                                                std::string_view locale) {
    return marker.chooser == Chooser::Select ? find_lacking_case(marker, source)
                                             : find_lacking_category(marker, locale);
}

} // namespace plotc
