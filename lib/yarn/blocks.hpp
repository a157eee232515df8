// Nests the statements of a node as Yarn does. `<<if>>`, `<<once>>` and `<<enum>>` end at their closing commands,
// whatever the indentation. An option's block is as deep as the very next line, and any shallower line ends it, even
// one that is blank or a comment.
#pragma once

#include "yarn/script.hpp"

namespace plotc::yarn {

class Blocks {
  public:
    enum class Holds : std::uint8_t { Nothing, Comment, Statement };

    Blocks(const SourceFile& file, Script& script, Diagnostics& diagnostics, Edition edition)
        : file_(file), script_(script), diagnostics_(diagnostics), edition_(edition) {}

    /// Called for every line of a node's body, with its leading spaces and tabs.
    void begin_line(Slice lead, Holds holds);
    void add(const Statement& statement);
    void close_node();
    bool is_in_enum() const { return !open_.empty() && at(open_.back().statement).is == Statement::Is::Enum; }

  private:
    struct Open {
        std::uint32_t statement; ///< Of an `<<if>>`, its latest arm.
        Slice opener;
        bool is_once = false;
        std::uint32_t own_width = 0;
        std::uint32_t block_width = 0; ///< 0 unless it is an option's or an item's.
    };
    /// An option whose block has ended, or never began, though what follows may be indented as if it went on.
    struct Ended {
        Slice option;
        std::uint32_t width;
        Slice cause; ///< The blank or comment line that ended it, if one did.
        bool has_cause = false;
    };

    Statement& at(std::uint32_t index) const { return script_.statements[index]; }
    Diagnostic& complain(Rule rule, Slice slice, std::string message);
    void push(Open block);
    void pop();
    void pop_unclosed();
    void dedent(Slice lead, Holds holds);
    void check_stray_indent(Slice lead);
    bool return_to(const Statement& closer);
    void add_arm(const Statement& statement);
    void close(const Statement& closer);

    const SourceFile& file_;
    Script& script_;
    Diagnostics& diagnostics_;
    Edition edition_;
    std::vector<Open> open_;
    std::size_t too_deep_ = 0; ///< How many blocks are open past the limit, and so not in `open_`.
    std::uint32_t width_ = 0;
    std::optional<Open> awaiting_block_;
    std::optional<Ended> ended_;
    std::optional<Slice> blank_block_; ///< The spaces that opened a block that still holds nothing.
    bool ends_group_ = false;
    bool has_broken_command_ = false; ///< It may have been meant to open or close a block.
};

} // namespace plotc::yarn
