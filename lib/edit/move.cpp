#include "edit/move.hpp"

#include "base/unicode.hpp"
#include "edit/former_names.hpp"
#include "edit/new_name.hpp"
#include "edit/uses.hpp"
#include "edit/written_links.hpp"

#include <fmt/core.h>
#include <map>

namespace plotc {
namespace {

bool is_blank_line(const SourceFile& file, Slice line) { return trim(file.view(line)).empty(); }

/// The line above the one that starts at `begin`, which is not the first.
Slice line_above(const SourceFile& file, std::uint32_t begin) {
    return file.line_at(begin - (file.view({0, begin}).ends_with("\r\n") ? 2 : 1));
}

/// The comments straight above a node are about it, but for one that is about the whole file.
std::uint32_t start_with_comments(const SourceFile& file, std::uint32_t header) {
    std::uint32_t begin = file.line_at(header).begin;
    while (begin > 0) {
        const Slice above = line_above(file, begin);
        if (!file.view(above).starts_with("//") ||
            file.view(above).find("plotc: allow-file") != std::string_view::npos) {
            break;
        }
        begin = above.begin;
    }
    return begin;
}

std::uint32_t before_blank_lines(const SourceFile& file, std::uint32_t end) {
    while (end > 0 && file.line_at(end).begin == end && is_blank_line(file, line_above(file, end))) {
        end = line_above(file, end).begin;
    }
    return end;
}

/// `starts` are those of all the nodes of its file, in order.
void find_extent(const SourceFile& file, std::span<const std::uint32_t> starts, std::uint32_t within,
                 Relocation& relocation) {
    const auto next = std::ranges::upper_bound(starts, within);
    const std::uint32_t begin = start_with_comments(file, *(next - 1));
    const bool is_last = next == starts.end();
    const std::uint32_t end = is_last ? static_cast<std::uint32_t>(file.text.size()) : start_with_comments(file, *next);
    relocation.text = {begin, before_blank_lines(file, end)};
    // The blank lines below it go too, or those above it if it is the last.
    relocation.cut.begin = is_last ? before_blank_lines(file, begin) : begin;
    relocation.cut.end = end;
}

class NodeMover {
  public:
    NodeMover(const Compilation& compilation, NodeId id, const std::string& path, SaveLosses losses)
        : compilation_(compilation), project_(compilation.project), story_(compilation.story), bundle_(story_.bundle),
          id_(id), node_(bundle_.nodes[id]), home_(story_.declared_at(id)),
          shown_(project_.file_system->shown_path(path)),
          proposal_{fmt::format("`{}` cannot be moved to {}",
                                full_symbol_name(compilation, {Symbol::Is::Node, raw(id)}), shown_),
                    losses},
          relocation_{id, home_, {}, project_.files.next_id(), path} {}

    Proposal propose() {
        proposal_.relocation = relocation_;
        refuse_unfit_node();
        find_destination();
        cut_out();
        proposal_.relocation = relocation_;
        if (!bundle_.is_in_yarn(id_)) {
            require_free_node_name(compilation_, id_, graph_, node_.name, proposal_);
            refuse_leaving_instances();
            mend_links();
            record_former_home(compilation_, id_, graph_name_, proposal_);
            note_game();
        }
        return std::move(proposal_);
    }

  private:
    const SourceFile& source() const { return project_.sources[home_.file]; }
    const std::string& old_graph_name() const { return bundle_.name_of(node_.graph); }
    bool is_root() const { return bundle_.graphs[node_.graph].nodes.first == id_; }
    bool moves(Span span) const { return overlap(span, {home_.file, relocation_.text}); }

    void refuse_unfit_node() const {
        if (const std::vector<const Finding*> errors = errors_in_scripts(compilation_); !errors.empty()) {
            proposal_.refuse(fmt::format("{} has an error: {}", spell_place(project_, errors.front()->diagnostic.span),
                                         errors.front()->diagnostic.message),
                             "mend the story's errors first, since they can hide links");
        }
        if (source().language == Language::Plot) {
            proposal_.refuse("a .plot is all one node", "move the file itself; its folder makes no difference");
        }
        const auto declares_it = [&](const Reference& each) {
            return each.role == NameRole::Declares && each.symbol() == Symbol{Symbol::Is::Node, raw(id_)};
        };
        if (story_.nodes[id_].is_in_group || std::ranges::count_if(story_.references, declares_it) > 1) {
            proposal_.refuse("it is a group of nodes that share a title, and their order counts",
                             "cut and paste them; in Yarn no link names a file");
        }
    }

