// What players read, as the phrases of a manuscript: in one locale, with every form and no value filled in.
#pragma once

#include "draw/manuscript.hpp"

namespace plotc {

class ManuscriptWords {
  public:
    ManuscriptWords(const Bundle& bundle, LocaleId locale) : bundle_(bundle), locale_(locale) {}

    /// Adds the speaker and the text of a line or an option. `written` spells its values, as far as the script does.
    void add_line(StepId line, std::span<const std::string_view> written, Passage& passage);
    /// Adds the translation of each `text` that a command or an assignment holds.
    void add_text_values(StepId step, Passage& passage);

    /// Whether most of the letters added so far, those left untranslated aside, are written from right to left.
    bool is_right_to_left() const { return leaning_ > 0; }

  private:
    struct Shown {
        std::vector<Phrase> phrases;
        bool is_untranslated = false;
    };

    std::vector<std::string> names_of_values(CodeId code, GraphId graph) const;
    Shown show(TextId text, std::vector<std::string> values, GraphId graph) const;
    std::string show_string(CodeId code, GraphId graph) const;
    void add(Shown shown, Passage& passage);

    const Bundle& bundle_;
    LocaleId locale_;
    std::int64_t leaning_ = 0;
};

} // namespace plotc
