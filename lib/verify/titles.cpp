// Which nodes a computed title can name. Were it every node, one computed detour would nest without end.
#include "plotc/interpreter.hpp"
#include "plotc/yarn.hpp"
#include "verify/yarn_facts.hpp"

namespace plotc::verify {
namespace {

/// A text, or how a text starts.
struct Spelling {
    enum class Rest : std::uint8_t { Nothing, Computed, FromGame };

    std::string start;
    Rest rest = Rest::Nothing;
    auto operator<=>(const Spelling&) const = default;
};
using Spellings = std::set<Spelling>;

bool takes_title(const Instruction& instruction) {
    return instruction.op == Op::Yarn && instruction.a >= raw(YarnOp::Link) && instruction.a <= raw(YarnOp::HasContent);
}

class TitleFinder {
  public:
    TitleFinder(const Story& story, const std::set<VariableId>& game_variables)
        : story_(story), bundle_(story.bundle), held_(bundle_.variables.size()) {
        for (const VariableId id : bundle_.variables.ids()) {
            if (game_variables.contains(id) || bundle_.variables[id].storage == Storage::Extern) {
                held_[id].insert({"", Rest::FromGame});
            } else if (bundle_.variables[id].storage != Storage::Var && bundle_.variables[id].storage != Storage::Let) {
                held_[id].insert({"", Rest::Computed});
            }
        }
        for (const NodeId node : bundle_.nodes.ids()) {
            if (bundle_.dialect_of(node).names_nodes_by_title && !story.nodes[node].is_in_group) {
                nodes_.emplace(bundle_.nodes[node].name, node);
            }
        }
        for (const std::string& text : bundle_.strings) {
            if (const auto named = nodes_.find(text); named != nodes_.end()) {
                suggested_.insert(named->second);
            }
        }
        for (const Entry& entry : bundle_.entries) {
            suggested_.insert(entry.link.node);
        }
    }

    Titles run(std::span<const CodeId> other_code) {
        while (follow_assignments()) {
        }
        for (const Step& step : bundle_.steps) {
            spell(step.guard);
            spell(step.operands);
        }
        for (const Variable& variable : bundle_.variables) {
            spell(variable.value);
        }
        for (const Speaker& speaker : bundle_.speakers) {
            spell(speaker.shown_name);
        }
        for (const CodeId code : other_code) {
            spell(code);
        }
        Titles titles;
        for (const auto& [instruction, spellings] : asked_) {
            titles[instruction] = nodes_spelt(spellings, instruction->a == raw(YarnOp::Link));
        }
        return titles;
    }

  private:
    using Rest = Spelling::Rest;
    static constexpr std::size_t most_spellings = 1000;
    static constexpr std::size_t longest_spelling = 200;

    /// Gives whether it learnt anything.
    bool follow_assignments() {
        bool has_grown = false;
        const auto assign = [&](VariableId id, CodeId code) {
            const Kind kind = bundle_.variables[id].type.kind;
            if (kind != Kind::String || held_[id].contains({"", Rest::Computed})) {
                return;
            }
            for (const Spelling& spelling : spell(code)) {
                has_grown |= held_[id].insert(spelling).second;
            }
            if (held_[id].size() > most_spellings) {
                held_[id] = {{"", Rest::Computed}};
            }
        };
        for (const VariableId id : bundle_.variables.ids()) {
            assign(id, bundle_.variables[id].value);
        }
        for (const Step& step : bundle_.steps) {
            if (step.action == Action::Set) {
                assign(step.variable(), step.operands);
            }
        }
        return has_grown;
    }

    static Spellings joined(const Spellings& lefts, const Spellings& rights) {
        const bool is_large = lefts.size() * rights.size() > most_spellings;
        Spellings all;
        for (const Spelling& left : lefts) {
            if (left.rest != Rest::Nothing || is_large || left.start.size() > longest_spelling) {
                all.insert({left.start, std::max(left.rest, Rest::Computed)});
                continue;
            }
            for (const Spelling& right : rights) {
                all.insert({left.start + right.start.substr(0, longest_spelling),
                            right.start.size() > longest_spelling ? Rest::Computed : right.rest});
            }
        }
        return all;
    }

    Spellings result_of(const Instruction& instruction, std::span<const Spellings> operands) const {
        if (instruction.op == Op::String) {
            return {{bundle_.strings[StringId{instruction.a}]}};
        }
        if (instruction.op == Op::Get && bundle_.variables[VariableId{instruction.a}].type.kind == Kind::String) {
            return held_[VariableId{instruction.a}];
        }
        if (instruction.op == Op::Add) {
            return joined(operands.front(), operands.back());
        }
        if (instruction.op == Op::Yarn && instruction.a == raw(YarnOp::ToText)) {
            return operands.front();
        }
        if (instruction.op == Op::Yarn && instruction.a == raw(YarnOp::Pick)) {
            Spellings all;
            for (const Spellings& one : operands.subspan(1)) {
                all.insert(one.begin(), one.end());
            }
            return all;
        }
        return {{"", instruction.op == Op::Call ? Rest::FromGame : Rest::Computed}};
    }

    Spellings spell(CodeId code) {
        std::vector<Spellings> stack;
        for (; code != none<CodeId> && bundle_.code[code].op != Op::Done; code = following(code)) {
            const Instruction& instruction = bundle_.code[code];
            if (instruction.op == Op::And || instruction.op == Op::Or) {
                stack.pop_back();
                continue;
            }
            if (instruction.op == Op::Shown) {
                continue;
            }
            if (takes_title(instruction)) {
                asked_[&instruction] = stack.back();
            }
            const std::size_t count = bundle_.inputs_of(instruction);
            Spellings result = result_of(instruction, std::span(stack).last(count));
            stack.resize(stack.size() - count);
            stack.push_back(std::move(result));
        }
        return stack.empty() ? Spellings() : std::move(stack.back());
    }

    /// A game that says where to go is taken to name an entry, or a node that the story itself names in a string.
    std::vector<NodeId> nodes_spelt(const Spellings& spellings, bool is_link) const {
        std::set<NodeId> found;
        for (const auto& [start, rest] : spellings) {
            const bool is_free_choice = is_link && rest == Rest::FromGame && start.empty();
            for (auto at = nodes_.lower_bound(start); at != nodes_.end() && at->first.starts_with(start); ++at) {
                if (is_free_choice ? suggested_.contains(at->second) || story_.are_entries_listed
                                   : rest != Rest::Nothing || at->first == start) {
                    found.insert(at->second);
                }
            }
        }
        return {found.begin(), found.end()};
    }

    const Story& story_;
    const Bundle& bundle_;
    Table<VariableId, Spellings> held_;
    std::map<std::string, NodeId> nodes_;
    std::set<NodeId> suggested_;
    std::map<const Instruction*, Spellings> asked_;
};

} // namespace

Titles find_titles(const Story& story, const std::set<VariableId>& game_variables, std::span<const CodeId> other_code) {
    return std::ranges::any_of(story.bundle.code, takes_title) ? TitleFinder(story, game_variables).run(other_code)
                                                               : Titles();
}

} // namespace plotc::verify
