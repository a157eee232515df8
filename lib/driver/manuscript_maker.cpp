#include "driver/manuscript_maker.hpp"

#include "base/spelling.hpp"
#include "base/unicode.hpp"
#include "driver/manuscript_notes.hpp"
#include "driver/manuscript_words.hpp"
#include "plotc/interpreter.hpp"
#include "project/assets.hpp"

#include <fmt/core.h>
#include <set>

namespace plotc {
namespace {

class ManuscriptMaker {
  public:
    ManuscriptMaker(const Compilation& compilation, LocaleId locale)
        : project_(compilation.project), story_(compilation.story), bundle_(story_.bundle),
          map_(story_, project_.sources, compilation.findings), outliner_(compilation), words_(bundle_, locale),
          locale_(locale), scene_of_(bundle_.nodes.size()), arrivals_(bundle_.nodes.size()) {}

    Manuscript make(std::string title) {
        made_.title = std::move(title);
        made_.language = bundle_.language_of(locale_);
        made_.source_language = bundle_.source_locale;
        const std::vector<NodeId> nodes = list_scenes();
        for (const NodeId node : nodes) {
            scene_ = &made_.scenes[*scene_of_[node]];
            introduce(node);
            write_body(node);
        }
        add_places(nodes);
        made_.is_right_to_left = words_.is_right_to_left();
        made_.summary = summary();
        return std::move(made_);
    }

  private:
    std::vector<NodeId> list_scenes() {
        std::vector<NodeId> nodes;
        std::set<FileId> begun;
        FileId chapter = none<FileId>;
        for (const NodeId node : nodes_in_reading_order(map_)) {
            for (const Way& way : map_.ways_from(node)) {
                if (way.leads_to_node() && way.to != node &&
                    (arrivals_[way.to].empty() || arrivals_[way.to].back() != node)) {
                    arrivals_[way.to].push_back(node);
                }
            }
            const FileId file = map_.file_of(node);
            if (!project_.files[file].is_named) {
                continue;
            }
            scene_of_[node] = nodes.size();
            Scene& scene = made_.scenes.emplace_back(Scene{map_.full_name(node)});
            // A cutscene belongs to the chapter that plays it.
            if (!map_.is_cutscene(bundle_.nodes[node].graph) && std::exchange(chapter, file) != file) {
                scene.chapter = map_.group_name(node) + (begun.insert(file).second ? "" : ", continued");
            }
            nodes.push_back(node);
        }
        return nodes;
    }

    Phrase link_to(NodeId node) const {
        const std::optional<std::size_t> scene = scene_of_[node];
        return scene ? Phrase{Phrase::Is::Link, scene_heading(made_, *scene), *scene}
                     : code_phrase(map_.full_name(node));
    }

    void introduce(NodeId node) {
        constexpr std::size_t most_arrivals = 12;
        std::vector<Phrase>& about = scene_->about;
        if (const std::string_view parameters = map_.parameters_of(node); !parameters.empty()) {
            about = {note_phrase("Takes"), code_phrase(parameters)};
        }
        if (map_.is_entry(node) || map_.is_unreachable(node)) {
            about.push_back(note_phrase(map_.is_entry(node) ? "The game can start here." : "No path leads here."));
        }
        const std::vector<NodeId>& arrivals = arrivals_[node];
        for (std::size_t i = 0; i < std::min(arrivals.size(), most_arrivals); ++i) {
            about.insert(about.end(), {note_phrase(i == 0 ? "From" : ","), link_to(arrivals[i])});
        }
        if (arrivals.size() > most_arrivals) {
            about.push_back(note_phrase(fmt::format("and {} more", arrivals.size() - most_arrivals)));
        }
    }

    Passage& add_passage(std::size_t depth, Span written) {
        written_.push_back(written.exists() ? written_span(project_, written) : written);
        return scene_->passages.emplace_back(Passage{Passage::Is::Instruction, depth});
    }

    /// The hub of a Yarn node group is not written anywhere, so its steps must tell.
    void write_node_group(NodeId hub) {
        add_passage(0, {}).phrases = {note_phrase("One of these plays:")};
        for (StepId id = bundle_.steps[bundle_.nodes[hub].steps.first].next; id != none<StepId>;
             id = bundle_.steps[id].other) {
            Passage& passage = add_passage(1, {});
            // The guard runs from the first `when:` header's value to the last one's.
            for (std::string_view rest = map_.guard_of(id); !rest.empty();) {
                const std::size_t next = rest.find("when:", rest.find_first_of("\r\n"));
                passage.phrases.push_back(note_phrase(passage.phrases.empty() ? "When" : "and"));
                passage.phrases.push_back(code_phrase(rest.substr(0, rest.find_first_of("\r\n"))));
                rest = next == std::string_view::npos ? "" : rest.substr(rest.find(':', next) + 1);
            }
            passage.phrases.push_back(note_phrase(":"));
            add_destinations(hub, bundle_.steps[id].next, passage);
        }
    }

