#include "strings/inventory.hpp"

#include "base/hash.hpp"
#include "sema/compiler.hpp"
#include "strings/context.hpp"
#include "strings/message.hpp"
#include "strings/placeholder_names.hpp"
#include "strings/varying_parts.hpp"

#include <fmt/core.h>
#include <unordered_map>

namespace plotc {
namespace {

LineId text_value_id(std::uint64_t seed, std::size_t number) { return LineId::derived(hash_word(seed, number)); }

std::uint64_t statement_seed(std::string_view id) {
    const std::optional<LineId> derived = LineId::parse_derived(id);
    return hash_text(derived ? derived->bits() : hash_text(0, id), "text");
}

class InventoryTaker {
  public:
    InventoryTaker(const Story& story, const Sources& sources)
        : story_(story), bundle_(story.bundle), sources_(sources), is_taken_(bundle_.texts.size(), false),
          before_(bundle_.texts.size(), none<TextId>) {}

    Inventory take() {
        strings_.reserve(bundle_.texts.size());
        take_defaults(bundle_.commands.rows(), Symbol::Is::Command);
        take_defaults(bundle_.functions.rows(), Symbol::Is::Function);
        take_own_defaults();
        take_declarations();
        const Table<StepId, TextId> before = find_texts_before(story_);
        for (const Node& node : bundle_.nodes) {
            for (const StepId step : node.steps) {
                take_step(step, node, before[step]);
            }
        }
        std::ranges::stable_sort(strings_, {},
                                 [](const PlayerString& one) { return std::pair(one.span.file, one.span.begin); });
        Table<TextId, std::optional<std::size_t>> positions(bundle_.texts.size());
        for (std::size_t i = 0; i < strings_.size(); ++i) {
            positions[strings_[i].text] = i;
        }
        for (PlayerString& string : strings_) {
            string.previous = before_[string.text] == none<TextId> ? std::nullopt : positions[before_[string.text]];
        }
        return std::move(strings_);
    }

  private:
    /// What the texts in one piece of code have in common.
    struct Site {
        Span span;
        GraphId graph = none<GraphId>;
        TextId before = none<TextId>;
        bool has_derived_id = false;
        std::uint64_t seed = 0;
        std::vector<std::uint64_t> former_seeds;
    };

    /// Null if there is nothing to translate, or it is there already.
    PlayerString* add(TextId text, std::vector<MessageArgument> arguments, const Site& site) {
        const Text& row = bundle_.texts[text];
        if (is_taken_[text] || row.pattern.empty() || !row.id.exists() || !site.span.exists()) {
            return nullptr;
        }
        is_taken_[text] = true;
        before_[text] = site.before;
        PlayerString& string = strings_.emplace_back(
            PlayerString{text, bundle_.spell(row.id), spell_message(row.pattern, arguments), StringKind::TextValue});
        string.span = site.span;
        string.comment = comment_around(sources_[site.span.file], site.span.slice());
        string.has_derived_id = site.has_derived_id;
        string.arguments = std::move(arguments);
        string.graph = site.graph;
        if (const SourceFile& file = sources_[site.span.file]; string.has_placeholder()) {
            mark_conditions(row.pattern, file.view(file.line_at(site.span.begin)), string.arguments);
        }
        return &string;
    }

    CodeArguments take_code(CodeId code, const Site& site) {
        constexpr std::size_t most_texts = 256; // in one statement
        CodeArguments named = name_arguments(bundle_, code, site.graph);
        for (const auto& [instruction, arguments] : named.filled) {
            PlayerString* string = instruction.op == Op::Format ? nullptr : add(TextId{instruction.a}, arguments, site);
            for (std::size_t n = 0; string != nullptr && !site.former_seeds.empty() && n < most_texts; ++n) {
                if (text_value_id(site.seed, n) == bundle_.texts[string->text].id) {
                    for (const std::uint64_t seed : site.former_seeds) {
                        string->former_ids.push_back(text_value_id(seed, n).spell_derived());
                    }
                }
            }
        }
        return named;
    }

