// The requests that are about the story. Each is answered by a function of one Snapshot, on any thread.
#pragma once

#include "lsp/places.hpp"

namespace plotc::lsp {

struct Question {
    const Editor& editor;
    const Snapshot& snapshot;
    Json params;
    std::string real_path; ///< Of the file that it is about, if there is one.

    const Document* document() const { return editor.document_at(real_path); }
};

struct Answer {
    std::string result = "null"; ///< As JSON, like the edit.
    std::string edit;            ///< For the editor to be asked to make.
    std::string message;         ///< For the writer.
};

/// The file that a question is about, as it was compiled.
struct Subject {
    const ProjectState& project;
    const Compilation& compilation;
    FileId file;
    Places places;

    /// Nothing if the file is in no project, or was not compiled as the editor has it.
    static std::optional<Subject> of(const Question& question);

    std::uint32_t offset_of(const Json& position) { return places.offset_of(file, read_position(position)); }
    Slice slice_of(const Json& range);
    JsonWriter& write(JsonWriter& json, Slice slice) { return places.write(json, {file, slice}); }
};

enum class Needs : std::uint8_t {
    LastCompile,  ///< It is answered at once.
    FreshCompile, ///< It waits for the compile that has every edit before it.
    FreshDisk,    ///< It changes files that are not open, so they are looked at first, and any edit makes it void.
};

struct Method {
    std::string_view name;
    std::string_view feature; ///< As the editor names it, to turn it off for Yarn.
    Needs needs;
    Answer (*answer)(const Question&);
};

inline constexpr std::string_view move_command = "plotc.moveNode";
inline constexpr std::string_view verify_command = "plotc.verify";

/// A command is found by its own name. Null if there is no such thing.
const Method* find_method(std::string_view name);
/// The result of `initialize`.
std::string introduction(const Capabilities& can, std::string_view version);

// typing.cpp
Answer answer_completion(const Question& question);
Answer answer_hover(const Question& question);
Answer answer_signature_help(const Question& question);

// reading.cpp
Answer answer_definition(const Question& question);
Answer answer_references(const Question& question);
Answer answer_highlights(const Question& question);
Answer answer_outline(const Question& question);
Answer answer_workspace_symbols(const Question& question);
Answer answer_folding(const Question& question);
Answer answer_tokens(const Question& question);
Answer answer_inlay_hints(const Question& question);
Answer answer_runnables(const Question& question);

// changing.cpp
Answer answer_formatting(const Question& question);
Answer answer_code_actions(const Question& question);
Answer answer_prepare_rename(const Question& question);
Answer answer_rename(const Question& question);
Answer answer_move(const Question& question);

} // namespace plotc::lsp