    void find_destination() {
        const FileSystem& files = *project_.file_system;
        const std::string real = files.stored_path(files.real_path(relocation_.path));
        for (const FileId id : project_.files.ids()) {
            if (project_.files[id].language != Language::Other && files.real_path(project_.files[id].path) == real) {
                relocation_.to = id;
            }
        }
        const bool is_new = !project_.files.contains(relocation_.to);
        const std::optional<Language> language =
            is_new ? language_of(relocation_.path) : project_.sources[relocation_.to].language;
        if (language != source().language) {
            const std::string_view ending = source().language == Language::Yarn ? ".yarn" : ".dlg";
            proposal_.refuse(fmt::format("only a {} file can hold it", ending),
                             fmt::format("name a file that ends in {}; it need not exist yet", ending));
        }
        if (relocation_.to == home_.file) {
            proposal_.refuse("it is there already", "");
        }
        if (is_new && files.kind_of(relocation_.path) != FileKind::Missing) {
            proposal_.refuse("that file is not a part of the project",
                             "name a PATH that holds both files, and see `sources` and `exclude` in plotc.toml");
        }
        if (is_new) {
            require_in_project(compilation_, relocation_.path, proposal_);
        }
        graph_ = is_new ? none<GraphId> : story_.names.graph_of_file[relocation_.to];
        graph_name_ = graph_ != none<GraphId> ? bundle_.name_of(graph_) : graph_name_of(relocation_.path);
        const auto has_name = [&](const Instance& each) {
            return each.name == graph_name_ || std::ranges::count(each.former_names, graph_name_) > 0;
        };
        if (language == Language::Dialogue && graph_ == none<GraphId> &&
            std::ranges::any_of(bundle_.instances, has_name)) {
            proposal_.refuse(fmt::format("its graph would be named `{}`, and that name is taken", graph_name_),
                             "a graph is named after its file, whatever the folder; choose another name");
        }
    }

    void cut_out() {
        std::vector<std::uint32_t> starts;
        if (bundle_.is_in_yarn(id_)) {
            const auto script = std::ranges::find(compilation_.yarn_scripts, home_.file, &yarn::Script::file);
            std::ranges::for_each(script->nodes,
                                  [&](const yarn::NodeSyntax& each) { starts.push_back(each.start.begin); });
        } else {
            for (const NodeId each : bundle_.graphs[node_.graph].nodes) {
                starts.push_back(story_.declared_at(each).begin);
            }
        }
        find_extent(source(), starts, home_.begin, relocation_);
        if (bundle_.graphs[node_.graph].nodes.size() == 1 || starts.size() == 1) {
            proposal_.notes.push_back({{home_.file, {}}, "This file has no node left."});
        }
    }

    bool is_named_in_destination() const {
        return std::ranges::any_of(story_.references, [&](const Reference& use) {
            return use.span.file == relocation_.to && use.symbol() == Symbol{Symbol::Is::Node, raw(id_)};
        });
    }

    /// Each instance has its own visits, `[once]`s and values, and keeps them only within its graph.
    void refuse_leaving_instances() const {
        for (const InstanceId id :
             IdRange<InstanceId>{make_id<InstanceId>(bundle_.graphs.size()), bundle_.instances.next_id()}) {
            if (const Instance& instance = bundle_.instances[id];
                instance.graph == node_.graph || (instance.graph == graph_ && is_named_in_destination())) {
                proposal_.refuse(fmt::format("`{}` is an instance of `{}`, and would play differently", instance.name,
                                             bundle_.name_of(instance.graph)),
                                 "move nodes only between graphs that have no instances");
            }
        }
        for (const Reference& use : story_.references) {
            if (use.is == Symbol::Is::Variable && moves(use.span) &&
                bundle_.variables[VariableId{use.index}].graph == node_.graph) {
                proposal_.refuse(fmt::format("{} uses `{}`, which belongs to `{}`", spell_place(project_, use.span),
                                             story_.name_of(use.symbol()), old_graph_name()),
                                 "to share it between files, declare it with `var`");
            }
        }
        const std::vector<std::string>& own = story_.names.graphs[node_.graph].variables.names();
        if (!own.empty() && proposal_.losses == SaveLosses::AreRefused) {
            proposal_.refuse(fmt::format("`{}` has {} of its own, so a game may keep several copies of it, and old "
                                         "saves cannot follow a node out of those",
                                         old_graph_name(), list_names(own)),
                             std::string(help_for_lost_saves));
        }
    }

    /// Whether a name with no graph before it is looked up among the nodes of the file that the node goes to.
    bool lands_in_destination(Span span) const { return moves(span) || span.file == relocation_.to; }

    bool is_node_of_destination(const std::string& name) const {
        return name == node_.name ||
               (graph_ != none<GraphId> && story_.names.graphs[graph_].nodes.find(name) != nullptr);
    }

