// What each part of a story has become after a rename or a move, and the proof that it still does the same.
#pragma once

#include "edit/proposal.hpp"

namespace plotc {

/// Something that saves know by an id: a step, or varying text in one.
struct IdPair {
    Span span;                ///< Of the step as it was.
    bool is_shuffled = false; ///< The id then also decides the order that a seed gives.
    std::string old_id;
    std::string new_id;
    std::vector<std::string> old_former_ids;
    std::vector<std::string> new_former_ids;
};

/// The tables are by the ids of the story as it was.
struct Counterparts {
    Table<NodeId, NodeId> nodes;
    Table<InstanceId, InstanceId> instances;
    Table<TextId, TextId> texts; ///< `none` for one that no code shows.
    /// Saves hold a `text` by its id. These are the assignments and links, and the declarations, in which one's
    /// differs.
    std::vector<Span> steps_with_new_texts;
    std::vector<Span> declarations_with_new_texts;
    std::vector<IdPair> ids; ///< Those in which anything differs.

    /// With its instance filled in, as in an Entry.
    Link link_after(const Bundle& after, Link link) const;
};

/// Throws the proposal's Failure at the first statement or value that would mean something else. Lines
/// that have an error now are passed over.
Counterparts find_counterparts(const Compilation& before, const Compilation& after, const Proposal& proposal);

} // namespace plotc
