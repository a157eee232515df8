// A command's arguments as a whole. A line that does not fit as it stands is tried in other readings: with full-width
// punctuation as separators, which is then accepted, and with decimal commas or curly quotes, which name the mistake.
#include "sema/command_arguments.hpp"

#include "base/unicode.hpp"
#include "syntax/habits.hpp"
#include "syntax/typos.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

constexpr std::string_view wide_bar = "｜";

/// Joins each piece that `joins` picks to the piece before it, with what lay between them.
template <class Joins> std::vector<Argument> join_pieces(std::span<const Argument> pieces, Joins joins) {
    std::vector<Argument> joined;
    for (const Argument& piece : pieces) {
        if (!joined.empty() && !joined.back().quoted && joins(joined, piece)) {
            joined.back().slice.end = piece.slice.end;
            joined.back().terms.end = piece.terms.end;
        } else {
            joined.push_back(piece);
        }
    }
    return joined;
}

class ArgumentList {
  public:
    ArgumentList(Compiler& compiler, const Statement& statement, CommandId command)
        : compiler_(compiler), scope_(compiler.scope()), out_(scope_.out), statement_(statement),
          pieces_(statement.parts.of(scope_.ast.arguments)), command_(command),
          signature_(scope_.bundle.commands[command]), facts_(scope_.analysis.commands[command]), start_(mark()) {}

    bool compile() {
        const bool has_wide_comma = std::ranges::any_of(pieces_, &Argument::after_wide_comma);
        const std::vector<Argument> joined = has_wide_comma ? keeping_wide_commas_after(0) : std::vector<Argument>();
        const std::span<const Argument> plain = has_wide_comma ? joined : pieces_;
        if (fits(plain, false)) {
            warn_of_wide_punctuation(plain, false);
            return true;
        }
        if (has_wide_comma || scope_.view(statement_.text).find(wide_bar) != std::string_view::npos) {
            for (const std::size_t count : {pieces_.size(), signature_.parameters.size(), facts_.required()}) {
                if (const std::vector<Argument> split = keeping_wide_commas_after(count); fits(split, true)) {
                    warn_of_wide_punctuation(split, true);
                    return true;
                }
            }
        }
        if (!blame_decimal_comma(plain) && !blame_curly_quotes(plain)) {
            // Where only the split line has the right count, its mistakes are the real ones.
            const bool is_split = has_wide_comma && !has_right_count(plain.size()) && has_right_count(pieces_.size());
            fits(is_split ? pieces_ : plain, is_split);
        }
        return false;
    }

  private:
    using Sizes = std::array<std::size_t, 10>;

    Sizes mark() const {
        return {out_.code.size(),        out_.strings.size(),        out_.texts.size(), out_.references.size(),
                out_.uses.size(),        out_.likely_targets.size(), out_.seen.size(),  out_.suggested_names.size(),
                out_.diagnostics.size(), out_.forms.size()};
    }

    void undo() {
        std::size_t next = 0;
        const auto shrink = [&](auto&... rows) { (rows.resize(start_.at(next++)), ...); };
        shrink(out_.code, out_.strings, out_.texts, out_.references, out_.uses, out_.likely_targets, out_.seen,
               out_.suggested_names, out_.diagnostics, out_.forms);
        compiler_.forget_texts_since(first_text_);
    }

    /// Full-width commas separate the first `count` arguments, and are text after that.
    std::vector<Argument> keeping_wide_commas_after(std::size_t count) const {
        return join_pieces(pieces_, [&](const std::vector<Argument>& so_far, const Argument& piece) {
            return piece.after_wide_comma && so_far.size() >= count;
        });
    }

    bool has_right_count(std::size_t count) const {
        return count >= facts_.required() && count <= signature_.parameters.size();
    }

    std::string usage() const {
        std::string text = signature_.name;
        for (std::size_t i = 0; i < signature_.parameters.size(); ++i) {
            text += fmt::format("{}{}", i == 0 ? ": " : ", ", signature_.parameters[i].name);
        }
        return fmt::format("it is written `{}`", text);
    }

