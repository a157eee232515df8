// similar-name. Yarn makes a new variable of any misspelling, so a slip shows only in play.
//
// Stories are full of names that differ by one character on purpose: `$day1` and `$day2`, `$metTom` and `$metTim`,
// `$key` and `$keys`. So a slip counts only inside a long word, and only in a name that is never set or never read.
#include "base/unicode.hpp"
#include "yarn/standard_functions.hpp"

#include <fmt/core.h>

namespace plotc::yarn {
namespace {

std::u32string skeleton_of(std::string_view name) {
    std::u32string folded = fold_case(name);
    // An underscore at either end, or between digits, is there to tell two names apart.
    for (std::size_t at = 1; at + 1 < folded.size(); ++at) {
        if (folded[at] == '_' && !(is_digit(folded[at - 1]) && is_digit(folded[at + 1]))) {
            folded.erase(at, 1);
        }
    }
    return folded;
}

/// The letters of the word that holds position `at`, in a name in camelCase or snake_case.
std::pair<std::size_t, std::size_t> word_around(const std::u32string& name, std::size_t at) {
    std::size_t begin = at;
    std::size_t end = at + 1;
    while (begin > 0 && is_lower(name[begin]) && is_letter(name[begin - 1])) {
        --begin;
    }
    while (end < name.size() && is_lower(name[end])) {
        ++end;
    }
    return {begin, end};
}

bool differs_by_slip(std::string_view one, std::string_view other) {
    const auto points = [](std::string_view text) {
        std::u32string all;
        for (const CodePoint point : CodePoints(text)) {
            all += point.value;
        }
        return all;
    };
    std::u32string longer = points(one);
    std::u32string shorter = points(other);
    if (longer.size() < shorter.size()) {
        std::swap(longer, shorter);
    }
    const auto at = static_cast<std::size_t>(std::ranges::mismatch(longer, shorter).in1 - longer.begin());
    if (at == longer.size() || !is_lower(longer[at])) {
        return false;
    }
    const auto [begin, end] = word_around(longer, at);
    if (longer.size() != shorter.size()) {
        const bool is_ending = at + 1 == end && longer[at] != longer[at == 0 ? 1 : at - 1];
        return end - begin >= 5 && at > begin && !is_ending && longer.erase(at, 1) == shorter;
    }
    if (at + 1 < end && longer[at] == shorter[at + 1] && longer[at + 1] == shorter[at]) {
        return end - begin >= 4 && longer.substr(at + 2) == shorter.substr(at + 2);
    }
    return end - begin >= 6 && at > begin && at + 1 < end && longer.substr(at + 1) == shorter.substr(at + 1);
}

class TwinFinder {
  public:
    explicit TwinFinder(Program& program) : program_(program), reported_(program.variables.size(), false) {}

    void run() {
        std::map<std::u32string, VariableId> foremost;
        for (const VariableId id : program_.story.names.variables.values()) {
            const auto [place, is_new] = foremost.emplace(skeleton_of(name_of(id)), id);
            place->second = weight_of(id) > weight_of(place->second) ? id : place->second;
            const VariableUse& use = program_.variables[id];
            if (use.is_declared || use.writes > 0) {
                given_.add(name_of(id), id);
            }
            if (use.is_declared || use.reads > 0) {
                wanted_.add(name_of(id), id);
            }
        }
        for (const VariableId id : program_.story.names.variables.values()) {
            if (const VariableId twin = foremost.at(skeleton_of(name_of(id))); twin != id) {
                report_twin(id, twin);
            }
        }
        check_slips(&VariableUse::writes, given_);
        check_slips(&VariableUse::reads, wanted_);
    }

  private:
    const std::string& name_of(VariableId id) const { return program_.bundle.variables[id].name; }

    std::tuple<bool, bool, std::uint32_t> weight_of(VariableId id) const {
        const VariableUse& use = program_.variables[id];
        return {use.is_declared, use.reads > 0 && use.writes > 0, use.reads + use.writes};
    }

    void check_slips(std::uint32_t VariableUse::*missing, const NameMap<VariableId>& others) {
        for (const VariableId id : program_.story.names.variables.values()) {
            const VariableUse& use = program_.variables[id];
            const auto nearest = !use.is_declared && use.*missing == 0 ? others.nearest(name_of(id)) : std::nullopt;
            if (nearest && !reported_[nearest->value] && differs_by_slip(name_of(id), nearest->name)) {
                report_twin(id, nearest->value);
            }
        }
    }

    void report_twin(VariableId id, VariableId twin) {
        const VariableUse& use = program_.variables[id];
        if (use.is_declared || use.type == TypeId::Mistake || reported_[id] ||
            program_.story.names.excuses(name_of(id))) {
            return;
        }
        reported_[id] = true;
        program_
            .report(Rule::SimilarName, program_.story.declared_at(Symbol::Is::Variable, raw(id)),
                    fmt::format("`${}` is not declared, and is a different variable from `${}`", name_of(id),
                                name_of(twin)))
            .with_note(program_.story.declared_at(Symbol::Is::Variable, raw(twin)),
                       fmt::format("`${}` is here", name_of(twin)))
            .with_help("spell them alike; if they are meant to be two, `<<declare>>` both");
    }

    Program& program_;
    Table<VariableId, bool> reported_;
    NameMap<VariableId> given_;
    NameMap<VariableId> wanted_;
};

void check_function_names(Program& program) {
    NameSet known;
    for (const StandardFunction& function : standard_functions) {
        known.add(function.name);
    }
    for (const Definition& definition : program.definitions.functions) {
        known.add(definition.name);
    }
    for (const FunctionId id : program.analysis.functions.ids()) {
        known.add(program.bundle.functions[id].name);
    }
    for (const FunctionId id : program.functions.ids()) {
        const std::string& name = program.bundle.functions[id].name;
        if (program.functions[id].flexible != nullptr) {
            continue;
        }
        const std::optional<std::uint32_t> nearest =
            program.functions[id].is_declared ? std::nullopt : known.nearest(name);
        // A game may well have a `Random` or a `Round` of its own, but hardly a `Visited`.
        if (nearest &&
            (differs_by_slip(name, known[*nearest]) ||
             (known[*nearest].starts_with("visited") && skeleton_of(name) == skeleton_of(known[*nearest])))) {
            program
                .report(Rule::SimilarName, program.functions[id].first_call,
                        fmt::format("`{}` is taken for a function of the game's", name))
                .with_help(did_you_mean(known[*nearest]));
            program.story.names.maybe_used.add(known[*nearest]);
        }
    }
}

} // namespace

void check_similar_names(Program& program) {
    TwinFinder(program).run();
    check_function_names(program);
}

} // namespace plotc::yarn
