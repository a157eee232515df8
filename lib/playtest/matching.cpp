#include "playtest/matching.hpp"

#include "base/unicode.hpp"
#include "plotc/yarn.hpp"
#include "sema/literals.hpp"

#include <numeric>

namespace plotc::playtest {
namespace {

std::string argument_text(const Bundle& bundle, const Command& command, std::size_t index) {
    const std::vector<Parameter>& parameters = bundle.commands[command.command].parameters;
    if (command.text.empty() && parameters[index].type.kind == Kind::State) {
        for (const AnimatorState& state : bundle.animators[AnimatorId{parameters[index].type.which}].states) {
            if (state.hash == as<std::int32_t>(command.arguments[index])) {
                return state.path;
            }
        }
    }
    return to_text(bundle, command.arguments[index]);
}

std::string arguments_text(const Bundle& bundle, const Command& command) {
    std::string text;
    for (std::size_t i = 0; i < command.arguments.size(); ++i) {
        text += (i == 0 ? "" : ", ") + argument_text(bundle, command, i);
    }
    return text;
}

/// At each `sign` that is not escaped, in quotes, or in the brackets of `set(...)`.
std::vector<std::string> split_at(std::string_view text, char sign) {
    std::vector<std::string> parts;
    bool is_quoted = false;
    std::size_t begin = 0;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        if (at == text.size() || (text[at] == sign && !is_quoted)) {
            const std::string_view part = trim(text.substr(begin, at - begin));
            const bool has_quotes = part.size() > 1 && part.starts_with('"') && part.ends_with('"');
            parts.push_back(unescape(has_quotes ? part.substr(1, part.size() - 2) : part));
            begin = at + 1;
        } else if (text[at] == '\\' && at + 1 < text.size()) {
            ++at;
        } else if (text[at] == '"') {
            is_quoted = !is_quoted;
        } else if (!is_quoted && text[at] == '(' && trim(text.substr(begin, at - begin)) == "set") {
            at = std::min(text.find(')', at), text.size() - 1);
        }
    }
    return parts;
}

bool is_same_number(const std::string& written, const std::string& given) {
    const std::optional<Value> whole = read_number(given, Kind::Int).value;
    if (const std::optional<Value> other = read_number(written, Kind::Int).value; whole && other) {
        return whole == other;
    }
    const std::optional<Value> number = read_number(given, Kind::Float).value;
    return number && number == read_number(written, Kind::Float).value;
}

/// A script may spell a value in more ways than it prints: `1.50`, `Mood.Calm`, or the end of a state's path.
bool is_same_argument(const Bundle& bundle, const Command& command, std::size_t index, const std::string& written) {
    const std::string given = argument_text(bundle, command, index);
    if (comparable(given) == comparable(written)) {
        return true;
    }
    const Type type = command.text.empty() ? bundle.commands[command.command].parameters[index].type : yarn_number;
    if (type.kind == Kind::Enum) {
        return written == bundle.spell(type) + "." + given;
    }
    if (type.kind == Kind::Set && written.starts_with("set(") && written.ends_with(')')) {
        return std::ranges::is_permutation(split_at(std::string_view(written).substr(4, written.size() - 5), ','),
                                           split_at(given, ','));
    }
    if (type.kind == Kind::State) {
        return given.ends_with("." + written);
    }
    return (type.is_number() || type.kind == Kind::Vec2 || type.kind == Kind::Vec3) &&
           std::ranges::equal(split_at(written, '|'), split_at(given, '|'), is_same_number);
}

/// The fewest edits that make `wanted` a part of `text`.
std::size_t edits_to_part(const std::u32string& wanted, const std::u32string& text) {
    std::vector<std::size_t> column(wanted.size() + 1);
    std::iota(column.begin(), column.end(), 0);
    std::size_t least = wanted.size();
    for (const char32_t c : text) {
        std::size_t diagonal = 0;
        for (std::size_t i = 1; i < column.size(); ++i) {
            const std::size_t replaced = diagonal + (wanted[i - 1] == c ? 0 : 1);
            diagonal = std::exchange(column[i], std::min(replaced, std::min(column[i], column[i - 1]) + 1));
        }
        least = std::min(least, column.back());
    }
    return least;
}

} // namespace

std::string comparable(std::string text) {
    if (is_ascii(text)) {
        return text;
    }
    std::string plain;
    for (const CodePoint point : CodePoints(text)) {
        if (!is_invisible(point.value)) {
            append_utf8(plain, point.value == 0xA0 || point.value == 0x202F ? U' ' : point.value);
        }
    }
    return to_nfc(plain);
}

std::string spoken_text(const Line& line) { return line.speaker ? *line.speaker + ": " + line.text : line.text; }

std::string command_text(const Bundle& bundle, const Command& command) {
    return command.name + (command.arguments.empty() ? "" : ": " + arguments_text(bundle, command));
}

Fit fit_of(const TestStep& step, const Line& line) {
    if (step.by != By::Text) {
        return step.by == By::Id && line.id == step.text ? Fit::Whole : Fit::None;
    }
    Fit best = Fit::None;
    const auto compare = [&](std::string form) {
        form = comparable(std::move(form));
        if (form.find(step.text) != std::string::npos) {
            best = std::max(best, form.size() == step.text.size() ? Fit::Whole : Fit::Part);
        }
    };
    compare(line.text);
    if (!line.speaker) {
        return best;
    }
    // The writer may have copied the line from the script, or from what `plotc play` prints.
    for (const std::string* name : {&*line.speaker, &line.shown_name}) {
        compare(*name + ": " + line.text);
        if (!line.direction.empty()) {
            compare(*name + " (" + line.direction + "): " + line.text);
        }
    }
    return best;
}

bool is_named_by(const TestStep& step, const Bundle& bundle, const Command& command) {
    if (step.by != By::Command || normal_name(command.name) != step.text) {
        return step.by == By::Id && command.id == step.text;
    }
    if (step.arguments.empty() || comparable(unescape(step.arguments)) == comparable(arguments_text(bundle, command))) {
        return true;
    }
    // Those at the end may be left out, as a script leaves out the ones that have defaults.
    const auto starts_with = [&](const std::vector<std::string>& written) {
        std::size_t same = 0;
        while (same < std::min(written.size(), command.arguments.size()) &&
               is_same_argument(bundle, command, same, written[same])) {
            ++same;
        }
        return same == written.size();
    };
    return starts_with(split_at(step.arguments, ',')) ||
           (bundle.has_yarn() && starts_with(split_at(step.arguments, ' ')));
}

std::optional<std::string> nearest_text(std::string_view wanted, std::span<const std::string> texts) {
    // This is only advice, so long texts are judged by how they start.
    constexpr std::size_t most_wanted = 120;
    constexpr std::size_t most_searched = 600;
    const std::u32string folded = fold_case(wanted).substr(0, most_wanted);
    std::size_t least = folded.size() / 2 + 1;
    std::optional<std::string> nearest;
    for (const std::string& text : texts) {
        if (const std::size_t edits = edits_to_part(folded, fold_case(text).substr(0, most_searched)); edits < least) {
            least = edits;
            nearest = text;
        }
    }
    return nearest;
}

} // namespace plotc::playtest
