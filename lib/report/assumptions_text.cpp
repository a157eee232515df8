#include "report/assumptions_text.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"

#include <array>
#include <fmt/core.h>

namespace plotc {
namespace {

struct AssumptionWords {
    std::string_view id;
    std::string_view claim;   ///< A format string, for the names.
    std::string_view setting; ///< Empty if it takes a change to a script, or if there is no other way.
    std::string_view advice;
};

/// In the order of verify::Assumption.
constexpr auto assumption_words = std::to_array<AssumptionWords>({
    {"inferred-entries", "the game starts {}, and nothing else that is not tagged", "project.entries",
     "list where it starts in `entries` under `[project]`"},
    {"repeated-entries", "the game may start {} in any order, and again and again", "game.starts_once",
     "list what it starts only once in `starts_once` under `[game]`"},
    {"first-starts", "a menu in a loop that is empty only after a second start of {} is no mistake", "game.starts_once",
     "list what the game starts only once in `starts_once` under `[game]`"},
    {"unstarted-links", "the game does not start {}, though a script names it, so that is not searched",
     "project.entries", "list it in `entries` under `[project]`"},
    {"script-variables", "only the scripts set {}", "game.sets",
     "list what the game sets too in `sets` under `[game]`"},
    {"game-variables", "the game sets {} to any value, since no script changes it or a command names it", "",
     "declare it as an `extern`, with its range, in a .dlg file beside the scripts"},
    {"unstated-values", "a fault or an empty menu that needs some value of {} does not happen", "",
     "declare the game's variables and functions, with their ranges, in a .dlg file beside the scripts"},
    {"commands-go-on", "the conversation goes on after {}", "game.ends_dialogue",
     "list the commands that can end it in `ends_dialogue` under `[game]`"},
    {"last-screens", "the game ends the conversation in {}, which only repeats its lines", "",
     "give such a node a way out"},
    {"game-titles", "the title that the game gives in {} can lead out of any loop", "project.entries",
     "list every node that it may name in `entries` under `[project]`"},
    {"any-saliency", "any open member of a group in {} can be picked", "", ""},
    {"no-overflow", "the story is not played for long enough to overflow {}", "", ""},
    {"unknown-names", "`[game]` names {} for another story, since this one has no such variable, entry or command",
     "game", "mend the spelling"},
});
static_assert(assumption_words.size() == static_cast<std::size_t>(verify::Assumption::UnknownNames) + 1);

std::string claim_of(const AssumptionWords& words, const std::vector<std::string>& names) {
    return fmt::format(fmt::runtime(words.claim), list_names(names));
}

} // namespace

std::string assumptions_as_text(const verify::Assumptions& assumptions) {
    std::string text = assumptions.empty() ? "" : "assumed, until plotc.toml or a script says otherwise:\n";
    for (const auto& [assumption, names] : assumptions) {
        const AssumptionWords& words = assumption_words.at(static_cast<std::size_t>(assumption));
        text += "  - " + printable(claim_of(words, names)) + "\n";
        text += words.advice.empty() ? "" : fmt::format("    if not, {}\n", words.advice);
    }
    return text;
}

void write_assumptions(JsonWriter& json, const verify::Assumptions& assumptions) {
    json.begin_array(JsonWriter::Lines);
    for (const auto& [assumption, names] : assumptions) {
        const AssumptionWords& words = assumption_words.at(static_cast<std::size_t>(assumption));
        json.begin_object().key("id").string(words.id).key("message").string(claim_of(words, names));
        json.key("names").strings(names);
        for (const auto& [key, value] : {std::pair{"setting", words.setting}, std::pair{"help", words.advice}}) {
            value.empty() ? json.key(key).null() : json.key(key).string(value);
        }
        json.end();
    }
    json.end();
}

} // namespace plotc