    void write_body(NodeId node) {
        const IdRange<StepId> steps = bundle_.nodes[node].steps;
        if (story_.nodes.contains(following(node)) && bundle_.steps[steps.first].action == Action::Select &&
            story_.declared_at(following(node)) == story_.declared_at(node)) {
            write_node_group(node);
            return;
        }
        const FileId file = map_.file_of(node);
        // A group has a heading, so its members lie deeper on the page than in the script.
        std::vector<std::size_t> depths{0};
        StepId next = steps.first;
        for (const OutlinedStatement& item : outliner_.items_in(map_.extent_of(node))) {
            // Steps are in the order of the script, and a statement's own comes after those of its group and guard.
            StepId own = none<StepId>;
            const Order order = bundle_.steps[next].order();
            for (; following(next) != steps.stop && story_.steps[next].span.begin <= item.line.end;
                 next = following(next)) {
                own = story_.steps[next].span.begin >= item.line.begin ? next : own;
            }
            depths.resize(item.depth + 1);
            if (item.starts_group) {
                add_passage(depths.back(), {}).phrases = {group_note(item.member, order, bundle_.dialect_of(node))};
            }
            Passage& passage = add_passage(depths.back() + (item.member == OutlinedStatement::Member::None ? 0 : 1),
                                           {file, item.line});
            depths.push_back(passage.depth + 1);
            write_item(node, item, own, passage);
        }
    }

    void write_item(NodeId node, const OutlinedStatement& item, StepId own, Passage& passage) {
        const SourceFile& file = project_.sources[map_.file_of(node)];
        const bool is_member = item.member != OutlinedStatement::Member::None;
        if (is_member && item.test == OutlinedStatement::Test::Else) {
            passage.phrases = {note_phrase("If none of these is open"), note_phrase(":")};
        } else {
            add_guard_phrases(item.test, item.once, item.condition, passage);
        }
        if (item.body.empty()) {
            if (passage.phrases.empty()) {
                passage.phrases = {note_phrase("All of this:")};
            }
            return;
        }
        if (own == none<StepId> || story_.steps[own].origin == StepSource::Origin::Unreadable) {
            passage.phrases.push_back(code_phrase(file.view(item.body)));
            return;
        }
        const Step& step = bundle_.steps[own];
        if (step.text != none<TextId>) {
            passage.is = step.action == Action::Option ? Passage::Is::Option : Passage::Is::Line;
            add_line(own, passage);
            counted_words_ += count_words(bundle_.texts[step.text].pattern);
        } else if (step.follows_link()) {
            write_link(node, own, passage);
        } else if (step.action == Action::End || step.action == Action::Return) {
            passage.phrases.push_back(ending_note(step.action == Action::End ? end_node : return_node));
        } else {
            passage.phrases.push_back(code_phrase(file.view(item.body)));
            words_.add_text_values(own, passage);
            add_destinations(node, own, passage);
        }
        add_tags(step, passage);
    }

    void add_line(StepId line, Passage& passage) {
        const StepSource& source = story_.steps[line];
        const SourceFile& file = project_.sources[source.span.file];
        std::vector<std::string_view> values;
        for (const OutlinedStatement& item : outliner_.items_in({source.span.file, file.line_at(source.span.begin)})) {
            for (const Slice value : item.values) {
                if (value.begin > source.span.begin + source.words) {
                    values.push_back(trim(file.view(value)));
                }
            }
        }
        words_.add_line(line, values, passage);
    }

