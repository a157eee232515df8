#include "edit/new_name.hpp"

#include "base/unicode.hpp"
#include "edit/uses.hpp"

#include <fmt/core.h>

namespace plotc {
namespace {

/// What is wrong with its spelling; empty if nothing is.
std::string_view flaw_in_name(const Compilation& compilation, Symbol symbol, std::string_view name) {
    const Bundle& bundle = compilation.story.bundle;
    const auto consists_of = [&](bool (*is_part)(char32_t)) {
        return !name.empty() && take_while(name, is_part) == name;
    };
    const auto is_hyphenated = [](char32_t c) { return is_name_part(c) || c == '-'; };
    const char32_t first = first_point(name).value;
    if (symbol.is == Symbol::Is::Speaker) {
        const auto is_allowed = [](char32_t c) {
            return c >= ' ' && c != 0x7F && std::u32string_view(U":：{}\\\"").find(c) == std::u32string_view::npos;
        };
        return consists_of(is_allowed) && printable(name) == name
                   ? ""
                   : "a speaker's name is one line, with no colon, brace, backslash or straight quote";
    }
    const bool is_title = symbol.is == Symbol::Is::Node && bundle.is_in_yarn(NodeId{symbol.index});
    const bool is_yarn_command = symbol.is == Symbol::Is::Command && symbol.index >= bundle.commands.size();
    if ((symbol.is == Symbol::Is::Node && !is_title) || symbol.is == Symbol::Is::Instance || is_yarn_command) {
        return consists_of(is_hyphenated) && first != '-' ? ""
                                                          : "this name is one word of letters, digits, `_` and `-`";
    }
    return consists_of(is_name_part) && is_name_start(first)
               ? ""
               : "this name is one word of letters, digits and `_`, and does not start with a digit";
}

class NameGuard {
  public:
    NameGuard(const Compilation& compilation, Symbol own, const std::string& name, const Proposal& proposal)
        : compilation_(compilation), bundle_(compilation.story.bundle), own_(own), name_(name), proposal_(proposal) {}

    void check() const {
        using Is = Symbol::Is;
        switch (own_.is) {
        case Is::Node: check_nodes(bundle_.nodes[NodeId{own_.index}].graph); break;
        case Is::Instance: check_rows(Is::Instance, bundle_.instances); break;
        case Is::Variable:
        case Is::Function: check_values(); break;
        case Is::Case: check_cases(); break;
        case Is::Parameter: check_parameters(); break;
        case Is::Enum:
        case Is::Assets:
            check_all(Is::Enum);
            check_all(Is::Assets);
            break;
        case Is::Actor:
        case Is::Command: check_with_undeclared(); break;
        case Is::Speaker:
        case Is::Animator:
        case Is::Id: check_all(own_.is);
        }
    }

    void check_nodes(GraphId graph) const {
        for (const NodeId id : bundle_.nodes.ids()) {
            const Node& node = bundle_.nodes[id];
            if (node.graph == graph) {
                check_one({Symbol::Is::Node, raw(id)}, node.name, node.former_names);
            }
            if (graph != none<GraphId> &&
                std::ranges::count(node.former_names, fmt::format("{}.{}", bundle_.name_of(graph), name_)) > 0) {
                check_one({Symbol::Is::Node, raw(id)}, "", {name_});
            }
        }
    }

  private:
    void check_one(Symbol other, std::string_view name, const std::vector<std::string>& former_names = {}) const {
        if (other == own_ || (name != name_ && std::ranges::count(former_names, name_) == 0)) {
            return;
        }
        const std::vector<Reference> uses = uses_of(compilation_, other);
        const auto declaration = std::ranges::find(uses, NameRole::Declares, &Reference::role);
        const std::string place =
            uses.empty() ? ""
                         : " at " + spell_place(compilation_.project,
                                                declaration != uses.end() ? declaration->span : uses.front().span);
        const std::string holder = fmt::format("the {} `{}`{}", kind_in_words(compilation_, other),
                                               full_symbol_name(compilation_, other), place);
        if (name == name_) {
            proposal_.refuse("the name is taken by " + holder,
                             proposal_.relocation ? "rename one of them first" : "choose another name");
        }
        proposal_.refuse(fmt::format("the name is taken, as old saves know {} by it", holder),
                         "choose another name or, if no player has such a save, delete that `#was:`");
    }

