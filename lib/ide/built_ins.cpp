// What the languages themselves have. A unit test holds these rows to the tables of the compiler.
#include "base/unicode.hpp"
#include "ide/description.hpp"

namespace plotc::ide {
namespace {

struct BuiltInRow {
    std::string_view signature;
    std::string_view comment;
};

constexpr auto own_built_ins = std::to_array<BuiltInRow>({
    {"command CreateActor(name: new actor, model: string)", "Brings an actor on stage."},
    {"command RemoveActor(name: old actor)", "Takes an actor off stage."},
    {"command SetPosition(actor: actor, position: vec3, time: float 0.. = 0)",
     "Moves an actor. The move runs on in the background."},
    {"command SetRotation(actor: actor, angles: vec3, speed: float 0..)",
     "Turns an actor. The turn runs on in the background."},
    {"command Delay(seconds: float 0..)", "Waits for this long."},
    {"command Await()", "Waits until all moves and turns are over."},
    {"command Play(target: link)", "Runs a graph or a node, and then comes back."},
    {"-> END", "Ends the run."},
    {"-> RETURN", "Leaves the innermost Play, or else ends the run."},
    {"function visits(node: link): int", "How often flow has left that node, so 0 during the first visit."},
    {"function seen(id): bool", "Whether the line with this id was shown, or the option chosen."},
    {"function random(low: int, high: int): int", "A random number from low to high, both included."},
    {"function min(a: number, b: number): number", "The smaller of the two."},
    {"function max(a: number, b: number): number", "The larger of the two."},
    {"function clamp(value: number, low: number, high: number): number", "The value, kept between low and high."},
    {"function abs(value: number): number", "The value without its sign."},
    {"function floor(value: number): int", "Rounds down."},
    {"function ceil(value: number): int", "Rounds up."},
    {"function round(value: number): int", "Rounds to the nearest whole number, and halves away from zero."},
    {"function set(cases...): set", "A set of these cases of one enum."},
    {"function count(cases: set): int", "How many cases the set holds."},
    {"function vec2(x: float, y: float): vec2", "A vector of two numbers."},
    {"function vec3(x: float, y: float, z: float): vec3", "A vector of three numbers."},
});

constexpr auto yarn_built_ins = std::to_array<BuiltInRow>({
    {"command wait(seconds: number)", "Waits for this long."},
    {"function visited(node: string): bool", "Whether flow has left the node with this title at least once."},
    {"function visited_count(node: string): number", "How often flow has left the node with this title."},
    {"function has_any_content(node: string): bool", "Whether any node with this title can run now."},
    {"function random(): number", "A random number between 0 and 1."},
    {"function random_range(low: number, high: number): number", "A random number from low to high, in whole steps."},
    {"function random_range_float(low: number, high: number): number",
     "A random number from low to high. In spite of its name, it goes in whole steps."},
    {"function dice(sides: number): number", "A random whole number from 1 to sides."},
    {"function min(a: number, b: number): number", "The smaller of the two."},
    {"function max(a: number, b: number): number", "The larger of the two."},
    {"function round(value: number): number", "Rounds to the nearest whole number."},
    {"function round_places(value: number, places: number): number", "Rounds to this many decimal places."},
    {"function floor(value: number): number", "Rounds down."},
    {"function ceil(value: number): number", "Rounds up."},
    {"function inc(value: number): number", "The next whole number above the value."},
    {"function dec(value: number): number", "The next whole number below the value."},
    {"function decimal(value: number): number", "The part after the decimal point."},
    {"function int(value: number): number", "The part before the decimal point."},
    {"function string(value): string", "The value as text."},
    {"function number(value): number", "The value as a number."},
    {"function bool(value): bool", "The value as true or false."},
    {"function format_invariant(value: number): string", "The number as text, with a point in every language."},
    {"function format(pattern: string, value): string", "The pattern, with the value in place of its {0}."},
});

std::span<const BuiltInRow> built_ins_of(Language language) {
    return language == Language::Yarn ? std::span<const BuiltInRow>(yarn_built_ins) : own_built_ins;
}

std::string_view name_in_row(const BuiltInRow& row) {
    return take_while(row.signature.substr(row.signature.find(' ') + 1), is_name_part);
}

} // namespace

std::optional<Description> describe_built_in(std::string_view name, Language language) {
    const std::span<const BuiltInRow> rows = built_ins_of(language);
    const auto row = std::ranges::find(rows, name, name_in_row);
    if (row == rows.end()) {
        return std::nullopt;
    }
    const std::string_view text = row->signature;
    const auto begin = static_cast<std::uint32_t>(text.find(' ') + 1);
    Description description{
        std::string(text), {begin, begin + static_cast<std::uint32_t>(name.size())}, {}, std::string(row->comment)};
    const bool has_parameters = description.name.end < text.size() && text[description.name.end + 1] != ')';
    for (std::uint32_t at = description.name.end + 1; has_parameters;) {
        const auto end = static_cast<std::uint32_t>(text.find_first_of(",)", at));
        description.parameters.push_back({at, end});
        if (text[end] == ')') {
            break;
        }
        at = end + 2;
    }
    return description;
}

std::vector<std::string_view> built_in_names(Language language) {
    std::vector<std::string_view> names;
    for (const BuiltInRow& row : built_ins_of(language)) {
        if (row.signature.starts_with("function ")) {
            names.push_back(name_in_row(row));
        }
    }
    return names;
}

} // namespace plotc::ide
