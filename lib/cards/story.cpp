#include "cards/story.hpp"

#include "base/hash.hpp"
#include "base/unicode.hpp"
#include "cards/card_rows.hpp"
#include "cards/cutscene.hpp"
#include "cards/names.hpp"
#include "draw/story_map.hpp"
#include "ide/tokens.hpp"
#include "project/assets.hpp"
#include "sema/literals.hpp"
#include "system/parallel.hpp"

#include <fmt/core.h>

namespace plotc::cards {
namespace {

using rows::CardFile;
using rows::ScriptCard;

/// A way out of a card, before it is known which row it leaves.
struct Exit {
    std::uint32_t offset = 0;
    std::string_view kind;
    std::string_view to;
    std::string name;
    std::string borrowed;
};

std::uint32_t utf16_units(std::string_view text) {
    std::uint32_t units = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool is_dropped = is_continuation_byte(text[at]) || (text[at] == '\n' && at > 0 && text[at - 1] == '\r');
        units += is_dropped ? 0U : (static_cast<unsigned char>(text[at]) >= 0xF0 ? 2U : 1U);
    }
    return units;
}

void write_tokens(JsonWriter& json, const SourceFile& file, Slice text, std::span<const ide::Token> tokens) {
    json.begin_array();
    auto token =
        std::ranges::lower_bound(tokens, text.begin, {}, [](const ide::Token& one) { return one.slice.begin; });
    for (std::uint32_t last = text.begin; token != tokens.end() && token->slice.end <= text.end;
         last = (token++)->slice.begin) {
        json.number(utf16_units(file.view({last, token->slice.begin})))
            .number(utf16_units(file.view(token->slice)))
            .number(raw(token->kind));
    }
    json.end();
}

void write_position(JsonWriter& json, std::string_view written, rows::Stretch stretch) {
    constexpr float kFarthest = 1e7;
    const std::size_t comma = std::min(written.find(','), written.size());
    const std::optional<Value> x = read_number(trim(written.substr(0, comma)), Kind::Float).value;
    const std::optional<Value> y =
        read_number(trim(written.substr(std::min(comma + 1, written.size()))), Kind::Float).value;
    if (x && y) {
        json.key("position")
            .begin_object()
            .key("x")
            .literal(to_text(std::clamp(as<float>(*x), -kFarthest, kFarthest) * stretch.across))
            .key("y")
            .literal(to_text(std::clamp(as<float>(*y), -kFarthest, kFarthest) * stretch.down))
            .end();
    }
}

class StoryWriter {
  public:
    StoryWriter(const Compilation& compilation, const StoryOptions& options)
        : compilation_(compilation), options_(options), places_(compilation), cards_(places_.cards()),
          findings_(attached_findings(compilation, options.proofs)),
          map_(compilation.story, compilation.project.sources, findings_, StoryMap::Labels::None) {}

    std::string write() {
        JsonWriter json;
        write_vocabulary(json.begin_object().key("names").begin_object(), cards_);
        vocabulary_ = hash_text(0, json.text());
        write_actors(json, cards_);
        write_templates(json, places_);
        json.end().key("title").string(options_.title).key("colours");
        json.strings(std::vector<std::string>(ide::token_kind_names.begin(), ide::token_kind_names.end()));
        write_problems(json.key("problems"));

        std::vector<std::string> written(cards_.files().size());
        parallel_for(written.size(), [&](std::size_t i) { written[i] = cards_json(cards_.files()[i]); });
        json.key("files").begin_array();
        for (std::size_t i = 0; i < written.size(); ++i) {
            if (!written[i].empty()) {
                write_file(json, cards_.files()[i], std::exchange(written[i], {}));
            }
        }
        return std::move(json.end().end().text());
    }

  private:
    static std::vector<Finding> attached_findings(const Compilation& compilation, std::span<const Proof> proofs) {
        std::vector<Finding> findings = compilation.findings;
        std::ranges::transform(proofs, std::back_inserter(findings), &Proof::finding);
        if (!compilation.project.assets.empty()) {
            attach_to_scripts(compilation.project, compilation.story, findings);
        }
        return findings;
    }

    bool is_shown(const ScriptCard& card) const {
        return options_.whole_nodes == nullptr || card.node == none<NodeId> || (*options_.whole_nodes)[card.node];
    }