    void report_count(std::span<const Argument> arguments) {
        const std::size_t least = facts_.required();
        const std::size_t most = signature_.parameters.size();
        const bool is_over = arguments.size() > most;
        const Slice slice = is_over ? Slice{arguments[most].slice.begin, arguments.back().slice.end} : statement_.text;
        const bool ends_in_words = most > 0 && (signature_.parameters.back().type.kind == Kind::String ||
                                                signature_.parameters.back().type.kind == Kind::Text);
        std::string help = usage();
        if (is_over && arguments.back().slice.empty()) {
            help = "remove the comma at the end";
        } else if (is_over && command_ == scope_.analysis.play) {
            help = fmt::format("{}; {}", help, help_for_node_arguments);
        } else if (is_over && ends_in_words) {
            help += "; text that holds a comma goes in quotes";
        } else if (is_over && std::ranges::any_of(signature_.parameters, [](const Parameter& p) {
                       return p.type.kind == Kind::Vec2 || p.type.kind == Kind::Vec3;
                   })) {
            help += "; the numbers of a vector have bars between them, as in `0|0|4.5`";
        } else if (!is_over) {
            help = fmt::format("`{}` is missing; {}", signature_.parameters[arguments.size()].name, help);
        }
        scope_
            .report(Rule::ArgumentCount, slice,
                    fmt::format("`{}` takes {}{}, but has {}", signature_.name,
                                least == most ? "" : fmt::format("{} to ", least), count_of(most, "argument"),
                                arguments.size()))
            .with_help(std::move(help));
        for (const std::string_view word : words_in(scope_.view(statement_.text))) {
            out_.suggested_names.emplace_back(word);
        }
    }

    bool compile_one(std::uint32_t index, const Argument* argument, bool reads_wide_bars) {
        const Parameter& parameter = signature_.parameters[index];
        const Default& fallback = facts_.defaults[index];
        const bool is_given = argument != nullptr && !argument->slice.empty();
        const Slice slice = argument != nullptr ? argument->slice : statement_.name;
        if (!is_given && !fallback.exists) {
            scope_
                .report(Rule::ArgumentCount, slice, fmt::format("the argument for `{}` is left empty", parameter.name))
                .with_help(usage() + "; an empty string is written `\"\"`");
            return false;
        }
        const Operand operand =
            is_given ? compile_argument(compiler_, *argument, {parameter.type, parameter.name}, reads_wide_bars)
                     : (fallback.value ? compiler_.constant(*fallback.value, parameter.type, slice)
                                       : compiler_.failure(slice));
        if (parameter.effect == ActorEffect::Creates && operand.constant &&
            std::holds_alternative<std::int32_t>(*operand.constant)) {
            scope_.report(Rule::TypeMismatch, slice, "a new actor needs a name, and this is a number")
                .with_help("name it, as in `guard`; numbers are for actors that are on stage already");
            return false;
        }
        if (command_ != scope_.analysis.play) {
            compiler_.note_use(operand, index, parameter.effect);
        }
        return !operand.failed();
    }

    /// Compiles one reading, in place of the last.
    bool fits(std::span<const Argument> arguments, bool reads_wide_bars) {
        if (std::exchange(has_tried_, true)) {
            undo();
        }
        if (!has_right_count(arguments.size())) {
            report_count(arguments);
            return false;
        }
        bool all_fit = true;
        for (std::uint32_t i = 0; i < signature_.parameters.size(); ++i) {
            all_fit &= compile_one(i, i < arguments.size() ? &arguments[i] : nullptr, reads_wide_bars);
        }
        return all_fit;
    }

