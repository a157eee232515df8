// What the passes of sema share, and the passes themselves, in the order that they run.
#pragma once

#include "sema/sema.hpp"

#include <deque>
#include <mutex>

namespace plotc {

/// A declaration, and the file that it is in.
struct Declared {
    const Ast* ast = nullptr;
    const Declaration* syntax = nullptr;
};

/// What a value has to wait for.
enum class Needs : std::uint8_t { Nothing, Params, State };

struct VariableFacts {
    Declared declared;
    Needs needs = Needs::State;
    std::optional<Value> constant;
    bool starts_from_params = false;

    /// Whether it is a `let` with brackets, or may have been meant as one.
    bool takes_arguments() const {
        return declared.syntax != nullptr && declared.syntax->declares == Declares::Let &&
               declared.syntax->has_brackets;
    }
};

struct Default {
    bool exists = false;
    std::optional<Value> value; ///< Missing if it did not compile.
};

struct SignatureFacts {
    Declared declared;
    std::vector<Default> defaults;

    bool is_broken() const { return declared.syntax != nullptr && declared.syntax->broken; }
    std::size_t required() const;
};

struct ParameterFacts {
    const Ast* ast = nullptr;
    const Item* syntax = nullptr;
    std::optional<Value> constant; ///< Its default, if it has one that compiled.

    bool is_required() const { return syntax->value_text.empty(); }
};

/// A value that is the same in every playthrough, but that only running its code will tell.
struct UnfoldedValue {
    CodeId code{};
    Span span;
    Type type;
    std::string holder;
};

struct SeenUse {
    CodeId instruction{};
    Span span;
};

struct UnknownSpeaker {
    StepId step{};
    Span span;
};

/// What one thread compiles. Its ids count from `first_code`, `first_text` and 0, until `commit` moves it into the
/// Story.
struct Fragment {
    CodeId first_code{};
    TextId first_text{}; ///< Lower ids are texts that the Story already has.
    std::vector<Instruction> code;
    std::vector<std::string> strings;
    std::vector<Text> texts;
    std::deque<std::string> patterns; ///< Of the texts that are not a plain piece of the source.
    std::vector<Form> forms;
    std::vector<UnfoldedValue> unfolded;
    std::vector<Step> steps;
    std::vector<StepSource> sources;
    std::vector<Annotation> annotations;
    std::vector<std::pair<NodeId, IdRange<StepId>>> nodes;
    std::vector<Reference> references;
    std::vector<Use> uses;
    std::vector<LikelyTarget> likely_targets;
    std::vector<SeenUse> seen;
    std::vector<UnknownSpeaker> unknown_speakers;
    std::vector<std::string> suggested_names;
    Diagnostics diagnostics;

    void reserve_for(std::size_t statements);
    /// For any value but a vector or a set.
    Instruction instruction_for(const Value& value);
    void add_constant(const Value& value);
    CodeId next_code() const { return following(first_code, static_cast<std::uint32_t>(code.size())); }
    /// Ends the code that began at `start`.
    CodeId finish_code(CodeId start) {
        code.emplace_back();
        return start;
    }
    TextId add_text(LineId id, std::string_view pattern) {
        texts.push_back({id, pattern});
        return following(first_text, static_cast<std::uint32_t>(texts.size() - 1));
    }
};

struct Analysis {
    const Sources& sources;
    std::span<const Ast> asts;
    Resources& resources;
    Diagnostics& diagnostics;

    Story story;
    Table<VariableId, VariableFacts> variables;
    Table<CommandId, SignatureFacts> commands;
    Table<FunctionId, SignatureFacts> functions;
    Table<ParameterId, ParameterFacts> parameters;
    std::vector<UnfoldedValue> unfolded;
    Table<SpeakerId, Declared> speakers;
    Table<AnimatorId, Declared> animators;
    Table<InstanceId, Declared> instances;
    Table<InstanceId, InstanceId> bases;              ///< What each declared instance is made from.
    std::vector<InstanceId> instance_order;           ///< Bases first.
    CommandId play = none<CommandId>;                 ///< The built-in one.
    std::unordered_set<std::uint64_t> written_hashes; ///< Written ids that have the form of derived ones.
    Table<StringId, std::string>
        written_names; ///< The start of the bundle's strings, which can be read while those grow.
    std::vector<StepId> linked_options;
    std::vector<std::pair<GraphId, Link>> links; ///< Those that steps follow, with the graph that each is in.
    std::vector<SeenUse> seen;
    std::vector<UnknownSpeaker> unknown_speakers;
    std::vector<std::string> suggested_names;

    mutable std::once_flag any_node_built;
    mutable NameMap<NodeId> any_node;

    /// The first node of that name, in whichever graph. Only advice needs this, so it is indexed on first use.
    const NodeId* find_any_node(std::string_view name) const;

    /// For work on one thread: its code and text ids are final already.
    Fragment new_fragment() const { return {story.bundle.code.next_id(), story.bundle.texts.next_id()}; }
    void commit(Fragment&& fragment);
    /// Pages that are reserved and never touched cost nothing, and growing would copy every table several times.
    void reserve_for(std::size_t statements);
    /// Reports it if it is taken. `text` lies in the tag at `span`, and `tag` is how such an id is written.
    LineId declare_id(std::string_view text, Span where, std::string_view tag);

    template <class Id> void refer(Symbol::Is is, Id id, Span name, NameRole role = NameRole::Reads) {
        story.references.push_back({is, role, raw(id), name});
    }
    /// Enters the next symbol of this kind. `name` is where its declaration spells it, and is empty if none does.
    void add_declaration(Symbol::Is is, Span span, Span name);
    void add_declaration(Symbol::Is is, Span name) { add_declaration(is, name, name); }
    /// Enters the cases of the next enum.
    void add_cases(std::span<const Span> names);
    /// Enters the parameters of a node or a `let`. `tags` may rename them, with `#was:old=new`.
    IdRange<ParameterId> add_parameters(const Ast& ast, Range items, Slice tags);
    /// How many arguments must be given for `list`.
    std::size_t required_among(IdRange<ParameterId> list) const;
    void report_duplicate(std::string_view what, std::string_view name, Span second, Span first);
};

void declare_graphs(Analysis& analysis);
void declare_names(Analysis& analysis);
void collect_written_ids(Analysis& analysis);
void define_animators(Analysis& analysis);
void find_instance_bases(Analysis& analysis);
void define_values(Analysis& analysis);
void lower_nodes(Analysis& analysis);
void declare_unknown_speakers(Analysis& analysis);
void define_overrides(Analysis& analysis);
void check_unfolded_values(Analysis& analysis);
void check_linked_options(Analysis& analysis);
void resolve_seen(Analysis& analysis);
void find_entries(Analysis& analysis, const std::optional<std::vector<ListedEntry>>& listed);

} // namespace plotc
