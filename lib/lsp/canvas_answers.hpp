// What the visual editor asks about the story. Each is answered by a function of one Snapshot, on any thread.
#pragma once

#include "edit/history.hpp"
#include "lsp/editor.hpp"
#include "lsp/snapshot.hpp"

namespace plotc::lsp {

struct CanvasQuestion {
    const Editor& editor;
    const Snapshot& snapshot;
    Json params;
    std::string undo; ///< What each would do.
    std::string redo;
    bool is_searching = false;
};

struct CanvasAnswer {
    std::string result = "null"; ///< As JSON. It is sent once the revision has been made.
    Revision revision;
    std::string label;
    bool joins_last = false;
};

using CanvasMethod = CanvasAnswer (*)(const CanvasQuestion&);
/// Null if there is no such thing.
CanvasMethod find_canvas_method(std::string_view name);

/// The `Outcome` of an undo or a redo: where its first change lies.
std::string outcome_of_step(const Snapshot& snapshot, const Revision& revision);

/// An error whose data is a `Trouble` with this cause.
ProtocolError trouble(std::string_view cause, const Failure& failure);
/// For a `catch` of any std::exception.
ProtocolError trouble_of_exception();

} // namespace plotc::lsp