    void write_problems(JsonWriter& json) {
        json.begin_array();
        for (std::size_t id = 0; id < findings_.size(); ++id) {
            const Finding& finding = findings_[id];
            const Diagnostic& diagnostic = finding.diagnostic;
            const Span span = diagnostic.span;
            const std::uint32_t end = std::min(span.end, cards_.source(span.file).line_at(span.begin).end);
            places_.begin(json, span).key("id").number(static_cast<std::int64_t>(id)).key("columns").begin_array();
            json.number(places_.position_of(span.file, span.begin).column)
                .number(places_.position_of(span.file, end).column)
                .end();
            json.key("severity").string(name_of(finding.severity)).key("rule").string(info_of(diagnostic.rule).name);
            json.key("message").string(printable(diagnostic.message)).key("help").string(printable(diagnostic.help));
            if (const std::size_t own = compilation_.findings.size();
                id >= own && !options_.proofs[id - own].witness.empty()) {
                json.key("witness").string(options_.proofs[id - own].witness);
            }
            json.end();
        }
        json.end();
    }

    /// A link to a Yarn node group leads to each of its members.
    std::vector<NodeId> members_of(NodeId target) const {
        std::vector<NodeId> members;
        for (const Way& way : map_.ways_from(target)) {
            if (way.leads_to_node() && cards_.story.nodes[way.to].is_in_group &&
                !cards_.story.nodes[target].is_in_group) {
                members.push_back(way.to);
            }
        }
        return members.empty() ? std::vector{target} : members;
    }

    static std::string_view kind_of(const Way& way) {
        if (way.kind == Way::Kind::Computed || way.to == none<NodeId>) {
            return way.to == none<NodeId> ? "dangling" : "computed";
        }
        if (!way.leads_to_node()) {
            return way.to == end_node ? "end" : "return";
        }
        return way.kind == Way::Kind::Link ? "link" : (way.kind == Way::Kind::Play ? "play" : "handed");
    }

    std::vector<Exit> exits_of(const ScriptCard& card) const {
        std::vector<Exit> exits;
        for (const Way& way : card.node == none<NodeId> ? std::span<const Way>() : map_.ways_from(card.node)) {
            Exit exit{cards_.story.steps[way.step].span.begin, kind_of(way), "", way.name};
            if (!way.leads_to_node()) {
                exits.push_back(std::move(exit));
                continue;
            }
            if (cards_.bundle.steps[way.step].action == Action::LinkOption && way.kind == Way::Kind::Link) {
                const StepId line = opening_of(cards_.bundle, way.to).line;
                exit.borrowed = line == none<StepId> ? "" : map_.prose_of(line, false);
            }
            for (const NodeId target : members_of(way.to)) {
                if (const ScriptCard* found = cards_.card_of(target)) {
                    exits.emplace_back(exit).to = found->key;
                }
            }
        }
        return exits;
    }

    /// What a card has besides its rows and ways. Its stamp is a hash of this, of its exits and of the story's names.
    std::string heading_of(const CardFile& file, const ScriptCard& card) const {
        JsonWriter json;
        json.begin_object().key("key").string(card.key).key("name").string(card.name).key("file").string(file.path);
        json.key("text").string(rows::with_line_feeds(cards_.source(file.id).view(card.text)));
        if (card.node == none<NodeId>) {
            return std::move(json.text());
        }
        write_position(json, cards_.story.nodes[card.node].position,
                       file.yarn != nullptr ? rows::kYarnStretch : rows::Stretch{});
        for (const auto& [key, holds] :
             {std::pair("isEntry", map_.is_entry(card.node)),
              std::pair("isTagged", cards_.story.nodes[card.node].entry != NodeSource::Starts::Untagged),
              std::pair("isUnreachable", map_.is_unreachable(card.node)),
              std::pair("reachesFoot", map_.reaches_end(card.node))}) {
            if (holds) {
                json.key(key).boolean(true);
            }
        }
        if (!cards_.bundle.nodes[card.node].parameters.empty()) {
            write_node_parameters(json.key("parameters"), cards_, card);
        }
        return std::move(json.text());
    }

