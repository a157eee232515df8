// The ids of lines, options, commands and onces. The derivation is frozen, and docs/language.md spells it out.
#pragma once

#include "sema/passes.hpp"

#include <unordered_map>

namespace plotc {

/// Derives the ids of one node's statements, in order.
class IdDeriver {
  public:
    explicit IdDeriver(const Analysis& analysis) : written_(analysis.written_hashes) {}

    void begin_node(const Instance& graph, const Node& node, std::size_t statements);
    /// A statement with a written id is counted all the same, so that writing one changes no other.
    /// `former_ids` gains the ids that it derived under each `#was:` of its graph and node, so that saves follow them.
    LineId derive(std::string_view speaker, std::string_view content, LineId written,
                  std::vector<std::string>& former_ids);

  private:
    struct Count {
        std::uint64_t content = 0;
        std::uint64_t occurrences = 0;
    };
    const std::unordered_set<std::uint64_t>& written_;
    std::uint64_t node_hash_ = 0;
    std::vector<std::uint64_t> former_node_hashes_;
    std::vector<Count> counts_; ///< Open addressing.
};

/// The content of what is not prose: its text with no whitespace, and with plain separators for full-width ones.
std::string compact(std::string_view text);

/// The id that `text` spells, written or derived.
LineId find_id(const Names& names, std::string_view text);

/// The step that each of `wanted` belongs to. Where a guard shares a statement's id, it is the statement.
std::unordered_map<std::uint64_t, StepId> find_steps(const Bundle& bundle, std::span<const LineId> wanted);

} // namespace plotc