    /// A default is copied into each call, and only its id tells whose it is.
    void take_defaults(const std::vector<Signature>& signatures, Symbol::Is is) {
        std::unordered_map<std::uint64_t, Span> places;
        for (std::uint32_t i = 0; i < signatures.size(); ++i) {
            for (const Parameter& parameter : signatures[i].parameters) {
                if (parameter.type.kind == Kind::Text) {
                    places.emplace(
                        text_value_id(text_seed_of({"default", signatures[i].name, parameter.name}), 0).bits(),
                        story_.declared_at(is, i));
                }
            }
        }
        for (const TextId text : places.empty() ? IdRange<TextId>() : bundle_.texts.ids()) {
            if (const auto found = places.find(bundle_.texts[text].id.bits()); found != places.end()) {
                add(text, {}, {found->second});
            }
        }
    }

    /// `owners` are the names that the node or `let` has had, with the present one last.
    void take_own_defaults(IdRange<ParameterId> parameters, std::span<const std::string> owners, GraphId graph) {
        for (const ParameterId id : parameters) {
            const OwnParameter& parameter = bundle_.parameters[id];
            Site site{story_.declared_at(Symbol::Is::Parameter, raw(id)), graph};
            add_seeds(site, "default", owners, parameter.former_names, parameter.name);
            take_code(parameter.value, site);
        }
    }

    /// These come before any code that applies a `let`, which holds copies of its defaults.
    void take_own_defaults() {
        for (const Variable& let : bundle_.variables) {
            if (!let.parameters.empty()) {
                take_own_defaults(let.parameters, with_present(let.former_names, let.name), let.graph);
            }
        }
        for (const Node& node : bundle_.nodes) {
            if (node.parameters.empty()) {
                continue;
            }
            std::vector<std::string> owners;
            for (const std::string& graph : names_of(node.graph)) {
                for (const std::string& name : with_present(node.former_names, node.name)) {
                    owners.push_back(name.find('.') == std::string::npos ? fmt::format("{}.{}", graph, name) : name);
                }
            }
            take_own_defaults(node.parameters, owners, node.graph);
        }
    }

    static std::vector<std::string> with_present(std::vector<std::string> former_names, const std::string& name) {
        former_names.push_back(name);
        return former_names;
    }

    std::vector<std::string> names_of(GraphId graph) const {
        return with_present(bundle_.instances[InstanceId{raw(graph)}].former_names, bundle_.name_of(graph));
    }

    static void add_seeds(Site& site, std::string_view sort, std::span<const std::string> owners,
                          const std::vector<std::string>& former_names, const std::string& name) {
        for (const std::string& owner : owners) {
            for (const std::string& each : with_present(former_names, name)) {
                site.former_seeds.push_back(text_seed_of({sort, owner, each}));
            }
        }
        site.seed = site.former_seeds.back();
        site.former_seeds.pop_back();
    }

    Site site_of(VariableId id) const {
        const Variable& variable = bundle_.variables[id];
        Site site{story_.declared_at(Symbol::Is::Variable, raw(id)), variable.graph};
        add_seeds(site, "value",
                  variable.graph == none<GraphId> ? std::vector<std::string>{""} : names_of(variable.graph),
                  variable.former_names, variable.name);
        return site;
    }