    void write_rows_and_ways(JsonWriter& json, const ScriptCard& card, std::span<const Exit> exits) const {
        std::vector<Row> all = rows_of(cards_, card);
        json.key("ways").begin_array();
        for (const Exit& exit : exits) {
            const Row* row = row_at(all, exit.offset);
            if (row == nullptr) {
                continue;
            }
            all[static_cast<std::size_t>(row - all.data())].borrowed += row->borrowed.empty() ? exit.borrowed : "";
            json.begin_object().key("kind").string(exit.kind).key("line").number(row->line);
            if (row->port) {
                json.key("port").number(*row->port);
            }
            for (const auto& [key, text] : {std::pair("to", exit.to), std::pair("name", std::string_view(exit.name))}) {
                if (!text.empty()) {
                    json.key(key).string(text);
                }
            }
            json.end();
        }
        json.end().key("rows").begin_array();
        std::ranges::for_each(all, [&](const Row& row) { write_row(json, cards_, card.file, row); });
        json.end();
    }

    /// Empty if the file is left out.
    std::string cards_json(const CardFile& file) const {
        if (!file.cards.empty() &&
            std::ranges::none_of(file.cards, [&](const ScriptCard& card) { return is_shown(card); })) {
            return "";
        }
        const std::vector<ide::Token> tokens =
            options_.whole_nodes != nullptr ? ide::tokens_of(compilation_, file.id) : std::vector<ide::Token>();
        JsonWriter json;
        json.begin_array();
        for (const ScriptCard& card : file.cards) {
            if (!is_shown(card)) {
                continue;
            }
            const std::string heading = heading_of(file, card);
            const std::vector<Exit> exits = exits_of(card);
            std::uint64_t hash = hash_text(vocabulary_, heading);
            for (const Exit& exit : exits) {
                hash = hash_text(hash_text(hash_text(hash_text(hash, exit.kind), exit.to), exit.name), exit.borrowed);
            }
            const std::string stamp = fmt::format("{:x}", hash);
            if (options_.known.contains(stamp)) {
                json.string(stamp);
                continue;
            }
            json.begin_object().key("stamp").string(stamp).text().append(", ").append(heading, 1);
            write_rows_and_ways(json, card, exits);
            if (options_.whole_nodes != nullptr) {
                write_tokens(json.key("tokens"), cards_.source(file.id), card.text, tokens);
            }
            json.end();
        }
        return std::move(json.end().text());
    }

    void write_file(JsonWriter& json, const CardFile& file, const std::string& cards) {
        const SourceFile& source = cards_.source(file.id);
        const GraphId graph = file.yarn == nullptr ? cards_.story.names.graph_of_file[file.id] : none<GraphId>;
        const bool is_cutscene = source.language == Language::Plot;
        json.begin_object().key("path").string(file.path).key("uri").string(options_.uri_of ? options_.uri_of(file.id)
                                                                                            : "");
        json.key("name")
            .string(graph == none<GraphId> ? file_stem(file.path) : cards_.bundle.name_of(graph))
            .key("kind");
        json.string(compilation_.project.files[file.id].is_generated
                        ? "asset"
                        : (file.yarn != nullptr ? "yarn" : (is_cutscene ? "cutscene" : "dialogue")));
        json.key("head")
            .string(rows::with_line_feeds(source.view(file.head)))
            .key("cards")
            .literal(cards)
            .key("starts")
            .begin_array();
        std::uint32_t line = 0;
        std::uint32_t counted = 0;
        for (const ScriptCard& card : file.cards) {
            line += rows::count_line_ends(source.view({std::exchange(counted, card.text.begin), card.text.begin}));
            if (is_shown(card)) {
                json.number(line);
            }
        }
        json.end();
        if (is_cutscene && options_.whole_nodes != nullptr) {
            json.key("cutscene")
                .literal((cutscenes_ ? *cutscenes_ : cutscenes_.emplace(compilation_)).json_of(file.id));
        }
        json.end();
    }

    const Compilation& compilation_;
    const StoryOptions& options_;
    Places places_;
    const rows::ScriptCards& cards_;
    std::vector<Finding> findings_;
    StoryMap map_;
    std::optional<Cutscenes> cutscenes_;
    std::uint64_t vocabulary_ = 0;
};

} // namespace

std::string story_json(const Compilation& compilation, const StoryOptions& options) {
    return StoryWriter(compilation, options).write();
}

std::string tokens_json(const Compilation& compilation, Span lines) {
    JsonWriter json;
    write_tokens(json, compilation.project.sources[lines.file], lines.slice(),
                 ide::tokens_of(compilation, lines.file, lines.slice()));
    return std::move(json.text());
}

} // namespace plotc::cards
