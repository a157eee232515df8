// A node's statements as they are nested in the script, in terms that plotc's own language and Yarn share. Steps say
// where flow goes, but no longer what was written inside what.
#pragma once

#include "driver/compile.hpp"

namespace plotc {

struct OutlinedStatement {
    enum class Member : std::uint8_t { None, Option, Choice };
    enum class Test : std::uint8_t { None, If, ElseIf, Else };

    Slice line;
    Slice body;            ///< Empty if it only heads a block.
    std::size_t depth = 0; ///< How many items it lies in the block of.
    Member member = Member::None;
    bool starts_group = false; ///< It is the first of its menu or random group.
    Test test = Test::None;
    bool once = false;
    std::string_view condition;
    /// The expression of each `{value}` and `{if e: ...}`, and an empty slice for each other choice of forms.
    std::vector<Slice> values;
};

class Outliner {
  public:
    explicit Outliner(const Compilation& compilation);

    /// The statements that start in `extent`. Declarations are left out.
    std::vector<OutlinedStatement> items_in(Span extent) const;

  private:
    const Sources& sources_;
    Table<FileId, const Ast*> asts_;
    Table<FileId, const yarn::Script*> yarn_scripts_;
};

/// The expression in a guard such as `[once if x]` or `<<elseif $x>>`. Empty if it has none.
std::string_view condition_in(std::string_view guard);

} // namespace plotc
