// One file's view of the project while it is compiled. It only reads the Analysis, so any number can work at once.
#pragma once

#include "sema/passes.hpp"

namespace plotc {

struct Scope {
    Scope(const Analysis& project, const Ast& tree, Fragment& fragment)
        : analysis(project), bundle(project.story.bundle), names(project.story.names), ast(tree),
          file(project.sources[tree.file]), graph(names.graph_of_file[tree.file]), out(fragment) {}

    std::string_view view(Slice slice) const { return file.view(slice); }
    Span span(Slice slice) const { return {ast.file, slice}; }

    Diagnostic& report(Rule rule, Slice where, std::string message) const {
        return plotc::report(out.diagnostics, rule, span(where), std::move(message));
    }
    template <class Id> void refer(Symbol::Is is, Id id, Slice name, NameRole role = NameRole::Reads) const {
        out.references.push_back({is, role, raw(id), span(name)});
    }

    /// "did you mean", which also spares `name` from being called unused.
    std::string suggest(std::string_view name) const {
        out.suggested_names.emplace_back(name);
        return did_you_mean(name);
    }

    /// A local or param of this graph, or else a variable of the project.
    const VariableId* find_variable(std::string_view name) const {
        const VariableId* own = graph == none<GraphId> ? nullptr : names.graphs[graph].variables.find(name);
        return own != nullptr ? own : names.variables.find(name);
    }

    /// A parameter of the node or `let` that is being compiled. It hides any variable of its name.
    std::optional<ParameterId> find_parameter(std::string_view name) const;
    /// Whether `name` is a parameter or a variable, and so needs nothing to tell what it means.
    bool is_value(std::string_view name) const { return find_parameter(name) || find_variable(name) != nullptr; }

    const Analysis& analysis;
    const Bundle& bundle;
    const Names& names;
    const Ast& ast;
    const SourceFile& file;
    GraphId graph;
    Fragment& out;
    IdRange<ParameterId> parameters;
    bool is_in_let = false;
};

/// "an int", "a `Mood`": for messages.
std::string describe(const Bundle& bundle, const Type& type);

/// Whether values of this kind are written as names, and are always known when compiling.
inline bool is_named_kind(Kind kind) { return kind >= Kind::Actor && kind <= Kind::State; }

/// `syntax` as a type, or Unknown once that has been reported.
Type resolve_type(const Scope& scope, const TypeSyntax& syntax);
/// The sets of the enum `type`, or Unknown once it has been reported that there can be none.
Type set_type(const Scope& scope, const Type& type, Slice where);
/// `state of` the animator that `name` names.
Type resolve_state_type(const Scope& scope, Slice name);

} // namespace plotc
