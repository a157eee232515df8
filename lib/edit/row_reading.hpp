// From the statements of a .dlg or a .plot to rows. It works on a story with errors too.
#pragma once

#include "edit/field_values.hpp"

namespace plotc::rows {

class RowReader {
  public:
    RowReader(const ScriptCards& cards, const ScriptCard& card);

    const Setting& setting() const { return setting_; }
    Content content_of(const Statement& statement) const;
    RowGuard guard_of(const Statement& statement) const;

    /// The step that was made of the words, the command or the link in `text`, if there is one.
    std::optional<StepId> step_in(Slice text) const;
    /// `none` for narration.
    SpeakerId speaker_in(Slice text) const;
    /// The words of a line, past its speaker.
    Slice words_in(Slice text) const;

  private:
    Content line_of(const Statement& statement) const;
    Content command_of(const Statement& statement) const;
    Content link_of(Slice target, Range call, bool plays) const;

    Setting setting_;
    const SourceFile& file_;
    const Ast& ast_;
    std::vector<std::pair<std::uint32_t, StepId>> steps_; ///< By where their text begins.
};

/// `terms` hold the marks in `text`, and may hold those of the rest of its line.
Words read_words(const SourceFile& file, const Ast& ast, Slice text, Range terms, bool opens_line);
/// What `target` takes, where that is a card's key or an instance.
IdRange<ParameterId> parameters_of_link(const ScriptCards& cards, const std::string& target);
/// Null if there is no such command.
const Signature* find_signature(const ScriptCards& cards, std::string_view command);
/// The link that a `->` or the built-in `Play` names, without its arguments; empty for any other statement.
Slice link_target_in(const ScriptCards& cards, FileId file, const Statement& statement);

} // namespace plotc::rows
