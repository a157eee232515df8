// What the kinds of quick fix share.
#pragma once

#include "ide/quick_fixes.hpp"
#include "ide/surroundings.hpp"
#include "ide/trees.hpp"

namespace plotc::ide::mending {

/// One finding, and the fixes that have been found for it.
struct Mending {
    const Compilation& compilation;
    const Finding& finding;
    std::vector<QuickFix> fixes;

    const Diagnostic& diagnostic() const { return finding.diagnostic; }
    const SourceFile& file() const { return compilation.project.sources[finding.diagnostic.span.file]; }
    std::string_view marked() const { return file().view(finding.diagnostic.span.slice()); }
};

/// The names that the help suggests. `story` is null if nothing was compiled.
void add_corrections(const Sources& sources, const Story* story, const Diagnostic& diagnostic,
                     std::vector<QuickFix>& fixes);
void add_missing_node(Mending& mending);
void add_declarations(Mending& mending);
void add_silencing(Mending& mending);

/// Whether the file is text that a writer keeps, and not made from an asset or read only in part.
bool can_edit(const Project& project, FileId file);
/// The file's own, or LF if it has none.
std::string_view line_end_of(const SourceFile& file);

// Each of `lines` ends with LF, which gives way to the file's own line end.
Edit insert_above(const Sources& sources, Span line, std::string_view lines);
Edit insert_below(const Sources& sources, Span line, std::string_view lines);
/// With a blank line before them.
Edit append_to(const Sources& sources, FileId file, std::string_view lines);
/// Beside `neighbour`; nothing if a file is there already, or the project would not take it in.
std::optional<NewFile> new_script(const Project& project, FileId neighbour, std::string_view name,
                                  std::string_view lines);

typing::Surroundings surroundings_at(const Compilation& compilation, FileId file, std::uint32_t offset);

/// What the uses of a name that is not declared say that it takes.
class GuessedInputs {
  public:
    struct Given {
        std::string name; ///< That of the variable that is given, if one is.
        Type type;
        bool is_empty = false; ///< So it needs a default.
    };

    void add_use(std::span<const Given> arguments);
    /// As `(who: actor, value2: int = 0)`.
    std::string spelt(const Bundle& bundle) const;

  private:
    std::vector<Given> inputs_;
    std::size_t fewest_ = std::numeric_limits<std::size_t>::max();
};

/// The expressions in the brackets that follow `name`; nothing if none follow.
std::optional<std::vector<GuessedInputs::Given>> arguments_after(const Compilation& compilation, Span name);
/// The bare arguments of the command of a .dlg or .plot file that has this name.
std::vector<GuessedInputs::Given> arguments_of_command(const Compilation& compilation, Span name);
/// What a bare argument of a command can be read as.
Type type_of_bare_text(const Story& story, std::string_view text);
/// What stands around `value`, a variable or a whole call, wants it to be. Unknown if it could be anything.
Type type_from_use(const Compilation& compilation, Span value);
/// A type that takes the values of both, or else the first.
Type common_type(const Type& first, const Type& second);
/// Its zero, as a .dlg file writes that.
std::string first_value_of(const Bundle& bundle, const Type& type);

} // namespace plotc::ide::mending
