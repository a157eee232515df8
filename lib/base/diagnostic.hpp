// What every phase reports with. The message says what was found, in a writer's words; the help says what to do.
#pragma once

#include "base/edits.hpp"
#include "base/rules.hpp"

namespace plotc {

struct Note {
    Span span;
    std::string message;
};

struct Diagnostic {
    Rule rule{};
    Span span;
    std::string message;
    std::string help;
    std::vector<Note> notes;
    /// Edits to the same file that can only do what the writer meant. A guess, such as a nearest name, is not one.
    Edits fix;
    /// A warning that its rule makes an exception for. It is never shown, and only keeps an `allow` comment that an
    /// earlier release asked for from being reported as unused.
    bool is_spared = false;
    /// It is a warning though its rule is an error: the mistake is in a file that no bundle is made from.
    bool is_only_warning = false;

    Diagnostic& with_help(std::string text) {
        help = std::move(text);
        return *this;
    }

    Diagnostic& with_note(Span where, std::string text) {
        if (where.exists()) {
            notes.push_back({where, std::move(text)});
        }
        return *this;
    }

    Diagnostic& with_fix(Slice slice, std::string replacement) {
        fix.push_back({{span.file, slice}, std::move(replacement)});
        return *this;
    }
};

using Diagnostics = std::vector<Diagnostic>;

inline Diagnostic& report(Diagnostics& diagnostics, Rule rule, Span span, std::string message) {
    return diagnostics.emplace_back(Diagnostic{rule, span, std::move(message), {}, {}, {}});
}

template <class T> void append(std::vector<T>& to, std::vector<T>&& more) {
    to.insert(to.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

} // namespace plotc