    void warn_of_wide_punctuation(std::span<const Argument> arguments, bool reads_wide_bars) {
        Edits edits;
        const auto replace_all = [&](Slice within, std::string_view wide, const char* plain) {
            const std::string_view text = scope_.view(within);
            for (std::size_t at = text.find(wide); at != std::string_view::npos; at = text.find(wide, at + 1)) {
                edits.push_back({scope_.span(scope_.file.slice_of(text.substr(at, wide.size()))), plain});
            }
        };
        if (statement_.has_wide_colon) {
            replace_all({statement_.name.end, arguments.empty() ? statement_.text.end : arguments.front().slice.begin},
                        "：", ":");
        }
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            if (arguments[i].after_wide_comma) {
                replace_all({arguments[i - 1].slice.end, arguments[i].slice.begin}, "，", ",");
            }
            const Kind kind = signature_.parameters[i].type.kind;
            if (reads_wide_bars && (kind == Kind::Vec2 || kind == Kind::Vec3)) {
                replace_all(arguments[i].slice, wide_bar, "|");
            }
        }
        if (!edits.empty()) {
            scope_
                .report(Rule::FullwidthPunctuation, edits.front().span.slice(),
                        fmt::format("the full-width `{}` is read here as `{}`", scope_.view(edits.front().span.slice()),
                                    edits.front().replacement))
                .with_help(
                    "switch the keyboard to half-width punctuation for commands; `plotc check --fix` replaces it")
                .fix = std::move(edits);
        }
    }

    bool blame_decimal_comma(std::span<const Argument> arguments) {
        std::optional<Slice> comma;
        const std::vector<Argument> joined =
            join_pieces(arguments, [&](const std::vector<Argument>& so_far, const Argument& piece) {
                const Slice before = so_far.back().slice;
                const std::string_view last = scope_.view(before).substr(scope_.view(before).rfind('|') + 1);
                const Kind kind = so_far.size() <= signature_.parameters.size()
                                      ? signature_.parameters[so_far.size() - 1].type.kind
                                      : Kind::Unknown;
                const bool takes_fraction = kind == Kind::Float || kind == Kind::Vec2 || kind == Kind::Vec3;
                const bool joins = takes_fraction && piece.slice.begin == before.end + 1 &&
                                   read_number(trim(last), Kind::Int).value &&
                                   is_digit(first_point(scope_.view(piece.slice)).value);
                comma = joins && !comma ? Slice{before.end, piece.slice.begin} : comma;
                return joins;
            });
        const auto is_whole = [&](std::size_t i) {
            const Kind kind = signature_.parameters[i].type.kind;
            return (kind != Kind::Vec2 && kind != Kind::Vec3) ||
                   std::ranges::count(scope_.view(joined[i].slice), '|') == (kind == Kind::Vec2 ? 1 : 2);
        };
        bool would_fit = comma && has_right_count(joined.size());
        for (std::size_t i = 0; would_fit && i < joined.size(); ++i) {
            would_fit = is_whole(i);
        }
        if (would_fit) {
            undo();
            scope_
                .report(has_right_count(arguments.size()) ? Rule::TypeMismatch : Rule::ArgumentCount, *comma,
                        fmt::format("this comma splits a number into two arguments, so the line does not fit `{}`",
                                    signature_.name))
                .with_help("write decimals with a point, as in `1.5`, and not with a comma");
        }
        return would_fit;
    }

    bool blame_curly_quotes(std::span<const Argument> arguments) {
        const auto opener = std::ranges::find_if(arguments, [&](const Argument& argument) {
            const std::string_view text = scope_.view(argument.slice);
            return is_curly_quote(first_point(text).value) &&
                   !is_curly_quote(last_point(text.substr(first_point(text).size)).value);
        });
        if (opener == arguments.end() || opener + 1 == arguments.end()) {
            return false;
        }
        undo();
        const Slice quote{opener->slice.begin, opener->slice.begin + first_point(scope_.view(opener->slice)).size};
        explain_typo(scope_.file, quote,
                     scope_.report(has_right_count(arguments.size()) ? Rule::Syntax : Rule::ArgumentCount, quote,
                                   "a curly quote does not keep the commas after it in one argument"));
        return true;
    }

    Compiler& compiler_;
    const Scope& scope_;
    Fragment& out_;
    const Statement& statement_;
    std::span<const Argument> pieces_;
    CommandId command_;
    const Signature& signature_;
    const SignatureFacts& facts_;
    Sizes start_;
    std::uint64_t first_text_ = compiler_.texts_made();
    bool has_tried_ = false;
};

} // namespace

bool compile_arguments(Compiler& compiler, const Statement& statement, CommandId command) {
    return !compiler.scope().analysis.commands[command].is_broken() &&
           ArgumentList(compiler, statement, command).compile();
}

} // namespace plotc
