// Names and types: ASTs in, one checked Story out.
//
// Declarations are collected first, since any file may use any other's. Then the nodes are lowered to steps, in
// parallel; then come what needs the steps: overrides, `seen` and the entries.
#pragma once

#include "sema/story.hpp"
#include "syntax/ast.hpp"

namespace plotc {

/// The files other than scripts that declarations name. Paths and patterns are relative to `from`.
class Resources {
  public:
    virtual ~Resources() = default;
    /// The stems of the files that match.
    virtual std::vector<std::string> list_assets(FileId from, std::string_view pattern) = 0;
    /// The states of an animator controller, parents first. Reports at `where` if it cannot be read.
    virtual std::optional<std::vector<AnimatorState>> read_states(Span where, std::string_view path,
                                                                  Diagnostics& diagnostics) = 0;
};

struct Analysis;

/// Scripts in another language, which become the last graph. They may use all that the project declares.
class FrontEnd {
  public:
    virtual ~FrontEnd() = default;
    virtual void declare_graph(Analysis& analysis) = 0;
    /// It marks its own entries, unless plotc.toml lists them.
    virtual void lower() = 0;
};

struct ListedEntry {
    std::string link;
    Span span; ///< With its quotes.
};

/// `entries`, if given, replaces the inferred ones. The story's texts point into `sources`, which must outlive it.
Story build_story(const Sources& sources, std::span<const Ast> asts,
                  const std::optional<std::vector<ListedEntry>>& entries, Resources& resources,
                  Diagnostics& diagnostics, std::string_view source_locale, FrontEnd* other_language);

/// The name of the graph in a file that has no `dialogue` line.
std::string graph_name_of(std::string_view path);

} // namespace plotc
