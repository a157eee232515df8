// This folder is what the visual editor is shown: a story as cards, its playthroughs and its cutscenes, all as JSON.
//
// lib/web/src/protocol gives the shapes. The app there knows nothing of the language, so whatever it must understand is
// worked out here. Nothing is kept between calls: each is a function of one Compilation, which may have errors.
#pragma once

#include "driver/compile.hpp"

#include <unordered_set>

namespace plotc::cards {

/// A finding of verify's, with its witness as JSON if it has one.
struct Proof {
    Finding finding;
    std::string witness;
};

struct StoryOptions {
    std::string title;
    std::span<const Proof> proofs;
    /// A card with one of these stamps is written as that stamp alone.
    std::unordered_set<std::string> known;
    std::function<std::string(FileId)> uri_of;
    /// For a page, which cannot ask for more: only these nodes, and with them their colours and their cutscenes.
    const Table<NodeId, bool>* whole_nodes = nullptr;
};

/// A `Story`. The `id` of a problem counts the compilation's findings, and then the proofs.
std::string story_json(const Compilation& compilation, const StoryOptions& options);

/// The `tokens` of some whole lines.
std::string tokens_json(const Compilation& compilation, Span lines);

struct PageOptions {
    std::string title;
    Table<NodeId, bool> shown;
    NodeId first = none<NodeId>;
    std::string level; ///< As `--level` has it.
};

/// The app and the story as one HTML file that needs nothing else. Throws a Failure if this plotc has no app.
std::string story_page(const Compilation& compilation, const PageOptions& options);

} // namespace plotc::cards
