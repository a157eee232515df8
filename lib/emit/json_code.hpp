// Reads what a JSON bundle writes inline (expressions, texts, ids and links) back into the tables of a Bundle.
#pragma once

#include "emit/json_names.hpp"

#include <unordered_map>

namespace plotc {

class JsonCodeReader {
  public:
    JsonCodeReader(Bundle& bundle, const JsonSymbols& symbols) : bundle_(bundle), symbols_(symbols) {}

    /// The expression that `holder` has at `key`, or `none`. Its texts take `step_id` unless they have an id.
    CodeId code(JsonValue holder, const char* key, LineId step_id = {});
    TextId text(JsonValue holder, const char* key, LineId step_id);
    LineId id(std::string_view spelling);
    /// The text that has been read with the id `spelling`.
    TextId find_text(std::string_view spelling);
    /// A place always comes back with an instance.
    Link link(JsonValue spelling) const;

    /// Once all steps are read: resolves each `seen`, and gives the texts storage that outlives the document.
    void finish();

  private:
    StringId string(std::string_view content);
    Instruction instruction(JsonValue item, LineId step_id);
    Instruction with_operands(Op op, JsonValue item, const char* key, LineId step_id);
    Instruction link_instruction(JsonValue spelling) const;
    Instruction get_instruction(JsonValue item) const;

    Bundle& bundle_;
    const JsonSymbols& symbols_;
    std::unordered_map<std::string_view, StringId> strings_;
    std::unordered_map<std::uint64_t, TextId> texts_; ///< By id.
    std::vector<std::pair<CodeId, std::string_view>> unresolved_seen_;
};

} // namespace plotc