    /// `node` is in the destination once the move is made. A value that is a link would take the place of a bare name.
    std::string spell_link(const Node& node, Span where) const {
        const bool is_hidden = std::ranges::count(bundle_.parameters, node.name, &OwnParameter::name) > 0 ||
                               std::ranges::count(bundle_.variables, node.name, &Variable::name) > 0;
        return lands_in_destination(where) && !is_hidden ? node.name : fmt::format("{}.{}", graph_name_, node.name);
    }

    void mend_node_use(const Reference& use, const std::map<Span, Reference>& owners) {
        const NodeId target{use.index};
        const Node& node = bundle_.nodes[target];
        if (follows_dot(compilation_, use) && (target == id_ || (moves(use.span) && node.graph == graph_))) {
            const Reference& owner = std::prev(owners.lower_bound(use.span))->second;
            if (owner.index == raw(node.graph)) {
                proposal_.edits.push_back(
                    {{use.span.file, {owner.span.begin, use.span.end}}, spell_link(node, use.span)});
            }
            return;
        }
        if (!is_bare_node(compilation_, use)) {
            return;
        }
        if (project_.files[use.span.file].is_test) {
            // A name that only one node has needs no graph there. Any other is read in the graph that was started.
            const bool is_only = std::ranges::count(bundle_.nodes, node.name, &Node::name) == 1 &&
                                 node.name != graph_name_ && story_.names.instances.find(node.name) == nullptr;
            if (!is_only && (node.graph == node_.graph || node.graph == graph_ || node.name == graph_name_)) {
                const std::string& graph = target == id_ ? graph_name_ : bundle_.name_of(node.graph);
                proposal_.edits.push_back({use.span, fmt::format("{}.{}", graph, node.name)});
            }
        } else if (target == id_ && !moves(use.span)) {
            proposal_.edits.push_back({use.span, spell_link(node_, use.span)});
        } else if (target != id_ && moves(use.span)) {
            proposal_.edits.push_back({use.span, fmt::format("{}.{}", bundle_.name_of(node.graph), node.name)});
        }
    }

    /// A graph's name alone leads to its first node, unless a node of the file has that name.
    void mend_root_link(const Reference& use) {
        const Instance& instance = bundle_.instances[InstanceId{use.index}];
        const IdRange<NodeId> nodes = bundle_.graphs[instance.graph].nodes;
        if (nodes.first == id_ && !nodes.empty()) {
            proposal_.edits.push_back({use.span, spell_link(node_, use.span)});
        } else if (lands_in_destination(use.span) && is_node_of_destination(instance.name) && !nodes.empty()) {
            proposal_.edits.push_back({use.span, fmt::format("{}.{}", instance.name, bundle_.nodes[nodes.first].name)});
        }
    }

    bool is_base_of_instance(Span span) const {
        const auto ast = std::ranges::lower_bound(compilation_.asts, span.file, {}, &Ast::file);
        return ast != compilation_.asts.end() && ast->file == span.file &&
               std::ranges::count(ast->declarations, span.slice(), &Declaration::target) > 0;
    }

    void mend_links() {
        std::map<Span, Reference> nodes;
        std::map<Span, Reference> graphs;
        const auto add = [&](const Reference& use) {
            if (use.role != NameRole::Declares && (use.is == Symbol::Is::Node || use.is == Symbol::Is::Instance)) {
                (use.is == Symbol::Is::Node ? nodes : graphs).emplace(use.span, use);
            }
        };
        std::ranges::for_each(story_.references, add);
        std::ranges::for_each(references_outside_scripts(compilation_), add);
        for (const auto& [span, use] : nodes) {
            mend_node_use(use, graphs);
        }
        for (const auto& [span, use] : graphs) {
            if (!precedes_dot(compilation_, use) && !is_base_of_instance(span)) {
                mend_root_link(use);
            }
        }
    }

    void note_game() {
        const auto starts_here = [&](const Entry& entry) { return entry.link.node == id_; };
        if (is_root() || std::ranges::any_of(bundle_.entries, starts_here)) {
            proposal_.notes.push_back(
                {{},
                 fmt::format("If the game's code starts `{}`, change that to `{}.{}`.",
                             bundle_.spell(Link{none<InstanceId>, id_}), graph_name_, node_.name)});
        }
    }

    const Compilation& compilation_;
    const Project& project_;
    const Story& story_;
    const Bundle& bundle_;
    NodeId id_;
    const Node& node_;
    Span home_;
    std::string shown_;
    Proposal proposal_;
    Relocation relocation_;
    GraphId graph_ = none<GraphId>; ///< Of the destination, if it has one yet.
    std::string graph_name_;
};

} // namespace

StoryChange move_node(const Compilation& compilation, NodeId node, const std::string& path, SaveLosses losses) {
    return prove_proposal(compilation, NodeMover(compilation, node, path, losses).propose());
}

} // namespace plotc
