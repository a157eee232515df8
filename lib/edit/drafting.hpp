// What the operations share. Each `draft` works out the edits of one, and `perform` proves them.
#pragma once

#include "edit/node_lines.hpp"
#include "edit/operation.hpp"
#include "edit/row_reading.hpp"

namespace plotc::rows {

struct Drafted {
    std::string label;
    Edits edits;
    /// The editor goes to the line that lies `lines_down` below this place in the old text.
    Span anchor;
    std::uint32_t lines_down = 0;
    std::vector<NewFile> new_files;
    std::vector<Note> notes;
};

/// The editor goes to the first line that `edit` adds or changes.
Drafted drafted(std::string label, Edit edit);

// Each of these throws a Clash if there is no such thing, and a Failure if it must not be changed.
const CardFile& writable_file(const ScriptCards& cards, const std::string& path);
const ScriptCard& writable_card(const ScriptCards& cards, const std::string& key);
/// The whole line.
Slice find_row(const ScriptCards& cards, const RowRef& row);

/// A card of a .dlg or a .plot, to change the rows of.
struct OpenCard {
    OpenCard(const ScriptCards& all, const std::string& key);

    NodeLines::Index statement(const RowRef& row) const;
    Span span(Slice slice) const { return {card.file, slice}; }

    const ScriptCards& cards;
    const ScriptCard& card;
    NodeLines lines;
    RowReader reader;
};

/// One edit that turns `file` into `text`, and leaves alone the whole lines that both start and end with.
Edit difference(const SourceFile& file, FileId id, std::string_view text);
/// Puts `lines` below the last line that is not blank, with a blank line before them.
Edit appending(const SourceFile& file, FileId id, const std::string& lines);

// node_edits.cpp
Drafted draft(const ScriptCards& cards, const AddFile& operation);
Drafted draft(const ScriptCards& cards, const AddNode& operation);
Drafted draft(const ScriptCards& cards, const PlaceNodes& operation);
Drafted draft(const ScriptCards& cards, const Duplicate& operation);
Drafted draft(const ScriptCards& cards, const DeleteNodes& operation);
Drafted draft(const ScriptCards& cards, const SetEntry& operation);

// link_edits.cpp
Drafted draft(const ScriptCards& cards, const LinkPort& operation);
Drafted draft(const ScriptCards& cards, const UnlinkPort& operation);
/// `target` is as it is to be written, with any arguments.
Edit linking(const OpenCard& open, const Port& port, const std::string& target);
/// An option that was only a link keeps the words that it borrowed.
Edits unlinking(const OpenCard& open, std::set<NodeLines::Index> links);

// row_edits.cpp
Drafted draft(const ScriptCards& cards, const AddRow& operation);
Drafted draft(const ScriptCards& cards, const AddReply& operation);
Drafted draft(const ScriptCards& cards, const Retype& operation);
Drafted draft(const ScriptCards& cards, const SetSpeaker& operation);
Drafted draft(const ScriptCards& cards, const SetContent& operation);
Drafted draft(const ScriptCards& cards, const SetGuard& operation);
Drafted draft(const ScriptCards& cards, const MoveRow& operation);
Drafted draft(const ScriptCards& cards, const DeleteRow& operation);

// declaration_edits.cpp
Drafted draft(const ScriptCards& cards, const Declare& operation);
Drafted draft(const ScriptCards& cards, const Redeclare& operation);
Drafted draft(const ScriptCards& cards, const Undeclare& operation);
Drafted draft(const ScriptCards& cards, const SetOverride& operation);
Symbol symbol_of(const ScriptCards& cards, const DeclarationRef& declaration);
/// What the writer typed, as a name that this kind of declaration can have.
std::string declared_name(Declares declares, std::string_view typed);

// text_edits.cpp
Drafted draft(const ScriptCards& cards, const SetText& operation);
Drafted draft(const ScriptCards& cards, const AddTest& operation);

} // namespace plotc::rows
