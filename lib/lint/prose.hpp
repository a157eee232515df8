// The tests behind suspicious-text. Each is narrow, and its comment names the prose that it must spare. None has a fix,
// since turning prose into syntax is a guess.
#pragma once

#include "sema/story.hpp"

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace plotc::prose {

struct Suspicion {
    std::string_view where;
    std::string_view looks_like;
    std::string help;
};
using Found = std::optional<Suspicion>;

/// Where a line of prose stands.
struct Setting {
    const Story& story;
    const Names& names;
    GraphId graph;
    bool is_option = false;
    bool is_random_reply = false;
    IdRange<ParameterId> parameters;

    /// Of a parameter, or of a variable by its own name or as `instance.local`.
    std::optional<Kind> kind_of(std::string_view name) const;
    bool is_variable(std::string_view name) const { return kind_of(name).has_value(); }
    bool is_place(std::string_view link) const;
};

/// What follows the first of `starts` that `text` starts with.
inline std::optional<std::string_view> after_any(std::string_view text,
                                                 std::initializer_list<std::string_view> starts) {
    for (const std::string_view start : starts) {
        if (text.starts_with(start)) {
            return text.substr(start.size());
        }
    }
    return std::nullopt;
}

std::optional<std::string_view> after_arrow(std::string_view text);
std::string_view first_word(std::string_view text);
bool is_among(std::u32string_view word, std::initializer_list<std::u32string_view> words);
bool is_link(std::string_view text);
/// `text` less any arguments that end it, if it is then the name of a node that has parameters.
std::string_view without_arguments(const Setting& setting, std::string_view text);

/// A mistyped statement, in prose that has no speaker and so starts where syntax would.
Found inspect_start(const Setting& setting, std::string_view text);
Suspicion missing_at(std::string_view name);

/// Syntax that is out of place in the words that the player reads.
Found inspect_words(const Setting& setting, std::string_view text);

// Notes, and what ink writes. `head` and `rest` are the words before a sign, and from it on.
Found opening_note(const Setting& setting, std::string_view text);
Found late_note(const Setting& setting, std::string_view head, std::string_view rest);
Found block_comment(std::string_view head, std::string_view rest);
Found glue(std::string_view head, std::string_view rest);
Found thread(const Setting& setting, std::string_view head, std::string_view rest);

// A condition that lacks its `[if`.
Found condition_in_braces(const Setting& setting, std::string_view text);
Found condition_in_brackets(const Setting& setting, std::string_view head, std::string_view rest);

} // namespace plotc::prose