    void write_link(NodeId node, StepId id, Passage& passage) {
        const Action action = bundle_.steps[id].action;
        const std::optional<Link> target = story_.target_of(id, InstanceId{raw(bundle_.nodes[node].graph)});
        if (target && !target->is_place()) {
            passage.phrases.push_back(ending_note(target->node));
            return;
        }
        if (action == Action::LinkOption || action == Action::LinkChoice) {
            const Opening opening = target ? opening_of(bundle_, target->node) : Opening{};
            if (opening.guard != none<StepId>) {
                add_guard_phrases(OutlinedStatement::Test::If, bundle_.steps[opening.guard].once,
                                  condition_in(map_.guard_of(opening.guard)), passage);
            }
            passage.is = action == Action::LinkOption ? Passage::Is::Option : passage.is;
            if (action == Action::LinkOption && opening.line != none<StepId>) {
                add_line(opening.line, passage);
            }
        }
        passage.phrases.push_back(note_phrase(action == Action::Play ? "Play" : "Go to"));
        const std::size_t before = passage.phrases.size();
        add_destinations(node, id, passage);
        if (passage.phrases.size() == before) {
            passage.phrases.push_back(code_phrase(map_.text_of(id)));
        }
        if (action == Action::Play) {
            passage.phrases.push_back(note_phrase("and come back."));
        }
        words_.add_text_values(id, passage);
    }

    /// A link that differs between instances has several.
    void add_destinations(NodeId node, StepId id, Passage& passage) const {
        const std::vector<Way>& ways = map_.ways_from(node);
        bool is_first = true;
        for (auto way = std::ranges::lower_bound(ways, id, {}, &Way::step);
             way != ways.end() && way->step == id && !way->is_further; ++way) {
            const bool is_handed_on = way->kind == Way::Kind::HandedToNode;
            if (!std::exchange(is_first, false)) {
                passage.phrases.push_back(note_phrase(is_handed_on ? "which may lead to" : "or"));
            }
            if (way->leads_to_node()) {
                passage.phrases.push_back(link_to(way->to));
            } else if (way->name.empty()) {
                passage.phrases.push_back(note_phrase("the end"));
            }
            if (const std::string_view arguments = map_.arguments_of(id); !arguments.empty() && !is_handed_on) {
                passage.phrases.insert(passage.phrases.end(), {note_phrase("with"), code_phrase(arguments)});
            }
            if (!way->name.empty()) {
                if (way->leads_to_node()) {
                    passage.phrases.push_back(note_phrase("as"));
                }
                passage.phrases.push_back(code_phrase(way->name));
            }
            if (way->to == none<NodeId>) {
                passage.phrases.push_back(note_phrase("(which is not written)"));
            }
        }
    }

    void add_tags(const Step& step, Passage& passage) const {
        if (step.annotation == none<AnnotationId>) {
            return;
        }
        for (const std::string& tag : bundle_.annotations[step.annotation].tags) {
            if (tag != "lastline") { // Yarn adds that one itself.
                passage.phrases.push_back(code_phrase("#" + tag));
            }
        }
    }

    /// Lines are counted all at once, which reads each file once.
    void add_places(std::span<const NodeId> nodes) {
        std::vector<Span> spans;
        for (const NodeId node : nodes) {
            const Span extent = map_.extent_of(node);
            spans.push_back(written_span(project_, {extent.file, {extent.begin, extent.begin}}));
        }
        std::ranges::copy_if(written_, std::back_inserter(spans), &Span::exists);
        const std::vector<Location> locations = locate(project_.sources, spans);
        std::size_t located = nodes.size();
        auto written = written_.begin();
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            made_.scenes[i].source = fmt::format("{}:{}", locations[i].file, locations[i].line);
            for (Passage& passage : made_.scenes[i].passages) {
                passage.line = (written++)->exists() ? locations[located++].line : 0;
            }
        }
    }

    std::string summary() const {
        std::size_t untranslated = 0;
        for (const Scene& scene : made_.scenes) {
            untranslated +=
                static_cast<std::size_t>(std::ranges::count(scene.passages, true, &Passage::is_untranslated));
        }
        const std::string scenes = count_of(made_.scenes.size(), "scene");
        return locale_ == none<LocaleId>
                   ? fmt::format("{}, {}", scenes, count_of(counted_words_, "word"))
                   : fmt::format("{} in {}, with {} not translated", scenes, bundle_.locales[raw(locale_)].name,
                                 count_of(untranslated, "line"));
    }

    const Project& project_;
    const Story& story_;
    const Bundle& bundle_;
    StoryMap map_;
    Outliner outliner_;
    ManuscriptWords words_;
    LocaleId locale_;
    Table<NodeId, std::optional<std::size_t>> scene_of_;
    Table<NodeId, std::vector<NodeId>> arrivals_; ///< The nodes that lead to each.
    Manuscript made_;
    Scene* scene_ = nullptr;
    std::vector<Span> written_; ///< Where each passage is, if anywhere.
    std::size_t counted_words_ = 0;
};

} // namespace

Manuscript make_manuscript(const Compilation& compilation, std::string title, LocaleId locale) {
    return ManuscriptMaker(compilation, locale).make(std::move(title));
}

} // namespace plotc
