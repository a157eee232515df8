#include "verify/yarn_facts.hpp"

#include "plotc/interpreter.hpp"
#include "plotc/operators.hpp"
#include "plotc/yarn.hpp"

#include <cctype>

namespace plotc::verify {
namespace {

/// What is written out in a command, as opposed to filled in.
std::vector<std::string_view> literal_parts(const Bundle& bundle, const Step& command) {
    std::vector<std::string_view> parts;
    for (CodeId at = command.operands; at != none<CodeId> && bundle.code[at].op != Op::Done; at = following(at)) {
        if (bundle.code[at].op == Op::String || bundle.code[at].op == Op::Format) {
            parts.emplace_back(bundle.strings[StringId{bundle.code[at].a}]);
        }
    }
    return parts;
}

void add_variables_named(const Story& story, std::string_view text, std::set<VariableId>& found) {
    const auto is_in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; };
    for (std::size_t at = text.find('$'); at != std::string_view::npos; at = text.find('$', at + 1)) {
        const std::string_view rest = text.substr(at + 1);
        const VariableId* id = story.names.variables.find({rest.begin(), std::ranges::find_if_not(rest, is_in_name)});
        if (id != nullptr && story.bundle.variables[*id].storage == Storage::Var) {
            found.insert(*id);
        }
    }
}

/// Scripts for Yarn 2 often introduce the game's variables with `<<set $answer to "">>`.
bool sets_first_value(const Bundle& bundle, const State& start, const Step& set) {
    NoHost host;
    return operator_of(bundle.code[set.operands].op).is == OpClass::Constant &&
           bundle.code[following(set.operands)].op == Op::Done &&
           evaluate(bundle, start, host, set.operands, none<InstanceId>).back() == start.variables[set.variable()];
}

/// `LoadScene` and `load_scene` both give "load" and "scene".
std::vector<std::string> words_of_name(std::string_view name) {
    std::vector<std::string> words;
    unsigned char previous = 0;
    for (const unsigned char c : name) {
        if (std::isalpha(c) != 0) {
            if (std::isalpha(previous) == 0 || (std::isupper(c) != 0 && std::islower(previous) != 0)) {
                words.emplace_back();
            }
            words.back() += static_cast<char>(std::tolower(c));
        }
        previous = c;
    }
    return words;
}

bool is_leaving_command(const Bundle& bundle, const Step& command) {
    using Words = std::set<std::string_view>;
    static const Words enough{"quit", "restart", "reload", "credits", "ending", "gameover", "loadscene"};
    static const Words verbs{"end",    "exit",   "stop", "close", "finish", "leave", "load", "start",
                             "change", "switch", "go",   "goto",  "next",   "over",  "main", "return"};
    static const Words nouns{"scene", "level", "game", "dialogue", "dialog",  "conversation",
                             "story", "node",  "menu", "day",      "chapter", "title"};
    std::string_view name = bundle.commands[command.command()].name;
    if (const std::vector<std::string_view> parts = literal_parts(bundle, command); name.empty() && !parts.empty()) {
        name = parts.back().substr(0, parts.back().find_first_of(" \t"));
    }
    const std::vector<std::string> words = words_of_name(name);
    const auto has = [&](const Words& kind) {
        return std::ranges::any_of(words, [&](const std::string& word) { return kind.contains(word); });
    };
    const bool is_bare = words.size() == 1 && (words[0] == "end" || words[0] == "exit" || words[0] == "scene");
    return is_bare || has(enough) || (has(verbs) && has(nouns));
}

bool is_last_screen(const Bundle& bundle, const Node& node) {
    static const std::set<std::string_view> last_words{"end", "ending", "over", "gameover", "credits", "finished"};
    for (const StepId id : node.steps) {
        if (bundle.steps[id].action == Action::Menu || bundle.steps[id].action == Action::Branch) {
            return false;
        }
    }
    return std::ranges::any_of(words_of_name(node.name),
                               [](const std::string& word) { return last_words.contains(word); });
}

} // namespace

std::set<VariableId> find_game_variables(const Story& story) {
    const Bundle& bundle = story.bundle;
    const State start = initial_state(bundle);
    std::set<VariableId> found(story.set_by_game.begin(), story.set_by_game.end());
    std::map<VariableId, bool> is_changed;
    for (const NodeId node : bundle.nodes.ids()) {
        const bool is_unstated = conventions_of(bundle, node).leaves_game_unstated;
        for (const StepId id : bundle.nodes[node].steps) {
            const Step& step = bundle.steps[id];
            if (step.action == Action::Set) {
                is_changed[step.variable()] |= !is_unstated || !sets_first_value(bundle, start, step);
            } else if (step.action == Action::Command && is_unstated) {
                for (const std::string_view part : literal_parts(bundle, step)) {
                    add_variables_named(story, part, found);
                }
            }
        }
    }
    for (const auto& [variable, changes] : is_changed) {
        if (!changes) {
            found.insert(variable);
        }
    }
    return found;
}

bool may_end_conversation(const Story& story, const Frame& frame) {
    const Step& step = story.bundle.steps[frame.step];
    if (step.action == Action::Jump) {
        return story.target_of(frame.step, frame.instance) == Link{frame.instance, frame.node} &&
               is_last_screen(story.bundle, story.bundle.nodes[frame.node]);
    }
    return step.action == Action::Command && is_leaving_command(story.bundle, step);
}

} // namespace plotc::verify