    void take_declarations() {
        for (const SpeakerId id : bundle_.speakers.ids()) {
            const Speaker& speaker = bundle_.speakers[id];
            if (speaker.shown_name == none<CodeId>) {
                continue;
            }
            const std::size_t count = strings_.size();
            take_code(speaker.shown_name, {story_.declared_at(Symbol::Is::Speaker, raw(id))});
            if (strings_.size() > count) {
                strings_.back().kind = StringKind::ShownName;
                strings_.back().speaker = speaker.name;
            }
        }
        for (const VariableId id : bundle_.variables.ids()) {
            take_code(bundle_.variables[id].value, site_of(id));
        }
        for (const Animator& animator : bundle_.animators) {
            for (const Drive& drive : animator.drives) {
                for (const DriveCase& row : drive.cases) {
                    take_code(row.value, {story_.declared_at(Symbol::Is::Variable, raw(drive.variable))});
                }
            }
        }
        std::unordered_map<CodeId, GraphId> overridden;
        for (const Instance& instance : bundle_.instances) {
            for (const Override& changed : instance.overrides) {
                overridden.emplace(changed.value, instance.graph);
            }
        }
        for (const auto& [code, span] : story_.override_spans) {
            if (overridden.contains(code)) {
                take_code(code, {span, overridden.at(code)});
            }
        }
    }

    /// An assignment or a link has no id in the bundle, but a form in it has the one that it would have.
    const Form* first_form_in(CodeId code) const {
        for (; bundle_.code.contains(code) && bundle_.code[code].op != Op::Done; code = following(code)) {
            if (bundle_.code[code].op == Op::Turn) {
                return &bundle_.forms[FormId{bundle_.code[code].a}];
            }
        }
        return nullptr;
    }

    void add_id(Site& site, LineId id, const std::vector<std::string>& former_ids) const {
        const std::string spelt = bundle_.spell(id);
        site.has_derived_id = !id.is_named() && story_.names.ids.find(spelt) == nullptr;
        site.seed = statement_seed(spelt);
        std::ranges::transform(former_ids, std::back_inserter(site.former_seeds), statement_seed);
    }

    void take_step(StepId id, const Node& node, TextId before) {
        const Step& step = bundle_.steps[id];
        static const Annotation nothing;
        const Annotation& annotation =
            step.annotation == none<AnnotationId> ? nothing : bundle_.annotations[step.annotation];
        Site site{story_.steps[id].span, node.graph, before};
        if (step.id.exists()) {
            add_id(site, step.id, annotation.former_ids);
        } else if (const Form* form = first_form_in(step.operands); form != nullptr && form->id.exists()) {
            add_id(site, form->id, form->former_ids);
        }
        take_code(step.guard, site);
        const CodeArguments direction = take_code(annotation.direction, site);
        CodeArguments operands = take_code(step.operands, site);
        // One of Yarn's shadow lines only borrows its text.
        const bool owns_text = step.text != none<TextId> && bundle_.texts[step.text].id == step.id;
        PlayerString* string = owns_text ? add(step.text, std::move(operands.results), site) : nullptr;
        if (string == nullptr) {
            return;
        }
        string->kind = step.action == Action::Option ? StringKind::Option : StringKind::Line;
        string->speaker = step.speaker() == none<SpeakerId> ? "" : bundle_.speakers[step.speaker()].name;
        string->former_ids = annotation.former_ids;
        string->parameters = node.parameters;
        if (!direction.filled.empty() && direction.filled.back().instruction.op == Op::Format) {
            const auto& [instruction, arguments] = direction.filled.back();
            string->direction = spell_message(bundle_.strings[StringId{instruction.a}], arguments);
        } else if (annotation.direction != none<CodeId> && bundle_.code[annotation.direction].op == Op::String) {
            string->direction = bundle_.strings[StringId{bundle_.code[annotation.direction].a}];
        }
    }

    const Story& story_;
    const Bundle& bundle_;
    const Sources& sources_;
    Inventory strings_;
    Table<TextId, bool> is_taken_;
    Table<TextId, TextId> before_;
};

} // namespace

std::string_view name_of(StringKind kind) {
    constexpr std::array<std::string_view, 4> names{"line", "option", "shown name", "text value"};
    return names.at(raw(kind));
}

Inventory take_inventory(const Story& story, const Sources& sources) { return InventoryTaker(story, sources).take(); }

} // namespace plotc
