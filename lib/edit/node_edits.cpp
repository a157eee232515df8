// The operations on whole nodes and files.
#include "base/unicode.hpp"
#include "edit/drafting.hpp"
#include "edit/proposal.hpp"
#include "edit/uses.hpp"
#include "edit/written_links.hpp"
#include "sema/tags.hpp"
#include "unity_assets/script_text.hpp"

#include <cmath>
#include <fmt/core.h>
#include <map>

namespace plotc::rows {
namespace {

std::string position_tag(Point at) { return fmt::format("#pos:{},{}", at.x, at.y); }

const NodeSyntax& header_of(const ScriptCards& cards, const ScriptCard& card) {
    if (cards.source(card.file).language != Language::Dialogue) {
        throw Failure(fmt::format("that can be done only to the nodes of a .dlg file, and `{}` is in {}", card.name,
                                  cards.path_of(card.file)));
    }
    const NodeSyntax& header = cards.find_file(card.file)->ast->nodes[card.syntax];
    if (header.broken) {
        throw Failure(fmt::format("`{}` has a mistake in its first line", card.name), "mend that in its text");
    }
    return header;
}

/// Takes out each tag that `is_unwanted`, with the space before it.
template <class Test> void drop_tags(const SourceFile& file, Span tags, const Test& is_unwanted, Edits& edits) {
    for (const std::string_view tag : split_tags(file.view(tags.slice()))) {
        if (is_unwanted(tag)) {
            const Slice slice = tag_slice(file, tag);
            edits.push_back(
                {{tags.file, {file.slice_of(trim_end(file.view({0, slice.begin}), is_gap)).end, slice.end}}, ""});
        }
    }
}

bool is_entry_tag(std::string_view tag) { return tag == "entry" || tag.starts_with("entry:"); }

Edit placing(const SourceFile& file, FileId id, const NodeSyntax& header, Point at) {
    const std::vector<std::string_view> tags = split_tags(file.view(header.tags));
    const auto old =
        std::find_if(tags.rbegin(), tags.rend(), [](std::string_view tag) { return tag.starts_with("pos:"); });
    return old != tags.rend() ? Edit{{id, tag_slice(file, *old)}, position_tag(at)}
                              : Edit{{id, {header.line.end, header.line.end}}, " " + position_tag(at)};
}

Edit placing(const SourceFile& file, const yarn::Script& script, const yarn::NodeSyntax& node, Point at) {
    const std::string numbers = fmt::format("{},{}", std::llround(static_cast<double>(at.x) / kYarnStretch.across),
                                            std::llround(static_cast<double>(at.y) / kYarnStretch.down));
    for (const yarn::Header& header : node.headers.of(script.headers)) {
        if (file.view(header.key) == "position") {
            const Slice rest{header.key.end, file.line_at(header.key.end).end};
            return header.value.empty() ? Edit{{script.file, rest}, ": " + numbers}
                                        : Edit{{script.file, header.value}, numbers};
        }
    }
    const std::uint32_t end = file.line_at((node.title.empty() ? node.start : node.title).begin).end;
    return {{script.file, {end, end}}, as_lines_of(file, "\nposition: " + numbers)};
}

/// Hands out names that no node of a file has, or had: saves still know a node by its former names.
class NodeNames {
  public:
    NodeNames(const ScriptCards& cards, const CardFile& file) : graphs_(cards.story.names.instances) {
        for (const ScriptCard& card : file.cards) {
            taken_.insert(card.name);
            if (card.node != none<NodeId>) {
                const std::vector<std::string>& former = cards.bundle.nodes[card.node].former_names;
                taken_.insert(former.begin(), former.end());
            }
        }
    }

    std::string take(const std::string& wanted) {
        std::string name = wanted;
        // A node with the name of a graph would catch the file's links to that graph.
        for (int number = 2; graphs_.find(name) != nullptr || !taken_.insert(name).second; ++number) {
            name = fmt::format("{}_{}", wanted, number);
        }
        return name;
    }

