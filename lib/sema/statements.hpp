// One statement to one step. Where steps lead is for lower.cpp.
#pragma once

#include "sema/compiler.hpp"
#include "sema/ids.hpp"

namespace plotc {

/// What is known of a statement before any of its code is made.
struct Prepared {
    const Statement& syntax;
    LineId id;
    SpeakerId speaker = none<SpeakerId>;
    Slice unknown_speaker;
    Slice direction;
    Slice words;
    Annotation annotation;
};

class StatementCompiler {
  public:
    explicit StatementCompiler(const Scope& scope) : scope_(scope), compiler_(scope), ids_(scope.analysis) {}

    void begin_node(NodeId node, std::size_t statements);
    /// Call it once for each statement, in the order that they are written: ids count occurrences.
    /// With `needs_id`, it gets one even if it is no line, option, command or `[once]`.
    Prepared prepare(std::uint32_t index, bool needs_id = false);
    /// Gives `step` the statement's guard.
    void guard(const Prepared& statement, Step& step);
    /// The step for the statement's body, which must be the next one added to the fragment.
    Step body(Prepared& statement);

  private:
    void find_speaker(Prepared& statement) const;
    LineId read_tags(Prepared& statement) const;
    void line(Prepared& statement, Step& step);
    void jump(const Statement& syntax, Step& step);
    void command(const Statement& syntax, Step& step);
    bool arguments(const Statement& syntax, CommandId command);
    void assignment(const Statement& syntax, Step& step);
    void report_unknown_command(const Statement& syntax) const;
    bool check_writable(VariableId id, Slice where) const;
    std::string_view pattern(Slice slice, const Statement& syntax, std::size_t& placeholders);

    const Scope& scope_;
    Compiler compiler_;
    IdDeriver ids_;
    std::vector<std::string> former_ids_; ///< Of the latest statement that may hold varying text.
};

} // namespace plotc
