// Gives each node its id and each node group its hub, so that links can be resolved in any order.
#include "base/unicode.hpp"
#include "yarn/program.hpp"

#include <fmt/core.h>

namespace plotc::yarn {
namespace {

class NodeDeclarer {
  public:
    explicit NodeDeclarer(Program& program) : program_(program), story_(program.story), bundle_(program.bundle) {}

    void run() {
        program_.graph = story_.names.graphs.add({program_.units.front().script.file});
        story_.names.instances.add(yarn_graph_name, InstanceId{raw(program_.graph)});
        bundle_.instances.add({std::string(yarn_graph_name), program_.graph});
        program_.analysis.instances.add({});
        program_.analysis.add_declaration(Symbol::Is::Instance, {});
        bundle_.graphs.add({{bundle_.nodes.next_id(), bundle_.nodes.next_id()}});
        for (const Unit& unit : program_.units) {
            for (const NodeSyntax& syntax : unit.script.nodes) {
                // The one node of an old project file only holds its declarations.
                if (!unit.file.path.ends_with(".yarnproject")) {
                    declare(unit, syntax);
                }
            }
        }
    }

  private:
    NameMap<NodeId>& titles() { return story_.names.graphs[program_.graph].nodes; }

    NodeId add(std::string name, const Unit& unit, const NodeSyntax& syntax, bool is_faulty) {
        program_.nodes.push_back({&unit, &syntax});
        program_.nodes.back().id_key = name;
        const NodeId id = bundle_.nodes.add({std::move(name), program_.graph});
        bundle_.graphs[program_.graph].nodes.stop = following(id);
        story_.nodes.add({.is_faulty = is_faulty || syntax.broken});
        program_.analysis.add_declaration(Symbol::Is::Node,
                                          unit.span(syntax.title.empty() ? syntax.start : syntax.title), {});
        return id;
    }

    /// Other headers reach the game as `key:value` tags, but for those that only an editor reads.
    void read_headers(NodeId id, const Unit& unit, const NodeSyntax& syntax) {
        std::vector<std::string>& tags = bundle_.nodes[id].tags;
        for (const Header& header : syntax.headers.of(unit.script.headers)) {
            const std::string_view key = unit.view(header.key);
            std::string_view value = unit.view(header.value);
            if (key == "position") {
                story_.nodes[id].position = value;
            } else if (key == "tags") {
                for (; !value.empty(); value = trim(value.substr(tags.back().size()))) {
                    tags.emplace_back(take_while(value, [](char32_t c) { return !is_blank(c); }));
                }
            } else if (key != "colorID" && key != "color" && key != "group" && key != "subtitle") {
                tags.push_back(fmt::format("{}:{}", key, value));
            }
            if (key == "tracking" && value == "never") {
                untrack(id);
                untrack(program_[id].hub);
            }
        }
    }

    void untrack(NodeId id) {
        if (id != none<NodeId> && !std::exchange(program_[id].is_untracked, true) && !program_[id].members.empty()) {
            bundle_.nodes[id].tags.emplace_back(untracked_tag);
        }
    }

    void report_twin(const Unit& unit, const NodeSyntax& syntax, NodeId first) {
        const std::string_view title = unit.view(syntax.title);
        const bool is_mixed = syntax.whens.empty() != program_[first].members.empty();
        program_
            .report(Rule::DuplicateName, unit.span(syntax.title),
                    is_mixed ? fmt::format("some nodes titled `{}` have a `when:` header, and some have none", title)
                             : fmt::format("there is already a node titled `{}`", title))
            .with_note(story_.declared_at(first), "the first one is here")
            .with_help(is_mixed ? "give each a `when:`, such as `when: always`, or rename one"
                                : "rename or remove one; for Yarn to pick between them, give each a `when:` header");
    }

    void declare(const Unit& unit, const NodeSyntax& syntax) {
        const std::string title = normal_name(unit.view(syntax.title));
        const NodeId* known = titles().add(title, bundle_.nodes.next_id());
        const NodeId first = known != nullptr ? *known : add(title, unit, syntax, false);
        if (!syntax.title.empty()) { // Each member of a group declares the group's title.
            program_.analysis.refer(Symbol::Is::Node, first, unit.span(syntax.title), NameRole::Declares);
        }
        if (!syntax.whens.empty() && (known == nullptr || !program_[first].members.empty())) {
            declare_member(first, unit, syntax);
        } else if (known == nullptr) {
            read_headers(first, unit, syntax);
        } else {
            if (!syntax.broken && !story_.nodes[first].is_faulty) {
                report_twin(unit, syntax, first);
                story_.nodes[first].is_faulty = syntax.whens.empty() != program_[first].members.empty();
            }
            add(title, unit, syntax, true);
        }
    }

    void declare_member(NodeId hub, const Unit& unit, const NodeSyntax& syntax) {
        const std::span<const Header> headers = syntax.headers.of(unit.script.headers);
        const auto subtitle = std::ranges::find_if(
            headers, [&](const Header& row) { return unit.view(row.key) == "subtitle" && !row.value.empty(); });
        const std::string title = bundle_.nodes[hub].name;
        const std::string name = subtitle != headers.end()
                                     ? title + "." + normal_name(unit.view(subtitle->value))
                                     : fmt::format("{}#{}", title, program_[hub].members.size() + 1);
        const NodeId* first = titles().add(name, bundle_.nodes.next_id());
        if (first != nullptr && subtitle != headers.end()) {
            program_
                .report(
                    Rule::DuplicateName, unit.span(subtitle->value),
                    fmt::format("`{}` already has a node with the subtitle `{}`", title, unit.view(subtitle->value)))
                .with_note(story_.declared_at(*first), "the first one is here")
                .with_help("give each its own subtitle");
        }
        const NodeId id = add(name, unit, syntax, first != nullptr);
        program_[hub].members.push_back(id);
        program_[id].hub = hub;
        story_.nodes[id].is_in_group = true;
        read_headers(id, unit, syntax);
        if (subtitle == headers.end()) {
            program_[id].id_key = key_of_member(title, unit, syntax);
        }
    }

    /// Its conditions and its first line, so that adding or moving other members changes no id.
    std::string key_of_member(const std::string& title, const Unit& unit, const NodeSyntax& syntax) {
        std::string key = title;
        for (const When& when : syntax.whens.of(unit.script.whens)) {
            key.append("\n").append(unit.view(when.text));
        }
        const std::span<const Statement> statements = syntax.statements.of(unit.script.statements);
        if (const auto line = std::ranges::find_if(statements, &Statement::is_prose); line != statements.end()) {
            key.append("\n").append(unit.view(line->text));
        }
        return fmt::format("{}\n{}", key, member_keys_[key]++);
    }

    Program& program_;
    Story& story_;
    Bundle& bundle_;
    std::map<std::string, std::uint32_t> member_keys_;
};

} // namespace

void declare_nodes(Program& program) { NodeDeclarer(program).run(); }

} // namespace plotc::yarn
