#include "edit/row_spelling.hpp"

#include "base/unicode.hpp"
#include "edit/row_reading.hpp"
#include "sema/order_words.hpp"
#include "sema/speech.hpp"
#include "syntax/parse.hpp"
#include "unity_assets/script_text.hpp"

#include <fmt/format.h>

namespace plotc::rows {
namespace {

/// How a character is escaped depends on its neighbours. So the words are escaped as a whole, with a noncharacter
/// standing in for each expression.
std::string escape_around_code(const Words& words, std::string (*escape)(std::string_view)) {
    constexpr std::string_view stand_in = "\xEF\xB7\x90";
    std::string whole;
    for (const Piece& piece : words) {
        if (piece.text.find(stand_in) != std::string::npos) {
            throw Failure("these words hold U+FDD0, which is no character", "type them again");
        }
        whole += piece.is_code ? stand_in : piece.text;
    }
    std::string spelt = escape(whole);
    std::size_t at = 0;
    for (const Piece& piece : words) {
        if (piece.is_code) {
            at = spelt.find(stand_in, at);
            spelt.replace(at, stand_in.size(), "{" + piece.text + "}");
        }
    }
    return spelt;
}

/// Brackets in a direction would end it early, or keep its colon from being seen.
std::string escape_direction(std::string_view text) {
    const std::string words = unity::escape_words(text);
    std::string escaped;
    for (const CodePoint point : CodePoints(words)) {
        if (std::u32string_view(U"()（）").find(point.value) == std::u32string_view::npos) {
            append_utf8(escaped, point.value);
        } else {
            escaped += fmt::format("\\u{{{:X}}}", static_cast<std::uint32_t>(point.value));
        }
    }
    return escaped;
}

bool can_open_line(const std::string& speaker) {
    const SourceFile file{"", Language::Dialogue, fmt::format("== node\n{}: words", speaker)};
    Diagnostics problems;
    const Ast ast = parse({}, file, problems);
    if (!problems.empty() || ast.statements.size() != 1 || !ast.statements.front().is_plain) {
        return false;
    }
    const std::optional<Speech> speech = split_speech(file.view(ast.statements.front().text));
    return ast.statements.front().body == Body::Prose && speech && speech->name == speaker;
}

std::string spell_call(const Setting& setting, std::string_view command, std::span<const std::string> arguments) {
    const bool is_plot = setting.cards.source(setting.file).language == Language::Plot;
    return fmt::format("{}{}{}{}", is_plot ? "" : "@", command, arguments.empty() ? "" : (is_plot ? ":" : ": "),
                       fmt::join(arguments, is_plot ? "," : ", "));
}

std::string spell_command(const Setting& setting, const Content& command) {
    const Signature* signature = find_signature(setting.cards, command.name);
    if (signature == nullptr || command.arguments.size() > signature->parameters.size()) {
        throw Failure(fmt::format("there is no command `{}` that takes these values", command.name));
    }
    std::vector<std::string> arguments;
    for (const std::optional<Piece>& value : command.arguments) {
        arguments.push_back(value ? spell_argument(setting, *value, signature->parameters[arguments.size()].type) : "");
    }
    while (!arguments.empty() && arguments.back().empty()) {
        arguments.pop_back();
    }
    return spell_call(setting, command.name, arguments);
}

std::string spell_link_row(const Setting& setting, const Content& link) {
    const IdRange<ParameterId> parameters = parameters_of_link(setting.cards, link.name);
    std::vector<std::string> arguments;
    for (const ParameterId id : parameters) {
        const std::optional<Piece> value =
            arguments.size() < link.arguments.size() ? link.arguments[arguments.size()] : std::nullopt;
        if (!value) {
            break;
        }
        arguments.push_back(spell_expression(setting, *value, setting.cards.bundle.parameters[id].type));
    }
    const std::string target =
        setting.spell_link(link.name) + (arguments.empty() ? "" : fmt::format("({})", fmt::join(arguments, ", ")));
    return link.plays ? spell_call(setting, "Play", std::span(&target, 1)) : "-> " + target;
}

Type type_of_variable(const Setting& setting, const std::string& name) {
    const std::optional<Type> type = setting.type_of(name);
    if (!type) {
        throw Failure(fmt::format("there is no variable `{}`", name));
    }
    return *type;
}

std::string spell_assignment(const Setting& setting, const Content& assignment) {
    const Piece value = assignment.arguments.empty() ? Piece() : assignment.arguments.front().value_or(Piece());
    Type type = type_of_variable(setting, assignment.name);
    type.kind = type.kind == Kind::Set && assignment.assigns != Op::Done ? Kind::Enum : type.kind;
    return fmt::format("~ {} {}= {}", assignment.name,
                       assignment.assigns == Op::Done ? "" : (assignment.assigns == Op::Add ? "+" : "-"),
                       spell_expression(setting, value, type));
}

std::string spell_comparison(const Setting& setting, const Comparison& comparison) {
    const auto& [variable, is, value] = comparison;
    Type type = type_of_variable(setting, variable);
    if (is == "has" || is == "lacks") {
        type.kind = type.kind == Kind::Set ? Kind::Enum : Kind::Unknown;
        return fmt::format("{} {}in {}", spell_expression(setting, value, type), is == "has" ? "" : "not ", variable);
    }
    const std::string other = spell_expression(setting, value, type);
    if (type.kind == Kind::Bool && !value.is_code && is == "==") {
        return (other == "true" ? "" : "not ") + variable;
    }
    return fmt::format("{} {} {}", variable, is, other);
}

} // namespace

std::string spell_words(const Words& words, bool is_narration) {
    if (std::ranges::all_of(words, [](const Piece& piece) { return piece.text.empty(); })) {
        throw Failure("a line needs some words", "to take it out, delete it");
    }
    return escape_around_code(words, is_narration ? unity::escape_narration : unity::escape_words);
}

std::string spell_quoted_words(const Words& words) { return escape_around_code(words, unity::quote_text); }

std::string spell_speech_head(const std::string& speaker, const Words& direction) {
    if (speaker.empty()) {
        return "";
    }
    if (!can_open_line(speaker)) {
        throw Failure(fmt::format("`{}` cannot be the name of a speaker", speaker),
                      "give them a plain name, and make this the name that players see");
    }
    return speaker + (direction.empty() ? "" : " (" + escape_around_code(direction, escape_direction) + ")") + ": ";
}

std::string spell_content(const Setting& setting, const Content& content) {
    const bool is_command = content.is == Content::Is::Command || (content.is == Content::Is::Link && content.plays);
    if (setting.cards.source(setting.file).language == Language::Plot && !is_command) {
        throw Failure("a cutscene holds only commands", "for dialogue, have it play a node");
    }
    switch (content.is) {
    case Content::Is::Line:
        return spell_speech_head(content.name, content.direction) + spell_words(content.words, content.name.empty());
    case Content::Is::Command: return spell_command(setting, content);
    case Content::Is::Assignment: return spell_assignment(setting, content);
    case Content::Is::Link: return spell_link_row(setting, content);
    case Content::Is::Order: return fmt::format("~ {}", word_of(order_in(content.name)));
    default: throw Failure("this can be written only as text");
    }
}

std::string spell_guard(const Setting& setting, const RowGuard& guard) {
    if (guard.kind == Guard::None || guard.kind == Guard::Else || guard.kind == Guard::Once) {
        return guard.kind == Guard::None ? "" : (guard.kind == Guard::Else ? "[else]" : "[once]");
    }
    std::vector<std::string> parts;
    std::ranges::transform(guard.condition.comparisons, std::back_inserter(parts),
                           [&](const Comparison& one) { return spell_comparison(setting, one); });
    return fmt::format("[{} {}{}]", guard.kind == Guard::If ? "if" : (guard.kind == Guard::Elif ? "elif" : "once if"),
                       trim(guard.condition.code), fmt::join(parts, guard.condition.needs_all ? " and " : " or "));
}

std::string spell_statement(const Setting& setting, Sigil sigil, const RowGuard& guard, const Content& content) {
    const bool is_offered = sigil == Sigil::Option && guard.kind != Guard::Else;
    if (is_offered && content.is != Content::Is::Line && (content.is != Content::Is::Link || content.plays)) {
        throw Failure("an option is words for the player to choose", "put this inside the option");
    }
    return fmt::format("{}{}{}{}", sigil == Sigil::None ? "" : (sigil == Sigil::Option ? "* " : "? "),
                       spell_guard(setting, guard), guard.kind == Guard::None ? "" : " ",
                       spell_content(setting, content));
}

} // namespace plotc::rows