  private:
    const NameMap<InstanceId>& graphs_;
    std::set<std::string> taken_{"END", "RETURN"};
};

std::string name_after_port(const OpenCard& open, const Port& port) {
    std::string words;
    for (const Piece& piece :
         port.row ? open.reader.content_of(open.lines[open.statement(*port.row)]).words : Words()) {
        words += piece.is_code ? " " : piece.text;
    }
    return unity::name_from_words(words);
}

std::string copy_of(const ScriptCards& cards, const PlacedCard& placed,
                    const std::map<std::string, std::string>& new_names) {
    const OpenCard open(cards, placed.card);
    const SourceFile& file = open.lines.file;
    const NodeSyntax& header = header_of(cards, open.card);
    Edits edits{{open.span(header.name), new_names.at(placed.card)}, placing(file, open.card.file, header, placed.at)};
    const auto is_its_own = [](std::string_view tag) { return tag.starts_with("id:") || tag.starts_with("was:"); };
    drop_tags(
        file, open.span(header.tags), [&](std::string_view tag) { return is_its_own(tag) || is_entry_tag(tag); },
        edits);
    for (const Statement& statement : header.statements.of(open.lines.ast.statements)) {
        drop_tags(file, open.span(statement.tags()), is_its_own, edits);
        const Slice target = link_target_in(cards, open.card.file, statement);
        if (const auto copied = new_names.find(open.reader.setting().read_link(file.view(target)));
            copied != new_names.end()) {
            edits.push_back({open.span(target), copied->second});
        }
    }
    std::ranges::stable_sort(edits, {}, &Edit::span);
    return with_line_feeds(edited_text(file, open.card.text, edits));
}

/// A link to a graph or an instance is one to its first node.
NodeId node_named_by(const ScriptCards& cards, const Reference& use) {
    if (use.is != Symbol::Is::Instance || use.role != NameRole::Links || precedes_dot(cards.compilation, use)) {
        return use.is == Symbol::Is::Node ? NodeId{use.index} : none<NodeId>;
    }
    const GraphId graph = cards.bundle.instances[InstanceId{use.index}].graph;
    return graph == none<GraphId> || cards.bundle.graphs[graph].nodes.empty() ? none<NodeId>
                                                                              : cards.bundle.graphs[graph].nodes.first;
}

/// With the blank lines below them or, at the end of the file, above.
void cut_cards(const ScriptCards& cards, const CardFile& file, const std::set<const ScriptCard*>& gone, Edits& edits) {
    const SourceFile& source = cards.source(file.id);
    auto stop = file.cards.end();
    while (stop != file.cards.begin() && gone.contains(&*(stop - 1))) {
        --stop;
    }
    for (auto card = file.cards.begin(); card != stop; ++card) {
        if (gone.contains(&*card)) {
            edits.push_back({{file.id, {card->text.begin, (card + 1)->text.begin}}, ""});
        }
    }
    if (stop != file.cards.end()) {
        const Slice kept = stop == file.cards.begin() ? file.head : (stop - 1)->text;
        edits.push_back(
            {{file.id,
              {kept.empty() ? 0 : with_line_end(source, kept).end, static_cast<std::uint32_t>(source.text.size())}},
             ""});
    }
}

} // namespace

Drafted draft(const ScriptCards& cards, const AddFile& operation) {
    const Project& project = cards.compilation.project;
    const bool is_cutscene = operation.language == Language::Plot;
    std::string name = unity::to_place_name(operation.name, is_cutscene ? "cutscene" : "dialogue");
    const CardFile* neighbour = cards.find_file(operation.beside);
    neighbour = neighbour != nullptr || cards.files().empty() ? neighbour : &cards.files().front();
    const std::string folder = neighbour != nullptr ? parent_path(project.files[neighbour->id].path) : project.root;
    const std::string path = child_path(folder, name + (is_cutscene ? ".plot" : ".dlg"));
    const Proposal proposal{fmt::format("there cannot be a new file `{}`", name)};
    if (cards.story.names.instances.find(name) != nullptr || project.file_system->kind_of(path) != FileKind::Missing) {
        proposal.refuse("the story has one of that name", "give it another name");
    }
    require_in_project(cards.compilation, path, proposal);
    const SourceFile model = neighbour != nullptr ? cards.source(neighbour->id) : SourceFile();
    return {"Add " + name, {}, {}, 0, {{path, as_lines_of(model, is_cutscene ? "" : "== start #pos:0,0\n")}}};
}

Drafted draft(const ScriptCards& cards, const AddNode& operation) {
    const CardFile& file = writable_file(cards, operation.file);
    const SourceFile& source = cards.source(file.id);
    if (source.language != Language::Dialogue) {
        throw Failure(fmt::format("a node can be added here only to a .dlg file, and this is {}", file.path));
    }
    std::optional<OpenCard> from;
    std::string name = unity::to_place_name(operation.name, "node");
    if (operation.from) {
        from.emplace(cards, operation.from->card);
        name = operation.name.empty() ? name_after_port(*from, *operation.from) : name;
    }
    name = NodeNames(cards, file).take(name);
    Drafted added =
        drafted("Add a node", appending(source, file.id, fmt::format("== {} {}", name, position_tag(operation.at))));
    if (operation.from && from) {
        const std::string graph =
            from->card.file == file.id ? "" : cards.bundle.name_of(Setting{cards, file.id}.graph()) + ".";
        Edit link = linking(*from, *operation.from, graph + name);
        // The link may go at the very place where the node does, and must come first.
        added.lines_down += link.span == added.anchor ? count_line_ends(link.replacement) : 0;
        added.edits.insert(added.edits.begin(), std::move(link));
    }
    return added;
}

Drafted draft(const ScriptCards& cards, const PlaceNodes& operation) {
    Drafted placed{"Move " + count_of(operation.cards.size(), "node")};
    for (const auto& [key, at] : operation.cards) {
        const ScriptCard& card = writable_card(cards, key);
        const SourceFile& file = cards.source(card.file);
        const yarn::Script* script = cards.find_file(card.file)->yarn;
        placed.edits.push_back(script != nullptr ? placing(file, *script, script->nodes[card.syntax], at)
                                                 : placing(file, card.file, header_of(cards, card), at));
    }
    return placed;
}

Drafted draft(const ScriptCards& cards, const Duplicate& operation) {
    if (operation.cards.empty()) {
        return {};
    }
    const CardFile& file = *cards.find_file(writable_card(cards, operation.cards.front().card).file);
    NodeNames names(cards, file);
    std::map<std::string, std::string> new_names;
    for (const PlacedCard& placed : operation.cards) {
        const ScriptCard& card = writable_card(cards, placed.card);
        if (card.file != file.id || !new_names.emplace(card.key, names.take(card.name + "_copy")).second) {
            throw Failure("nodes can be duplicated only once each, and in one file at a time");
        }
    }
    std::string copies;
    for (const PlacedCard& placed : operation.cards) {
        copies += (copies.empty() ? "" : "\n\n") + copy_of(cards, placed, new_names);
    }
    return drafted("Duplicate " + count_of(operation.cards.size(), "node"),
                   appending(cards.source(file.id), file.id, copies));
}

Drafted draft(const ScriptCards& cards, const DeleteNodes& operation) {
    std::set<const ScriptCard*> gone;
    std::set<FileId> files;
    for (const std::string& key : operation.cards) {
        const ScriptCard& card = writable_card(cards, key);
        if (cards.source(card.file).language != Language::Dialogue) {
            throw Failure("only the nodes of a .dlg file can be deleted here");
        }
        gone.insert(&card);
        files.insert(card.file);
    }
    Drafted deleted{"Delete " + count_of(gone.size(), "node")};
    std::ranges::for_each(files, [&](FileId file) { cut_cards(cards, *cards.find_file(file), gone, deleted.edits); });

    std::map<const ScriptCard*, std::set<NodeLines::Index>> links;
    std::vector<Reference> uses = references_outside_scripts(cards.compilation);
    uses.insert(uses.end(), cards.story.references.begin(), cards.story.references.end());
    for (const Reference& use : uses) {
        const NodeId node = node_named_by(cards, use);
        const ScriptCard* user = cards.card_at(use.span);
        if (node == none<NodeId> || !gone.contains(cards.card_of(node)) || gone.contains(user) ||
            (use.is != Symbol::Is::Node && user == nullptr)) {
            continue;
        }
        const CardFile* file = user != nullptr && !cards.compilation.project.files[user->file].is_generated
                                   ? cards.find_file(user->file)
                                   : nullptr;
        const std::optional<NodeLines::Index> index =
            file == nullptr || file->yarn != nullptr
                ? std::nullopt
                : NodeLines(cards.source(file->id), *file->ast, user->syntax)
                      .statement_on(cards.source(file->id).line_at(use.span.begin));
        const Slice target = index ? link_target_in(cards, file->id, file->ast->statements[*index]) : Slice();
        if (index && target.begin <= use.span.begin && use.span.end <= target.end) {
            links[user].insert(*index);
        } else {
            deleted.notes.push_back({use.span, fmt::format("`{}` is also named here, which is left for you to change.",
                                                           cards.bundle.nodes[node].name)});
        }
    }
    for (const auto& [user, statements] : links) {
        append(deleted.edits, unlinking(OpenCard(cards, user->key), statements));
    }
    return deleted;
}

Drafted draft(const ScriptCards& cards, const SetEntry& operation) {
    const ScriptCard& card = writable_card(cards, operation.card);
    const NodeSyntax& header = header_of(cards, card);
    const SourceFile& file = cards.source(card.file);
    Drafted changed{"Change where the story starts"};
    if (!operation.is_entry) {
        drop_tags(file, {card.file, header.tags}, is_entry_tag, changed.edits);
    } else if (std::ranges::none_of(split_tags(file.view(header.tags)), is_entry_tag)) {
        changed.edits.push_back({{card.file, {header.line.end, header.line.end}}, " #entry"});
    }
    return changed;
}

} // namespace plotc::rows