    void check_all(Symbol::Is is) const {
        for (std::uint32_t i = 0; i < compilation_.story.declarations.at(raw(is)).size(); ++i) {
            check_one({is, i}, compilation_.story.name_of({is, i}));
        }
    }

    template <class Id, class Row> void check_rows(Symbol::Is is, const Table<Id, Row>& rows) const {
        for (const Id id : rows.ids()) {
            check_one({is, raw(id)}, rows[id].name, rows[id].former_names);
        }
    }

    void check_with_undeclared() const {
        check_all(own_.is);
        const UndeclaredNames names = undeclared_names(compilation_);
        const bool is_actor = own_.is == Symbol::Is::Actor;
        if (const auto index = (is_actor ? names.actors : names.commands).find(name_)) {
            const std::size_t first = is_actor ? bundle_.actors.size() : bundle_.commands.size();
            check_one({own_.is, static_cast<std::uint32_t>(first + *index)}, name_);
        }
    }

    /// Functions and variables share their names, but the locals of two graphs do not.
    void check_values() const {
        const bool is_variable = own_.is == Symbol::Is::Variable;
        const GraphId graph = is_variable ? bundle_.variables[VariableId{own_.index}].graph : none<GraphId>;
        for (const VariableId id : bundle_.variables.ids()) {
            const Variable& other = bundle_.variables[id];
            if (other.graph == graph && is_variable) {
                check_one({Symbol::Is::Variable, raw(id)}, other.name, other.former_names);
            } else if (graph == none<GraphId> || other.graph == none<GraphId>) {
                check_one({Symbol::Is::Variable, raw(id)}, other.name);
            }
        }
        check_all(Symbol::Is::Function);
    }

    void check_cases() const {
        const EnumId type = enum_of_case(compilation_.story, own_.index);
        std::uint32_t index = compilation_.story.first_cases[type];
        for (const EnumCase& each : bundle_.enums[type].cases) {
            check_one({Symbol::Is::Case, index++}, each.name, each.former_names);
        }
    }

    void check_parameters() const {
        // A list starts again wherever a position is 0.
        const std::uint32_t first = own_.index - bundle_.parameters[ParameterId{own_.index}].position;
        for (ParameterId id{first};
             bundle_.parameters.contains(id) && bundle_.parameters[id].position == raw(id) - first;
             id = following(id)) {
            check_one({Symbol::Is::Parameter, raw(id)}, bundle_.parameters[id].name,
                      bundle_.parameters[id].former_names);
        }
    }

    const Compilation& compilation_;
    const Bundle& bundle_;
    Symbol own_;
    const std::string& name_;
    const Proposal& proposal_;
};

} // namespace

std::string read_new_name(const Compilation& compilation, Symbol symbol, std::string_view typed) {
    std::string name = normal_name(trim(typed));
    if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) {
        name = normal_name(trim(std::string_view(name).substr(1, name.size() - 2)));
    }
    if (symbol.is == Symbol::Is::Variable && name.starts_with('$')) {
        return name.substr(1);
    }
    const std::string full = full_symbol_name(compilation, symbol);
    const std::string owner = "." + full.substr(0, full.size() - symbol_name(compilation, symbol).size());
    const std::size_t last = name.rfind('.') + 1;
    return owner.ends_with("." + name.substr(0, last)) ? name.substr(last) : name;
}

void require_free_name(const Compilation& compilation, const Renaming& renaming, const Proposal& proposal) {
    if (renaming.new_name == renaming.old_name) {
        proposal.refuse("that is its name already", "");
    }
    if (const std::string_view flaw = flaw_in_name(compilation, renaming.symbol, renaming.new_name); !flaw.empty()) {
        proposal.refuse("that cannot be read as a name", std::string(flaw));
    }
    NameGuard(compilation, renaming.symbol, renaming.new_name, proposal).check();
}

void require_free_node_name(const Compilation& compilation, NodeId node, GraphId graph, const std::string& name,
                            const Proposal& proposal) {
    NameGuard(compilation, {Symbol::Is::Node, raw(node)}, name, proposal).check_nodes(graph);
}

bool is_plain_speaker_name(std::string_view name) {
    return take_while(name, [](char32_t c) { return is_speaker_part(c) || c == ' '; }) == name;
}

} // namespace plotc
